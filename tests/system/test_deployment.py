import json
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests import make
from tests.site import KOHERA, POSTGRES, REDIS, Site, new_site

SERVICES = yaml.safe_load((Path(__file__).parents[2] / "docker-compose.yml").read_text())[
    "services"
]


def test_the_compose_file_checks_health_and_publishes_only_the_web_server():
    assert all("healthcheck" in service for service in SERVICES.values())
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["web"]
    assert ":?" in SERVICES["postgres"]["environment"]["POSTGRES_PASSWORD"], "it has no default"


@pytest.mark.skipif(not (POSTGRES and REDIS), reason="needs PostgreSQL and Redis")
def test_the_compose_commands_with_two_workers_finish_each_job_once(site):
    api = site.api("curator", "curator")
    for name in ("web", "worker", "worker"):
        site.start(*SERVICES[name]["command"][1:])
    jobs = []
    for number in range(10):
        (site.home / "inbox" / f"{number}.jsonl").write_text(json.dumps({"text": make.prose()}))
        jobs.append(api.post("load/", inbox=f"{number}.jsonl", as_is=True))
    assert [api.finished(job)["log"].count("Started") for job in jobs] == [1] * 10
    assert len(api.get("texts/")["results"]) == 10
    for name in ("web", "worker"):
        _, program, *arguments = (
            part.replace("8000", str(site.port)) for part in SERVICES[name]["healthcheck"]["test"]
        )
        program = {"python": sys.executable, "kohera": KOHERA}[program]
        subprocess.run([program, *arguments], env=site.environment, check=True)


def test_the_https_set_up_passes_djangos_deployment_checks(home):
    site = Site(home, KOHERA_URL="https://kohera.example.org")
    subprocess.run(
        [KOHERA, "check", "--deploy", "--fail-level", "WARNING"], env=site.environment, check=True
    )


def test_the_web_server_and_the_help_import_no_heavy_library(home):
    code = "import sys, kohera.wsgi, kohera.cli; kohera.cli.own_commands(); print(*sys.modules)"
    loaded = subprocess.check_output(
        [sys.executable, "-c", code], env=Site(home).environment, text=True
    ).split()
    assert not {"torch", "spacy", "pingouin", "pandas", "sklearn", "pyarrow", "praw"} & set(loaded)


def test_a_backup_moves_a_site_from_sqlite_to_another_and_back(site, tmp_path):
    """The middle site is on PostgreSQL when the tests are."""
    rows = [{"text": make.prose(), "rater": "æ", "rating": 1 + n % 3} for n in range(20)]
    with new_site(tmp_path / "first", services=False) as first:
        first.run("project", "corpus")
        first.load(rows)
        token = first.api("anna").session.headers
        release = first.run("release", "corpus")
        first.run("backup", tmp_path / "1.zip")
        texts = first.run("texts", "corpus")
    site.run("restore", tmp_path / "1.zip")
    assert site.run("texts", "corpus") == texts
    again = site.run("release", "corpus")
    assert (again["checksum"], again["new"]) == (release["checksum"], False)
    assert (Path(again["path"]) / "train.parquet").exists()

    api = site.api("bo")
    api.session.headers = token
    site.start("serve", "--no-workers")
    assert api.post("ratings/", text=api.post("next/")["texts"][0]["id"], rating=2)
    site.run("backup", tmp_path / "2.zip")
    with new_site(tmp_path / "last", services=False) as last:
        last.run("restore", tmp_path / "2.zip")
        assert last.run("texts", "corpus") == site.run("texts", "corpus") != texts


def test_the_demo_runs_on_an_empty_home_and_leaves_texts_to_rate(site):
    result = site.run("demo")
    assert {"majority", "lemmas-nb", "probe"} <= result["test_f1"].keys()
    texts = site.run("texts", "demo")
    assert len(texts) >= 60
    assert {text["domain"] for text in texts} == {"forum", "encyclopedia"}
    assert result["left_to_rate"] == sum(text["status"] == "unrated" for text in texts) > 5
    assert "model-labelled" in (Path(result["path"]) / "README.md").read_text("utf-8")
    assert not any("example.dk" in text["text"] for text in texts)
