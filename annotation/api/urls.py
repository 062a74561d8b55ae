from django.urls import path

from annotation.api import oversight, rating, releases, texts

urlpatterns = [
    path("ratings/", rating.Ratings.as_view(), name="api-ratings"),
    path("next/", rating.Next.as_view(), name="api-next"),
    path("skips/", rating.Skips.as_view(), name="api-skips"),
    path("flags/", rating.Flags.as_view(), name="api-flags"),
    path("ratings/mine/", rating.OwnRatings.as_view(), name="api-own-ratings"),
    path("flags/open/", oversight.OpenFlags.as_view(), name="api-open-flags"),
    path("progress/", oversight.Progress.as_view(), name="api-progress"),
    path("members/<int:pk>/set-aside/", oversight.SetAside.as_view(), name="api-set-aside"),
    path("agreement/", oversight.Agreement.as_view(), name="api-agreement"),
    path("load/", texts.Load.as_view(), name="api-load"),
    path("batches/<int:pk>/", texts.UndoBatch.as_view(), name="api-batch"),
    path("recheck/", texts.Recheck.as_view(), name="api-recheck"),
    path("texts/", texts.Texts.as_view(), name="api-texts"),
    path("texts/<slug:text_id>/", texts.TextDetail.as_view(), name="api-text"),
    path("texts/<slug:text_id>/mask/", texts.Mask.as_view(), name="api-mask"),
    path("audit/", releases.Audit.as_view(), name="api-audit"),
    path("releases/", releases.Releases.as_view(), name="api-releases"),
    path("releases/<int:version>/", releases.ReleaseDetail.as_view(), name="api-release"),
    path(
        "releases/<int:version>/download/", releases.Download.as_view(), name="api-release-download"
    ),
    path(
        "releases/<int:version>/compare/<int:other>/",
        releases.Compare.as_view(),
        name="api-compare",
    ),
]
