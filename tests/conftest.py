import os
import shutil

import pytest

from kohera.home import open_home
from kohera.projects import configuration
from tests import make


@pytest.fixture(autouse=True)
def home(settings, tmp_path_factory, monkeypatch):
    """Each test has a data folder of its own."""
    monkeypatch.setenv("KOHERA_HOME", str(tmp_path_factory.mktemp("home")))
    settings.HOME = open_home()
    return settings.HOME


@pytest.fixture
def project(db):
    return configuration.create("corpus")


@pytest.fixture
def curator(project):
    return make.member(project, "curator", "curator")


@pytest.fixture
def researcher(project):
    return make.member(project, "researcher", "researcher")


@pytest.fixture
def anna(project):
    return make.member(project, "anna")


@pytest.fixture
def bo(project):
    return make.member(project, "bo")


@pytest.fixture
def refusal(capsys):
    """Runs a command that must fail, and returns the last line that it wrote."""

    def refuse(*arguments):
        with pytest.raises(SystemExit) as stopped:
            make.command(*arguments)
        assert stopped.value.code
        return capsys.readouterr().err.splitlines()[-1]

    return refuse


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    names = ("chromium", "chromium-browser", "google-chrome")
    executable = next(filter(None, map(shutil.which, names)), None)
    if executable is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)


@pytest.fixture
def new_page(browser):
    """Opens a page with cookies of its own. A script error or a blocked resource fails the test."""
    contexts, errors = [], []

    def open_page(**options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(30_000)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on(
            "console",
            lambda line: "Content Security Policy" in line.text and errors.append(line.text),
        )
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"db", "transactional_db", "live_server", "site"} & set(
            item.fixturenames
        ) or item.get_closest_marker("django_db"):
            item.add_marker("database")
