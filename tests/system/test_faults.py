"""Real processes, stopped and killed."""

import json
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest
import requests

from tests import make
from tests.site import KOHERA, REDIS, alive, wait_for


def rows(count, **fields):
    return [{"text": make.prose(), **fields} for _ in range(count)]


def kill(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL], ids=["ctrl-c", "kill"])
def test_stopping_serve_leaves_no_process_behind(site, how):
    api = site.api("curator", "curator")
    server, _ = site.start("serve")
    (site.home / "inbox" / "a.jsonl").write_text("\n".join(map(json.dumps, rows(500))))
    api.job_when(api.post("collect/", inbox="a.jsonl"), lambda job: job["stage"])
    family = server.children(recursive=True)
    assert site.processes("job")
    server.send_signal(how)
    wait_for(lambda: not any(map(alive, [server, *family])), 20)


def test_a_running_server_keeps_its_port_and_its_data(site):
    site.start("serve", "--no-workers")
    second = subprocess.run(
        [KOHERA, "serve", "--port", str(site.port)],
        env=site.environment,
        capture_output=True,
        text=True,
    )
    assert (second.returncode, "already in use" in second.stderr) == (1, True)
    with pytest.raises(AssertionError, match="Kohera is running"):
        site.run("restore", __file__)


def test_killing_the_web_server_under_load_loses_no_acknowledged_rating(site):
    site.load(rows(1000), "--split", "train")
    annotators, curator = [site.api(f"a{n}") for n in range(3)], site.api("curator", "curator")
    site.start("serve", "--no-workers", "--processes", "2")
    acknowledged = []

    def rate(api):
        with suppress(requests.RequestException):
            hand = api.post("next/")
            while hand["texts"]:
                text = hand["texts"][0]["id"]
                hand = api.post("ratings/", text=text, rating=2)
                acknowledged.append(text)

    with ThreadPoolExecutor() as pool:
        pool.map(rate, annotators)
        wait_for(lambda: len(acknowledged) > 100)
        kill(site.processes("web"))

    def stored():
        with suppress(requests.ConnectionError):
            return [row["text"] for row in curator.get("ratings/", page_size=1000)["results"]]

    after = wait_for(stored)
    assert set(acknowledged) <= set(after)
    assert len(after) == len(set(after)) < 1000


def test_a_job_whose_worker_is_killed_is_finished_once(site):
    site.load(rows(12, rater="a", rating=2) + rows(12, rater="a", rating=3), "--split", "train")
    api = site.api("curator", "curator")
    site.start("serve")
    (site.home / "inbox" / "a.jsonl").write_text("\n".join(map(json.dumps, rows(30))))

    def survives(job):
        api.job_when(job, lambda now: now["state"] == "running")
        working = wait_for(lambda: site.processes("job", str(job["id"])))
        kill([working[0].parent(), *working])
        done = api.finished(job)
        assert (done["state"], done["log"].count("Done."), "attempt 2" in done["log"]) == (
            "done",
            1,
            True,
        ), done
        return done["result"]

    assert survives(api.post("collect/", inbox="a.jsonl"))["kept"] == 30
    assert len(site.run("texts", "corpus")) == 54
    assert survives(api.post("releases/"))["version"] == len(api.get("releases/")["results"]) == 1
    survives(next(job for job in api.get("jobs/")["results"] if "fine-tuned" in job["title"]))
    assert [run["recipe"] for run in api.get("runs/")["results"]].count("xlmr") == 1


def test_a_cancelled_job_stops_and_can_be_retried(site):
    api = site.api("curator", "curator")
    site.start("serve")
    (site.home / "inbox" / "a.jsonl").write_text("\n".join(map(json.dumps, rows(30))))
    job = api.job_when(api.post("collect/", inbox="a.jsonl"), lambda job: job["stage"])
    assert api.post(f"jobs/{job['id']}/cancel/")["state"] == "cancelled"
    wait_for(lambda: not site.processes("job"))
    assert api.get("texts/")["results"] == []
    assert api.finished(api.post(f"jobs/{job['id']}/retry/"))["result"]["kept"] == 30


@pytest.mark.skipif(not REDIS, reason="needs Redis")
def test_rating_goes_on_without_redis_and_jobs_start_when_it_returns(site):
    site.load(rows(3))
    api = site.api("curator", "curator")
    site.start("serve")
    assert api.finished(api.post("audit/"))["state"] == "done"
    site.redis.kill()
    site.redis.wait()
    job = api.post("audit/")
    assert api.post("ratings/", text=api.post("next/")["texts"][0]["id"], rating=2)["texts"]
    assert api.get(f"jobs/{job['id']}/")["state"] == "queued"
    site.start_redis()
    assert api.finished(job)["state"] == "done"


def test_a_disk_that_fills_during_a_release_leaves_no_half_of_it(site):
    site.load(rows(600, rating=2))
    disk = site.home / "releases"
    disk.mkdir()
    if subprocess.run(["sh", "-c", 'mount -t tmpfs -o size=1m tmpfs "$0"', disk]).returncode:
        pytest.skip("needs the right to mount a small disk")
    try:
        failed = subprocess.run(
            [KOHERA, "release", "corpus"], env=site.environment, capture_output=True, text=True
        )
        assert failed.stderr.splitlines()[-1] == "The disk is full. Free some space and try again."
        assert not list(disk.glob("*/*"))
    finally:
        subprocess.run(["umount", disk], check=True)
    assert site.run("release", "corpus")["version"] == 1
