"""How far the rating has come, by split and domain."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from annotation.models import Status
from annotation.queue.seats import wanted
from collection.models import visible_keys
from kohera.database import query
from kohera.projects.models import Member, Project

WAITING = (Status.UNRATED, Status.SHORT)


@dataclass
class Tally:
    statuses: Counter[str] = field(default_factory=Counter)
    ratings_left: int = 0

    @property
    def ready(self) -> int:
        return self.statuses[Status.READY]

    @property
    def texts(self) -> int:
        """Those that are or will be in a release."""
        return self.ready + sum(self.statuses[status] for status in WAITING)

    @property
    def left_out(self) -> dict[str, int]:
        others = (status for status in Status if status != Status.READY)
        return {
            str(status.label): self.statuses[status] for status in others if self.statuses[status]
        }


@dataclass(frozen=True)
class Tallies:
    total: Tally
    splits: dict[str, Tally]
    domains: dict[str, Tally]


def tallies(project: Project) -> Tallies:
    rows = query(
        "SELECT domain, split, status, COUNT(*), SUM(count) FROM annotation_item "
        "WHERE project_id = %s AND text_id + 0 <= %s GROUP BY domain, split, status",
        *(project.pk, visible_keys(project)[1]),
    )
    total, splits, domains = (
        Tally(),
        {"train": Tally(), "test": Tally()},
        defaultdict[str, Tally](Tally),
    )
    for domain, split, status, texts, ratings in sorted(rows):
        for tally in (total, splits[split], domains[domain]):
            tally.statuses[status] += texts
            if status in WAITING:
                tally.ratings_left += texts * wanted(project, split) - ratings
    return Tallies(total, splits, dict(domains))


def own_progress(member: Member) -> tuple[int, int]:
    """How many texts the member has rated, and about how many are still open to them."""
    [(rated, free, passed, held)] = query(
        """
        SELECT
            (SELECT COUNT(*) FROM annotation_rating WHERE member_id = %s AND purpose != 'practice'),
            (SELECT COUNT(*) FROM annotation_item
                WHERE project_id = %s AND seats > 0 AND text_id + 0 <= %s),
            (SELECT COUNT(*) FROM annotation_item WHERE seats > 0 AND text_id IN (
                SELECT item_id FROM annotation_rating WHERE member_id = %s UNION ALL
                SELECT item_id FROM annotation_lease WHERE member_id = %s AND state != 'lapsed'
            )),
            (SELECT COUNT(*) FROM annotation_lease JOIN annotation_item ON item_id = text_id
                WHERE member_id = %s AND state = 'held' AND purpose != 'practice')
        """,
        *(member.pk, member.project_id, visible_keys(member.project)[1], *[member.pk] * 3),
    )
    return rated, free - passed + held
