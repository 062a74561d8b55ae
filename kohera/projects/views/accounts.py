"""One's own account, and the administrators' list of all accounts."""

from typing import Any

from django.contrib import auth, messages
from django.contrib.auth.forms import PasswordChangeForm
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from kohera.projects import invitations, members, tokens
from kohera.projects.access import administrators_page
from kohera.projects.audit_log import record
from kohera.projects.forms import TokenForm


def account(request: HttpRequest) -> HttpResponseBase:
    user: Any = request.user
    password_form = PasswordChangeForm(user, request.POST if "password" in request.POST else None)
    password_form.fields["old_password"].widget.attrs.pop("autofocus")
    token_form, secret = TokenForm(request.POST if "token" in request.POST else None), None
    if password_form.is_valid():
        auth.update_session_auth_hash(request, password_form.save())
        messages.success(request, _("Your password has been changed."))
        return redirect("account")
    if token_form.is_valid():
        secret = tokens.issue(user, token_form.cleaned_data["name"])[1]
        token_form = TokenForm()
    context = {"password_form": password_form, "token_form": token_form, "secret": secret}
    return render(request, "accounts/account.html", context | {"tokens": user.tokens.all()})


@require_POST
def revoke_token(request: HttpRequest, pk: int) -> HttpResponseBase:
    user: Any = request.user
    get_object_or_404(user.tokens, pk=pk).delete()
    return redirect("account")


@administrators_page
def accounts(request: HttpRequest, **link: Any) -> HttpResponseBase:
    return render(
        request, "accounts/list.html", {"accounts": User.objects.order_by("username")} | link
    )


@require_POST
@administrators_page
def password_link(request: HttpRequest, pk: int) -> HttpResponseBase:
    user = get_object_or_404(User, pk=pk)
    record(None, request.user, f"issued a password link for account {user.pk}")
    link = invitations.password_link(user)
    return accounts(request, link=link, link_for=user.username, warning=invitations.reach_warning())


@require_POST
@administrators_page
def remove_account(request: HttpRequest, pk: int) -> HttpResponseBase:
    members.remove_account(get_object_or_404(User, pk=pk), request.user)
    messages.success(request, "The account is removed. Its ratings stay, under a pseudonym.")
    return redirect("accounts")
