"""Chooses an annotator's next texts from indexes and cursors, without scanning the project.

This runs for every rating, so it is plain SQL: the ORM would take several times as long.
"""

import random

from annotation.models import Desk
from collection import ids
from kohera.database import execute, query
from kohera.projects.models import Member

LAST_POSITION = 2**62
_MOST_RESERVED = 10

_NEW_TO_MEMBER = """
    NOT EXISTS (SELECT 1 FROM annotation_rating WHERE item_id = i.text_id AND member_id = %s)
    AND NOT EXISTS (
        SELECT 1 FROM annotation_lease
        WHERE item_id = i.text_id AND member_id = %s AND state != 'lapsed'
    )
"""
# Each WHERE repeats the condition of a partial index word for word, so that SQLite uses it.
# Adding 0 to the key keeps it from preferring the primary key.
_FREE = f"""
    SELECT text_id, {{0}} FROM annotation_item i
    WHERE project_id = %s AND seats > 0 AND {{1}} AND {{0}} > %s AND text_id + 0 <= %s
    AND {_NEW_TO_MEMBER} ORDER BY {{0}} LIMIT %s
"""
_BY_TICKET = _FREE.format("ticket", "ticket > 0")
_BY_POSITION = _FREE.format("position", "1 = 1")
_WITH_ANSWER = f"""
    SELECT text_id FROM annotation_item i
    WHERE project_id = %s AND answer >= 0 AND status = %s AND {_NEW_TO_MEMBER}
    ORDER BY text_id LIMIT %s
"""
_DESK = """
    SELECT d.ticket, d.position, d.until_gold, p.last_ticket, p.last_text, (
        SELECT COUNT(*) FROM projects_member
        WHERE project_id = p.id AND user_id IS NOT NULL AND role != 'researcher'
    )
    FROM annotation_desk d, projects_project p WHERE d.member_id = %s AND p.id = %s
"""
_HELD_BY_OTHERS = f"""
    SELECT 1 FROM annotation_lease l JOIN annotation_item i ON i.text_id = l.item_id
    WHERE l.project_id = %s AND l.state = 'held' AND i.status IN ('unrated', 'short')
    AND {_NEW_TO_MEMBER} LIMIT 1
"""


def choose(member: Member, count: int, *, idle: bool) -> list[int]:
    """The keys of up to `count` texts. Call inside `writing`, and lease them all.

    An `idle` annotator holds no text, and gets one if any is free.
    """
    chosen = _with_answer(member, "practice", count)
    if len(chosen) == count:
        return chosen
    ticket, position, until_gold, last_ticket, last_text, raters = _desk(member)
    # Loading ahead must not take the last free texts from colleagues who would then have none.
    reserve = min(raters - 1, _MOST_RESERVED)
    count -= len(chosen)
    limit = count + reserve

    def free(sql: str, cursor: int) -> list[tuple[int, ...]]:
        last_key = ids.key(member.project_id, last_text)
        return query(sql, member.project_id, cursor, last_key, member.pk, member.pk, limit)

    by_ticket = free(_BY_TICKET, ticket) if ticket < last_ticket else []
    by_position = free(_BY_POSITION, position) if len(by_ticket) < limit else None
    candidates = list(dict.fromkeys(key for key, _ in by_ticket + (by_position or [])))
    work = candidates[: min(count, max(len(candidates) - reserve, int(idle and not chosen)))]

    while len(work) > until_gold:
        gold = [key for key in _with_answer(member, "gold", count) if key not in work]
        if gold:
            work = [*work[:until_gold], gold[0], *work[until_gold:-1]]
        until_gold += 1 + _gold_gap(member)
    ticket = _advance(by_ticket, work, limit, last_ticket)
    if by_position is not None:
        position = _advance(by_position, work, limit, LAST_POSITION)
    execute(
        "UPDATE annotation_desk SET ticket = %s, position = %s, until_gold = %s "
        "WHERE member_id = %s",
        *(ticket, position, until_gold - len(work), member.pk),
    )
    return chosen + work


def others_may_free_one(member: Member) -> bool:
    return bool(query(_HELD_BY_OTHERS, member.project_id, member.pk, member.pk))


def _advance(found: list[tuple[int, ...]], taken: list[int], limit: int, end: int) -> int:
    """Where a cursor goes: to just before the first text that was found and left."""
    for key, place in found:
        if key not in taken:
            return place - 1
    return found[-1][1] if len(found) == limit else end


def _with_answer(member: Member, status: str, count: int) -> list[int]:
    rows = query(_WITH_ANSWER, member.project_id, status, member.pk, member.pk, count)
    return [key for (key,) in rows]


def _desk(member: Member) -> tuple[int, ...]:
    while not (rows := query(_DESK, member.pk, member.project_id)):
        Desk.objects.create(member=member, until_gold=_gold_gap(member))
    return rows[0]


def _gold_gap(member: Member) -> int:
    """How many ordinary texts come before the next gold one: uneven, so as not to be guessed."""
    mean = member.project.gold_every - 1
    return random.randint(mean - mean // 2, mean + mean // 2)
