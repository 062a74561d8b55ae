from django.urls import path

from kohera.projects.views import people, project

urlpatterns = [
    path("", project.home, name="project"),
    path("settings/", project.settings, name="settings"),
    path("settings/guidelines/", project.edit_guidelines, name="edit-guidelines"),
    path("settings/log/", project.audit_log, name="audit-log"),
    path("guidelines/", project.read_guidelines, name="guidelines"),
    path("guidelines/<int:version>/", project.read_guidelines, name="guidelines-version"),
    path("people/", people.people, name="members"),
    path("people/<int:pk>/remove/", people.remove, name="remove-member"),
]
