"""Each annotator's pace, harshness and accuracy on gold."""

from dataclasses import dataclass

from collection.models import visible_keys
from kohera.database import query
from kohera.projects.models import Member, Project, Role

LONGEST_SECONDS = 600  # anything longer was a break

_PACE = f"""
    SELECT member_id, COUNT(*), SUM(CASE WHEN hasty THEN 1 ELSE 0 END),
        AVG(CASE WHEN seconds < {LONGEST_SECONDS} THEN seconds END)
    FROM annotation_rating
    WHERE member_id IN (SELECT id FROM projects_member WHERE project_id = %s)
    AND purpose IN ('work', 'gold') AND item_id + 0 <= %s GROUP BY member_id
"""
# An item's count and total leave out ratings that are set aside, so those are not subtracted.
_AGAINST_OTHERS = """
    SELECT r.member_id, COUNT(*), AVG(CASE WHEN r.counts
        THEN r.value - (i.total - r.value) * 1.0 / (i.count - 1)
        ELSE r.value - i.total * 1.0 / i.count END)
    FROM annotation_rating r JOIN annotation_item i ON i.text_id = r.item_id
    WHERE i.text_id BETWEEN %s AND %s AND i.purpose = 'work' AND r.purpose = 'work'
    AND i.count > CASE WHEN r.counts THEN 1 ELSE 0 END GROUP BY r.member_id
"""
_GOLD = """
    SELECT r.member_id, COUNT(*), SUM(CASE WHEN r.value = i.answer THEN 1 ELSE 0 END)
    FROM annotation_item i CROSS JOIN annotation_rating r
    WHERE r.item_id = i.text_id AND i.project_id = %s AND i.answer >= 0 AND r.purpose = 'gold'
    GROUP BY r.member_id
"""


@dataclass(frozen=True)
class Quality:
    member: Member
    ratings: int
    hasty: int
    seconds: float | None
    shared: int
    offset: float | None  # their rating less the others' mean: below 0 is harsher
    gold: int
    gold_right: int


def qualities(project: Project) -> list[Quality]:
    first, last = visible_keys(project)

    def by_member(sql: str, *parameters: int) -> dict[int, list]:
        return {member_id: figures for member_id, *figures in query(sql, *parameters)}

    pace = by_member(_PACE, project.pk, last)
    offsets = by_member(_AGAINST_OTHERS, first, last)
    gold = by_member(_GOLD, project.pk)
    found = []
    for member in project.members.order_by("number"):
        if member.pk in pace or (member.role == Role.ANNOTATOR and member.user_id):
            ratings, hasty, seconds = pace.get(member.pk, (0, 0, None))
            shared, offset = offsets.get(member.pk, (0, None))
            offset = None if offset is None else float(offset)
            found.append(
                Quality(
                    member, ratings, hasty, seconds, shared, offset, *gold.get(member.pk, (0, 0))
                )
            )
    return found


def hours_left(found: list[Quality], ratings_left: int) -> float | None:
    timed = [
        (each.seconds, each.ratings) for each in found if each.seconds and not each.member.set_aside
    ]
    if not timed:
        return None
    return ratings_left * sum(s * n for s, n in timed) / sum(n for _, n in timed) / 3600
