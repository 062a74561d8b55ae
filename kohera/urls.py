from django.contrib import admin
from django.contrib.auth.models import Group
from django.urls import include, path
from django.views.generic import RedirectView

admin.autodiscover()
admin.site.unregister(Group)
admin.site.site_header = admin.site.site_title = "Kohera administration"

APPS = ["kohera.projects", "kohera.jobs", "collection", "annotation", "modelling"]

handler400 = "kohera.projects.views.site.bad_request"
handler404 = "kohera.projects.views.site.not_found"

urlpatterns = [
    # The rating endpoints are matched first because they are called most.
    path("api/projects/<slug:slug>/", include("annotation.api.urls")),
    path("api/projects/<slug:slug>/", include("modelling.api.urls")),
    path("api/projects/<slug:slug>/", include("collection.api.urls")),
    path("api/projects/<slug:slug>/", include("kohera.jobs.api")),
    path("api/", include("kohera.projects.api.urls")),
    path("api/", include("kohera.api.documentation")),
    path("", include("kohera.projects.site_urls")),
    path("", include("collection.site_urls")),
    path("", include("annotation.site_urls")),
    *[path("projects/<slug:slug>/", include(f"{app}.urls")) for app in APPS],
    path("admin/login/", RedirectView.as_view(pattern_name="projects")),
    path("admin/", admin.site.urls),
]
