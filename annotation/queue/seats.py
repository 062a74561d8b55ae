"""Derives each item's status and free seats. Whatever changes a rating or a lease ends here."""

from collections.abc import Iterable

from annotation.models import Item, Purpose, Status
from kohera.database import chunks, execute, execute_many, placeholders, query, writing
from kohera.projects.models import Project

_FACTS = """
    SELECT i.text_id, i.split, i.purpose, i.excluded, i.flagged,
        COALESCE(i.adjudicated, i.imported) IS NOT NULL, i.seats, i.ticket,
        COUNT(r.id), COALESCE(SUM(r.value), 0), COALESCE(MAX(r.value) - MIN(r.value), 0),
        (SELECT COUNT(*) FROM annotation_lease WHERE item_id = i.text_id AND state = 'held')
    FROM annotation_item i LEFT JOIN annotation_rating r ON r.item_id = i.text_id AND r.counts
    WHERE i.text_id IN ({}) GROUP BY i.text_id ORDER BY i.position
"""
_READY, _SHORT, _UNRATED = Status.READY.value, Status.SHORT.value, Status.UNRATED.value


def wanted(project: Project, split: str) -> int:
    return project.test_ratings if split == "test" else project.train_ratings


def standing(wanted: int, ratings: int, labelled: bool, held: int = 0) -> tuple[str, int]:
    """The status and free seats of an ordinary text."""
    if labelled or ratings >= wanted:
        return _READY, 0
    return _SHORT if ratings else _UNRATED, max(0, wanted - ratings - held)


def recount(project: Project, keys: Iterable[int]) -> None:
    """Call inside `writing`."""
    for chunk in chunks(keys):
        rows, reopened = [], []
        for row in query(_FACTS.format(placeholders(chunk)), *chunk):
            key, split, purpose, excluded, flagged, labelled, before, ticket, *ratings, held = row
            status, seats = standing(wanted(project, split), ratings[0], labelled, held)
            if excluded or flagged:
                status, seats = Status.EXCLUDED.value if excluded else Status.FLAGGED.value, 0
            elif purpose != Purpose.WORK:
                status, seats = purpose, 0
            rows.append((status, seats, *ratings, ticket if seats else None, key))
            # Annotators' cursors may have passed this text, and a started one should be finished
            # first. A new ticket lies ahead of every cursor.
            if seats and seats != before:
                reopened.append(key)
        execute_many(
            "UPDATE annotation_item SET status = %s, seats = %s, count = %s, total = %s, "
            "spread = %s, ticket = %s WHERE text_id = %s",
            rows,
        )
        issue_tickets(project, reopened)


def issue_tickets(project: Project, keys: list[int]) -> None:
    if not keys:
        return
    [(last,)] = query(
        "UPDATE projects_project SET last_ticket = last_ticket + %s WHERE id = %s "
        "RETURNING last_ticket",
        len(keys),
        project.pk,
    )
    tickets = enumerate(keys, last - len(keys) + 1)
    execute_many("UPDATE annotation_item SET ticket = %s WHERE text_id = %s", tickets)


def recount_project(project: Project) -> None:
    for keys in chunks(Item.objects.filter(project=project).values_list("pk", flat=True)):
        with writing(project.pk):
            recount(project, keys)


def ratings_changed(project: Project) -> None:
    """Marks the stored agreement as out of date, and fixes the scale."""
    execute("UPDATE projects_project SET revision = revision + 1 WHERE id = %s", project.pk)
