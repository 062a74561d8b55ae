from django.urls import path

from kohera.projects.api import views

urlpatterns = [
    path("projects/", views.Projects.as_view(), name="api-projects"),
    path("projects/<slug:slug>/", views.ProjectDetail.as_view(), name="api-project"),
    path(
        "projects/<slug:slug>/guidelines/", views.ProjectGuidelines.as_view(), name="api-guidelines"
    ),
    path("projects/<slug:slug>/members/", views.Members.as_view(), name="api-members"),
    path("projects/<slug:slug>/members/<int:pk>/", views.MemberDetail.as_view(), name="api-member"),
    path("projects/<slug:slug>/log/", views.AuditLog.as_view(), name="api-log"),
    path("tokens/", views.Tokens.as_view(), name="api-tokens"),
    path("tokens/<int:pk>/", views.TokenDetail.as_view(), name="api-token"),
]
