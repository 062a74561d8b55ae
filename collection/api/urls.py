from django.urls import path

from collection.api import views

urlpatterns = [
    path("collect/", views.Collect.as_view(), name="api-collect"),
    path("batches/", views.Batches.as_view(), name="api-batches"),
]
