"""What an annotator does with a text: rate it, skip it or flag it. Each may be repeated safely."""

from dataclasses import dataclass

from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.models import EarlierRating, Flag, Item, Lease, Purpose, Rating
from annotation.queue import leasing, seats
from collection import ids
from kohera.database import execute, query, writing
from kohera.errors import KoheraError
from kohera.projects.models import Member, Project

# Words or characters a second. Skimming is about half as fast.
FASTEST_READING = {"words": 20, "characters": 30}

_CLAIM = """
    SELECT i.purpose, i.answer, i.explanation, i.seats, t.length, l.state, r.id, m.set_aside
    FROM annotation_item i JOIN collection_text t ON t.id = i.text_id
    JOIN projects_member m ON m.id = %s
    LEFT JOIN annotation_lease l ON l.item_id = i.text_id AND l.member_id = m.id
    LEFT JOIN annotation_rating r ON r.item_id = i.text_id AND r.member_id = m.id
    WHERE i.text_id = %s AND (l.id IS NOT NULL OR r.id IS NOT NULL)
"""


@dataclass(frozen=True)
class Claim:
    """A member's dealings with a text so far."""

    key: int
    purpose: str
    answer: int | None
    explanation: str
    seats: int
    length: int
    lease: str | None
    rating_id: int | None
    set_aside: bool


@dataclass(frozen=True)
class Feedback:
    answer: int | None
    explanation: str


def check_scale(project: Project, value: int) -> None:
    if value not in project.levels:
        message = _("A rating is a whole number from %(low)d to %(high)d.")
        raise KoheraError(message % {"low": project.scale_min, "high": project.scale_max})


def rate(
    member: Member, text_id: str, value: int, seconds: float | None = None
) -> tuple[leasing.Hand, Feedback | None]:
    check_scale(member.project, value)
    with writing(member.project_id):
        claim = _claim(member, text_id)
        if claim.rating_id:
            _change(member.project, claim.rating_id, value)
        else:
            _add(member, claim, value, seconds)
        hand = leasing.deal(member, [claim.key])
    practice = claim.purpose == Purpose.PRACTICE
    return hand, Feedback(claim.answer, claim.explanation) if practice else None


def skip(member: Member, text_id: str) -> leasing.Hand:
    with writing(member.project_id):
        return leasing.deal(member, [_give_up(member, text_id)])


def flag(member: Member, text_id: str, reason: str, note: str = "") -> leasing.Hand:
    with writing(member.project_id):
        key = _give_up(member, text_id)
        Flag.objects.update_or_create(
            item_id=key, member=member, reason=reason, cleared=False, defaults={"note": note}
        )
        if reason == Flag.Reason.PERSONAL_DATA:
            Item.objects.filter(pk=key).update(flagged=True)
            leasing.withdraw(member.project, [key])
        return leasing.deal(member, [key])


def _claim(member: Member, text_id: str) -> Claim:
    key = ids.parse(member.project_id, text_id)
    if rows := query(_CLAIM, member.pk, key):
        return Claim(key, *rows[0])
    raise KoheraError(_("This text was not given to you, or has been removed."))


def _give_up(member: Member, text_id: str) -> int:
    key = _claim(member, text_id).key
    Lease.objects.filter(item_id=key, member=member).update(state=Lease.State.SKIPPED)
    return key


def _add(member: Member, claim: Claim, value: int, seconds: float | None) -> None:
    # A rating that arrives after its lease has lapsed is work done, and is always kept.
    # A skipped text was given up knowingly, and can be had back only while it is free.
    if claim.lease == Lease.State.SKIPPED and claim.purpose == Purpose.WORK and not claim.seats:
        raise KoheraError(_("You skipped this text, and it has gone to someone else."))
    project = member.project
    fastest = claim.length / FASTEST_READING[project.language.length_unit]
    execute(
        "INSERT INTO annotation_rating "
        "(item_id, member_id, value, purpose, counts, guidelines, seconds, hasty, time) "
        "VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s)",
        *(claim.key, member.pk, value, claim.purpose),
        claim.purpose == Purpose.WORK and not claim.set_aside,
        *(project.guidelines_version, seconds, seconds is not None and seconds < fastest),
        connection.ops.adapt_datetimefield_value(timezone.now()),
    )
    execute(
        "DELETE FROM annotation_lease WHERE item_id = %s AND member_id = %s", claim.key, member.pk
    )
    seats.ratings_changed(project)


def _change(project: Project, rating_id: int, value: int) -> None:
    rating = Rating.objects.get(pk=rating_id)
    if rating.value == value:
        return
    EarlierRating.objects.create(
        rating=rating, value=rating.value, guidelines=rating.guidelines, time=rating.time
    )
    rating.value, rating.guidelines, rating.time = value, project.guidelines_version, timezone.now()
    rating.save()
    seats.ratings_changed(project)
