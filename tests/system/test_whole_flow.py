"""From the first link to trained models, in Chromium, against `kohera serve`."""

import re

import pytest
from playwright.sync_api import expect

from tests import make
from tests.fake_reddit import CLIENT_ID, CLIENT_SECRET, FakeReddit, prose
from tests.site import wait_for

PATIENCE = {"timeout": 120_000}


def sign_up(page, link, name):
    page.goto(link)
    page.fill("[name=username]", name)
    for field in ("password1", "password2"):
        page.fill(f"[name={field}]", make.PASSWORD)
    page.get_by_role("button", name="Continue").click()


def tab(page, name):
    page.get_by_role("navigation").get_by_role("link", name=name, exact=True).click()


def rate_everything(page):
    while True:
        page.wait_for_selector("#text:visible, #state-finished:visible")
        if page.is_visible("#state-finished"):
            return
        page.keyboard.press(str(1 + len(page.inner_text("#text")) % 3))


@pytest.fixture
def reddit(site):
    with FakeReddit({name: [prose(f"{name}{n}") for n in range(5)] for name in "abcde"}) as server:
        site.environment |= {"KOHERA_REDDIT_URL": server.url}
        yield server


def test_collect_rate_agree_release_and_retrain(site, reddit, new_page):
    page = new_page()
    sign_up(page, site.start("serve")[1]["setup"], "admin")
    page.get_by_role("link", name="New project").click()
    page.get_by_label("Name").fill("Corpus")
    page.get_by_role("button", name="Create the project").click()
    expect(page.locator(".upcoming h2")).to_contain_text("Collect")

    page.goto(f"{site.url}/reddit/")
    page.get_by_label("Client id").fill(CLIENT_ID)
    page.get_by_label("Client secret").fill(CLIENT_SECRET)
    page.get_by_role("button", name="Save").click()
    page.goto(f"{site.url}/projects/corpus/collect/")
    page.get_by_role("link", name="Choose a subreddit").click()
    page.get_by_role("button", name="Collect").click()
    expect(page.get_by_text("25 texts were added")).to_be_visible(**PATIENCE)

    tab(page, "Collect")
    files = [
        {"name": f"{n}.txt", "mimeType": "text/plain", "buffer": text.encode()}
        for n, text in enumerate(make.SAMPLE_TEXTS[:20])
    ]
    page.get_by_label("File", exact=True).set_input_files(files)
    page.get_by_role("button", name="Continue").click()
    page.get_by_role("button", name="Collect").click()
    expect(page.get_by_text("20 texts were added")).to_be_visible(**PATIENCE)

    for name in ("first", "second"):
        tab(page, "People")
        page.get_by_label("Name").fill(name)
        page.get_by_role("button", name="Make an invitation link").click()
        annotator = new_page()
        sign_up(annotator, page.input_value("#link"), name)
        rate_everything(annotator)

    tab(page, "Agreement")
    expect(page.locator("tr.overall")).to_contain_text(
        re.compile(r"All texts\s*9\s*1\.00"), **PATIENCE
    )
    tab(page, "Releases")
    page.get_by_role("button", name="Cut a release").click()
    expect(page.get_by_role("heading", name="Release v1")).to_be_visible(**PATIENCE)
    expect(page.get_by_role("row", name="All 36 9 45")).to_be_visible()

    api = site.api("watcher", "curator")
    wait_for(
        lambda: all(
            job["state"] not in ("queued", "running") for job in api.get("jobs/")["results"]
        ),
        300,
    )
    assert [job for job in api.get("jobs/")["results"] if job["state"] != "done"] == []
    tab(page, "Models")
    for recipe in ("Majority", "Lemmas, naive Bayes", "Probe", "Fine-tuned"):
        expect(page.get_by_role("link", name=recipe).first).to_be_visible()
    tab(page, "Home")
    expect(page.locator(".stages li.done")).to_have_count(5)
