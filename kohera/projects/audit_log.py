from typing import Any

from kohera.projects.models import AuditEntry, Project


def record(project: Project | None, user: Any, action: str) -> None:
    """Log an action. `user` is None for the command line, and `action` quotes no text."""
    actor = user.get_username() if user else "command line"
    AuditEntry.objects.create(project=project, actor=actor, action=action[:500])
