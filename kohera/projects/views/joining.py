"""The page behind a one-use link."""

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import SetPasswordForm
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render

from kohera.errors import KoheraError
from kohera.projects import invitations
from kohera.projects.forms import SignUpForm
from kohera.sessions import BACKEND


@login_not_required
def join(request: HttpRequest, secret: str) -> HttpResponseBase:
    invitation = invitations.find(secret)
    if invitation is None:
        return render(request, "accounts/expired.html", status=410)
    invited, data = invitation.member, request.POST or None
    signed_in = request.user if invited and isinstance(request.user, User) else None
    already = invited and signed_in and invited.project.members.filter(user=signed_in).exists()
    form: SetPasswordForm | SignUpForm | None = None
    if invitation.user:
        form = SetPasswordForm(invitation.user, data)
    elif not signed_in:
        form = SignUpForm(data, initial={"username": invited.name.split()[0] if invited else ""})

    if request.method == "POST" and not already and (form is None or form.is_valid()):
        user = form.save(commit=False) if form else signed_in
        assert isinstance(user, User)
        try:
            invitations.accept(invitation, user)
        except KoheraError as error:
            messages.error(request, str(error))
            return redirect("login")
        auth.login(request, user, BACKEND)
        return redirect(invited.project if invited else "projects")
    context = {"form": form, "invited": invited, "account": invitation.user, "already": already}
    return render(request, "accounts/join.html", context)
