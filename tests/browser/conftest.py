import pytest

from tests import make


@pytest.fixture
def page_of(new_page, live_server):
    """Opens a path in a browser that is signed in as this member or user."""

    def open_as(who, path, **options):
        page = new_page(base_url=live_server.url, **options)
        session = make.client(who).cookies["sessionid"].value
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        page.goto(path)
        return page

    return open_as
