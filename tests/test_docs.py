"""The manual keeps up with the program."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from drf_spectacular.generators import SchemaGenerator
from markdown_it import MarkdownIt

from docs import commands
from kohera.cli import APPS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def tokens(page):
    return MarkdownIt("js-default").parse(page.read_text("utf-8"))


def anchors(page):
    """As GitHub makes them from headings."""
    parsed = tokens(page)
    titles = (parsed[i + 1].content for i, t in enumerate(parsed) if t.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def broken_links(page):
    inline = (child for token in tokens(page) for child in token.children or ())
    for link in filter(None, (each.attrGet("href") or each.attrGet("src") for each in inline)):
        address = urlsplit(unquote(link))
        if address.scheme:
            continue
        target = page.parent / (address.path or page.name)
        if not target.exists() or (address.fragment and address.fragment not in anchors(target)):
            yield link


def quoted_in(name):
    return set(re.findall(r"`([^`\n]+)`", (ROOT / "docs" / name).read_text("utf-8")))


def test_the_command_reference_is_current():
    assert commands.PAGE.read_text("utf-8") == commands.current_page(), "Run docs/commands.py."


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_anchors_resolve(page):
    assert list(broken_links(page)) == []


def test_a_missing_file_or_heading_is_a_broken_link(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# A `b`, c\n[1](#a-b-c) [2](#d) [3](page.md#a-b-c) ![4](gone.png) `[5](e)`")
    assert list(broken_links(page)) == ["#d", "gone.png"]


def test_every_endpoint_is_listed():
    paths = SchemaGenerator().get_schema(public=True)["paths"]
    short = {path.removeprefix("/api/projects/{slug}/") or path for path in paths}
    assert short - quoted_in("api.md") == set()


def test_every_environment_variable_is_listed():
    source = "".join(path.read_text("utf-8") for app in APPS for path in (ROOT / app).rglob("*.py"))
    read = set(re.findall(r'environ\.get\("(\w+)"', source))
    assert "KOHERA_HOME" in read
    assert read - quoted_in("configuration.md") == set()
