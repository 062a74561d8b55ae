from collections.abc import Iterable

from annotation.models import Item
from annotation.queue.seats import issue_tickets
from collection import ids
from kohera.database import chunks, writing
from kohera.projects.models import Project


def prioritise(project: Project, text_ids: Iterable[str]) -> int:
    """Move waiting train texts to the front of the queue, in this order, and count them."""
    moved = 0
    for keys in chunks(dict.fromkeys(ids.parse(project.pk, text_id) for text_id in text_ids)):
        with writing(project.pk):
            waiting = Item.of(project).filter(pk__in=keys, split="train", seats__gt=0)
            free = set(waiting.values_list("pk", flat=True))
            issue_tickets(project, [key for key in keys if key in free])
        moved += len(free)
    return moved
