from django.db.models import Count

from collection.models import Text, visible_keys
from kohera.projects.models import Project
from kohera.projects.stages import Stage


def texts_by_domain(project: Project) -> dict[str, int]:
    texts = Text.objects.filter(project=project, pk__lte=visible_keys(project)[1])
    return dict(texts.values_list("domain").annotate(Count("pk")).order_by("domain"))


def stage(project: Project) -> Stage:
    counts = texts_by_domain(project)
    state = "No texts yet. Bring them from a file, Reddit or Wikipedia."
    if counts:
        listed = ", ".join(f"{count:,} {domain}" for domain, count in list(counts.items())[:4])
        state = f"{sum(counts.values()):,} texts: {listed}{' and more' if len(counts) > 4 else ''}."
    return Stage("Collect", state, bool(counts), "Collect texts", project.url("collect"), True)
