"""Gives each newly stored text its item, and stores the ratings that came with it."""

import random
from collections.abc import Sequence

from annotation.models import Desk, Item, Rating
from annotation.queue import seats
from annotation.queue.choosing import LAST_POSITION
from collection.records import Vote
from collection.storing import Placed
from kohera.database import execute, insert
from kohera.projects import members
from kohera.projects.models import Member, Project

_ITEM = [
    "text_id",
    "project_id",
    "domain",
    "split",
    "purpose",
    "imported",
    "imported_by_model",
    "adjudicated",
    "status",
    "seats",
    "count",
    "total",
    "spread",
    "position",
]
_RATING = ["item_id", "member_id", "value", "purpose", "counts"]


class Intake:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.raters: dict[str, Member] = {}
        self.rated = self.by_model = False

    def add(self, texts: Sequence[Placed]) -> None:
        project = self.project
        shuffle = random.Random(texts[0].key)
        items, ratings = [], []
        for text in texts:
            imported, imported_by_model, values = None, False, []
            for vote in text.record.votes:
                self.rated = True
                self.by_model |= vote.by_model
                if not vote.rater:
                    imported, imported_by_model = vote.value, vote.by_model
                    continue
                rater = self.rater(vote)
                ratings.append((text.key, rater.pk, vote.value, "work", not rater.set_aside))
                if not rater.set_aside:
                    values.append(vote.value)
            adjudicated = text.record.adjudicated
            labelled = imported is not None or adjudicated is not None
            items.append(
                (
                    *(text.key, project.pk, text.domain, text.split, "work"),
                    *(imported, imported_by_model, adjudicated),
                    *seats.standing(seats.wanted(project, text.split), len(values), labelled),
                    *(len(values), sum(values), max(values) - min(values) if values else 0),
                    shuffle.randrange(1, LAST_POSITION),
                )
            )
        insert(Item, _ITEM, items)
        insert(Rating, _RATING, ratings)

    def publish(self) -> None:
        # New texts are shuffled in among the old, so everyone looks from the start again.
        Desk.objects.filter(member__project=self.project).update(position=0)
        if self.rated:
            seats.ratings_changed(self.project)
        if self.by_model:
            Project.objects.filter(pk=self.project.pk).update(model_labelled=True)

    def discard(self, first_key: int, last_key: int) -> None:
        execute(
            "DELETE FROM annotation_rating WHERE item_id BETWEEN %s AND %s", first_key, last_key
        )
        execute("DELETE FROM annotation_item WHERE text_id BETWEEN %s AND %s", first_key, last_key)
        self.project.members.filter(loaded=True, user=None, invitations=None, ratings=None).delete()

    def rater(self, vote: Vote) -> Member:
        """A rater with a member's name is that member, and so is not given the text again."""
        if vote.rater not in self.raters:
            name = vote.rater[:140]
            member = members.find_or_create(self.project, name, loaded=True, is_model=vote.by_model)
            if member.is_model != vote.by_model:  # a person and a model never share a name
                name += " (model)" if vote.by_model else " (person)"
                member = members.find_or_create(
                    self.project, name, loaded=True, is_model=vote.by_model
                )
            self.raters[vote.rater] = member
        return self.raters[vote.rater]
