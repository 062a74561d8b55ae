import pytest
from axe_playwright_python.sync_playwright import Axe

from annotation import rating
from annotation.agreement import stored
from annotation.queue.leasing import next_texts
from kohera.progress import SILENT
from tests import make

ANNOTATORS = ["rate", "my-ratings", "guidelines"]
CURATORS = [
    "project",
    "collect",
    "texts",
    "progress",
    "adjudicate",
    "flags",
    "agreement",
    "releases",
    "latest-release",
    "jobs",
    "members",
    "settings",
]
LOOKS = {
    "desktop-light": {"color_scheme": "light"},
    "phone-dark": {
        "color_scheme": "dark",
        "viewport": {"width": 360, "height": 740},
        "locale": "da",
    },
}


def faults(page):
    found = [
        f"{page.url}: {v['id']} at {v['nodes'][0]['target']}"
        for v in Axe().run(page).response["violations"]
    ]
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        found.append(f"{page.url}: scrolls sideways")
    return found


@pytest.mark.parametrize("look", LOOKS)
def test_pages_have_no_axe_violation_and_fit_the_screen(page_of, project, anna, curator, look):
    pairs = [(1, 1), (2, 3), (3, 3), (1, 3), (2, 2)]
    texts = make.store(
        project, [make.record(split="test", votes={"a": a, "b": b}) for a, b in pairs]
    )
    make.texts(project, 5)
    first, second, _ = next_texts(anna).texts
    rating.rate(anna, first.id, 2, 30)
    rating.flag(anna, second.id, "personal_data")
    stored.refresh(SILENT, project.pk)
    make.release(project)

    page, found = page_of(anna, project.url("rate"), **LOOKS[look]), []
    page.wait_for_selector("#text:visible")
    for key in "fg":
        page.keyboard.press(key)
        found += faults(page)
        page.keyboard.press("Escape")
    for url in ["/", "/account/", "/login/", *map(project.url, ANNOTATORS)]:
        page.goto(url)
        found += faults(page)
    page = page_of(curator, "/", **LOOKS[look])
    for url in [
        *map(project.url, CURATORS),
        project.url("text", texts[1].public_id),
        texts[0].batch.get_absolute_url(),
    ]:
        page.goto(url)
        found += faults(page)
    assert found == []


def test_the_api_viewer_loads_from_this_site_alone(page_of, anna, live_server):
    page, requested = page_of(anna, "/"), []
    page.on("request", lambda request: requested.append(request.url))
    page.goto("/api/")
    page.get_by_text("Lease texts to rate", exact=False).or_(
        page.locator("[data-path$='/next/']")
    ).first.wait_for()
    assert all(url.startswith((live_server.url, "data:")) for url in requested)
