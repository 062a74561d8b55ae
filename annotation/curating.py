"""A curator's decisions about texts and annotators. Each can be undone."""

from typing import Any

from django.db.models import QuerySet

from annotation.models import Flag, Item, Purpose, Status
from annotation.queue import leasing, seats
from annotation.rating import check_scale
from collection import ids
from kohera.database import writing
from kohera.errors import KoheraError
from kohera.projects.audit_log import record
from kohera.projects.models import Member, Project


def disputed(project: Project) -> QuerySet[Item]:
    """The adjudication queue: rated texts whose annotators disagree, widest gap first."""
    items = Item.of(project).filter(spread__gt=0, status=Status.READY)
    return items.filter(adjudicated=None, imported=None).order_by("-spread", "pk")


def open_flags(project: Project) -> QuerySet[Flag]:
    return Flag.objects.filter(member__project=project, cleared=False)


def adjudicate(project: Project, key: int, value: int | None, by: Any) -> None:
    if value is not None:
        check_scale(project, value)
    _decide(
        project,
        key,
        by,
        "took back the adjudication of" if value is None else "adjudicated",
        adjudicated=value,
    )


def exclude(project: Project, key: int, excluded: bool, by: Any) -> None:
    _decide(project, key, by, "excluded" if excluded else "took back in", excluded=excluded)


def set_purpose(
    project: Project, key: int, purpose: str, answer: int | None, explanation: str, by: Any
) -> None:
    if purpose == Purpose.WORK:
        answer, explanation = None, ""
    elif answer is None:
        raise KoheraError("A gold or practice text needs its right rating.")
    else:
        check_scale(project, answer)
    _decide(
        project,
        key,
        by,
        f"set the purpose {purpose} for",
        purpose=purpose,
        answer=answer,
        explanation=explanation,
    )


def clear_flags(project: Project, key: int, by: Any) -> None:
    with writing(project.pk):
        # A note may repeat the personal data that it reports.
        Flag.objects.filter(item_id=key).update(cleared=True, note="")
        _decide(project, key, by, "cleared the flags on", flagged=False)


def set_aside(member: Member, aside: bool, by: Any) -> None:
    """Stop or resume counting someone's ratings. Their texts are queued for others meanwhile."""
    project = member.project
    with writing(project.pk):
        member.set_aside = aside
        member.save(update_fields=["set_aside"])
        ratings = member.ratings.filter(purpose=Purpose.WORK)
        ratings.update(counts=not aside)
        held = member.leases.filter(state="held")
        keys = [*ratings.values_list("item", flat=True), *held.values_list("item", flat=True)]
        held.update(state="lapsed")
        seats.recount(project, keys)
        seats.ratings_changed(project)
        record(
            project,
            by,
            f"{'set aside' if aside else 'took back in'} the ratings of {member.pseudonym}",
        )


def _decide(project: Project, key: int, by: Any, action: str, **fields: Any) -> None:
    with writing(project.pk):
        if not Item.of(project).filter(pk=key).update(**fields):
            raise KoheraError("There is no such text in this project.")
        leasing.withdraw(project, [key])
        if fields.get("purpose") == Purpose.PRACTICE:
            leasing.recall_from_newcomers(project)
        if fields.keys() & {"purpose", "adjudicated"}:
            seats.ratings_changed(project)
        record(project, by, f"{action} text {ids.public(key)}")
