from annotation.models.queue import Desk, Item, Lease, Purpose, Status
from annotation.models.ratings import EarlierRating, Flag, Rating
from annotation.models.reports import Release, Report

__all__ = [
    "Desk",
    "EarlierRating",
    "Flag",
    "Item",
    "Lease",
    "Purpose",
    "Rating",
    "Release",
    "Report",
    "Status",
]
