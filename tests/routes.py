"""Every route, who may use it, and a project in which each has something to show."""

from django.urls import get_resolver, reverse

from annotation import rating
from annotation.agreement import stored
from annotation.queue.leasing import next_texts
from collection.models import Text
from kohera.progress import SILENT
from kohera.projects import invitations, tokens
from tests import make

CURATOR, ANNOTATOR, RESEARCHER = {"curator"}, {"annotator"}, {"researcher"}
MEMBERS = CURATOR | ANNOTATOR | RESEARCHER
SIGNED_IN = MEMBERS | {"outsider"}
_ROUTES = [
    (SIGNED_IN | {"stranger"}, "health login logout language join api-schema"),
    (SIGNED_IN, "projects account api api-tokens"),
    (MEMBERS, "project guidelines guidelines-version"),
    (CURATOR | ANNOTATOR, "rate my-ratings api-next api-skips api-flags api-own-ratings"),
    (
        CURATOR | RESEARCHER,
        """agreement agreement-csv agreement-tex compare latest-release release release-zip
        release-xlsx jobs job cancel-job retry-job models score run run-zip pin-run unpin-run
        retrain-run api-agreement api-release api-release-download api-compare api-jobs api-job
        api-cancel-job api-retry-job api-runs api-run api-run-zip api-pin-run api-unpin-run
        api-served api-train api-score""",
    ),
    (
        CURATOR,
        """settings edit-guidelines audit-log members remove-member collect collect-reddit
        collect-file collect-dump collect-danfever collect-rated batch run-batch texts erasure text
        change-text progress set-aside adjudicate flags audit suggestions api-members api-member
        api-log api-collect api-batches api-open-flags api-progress api-set-aside api-load
        api-recheck api-texts api-text api-mask api-audit api-prioritise api-disputes
        revoke-token api-token undo-batch api-batch""",
    ),
    (set(), "new-project accounts password-link remove-account reddit-credentials demo"),
    (set(), "delete-project"),
]
# For each route, who may read and who may write.
ALLOWED = {name: (who, who) for who, names in _ROUTES for name in names.split()} | {
    "releases": (CURATOR | RESEARCHER, CURATOR),
    "api-releases": (CURATOR | RESEARCHER, CURATOR),
    "api-project": (CURATOR | RESEARCHER, CURATOR),
    "api-projects": (SIGNED_IN, set()),
    "api-guidelines": (MEMBERS, CURATOR),
    "api-ratings": (CURATOR, CURATOR | ANNOTATOR),
}


def patterns(resolver=None, arguments=()):
    """Each route outside the Django admin, with the names of its arguments."""
    for pattern in (resolver or get_resolver()).url_patterns:
        names = (*arguments, *pattern.pattern.converters)
        if str(pattern.pattern).startswith("admin/"):
            continue
        if hasattr(pattern, "url_patterns"):
            yield from patterns(pattern, names)
        else:
            yield pattern.name, names


def furnish(project, curator, size=30):
    """Fill the project, and return the address of each route."""
    votes = [{"a": 1 + n % 3, "b": 1 + n // 2 % 3} for n in range(size)]
    make.store(project, [make.record(split="", votes=each) for each in votes])
    make.texts(project, size)
    for _ in range(size // 5):
        first, second, *_ = next_texts(curator).texts
        rating.rate(curator, first.id, 2, 30)
        rating.flag(curator, second.id, "not_prose")
    stored.refresh(SILENT, project.pk)
    make.release(project)
    make.command("train", project.slug, "--recipe", "majority")
    return addresses(project, curator)


def addresses(project, curator):
    """The address of each route, in a project with loaded ratings and a trained release."""
    release, text = project.releases.latest(), Text.of(project).earliest("pk")
    invited = project.members.filter(loaded=True).earliest("pk")
    values = {
        "slug": project.slug,
        "version": 1,
        "other": release.version,
        "text_id": text.public_id,
        "secret": invitations.join_link(invited).split("/")[-2],
    }
    keys = {
        "job": project.jobs.filter(for_researchers=True).latest("pk").pk,
        "batch": text.batch_id,
        "run": release.runs.filter(recipe="majority").latest("pk").pk,
        "token": tokens.issue(curator.user, "test")[0].pk,
        "account": curator.user_id,
        "password": curator.user_id,
    }

    def address(name, arguments):
        key = next((pk for word, pk in keys.items() if word in name), invited.pk)
        url = reverse(name, args=[values.get(argument, key) for argument in arguments])
        return url + (f"?before=1&after={release.version}" if name == "compare" else "")

    return {name: address(name, arguments) for name, arguments in patterns()}
