"""Makes texts, people and ratings for tests, through the same functions as the product."""

import io
import json
import random
from itertools import count

from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import Client

from annotation import rating
from annotation.demo.flow import SAMPLE
from annotation.loading.load import store_rated
from annotation.queue.leasing import next_texts
from annotation.releases.cutting import cut
from collection.models import Text
from collection.orders import Order
from collection.records import Record, Vote
from collection.storing import storing
from kohera.jobs.execution import execute
from kohera.jobs.models import Job
from kohera.jobs.runner import claim
from kohera.progress import SILENT
from kohera.projects import members
from kohera.sessions import BACKEND

PASSWORD = "a long test password"
SAMPLE_TEXTS = [json.loads(line)["text"] for line in SAMPLE.read_text("utf-8").splitlines()]
_WORDS = sorted({w for text in SAMPLE_TEXTS for w in text.split() if w.isalpha() and w.islower()})
_seeds = count()


def prose(words=110, seed=None):
    """Danish words in random order: a text unlike any other."""
    chosen = random.Random(next(_seeds) if seed is None else seed).choices(_WORDS, k=words)
    sentences = (" ".join(chosen[start : start + 11]) for start in range(0, words, 11))
    return " ".join(f"{sentence.capitalize()}." for sentence in sentences)


def record(text=None, *, domain="forum", split="train", label=None, votes=None, **fields):
    """`label` is an imported label, and `votes` maps raters to their ratings."""
    given = [Vote(value, rater) for rater, value in (votes or {}).items()]
    given += [Vote(label)] if label is not None else []
    return Record(text or prose(), domain, split=split, votes=tuple(given), **fields)


def store(project, records):
    """Load records as they are, and return the new texts."""
    batch = project.batches.create(title="made for a test")
    with storing(batch, SILENT) as target:
        store_rated(target, Order("file", as_is=True), records)
    project.refresh_from_db()
    return list(Text.of(project).filter(batch=batch).order_by("pk"))


def texts(project, number, **fields):
    return store(project, [record(**fields) for _ in range(number)])


def member(project, name, role="annotator", password=PASSWORD):
    added = members.add(project, name, role)
    added.user = User.objects.filter(username=name).first() or User.objects.create_user(
        name, password=password
    )
    added.save()
    return added


def client(who):
    """A client signed in as this member or user."""
    signed_in = Client()
    signed_in.force_login(getattr(who, "user", who), BACKEND)
    return signed_in


def rate_all(who, value=2):
    """Rate until nothing is offered, and return the ids. `value` may be a function of the text."""
    rated, hand = [], next_texts(who)
    while hand.texts:
        text = hand.texts[0]
        rated.append(text.id)
        hand, _ = rating.rate(who, text.id, value(text) if callable(value) else value)
    return rated


def release(project):
    return cut(project, SILENT)[0]


def run_job(job):
    """Run a queued job in this process, as a worker would."""
    execute(job.pk, claim(job.pk))
    job.refresh_from_db()
    return job


def run_last_job(project):
    return run_job(Job.objects.filter(project=project).latest("pk"))


def command(*arguments):
    """Run a command with --json in this process. Returns its object, or a list of its lines."""
    output = io.StringIO()
    call_command(*map(str, arguments), "--json", stdout=output)
    lines = [json.loads(line) for line in output.getvalue().split("\n") if line]
    return lines if arguments[0] in ("texts", "anonymise", "score") else lines[0]
