from django.urls import path

from modelling.api import views

urlpatterns = [
    path("runs/", views.Runs.as_view(), name="api-runs"),
    path("runs/<int:pk>/", views.RunDetail.as_view(), name="api-run"),
    path("runs/<int:pk>/download/", views.Download.as_view(), name="api-run-zip"),
    path("runs/<int:pk>/pin/", views.Pin.as_view(), {"pinned": True}, name="api-pin-run"),
    path("runs/<int:pk>/unpin/", views.Pin.as_view(), {"pinned": False}, name="api-unpin-run"),
    path("served/", views.Served.as_view(), name="api-served"),
    path("train/", views.Train.as_view(), name="api-train"),
    path("score/", views.Score.as_view(), name="api-score"),
    path("prioritise/", views.Prioritise.as_view(), name="api-prioritise"),
    path("disputes/", views.Disputes.as_view(), name="api-disputes"),
]
