"""The tabs that a member sees above a project's pages."""

from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from kohera.projects.access import CURATE, RATE, RESEARCH
from kohera.projects.models import Role

ANNOTATE = frozenset({Role.ANNOTATOR})
TABS = [
    ("project", "Home", RESEARCH),
    ("collect", "Collect", CURATE),
    ("texts", "Texts", CURATE),
    ("rate", _("Rate"), RATE),
    ("my-ratings", _("My ratings"), ANNOTATE),
    ("guidelines", _("Guidelines"), ANNOTATE),
    ("progress", "Progress", CURATE),
    ("agreement", "Agreement", RESEARCH),
    ("releases", "Releases", RESEARCH),
    ("models", "Models", RESEARCH),
    ("jobs", "Jobs", RESEARCH),
    ("members", "People", CURATE),
    ("settings", "Settings", CURATE),
]


def navigation(request: HttpRequest) -> dict[str, Any]:
    member = getattr(request, "member", None)
    if member is None:
        return {}
    project = member.project
    tabs = [(project.url(name), label) for name, label, roles in TABS if member.role in roles]
    current = max(
        (url for url, _label in tabs if request.path.startswith(url)), key=len, default=""
    )
    if current == project.get_absolute_url() != request.path:
        current = ""
    return {"member": member, "project": project, "tabs": tabs, "current_tab": current}
