from django.urls import path

from collection.views.credentials import reddit_credentials

urlpatterns = [path("reddit/", reddit_credentials, name="reddit-credentials")]
