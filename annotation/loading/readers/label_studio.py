"""What is particular to Label Studio's exports."""

from collections.abc import Iterator
from typing import Any

import orjson

from collection.tables import Row, Table
from collection.tables.documents import FILE_COLUMN
from collection.tables.objects import cell_text
from collection.tables.roles import ROLES, column_key
from collection.tables.table import listed

_KINDS = ("choices", "rating", "number", "taxonomy")
# The columns that CSV and JSON-MIN exports add to the task's data and its answers.
_BOOKKEEPING = {"annotation_id", "created_at", "updated_at", "lead_time", "agreement"}


def tasks_column(table: Table) -> str | None:
    """The column of a full JSON export that holds each task's annotations."""
    has_data = any(column.startswith("data.") for column in table.columns)
    return (table.named("annotations") or table.named("completions")) if has_data else None


def answer_column(table: Table) -> str | None:
    """In a CSV or JSON-MIN export, the one column that is neither data nor bookkeeping."""
    if "annotation_id" not in table.columns:
        return None
    used = _BOOKKEEPING | {FILE_COLUMN} | {table.find(role) for role in ROLES}
    # JSON-MIN writes several choices as an object, which reads as one more column.
    others = [c for c in table.columns if c not in used and not c.endswith(".choices")]
    return others[0] if len(others) == 1 else None


def task_answers(cell: str, row: Row, question: str) -> Iterator[tuple[str, list[str]]]:
    """Who gave which labels. Skipped tasks, drafts and predictions are not ratings."""
    try:
        for annotation in orjson.loads(cell or "[]"):
            if annotation.get("was_cancelled") or annotation.get("skipped"):
                continue
            results = [r for r in annotation.get("result") or [] if r.get("type") in _KINDS]
            if question:
                results = [r for r in results if column_key(r["from_name"]) == column_key(question)]
            names = sorted({str(result.get("from_name")) for result in results})
            if len(names) > 1:
                raise row.error(
                    f"the task answers several questions: {listed(names)}. "
                    "Choose one with --rating-column."
                )
            yield _rater(annotation), [x for r in results for x in _labels(r["value"])]
    except (AttributeError, KeyError, TypeError, ValueError):
        raise row.error("these are not Label Studio annotations. Export the file again.") from None


def cell_labels(cell: str) -> list[str] | None:
    """The labels in a flat export's cell, such as `[{"rating": 2}]`, or None if it is not one."""
    try:
        value = orjson.loads(cell)
        return [x for one in (value if isinstance(value, list) else [value]) for x in _labels(one)]
    except (AttributeError, TypeError, ValueError):
        return None


def _labels(value: Any) -> list[str]:
    if not isinstance(value, dict):
        return [cell_text(value)]
    found: Any = next((value[kind] for kind in _KINDS if kind in value), [])
    labels = found if isinstance(found, list) else [found]
    # A taxonomy's label is a path, and its last step is the answer.
    return [cell_text(x[-1] if x and isinstance(x, list) else x).strip() for x in labels]


def _rater(annotation: dict[str, Any]) -> str:
    who = annotation.get("completed_by")
    if isinstance(who, dict):
        who = who.get("id") or who.get("email")
    return cell_text(who)
