from django.contrib import admin

from kohera.jobs.models import Job
from kohera.projects.admin import ReadOnlyAdmin


@admin.register(Job)
class JobAdmin(ReadOnlyAdmin):
    list_display = ["title", "project", "state", "created", "finished"]
    list_filter = ["state"]
    list_select_related = ["project"]
    exclude = ["token"]
