from django.urls import path

from annotation.views.loading import demo

urlpatterns = [path("demo/", demo, name="demo")]
