from django.urls import path

from collection.views import collect

urlpatterns = [
    path("collect/", collect.collect, name="collect"),
    path("collect/reddit/", collect.from_reddit, name="collect-reddit"),
    *[
        path(f"collect/{source}/", collect.from_file, {"source": source}, name=f"collect-{source}")
        for source in ("file", "dump", "danfever")
    ],
    path("collect/<int:pk>/", collect.batch, name="batch"),
    path("collect/<int:pk>/run/", collect.run_for_real, name="run-batch"),
]
