"""Guided sessions on the two pages, in Chromium, against the API."""

import pytest
from playwright.sync_api import expect

from tests.serve_apps.pages import (
    SMALL_PHONE,
    TABLET,
    assert_accessible,
    assert_fits,
    assert_turn_is_shown,
    take_turn,
)
from tests.serve_apps.service import CARER_KEY, DUMPLINGS, FILLING

pytestmark = pytest.mark.slow


def begin(page, title):
    page.clock.install()
    return take_turn(page, page.get_by_role("button", name=title).tap)


def tap(page, index=0):
    return take_turn(page, page.locator("#answers button").nth(index).tap)


def write(page, text):
    page.fill("#text", text)
    return take_turn(page, lambda: page.press("#text", "Enter"))


def test_a_session_is_played_by_its_buttons_on_a_phone_and_the_carers_see_it(visit):
    page = visit("/?user=<b>Room</b>+30", **SMALL_PHONE)
    expect(page.locator(".tile")).to_have_count(14)
    assert_accessible(page)
    turn = begin(page, "Good things to eat")
    while not turn["finished"]:
        assert_turn_is_shown(page)
        if turn["step"] == 3:
            expect(page.get_by_alt_text("A blue dish")).to_be_in_viewport(ratio=1)
            expect(page.locator("#step")).to_have_text("3 / 8")
            assert_fits(page)
            assert_accessible(page)
        turn = tap(page)
    page.clock.fast_forward(1000)
    page.get_by_role("button", name="Choose another").tap()
    expect(page.locator(".tile").first).to_be_in_viewport()
    page.fill("#text", DUMPLINGS)
    page.press("#text", "Enter")
    expect(page.locator(".content")).to_have_text([DUMPLINGS, FILLING])

    care = visit("/care", script=f"localStorage.setItem('warmline.carerKey', '{CARER_KEY}');")
    card = care.locator("#sessions li").first
    expect(card).to_contain_text("<b>Room</b> 30Good things to eat")
    expect(card).to_contain_text("To the end")
    assert_accessible(care)


def test_mandarin_is_read_aloud_and_cantonese_never_in_a_mandarin_voice(visit):
    page = visit(locale="zh-CN", **TABLET)
    assert begin(page, "好吃的")["language"] == "simplified"
    greeting = page.locator(".content").inner_text()
    assert page.evaluate("spoken.splice(0)") == [["好吃的", "local"], [greeting, "local"]]
    page.get_by_role("button", name="返回").tap()
    page.get_by_role("button", name="廣東話").tap()
    assert take_turn(page, page.get_by_text("講飲講食").tap)["language"] == "cantonese"
    expect(page.locator("#send")).to_have_text("發送")
    assert page.evaluate("spoken") == []
    assert_turn_is_shown(page)
    assert_accessible(page)


def test_silence_gets_an_easier_turn_but_not_while_writing_or_in_an_emergency(visit):
    page, sent = visit(**SMALL_PHONE), []
    begin(page, "Childhood")
    tap(page)
    assert take_turn(page, lambda: page.clock.fast_forward("01:00"))["step"] == 2
    expect(page.locator(".content").last).to_contain_text("There's no hurry")
    page.on("request", lambda request: sent.append(request.url))
    page.fill("#text", "I fell")
    page.clock.fast_forward("05:00")
    assert write(page, "I fell down and I can't get up.")["step"] == 2
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    page.clock.fast_forward("05:00")
    write(page, "I'm all right now")
    assert_turn_is_shown(page)
    assert tap(page)["step"] == 3
    assert len(sent) == 3


def test_a_double_tap_answers_once_and_a_failed_tap_can_be_made_again(visit):
    page = visit(**SMALL_PHONE)
    begin(page, "Childhood")
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))
    tap(page)
    page.locator("#answers button").first.tap()
    expect(page.locator(".user")).to_have_count(1)
    page.clock.fast_forward(1000)
    page.route("**/completions", lambda route: route.abort(), times=1)
    page.locator("#answers button").first.tap()
    expect(page.get_by_role("status")).to_contain_text("try again")
    expect(page.locator("#text")).to_have_value("")
    assert tap(page)["step"] == 3
