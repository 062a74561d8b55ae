"""Reads what a project's next release holds. Call both functions inside one snapshot."""

from collections import defaultdict
from collections.abc import Iterator

from django.conf import settings
from django.db.models import Exists, OuterRef
from django.utils import timezone

from annotation.labels import label
from annotation.models import Status
from annotation.releases.files.rows import NO_LICENCE, NO_PERMISSION, About, Entry, RatingRow, Row
from collection import ids
from collection.models import Text, visible_keys
from kohera.database import query
from kohera.projects.models import Guidelines, Project

_TEXTS = """
    SELECT t.id, t.body, t.domain, t.split, t."group", t.source, t.url, t.licence, t.hash,
        i.adjudicated, i.imported, i.imported_by_model
    FROM collection_text t CROSS JOIN annotation_item i
    WHERE i.text_id = t.id AND i.status = 'ready' AND t.id > %s AND t.id <= %s
    ORDER BY t.id LIMIT 4000
"""
_RATINGS = """
    SELECT item_id, member_id, value, guidelines FROM annotation_rating
    WHERE item_id > %s AND item_id <= %s AND counts
"""


def about(project: Project, version: int) -> About:
    ready = Text.objects.filter(batch=OuterRef("pk"), item__status=Status.READY)
    batches = list(project.batches.filter(Exists(ready), kept__gt=0).order_by("pk"))
    versions = Guidelines.objects.filter(project=project).order_by("version")
    return About(
        name=project.name,
        version=version,
        created=timezone.now().isoformat(timespec="seconds"),
        url=settings.SITE_URL + project.url("release", version),
        language=project.language_code,
        scale=list(project.scale),
        length=[project.min_length, project.max_length],
        test_ratings=project.test_ratings,
        train_ratings=project.train_ratings,
        licence=project.licence,
        guidelines=[dict(row) for row in versions.values("version", "question", "levels", "body")],
        credits=list(dict.fromkeys(batch.credit for batch in batches if batch.credit)),
        as_is=any(batch.as_is for batch in batches),
        redactions=[],
    )


def entries(project: Project) -> Iterator[Entry]:
    raters = {m.pk: (m.number, m.pseudonym, m.is_model) for m in project.members.all()}
    after, last = visible_keys(project)
    while texts := query(_TEXTS, after, last):
        given = defaultdict(list)
        for key, member, value, guidelines in query(_RATINGS, after, texts[-1][0]):
            given[key].append((*raters[member], value, guidelines))
        after = texts[-1][0]
        for key, body, domain, split, group, source, url, licence, digest, *decided in texts:
            adjudicated, imported, imported_by_model = decided
            text_id = ids.public(key)
            ratings = [
                RatingRow(text_id, pseudonym, value, is_model, guidelines)
                for _, pseudonym, is_model, value, guidelines in sorted(given.get(key, ()))
            ]
            found = label(adjudicated, imported, [rating.rating for rating in ratings], digest)
            assert found, "a ready text has a label"
            if found.source == "median":
                by_model = any(rating.model_labelled for rating in ratings)
            else:
                by_model = found.source == "imported" and bool(imported_by_model)
            if source == "reddit" or domain.lower() == "reddit" or "reddit.com" in url.lower():
                source, url = "reddit", ""
                licence = _reddit_licence(project, licence)
            group_id = ids.public(group, "g")
            row = Row(
                text_id,
                body,
                domain,
                found.value,
                group_id,
                found.source,
                by_model,
                source,
                url,
                licence or NO_LICENCE,
            )
            yield Entry(split, row, ratings)


def _reddit_licence(project: Project, stated: str) -> str:
    return (
        stated if stated not in ("", NO_PERMISSION) else project.reddit_permission or NO_PERMISSION
    )
