from collections import defaultdict
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest

from annotation.models import Release
from kohera.errors import KoheraError
from kohera.projects.admin import ReadOnlyAdmin
from modelling import retraining
from modelling.models import Run
from modelling.orders import Order
from modelling.recipes import Family, automatic


class RetrainingAdmin(ReadOnlyAdmin):
    actions = ["retrain"]

    def orders(self, selected: QuerySet[Any]) -> dict[Release, list[Order]]:
        raise NotImplementedError

    def has_retrain_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    @admin.action(
        description="Retrain the selected %(verbose_name_plural)s", permissions=["retrain"]
    )
    def retrain(self, request: HttpRequest, selected: QuerySet[Any]) -> None:
        try:
            for release, orders in self.orders(selected).items():
                for job in retraining.retrain(release, orders, request.user):
                    self.message_user(request, f"Queued in {release.project}: {job}.")
        except KoheraError as error:
            self.message_user(request, str(error), messages.ERROR)


@admin.register(Release)
class ReleaseAdmin(RetrainingAdmin):
    list_display = ["__str__", "checksum", "created"]
    list_select_related = ["project"]
    fields = ["project", "version", "checksum", "created"]

    def orders(self, selected: QuerySet[Release]) -> dict[Release, list[Order]]:
        return {release: [*map(Order, automatic(*Family))] for release in selected}


@admin.register(Run)
class RunAdmin(RetrainingAdmin):
    list_display = ["recipe", "release", "cv_f1", "test_f1", "pinned", "finished", "error"]
    list_filter = ["project", "recipe"]
    list_select_related = ["release__project"]
    exclude = ["record"]

    def orders(self, selected: QuerySet[Run]) -> dict[Release, list[Order]]:
        by_release = defaultdict(list)
        for run in selected:
            by_release[run.release].append(Order.repeating(run))
        return by_release
