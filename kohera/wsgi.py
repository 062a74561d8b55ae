from django.core.handlers.wsgi import WSGIHandler
from django.urls import get_resolver

from kohera.cli import setup

setup()
application = WSGIHandler()
get_resolver().url_patterns  # noqa: B018 (import the views now, not during someone's request)
