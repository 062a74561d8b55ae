import gettext
import re
from pathlib import Path

import pytest
from django.conf import settings
from django.utils import translation

from kohera.projects import configuration, guidelines
from kohera.projects.models import Project
from tests import make


def test_a_new_project_has_the_papers_settings(db):
    made = make.command("project", "corpus")
    names = (
        "language_code",
        "scale_min",
        "scale_max",
        "min_length",
        "max_length",
        "test_share",
        "test_ratings",
    )
    assert [made[name] for name in names] == ["da", 1, 3, 100, 300, 0.2, 2]


def test_defaults_follow_the_language_and_an_update_keeps_the_rest(db):
    make.command("project", "essays", "--test-share", "0.5")
    made = make.command("project", "essays", "--language", "zh")
    assert [made[name] for name in ("scale_min", "scale_max", "max_length", "test_share")] == [
        0,
        2,
        2000,
        0.5,
    ]


@pytest.mark.parametrize(
    "arguments",
    [
        ["a b"],
        ["../x"],
        ["x", "--scale", "3-1"],
        ["x", "--scale", "0-10"],
        ["x", "--test-share", "2"],
        ["x", "--test-share", "nan"],
    ],
)
def test_bad_settings_give_a_cause_and_no_project(db, refusal, arguments):
    assert refusal("project", *arguments)
    assert not Project.objects.exists()


def test_the_home_page_names_the_next_step(project, curator, anna, bo):
    def next_step():
        return make.client(curator).get(project.get_absolute_url()).context["upcoming"].name

    assert next_step() == "Collect"
    make.texts(project, 15, split="")
    assert next_step() == "Rate"
    for member in (anna, bo):
        make.rate_all(member)
    make.command("agreement", "--project", "corpus")
    assert next_step() == "Release"
    make.release(project)
    assert next_step() == "Train"


def test_editing_guidelines_makes_a_version_and_html_stays_text(project, curator, anna):
    client, url = make.client(curator), project.url("edit-guidelines")
    fields = {field.name: field.initial for field in client.get(url).context["form"]}
    client.post(url, fields)
    client.post(
        url,
        fields
        | {"name_1": "Messy", "body": "**Read** <script>x</script> [a](javascript:alert(1))"},
    )
    page = make.client(anna).get(project.url("guidelines")).text
    assert "<strong>Read</strong> &lt;script&gt;" in page
    assert ('href="javascript' in page, "Messy" in page, "version 2" in page) == (False, True, True)
    assert "Messy" not in make.client(anna).get(project.url("guidelines-version", 1)).text


def test_the_settings_page_saves_what_changed(project, curator):
    client, url = make.client(curator), project.url("settings")
    fields = {
        field.name: field.initial
        for field in client.get(url).context["form"]
        if field.initial is not False
    }
    assert client.post(url, fields | {"min_length": 500}).context["form"].errors
    client.post(url, fields | {"min_length": 50, "scale_max": 5})
    assert (configuration.get("corpus").min_length, configuration.get("corpus").scale) == (
        50,
        (1, 5),
    )


def test_the_default_guidelines_are_translated(project):
    with translation.override("da"):
        danish, english = (
            guidelines.shown(project.guidelines),
            guidelines.stored(project.guidelines),
        )
    assert danish.body != english.body
    assert list(danish.names.values()) == ["Lav", "Middel", "Høj"]


def test_every_translated_phrase_in_the_templates_has_its_danish():
    with (settings.LOCALE_PATHS[0] / "da/LC_MESSAGES/django.mo").open("rb") as file:
        catalogue = gettext.GNUTranslations(file)
    templates = "".join(
        path.read_text("utf-8") for path in Path(settings.TEMPLATES[0]["DIRS"][0]).rglob("*.html")
    )
    phrases = [phrase for _, phrase in re.findall(r"""{% translate (["'])(.+?)\1 %}""", templates)]
    assert len(phrases) > 50
    assert [phrase for phrase in phrases if catalogue.gettext(phrase) == phrase] == []


def test_the_demo_button_runs_the_flow_and_marks_its_ratings(admin_user):
    client = make.client(admin_user)
    client.post("/demo/")
    project = configuration.get("demo")
    assert make.run_last_job(project).state == "done"
    text = make.command("texts", "demo", "--status", "ready")[0]["id"]
    pages = [
        "project",
        "progress",
        "adjudicate",
        "agreement",
        "releases",
        "latest-release",
        "models",
    ]
    for url in [*map(project.url, pages), project.url("text", text)]:
        assert "model-labelled" in client.get(url, follow=True).text, url
    assert client.post(project.url("api-next")).json()["texts"]
