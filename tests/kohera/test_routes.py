"""Checks that hold for every page and endpoint."""

import schemathesis
from django.core.management import call_command
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from hypothesis import HealthCheck, Phase, given, settings

from kohera.projects import configuration, tokens
from tests import make, routes


def test_every_route_admits_only_those_it_should(project, curator, anna, researcher):
    assert {name for name, _ in routes.patterns()} == routes.ALLOWED.keys(), "say who may use it"
    outsider = make.member(configuration.create("other"), "outsider", "curator")
    people = {"curator": curator, "annotator": anna, "researcher": researcher, "outsider": outsider}
    clients = {role: make.client(member) for role, member in people.items()} | {
        "stranger": Client()
    }
    wrong = []
    for name, url in routes.furnish(project, curator).items():
        for role, client in clients.items() if name != "logout" else ():
            for method in ("get", "post", "put", "patch", "delete"):
                with transaction.atomic():
                    reply = getattr(client, method)(url)
                    transaction.set_rollback(True)
                sent_to_login = reply.get("Location", "").startswith("/login/")
                refused = sent_to_login or reply.status_code in (401, 403, 404)
                allowed = role in routes.ALLOWED[name][method != "get"]
                if reply.status_code != 405 and refused == allowed:
                    wrong.append(f"{role} {method} {name}: {reply.status_code}")
                assert "default-src 'none'" in reply["Content-Security-Policy"]
    assert not wrong, "\n".join(wrong)
    for client in clients.values():
        assert client.get("/admin/auth/user/").status_code == 302


def test_the_admin_opens_for_an_administrator(project, curator, admin_user):
    routes.furnish(project, curator)
    client = make.client(admin_user)
    models = [model for app in client.get("/admin/").context["app_list"] for model in app["models"]]
    assert {client.get(model["admin_url"]).status_code for model in models} == {200}


def test_no_page_makes_more_queries_in_a_larger_project(db):
    def queries(slug, size):
        project = configuration.create(slug)
        curator = make.member(project, slug, "curator")
        client, counts = make.client(curator), {}
        for name, url in routes.furnish(project, curator, size).items():
            with CaptureQueriesContext(connection) as captured:
                client.get(url)
            counts[name] = len(captured)
        return counts

    assert queries("small", 15) == queries("large", 150)


def test_the_openapi_document_is_valid(db):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", "/dev/null")


def test_schemathesis_finds_no_server_error(project, curator):
    urls = routes.furnish(project, curator)
    curator.user.is_superuser = True
    curator.user.save()
    headers = {"Authorization": f"Token {tokens.issue(curator.user, 'fuzz')[1]}"}
    schema = schemathesis.openapi.from_dict(Client().get(urls["api-schema"]).json())
    application, tried = get_wsgi_application(), []
    known = {"slug": "corpus", "text_id": urls["api-text"].split("/")[-2], "version": 1, "other": 1}
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)

    for operation in (result.ok() for result in schema.get_all_operations()):
        modes = [
            operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode
        ]
        examples = 25 if operation.body else 4

        @settings(
            max_examples=examples,
            derandomize=True,
            deadline=None,
            database=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(modes[0] | modes[1])
        def attempt(case):
            case.path_parameters = {
                name: known.get(name, value) for name, value in (case.path_parameters or {}).items()
            }
            with transaction.atomic():
                reply = case.call(app=application, base_url="http://localhost", headers=headers)
                transaction.set_rollback(True)
            assert reply.status_code < 500
            tried.append(reply.status_code)

        attempt()
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)
    assert {200, 201, 202, 400} <= set(tried)
