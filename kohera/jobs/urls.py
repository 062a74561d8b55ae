from django.urls import path

from kohera.jobs import views

urlpatterns = [
    path("jobs/", views.jobs, name="jobs"),
    path("jobs/<int:pk>/", views.job, name="job"),
    path("jobs/<int:pk>/cancel/", views.act, {"action": "cancel"}, name="cancel-job"),
    path("jobs/<int:pk>/retry/", views.act, {"action": "retry"}, name="retry-job"),
]
