from django.urls import path

from modelling.views import curating, leaderboard, runs, scoring

urlpatterns = [
    path("models/", leaderboard.models, name="models"),
    path("models/score/", scoring.score, name="score"),
    path("models/suggestions/", curating.suggestions, name="suggestions"),
    path("models/runs/<int:pk>/", runs.run, name="run"),
    path("models/runs/<int:pk>.zip", runs.download, name="run-zip"),
    path("models/runs/<int:pk>/pin/", runs.pin, {"pinned": True}, name="pin-run"),
    path("models/runs/<int:pk>/unpin/", runs.pin, {"pinned": False}, name="unpin-run"),
    path("models/runs/<int:pk>/retrain/", runs.retrain, name="retrain-run"),
]
