from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters

from collection import credentials
from collection.forms import CredentialsForm
from kohera.projects.access import administrators_page
from kohera.projects.audit_log import record


@sensitive_post_parameters()
@administrators_page
def reddit_credentials(request: HttpRequest) -> HttpResponseBase:
    form = CredentialsForm(request.POST or None)
    if form.is_valid():
        credentials.save(**form.cleaned_data)
        record(None, request.user, "saved Reddit credentials")
        messages.success(request, "The credentials are saved. They are never shown again.")
        return redirect("reddit-credentials")
    context = {"form": form, "has_credentials": credentials.available()}
    return render(request, "collection/credentials.html", context)
