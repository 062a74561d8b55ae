import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from annotation import curating
from annotation.models import Flag, Rating
from tests import make


def ratings():
    return dict(Rating.objects.values_list("item__text__body", "value"))


def shown(page):
    return page.locator("#text:visible").text_content()


def press(page, key):
    """Rate the text on screen, and return it."""
    text = shown(page)
    page.keyboard.press(key)
    return text


def settle(page):
    expect(page.locator("#saved")).to_be_visible(timeout=20_000)


@pytest.fixture
def page(page_of, project, anna):
    make.texts(project, 10)
    opened = page_of(anna, project.url("rate"))
    shown(opened)
    return opened


def test_with_slow_saves_each_fast_key_rates_the_text_on_screen(page):
    held = []
    page.route("**/ratings/", lambda route: held.append(route))
    expected = {press(page, key): int(key) for key in "312"}
    expect(page.locator("#state-loading")).to_be_visible()
    page.keyboard.press("1")
    assert ratings() == {}
    page.unroute("**/ratings/")
    settle(page)
    assert ratings() == expected
    assert shown(page) not in expected


def test_a_held_key_rates_nothing_more(page):
    first = shown(page)
    for _ in range(6):
        page.keyboard.down("2")
    page.keyboard.up("2")
    settle(page)
    assert ratings() == {first: 2}


def test_a_double_click_rates_one_text(page):
    page.get_by_role("button", name="High").dblclick()
    settle(page)
    assert list(ratings().values()) == [3]


def test_rate_skip_go_back_and_change(page, bo):
    first, skipped = press(page, "1"), press(page, "s")
    third = press(page, "ArrowLeft")
    expect(page.locator("[aria-pressed=true]")).to_contain_text("Low")
    assert press(page, "3") == first
    assert shown(page) == third
    settle(page)
    assert ratings() == {first: 3}
    assert [earlier.value for earlier in Rating.objects.get().history.all()] == [1]
    make.rate_all(bo)
    assert ratings()[skipped] == 2


def test_ratings_wait_through_a_dropped_network_and_a_reload(page):
    page.route("**/api/**", lambda route: route.abort())
    expected = {press(page, key): int(key) for key in "13"}
    page.reload()
    expect(page.locator("#offline")).to_contain_text("kept in this browser: 2")
    assert ratings() == {}
    page.unroute("**/api/**")
    settle(page)
    assert ratings() == expected
    assert shown(page) not in expected


def test_a_rating_whose_reply_is_lost_is_saved_once(page):
    page.route("**/ratings/", lambda route: (route.fetch(), route.abort()), times=1)
    text = press(page, "2")
    expect(page.locator("#offline")).to_be_visible()
    settle(page)
    assert (ratings(), Rating.objects.get().history.count()) == ({text: 2}, 0)


def test_a_rating_waits_through_an_expired_login(page):
    Session.objects.all().delete()
    text = press(page, "3")
    page.get_by_role("link", name="Sign in to send them.").click()
    page.get_by_label("Username").fill("anna")
    page.get_by_label("Password").fill(make.PASSWORD)
    page.keyboard.press("Enter")
    assert shown(page) != text
    settle(page)
    assert ratings() == {text: 3}


def test_a_flag_takes_a_note_by_keyboard_and_its_digits_rate_nothing(page):
    text = press(page, "f")
    for key in ("ArrowDown", "Tab"):
        page.keyboard.press(key)
    page.keyboard.type("Line 2 is Swedish")
    page.keyboard.press("Enter")
    assert shown(page) != text
    settle(page)
    flag = Flag.objects.get()
    assert (flag.item.text.body, flag.reason, flag.note, ratings()) == (
        text,
        "wrong_language",
        "Line 2 is Swedish",
        {},
    )


def test_the_guidelines_open_with_a_key_and_block_rating(page):
    page.keyboard.press("g")
    expect(page.get_by_text("Read the whole text once")).to_be_visible()
    for key in "1g2":
        page.keyboard.press(key)
    settle(page)
    assert list(ratings().values()) == [2]


def test_an_earlier_rating_is_changed_from_ones_own_list(page):
    first = press(page, "1")
    press(page, "1")
    settle(page)
    page.get_by_role("link", name="My ratings").click()
    page.get_by_role("link", name=first[:50]).click()
    assert press(page, "2") == first
    settle(page)
    assert ratings()[first] == 2


def test_practice_shows_the_answer_before_moving_on(page_of, project, anna):
    practice, work = make.texts(project, 2)
    curating.set_purpose(project, practice.pk, "practice", 1, "It drifts.", None)
    page = page_of(anna, project.url("rate"))
    assert press(page, "3") == practice.body
    expect(page.locator("#feedback")).to_contain_text("The answer is 1. It drifts.")
    assert shown(page) == practice.body
    page.keyboard.press("Enter")
    assert press(page, "2") == work.body
    expect(page.locator("#state-finished")).to_be_visible()


def test_the_last_text_held_by_another_says_check_back_later(page_of, project, anna, bo):
    make.store(project, [make.record("<script>alert(1)</script> <b>fed</b>")])
    assert shown(page_of(bo, project.url("rate"))) == "<script>alert(1)</script> <b>fed</b>"
    expect(page_of(anna, project.url("rate")).get_by_text("Check back later")).to_be_visible()


def test_a_danish_browser_gets_danish_and_can_switch(page_of, project, anna):
    make.texts(project, 1)
    page = page_of(anna, project.url("rate"), locale="da-DK")
    expect(page.get_by_role("heading", level=1)).to_have_text("Hvor godt hænger teksten sammen?")
    page.get_by_role("button", name="English").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("How coherent is this text?")
    assert (page.get_attribute("html", "lang"), page.get_attribute("#text", "lang")) == ("en", "da")


def test_adjudication_takes_the_same_keys(page_of, project, curator):
    [text] = make.texts(project, 1, split="test", votes={"a": 1, "b": 3})
    page = page_of(curator, project.url("adjudicate"))
    page.keyboard.press("3")
    expect(page.get_by_text("Nothing to adjudicate")).to_be_visible()
    assert text.item.adjudicated == 3
