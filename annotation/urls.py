from django.urls import path

from annotation.views import agreement, loading, oversight, rating, releases, removal, texts

urlpatterns = [
    path("rate/", rating.rate, name="rate"),
    path("my-ratings/", rating.my_ratings, name="my-ratings"),
    path("collect/rated/", loading.from_rated_file, name="collect-rated"),
    path("collect/<int:pk>/undo/", removal.undo_batch, name="undo-batch"),
    path("settings/delete/", removal.delete_project, name="delete-project"),
    path("texts/", texts.texts, name="texts"),
    path("texts/erasure/", texts.erasure, name="erasure"),
    path("texts/<slug:text_id>/", texts.text, name="text"),
    path("texts/<slug:text_id>/change/", texts.change_text, name="change-text"),
    path("progress/", oversight.progress, name="progress"),
    path("progress/set-aside/<int:pk>/", oversight.set_aside, name="set-aside"),
    path("progress/adjudicate/", oversight.adjudicate, name="adjudicate"),
    path("progress/flags/", oversight.flags, name="flags"),
    path("agreement/", agreement.agreement, name="agreement"),
    path("agreement.csv", agreement.download, {"suffix": "csv"}, name="agreement-csv"),
    path("agreement.tex", agreement.download, {"suffix": "tex"}, name="agreement-tex"),
    path("releases/", releases.releases, name="releases"),
    path("releases/audit/", releases.audit, name="audit"),
    path("releases/compare/", releases.compare, name="compare"),
    path("releases/latest/", releases.latest, name="latest-release"),
    path("releases/v<int:version>/", releases.release, name="release"),
    path("releases/v<int:version>.zip", releases.download, {"suffix": "zip"}, name="release-zip"),
    path(
        "releases/v<int:version>.xlsx", releases.download, {"suffix": "xlsx"}, name="release-xlsx"
    ),
]
