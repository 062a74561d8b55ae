"""Applies again, after a restore, the erasures and masks that the backup did not know of."""

from annotation.erasure.erasing import Edit, apply
from collection.models import Redaction, Text
from kohera.locks import lock
from kohera.progress import Progress
from kohera.projects.models import Project


def remember() -> list[Redaction]:
    return list(Redaction.objects.order_by("pk"))


def carry_over(known: list[Redaction]) -> None:
    """Call inside the restore's transaction, so that no crash can make the site forget them."""
    restored = set(Redaction.objects.values_list("uid", flat=True))
    for redaction in known:
        if redaction.uid not in restored:
            redaction.pk, redaction.applied = None, False
            redaction.save()


def reapply(progress: Progress) -> int:
    """Returns the number of texts that changed."""
    changed = 0
    for project in Project.objects.all():
        waiting = Redaction.objects.filter(project_uid=project.uid, applied=False).order_by("pk")
        # Each mask's offsets count on the masks before it. Erasures can all go at once.
        rounds = [[each] for each in waiting if each.mask] + [
            [each for each in waiting if not each.mask]
        ]
        with lock(f"texts-{project.pk}"):
            for redactions in rounds:
                edits = [
                    Edit(text, each.mask, each)
                    for each in redactions
                    for text in Text.of(project).filter(hash=each.hash)
                    if not each.mask or len(text.body) == each.mask["size"]
                ]
                if edits:
                    apply(project, edits, progress)
                    changed += len(edits)
    return changed
