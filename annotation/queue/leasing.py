"""Leases texts to annotators, and takes back those that were left too long."""

import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from django.db.models import Exists, OuterRef

from annotation.models import Lease, Rating
from annotation.queue import choosing, seats
from collection import ids
from kohera.database import execute, execute_many, query, writing
from kohera.projects.models import Member, Project

HAND = 3  # the text on screen, and two loaded ahead

_HELD = """
    SELECT l.item_id, t.body, i.purpose FROM annotation_lease l
    JOIN annotation_item i ON i.text_id = l.item_id JOIN collection_text t ON t.id = l.item_id
    WHERE l.member_id = %s AND l.state = 'held' ORDER BY i.purpose != 'practice', l.id
"""


@dataclass(frozen=True)
class Leased:
    """All that an annotator may know of a text."""

    id: str
    text: str
    practice: bool


@dataclass(frozen=True)
class Hand:
    texts: list[Leased]
    state: Literal["rating", "waiting", "finished", "paused", "empty"]


def next_texts(member: Member) -> Hand:
    with writing(member.project_id):
        return deal(member)


def deal(member: Member, changed: Iterable[int] = ()) -> Hand:
    """Fill the member's hand. Call inside `writing`, with the items that need recounting."""
    project, now = member.project, time.time()
    expires = now + 60 * project.lease_minutes
    held = execute(
        "UPDATE annotation_lease SET expires = %s WHERE member_id = %s AND state = 'held'",
        *(expires, member.pk),
    )
    lapsed = query(
        "UPDATE annotation_lease SET state = 'lapsed' "
        "WHERE project_id = %s AND state = 'held' AND expires < %s RETURNING item_id",
        *(project.pk, now),
    )
    seats.recount(project, {*changed, *(key for (key,) in lapsed)})
    if held < HAND and not member.set_aside:
        chosen = choosing.choose(member, HAND - held, idle=not held)
        pairs = [(key, member.pk) for key in chosen]
        # A lapsed lease is made anew, because the order of the rows is the order of the hand.
        execute_many("DELETE FROM annotation_lease WHERE item_id = %s AND member_id = %s", pairs)
        execute_many(
            "INSERT INTO annotation_lease (item_id, member_id, project_id, state, expires) "
            "VALUES (%s, %s, %s, 'held', %s)",
            [(*pair, project.pk, expires) for pair in pairs],
        )
        seats.recount(project, chosen)
    rows = query(_HELD, member.pk)
    if rows:
        texts = [
            Leased(ids.public(key), body, purpose == "practice") for key, body, purpose in rows
        ]
        return Hand(texts, "rating")
    if member.set_aside:
        return Hand([], "paused")
    if not project.last_text:
        return Hand([], "empty")
    return Hand([], "waiting" if choosing.others_may_free_one(member) else "finished")


def recall_from_newcomers(project: Project) -> None:
    """Take back the texts of those who have yet to begin. Call inside `writing`."""
    leases = Lease.objects.filter(project=project, state=Lease.State.HELD)
    unused = leases.exclude(Exists(Rating.objects.filter(member=OuterRef("member"))))
    keys = list(unused.values_list("item", flat=True))
    unused.update(state=Lease.State.LAPSED)
    seats.recount(project, keys)


def withdraw(project: Project, keys: list[int]) -> None:
    """Recount texts, and take back those that need no more rating. Call inside `writing`."""
    seats.recount(project, keys)
    execute_many(
        "UPDATE annotation_lease SET state = 'lapsed' WHERE item_id = %s AND state = 'held' AND "
        "(SELECT status FROM annotation_item WHERE text_id = item_id) NOT IN ('unrated', 'short')",
        [(key,) for key in keys],
    )
