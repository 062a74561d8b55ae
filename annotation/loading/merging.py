"""Adds a file's ratings to texts that the project has already, such as a second annotator's."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from annotation.models import Item, Rating
from annotation.queue import leasing, seats
from annotation.queue.intake import Intake
from collection.filters.known import HELD
from collection.models import visible_keys
from collection.pipeline import Prepared
from collection.records import Record
from kohera.database import chunks, placeholders, query
from kohera.projects.models import Project


@dataclass(frozen=True)
class _Held:
    key: int
    split: str
    imported: int | None


class Merger:
    def __init__(self, project: Project, dropped: Counter[str], *, as_is: bool) -> None:
        self.project, self.dropped, self.as_is = project, dropped, as_is
        self.pending: list[tuple[int, Record]] = []

    def sift(self, texts: Sequence[Prepared]) -> list[Prepared]:
        """The texts that are new. The ratings of the others wait for `apply`."""
        held, new = self._held([text.hash for text in texts]), []
        for text in texts:
            twin = self._twin(text.record, held[text.hash]) if text.hash in held else None
            if twin is None:
                new.append(text)
                continue
            self.dropped[HELD] += 1
            if text.record.votes or text.record.adjudicated is not None:
                kept = Record("", "", votes=text.record.votes, adjudicated=text.record.adjudicated)
                self.pending.append((twin.key, kept))
        return new

    def apply(self) -> int:
        """Store the waiting ratings, replacing none, and count them. Call inside `writing`."""
        intake, added = Intake(self.project), 0
        for chunk in chunks(self.pending):
            keys = [key for key, _ in chunk]
            items = Item.objects.in_bulk(keys)
            rated = set(Rating.objects.filter(item__in=keys).values_list("item", "member"))
            changed = []
            for key, record in chunk:
                item = items[key]
                for vote in record.votes:
                    if vote.rater and (key, (rater := intake.rater(vote)).pk) not in rated:
                        rated.add((key, rater.pk))
                        item.ratings.create(
                            member=rater,
                            value=vote.value,
                            purpose="work",
                            counts=not rater.set_aside,
                        )
                    elif not vote.rater and item.imported is None and not item.count:
                        item.imported, item.imported_by_model = vote.value, vote.by_model
                        item.save(update_fields=["imported", "imported_by_model"])
                    else:
                        continue
                    intake.by_model |= vote.by_model
                    changed.append(key)
                if record.adjudicated is not None and item.adjudicated is None:
                    item.adjudicated = record.adjudicated
                    item.save(update_fields=["adjudicated"])
                    changed.append(key)
            leasing.withdraw(self.project, changed)
            added += len(changed)
        if added:
            seats.ratings_changed(self.project)
            intake.publish()
        return added

    def _twin(self, record: Record, held: list[_Held]) -> _Held | None:
        if not self.as_is:
            return held[0]
        # Published data keeps a text that recurs in another split or with another label.
        label = next((vote.value for vote in record.votes if not vote.rater), None)
        same = [each for each in held if record.split in ("", each.split)]
        fitting = (each for each in same if label is None or each.imported in (None, label))
        return next(fitting, None)

    def _held(self, hashes: list[bytes]) -> dict[bytes, list[_Held]]:
        held = defaultdict(list)
        if self.project.last_text and hashes:
            for digest, *rest in query(
                "SELECT t.hash, t.id, i.split, i.imported "
                "FROM collection_text t JOIN annotation_item i ON i.text_id = t.id "
                f"WHERE t.id + 0 BETWEEN %s AND %s AND t.hash IN ({placeholders(hashes)}) "
                "ORDER BY t.id + 0",
                *visible_keys(self.project),
                *hashes,
            ):
                held[digest].append(_Held(*rest))
        return held
