from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.urls import path
from django.views.i18n import set_language

from kohera.projects.views import accounts, joining, site

urlpatterns = [
    path("", site.projects, name="projects"),
    path("new/", site.new_project, name="new-project"),
    path("health/", site.health, name="health"),
    path("login/", auth_views.LoginView.as_view(template_name="accounts/login.html"), name="login"),
    path("logout/", auth_views.LogoutView.as_view(), name="logout"),
    path("language/", login_not_required(set_language), name="language"),
    path("join/<slug:secret>/", joining.join, name="join"),
    path("account/", accounts.account, name="account"),
    path("account/tokens/<int:pk>/revoke/", accounts.revoke_token, name="revoke-token"),
    path("accounts/", accounts.accounts, name="accounts"),
    path("accounts/<int:pk>/link/", accounts.password_link, name="password-link"),
    path("accounts/<int:pk>/remove/", accounts.remove_account, name="remove-account"),
]
