"""The OpenAPI document and its viewer."""

from django.urls import path
from django.views.generic import TemplateView
from drf_spectacular.authentication import TokenScheme
from drf_spectacular.views import SpectacularJSONAPIView


class HashedTokenScheme(TokenScheme):
    target_class = "kohera.api.authentication.TokenAuthentication"
    priority = 0


urlpatterns = [
    path("", TemplateView.as_view(template_name="api.html"), name="api"),
    path("schema/", SpectacularJSONAPIView.as_view(), name="api-schema"),
]
