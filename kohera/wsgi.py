from kohera.cli import setup

setup("kohera.urls")  # import the views now, not during someone's request

from django.core.handlers.wsgi import WSGIHandler  # noqa: E402

from kohera.locks import lock  # noqa: E402

application = WSGIHandler()
with lock("starting", shared=True):  # `serve` holds it until the database is migrated
    pass
