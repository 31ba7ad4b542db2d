"""The chat page in Chromium, against the API."""

from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.serve_apps.pages import SMALL_PHONE, assert_accessible, assert_fits
from tests.serve_apps.service import CONTACT, DUMPLINGS, FALL, FILLING, KEY, LONELY, SORRY

pytestmark = pytest.mark.slow


def say(page, text):
    """Send a message, wait for its reply, and return the request's body."""
    replies = page.locator(".assistant").count()
    page.fill("#text", text)
    with page.expect_request("**/completions") as sent:
        page.press("#text", "Enter")
    expect(page.locator(".assistant")).to_have_count(replies + 1)
    expect(page.locator("#text")).to_have_value("")
    return sent.value.post_data_json


def assert_end_is_shown(page):
    """The last line of the newest reply is within the log, and the log within the screen."""
    page.wait_for_function(
        """() => {
          const bottom = (node) => node.getBoundingClientRect().bottom;
          const text = [...document.querySelectorAll(".content")].at(-1);
          const log = document.getElementById("log");
          const top = log.getBoundingClientRect().top;
          return top + 40 < bottom(text) && bottom(text) <= Math.min(bottom(log), innerHeight);
        }"""
    )


def test_the_key_is_asked_for_once(visit):
    page = visit(key=False)
    expect(page.get_by_role("dialog")).to_contain_text("call bell")
    assert_accessible(page)
    page.fill("#key", "wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("not accepted")
    page.fill("#key", KEY)
    page.keyboard.press("Enter")
    expect(page.locator("#model option")).to_have_count(3)
    page.reload()
    say(page, DUMPLINGS)
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_the_panel_explains_both_families(visit):
    page = visit()
    say(page, LONELY)
    expect(page.locator(".assistant .content")).to_have_text(SORRY)
    expect(page.locator("#why")).to_be_hidden()
    page.get_by_text("For carers").click()
    expect(page.locator("#why .eliminated")).to_have_count(4)
    expect(page.locator("#why li").last).to_have_class("selected")
    assert_accessible(page)

    page.get_by_text("Clear the conversation").click()
    assert len(say(page, DUMPLINGS)["messages"]) == 1
    expect(page.locator("#why")).to_contain_text("HeardTherapyEnjoyment")
    expect(page.locator("#why")).to_contain_text("PlannedTherapyInquiry")
    page.get_by_role("button", name="中文").click()
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")
    expect(page.locator("#why")).to_contain_text("计划的疗法询问")
    assert_accessible(page)


def test_the_panel_steers_one_reply_and_raises_a_theme(visit):
    page = visit()
    page.get_by_text("For carers").click()
    page.select_option("#theme", "food")
    page.get_by_text("Raise this theme").click()
    expect(page.locator(".assistant .content")).to_have_attribute("lang", "en")
    for name, value in (("mode", "generated"), ("therapy", "Comfort"), ("strategy", "Others")):
        page.select_option(f"#{name}", value)
    sent = say(page, DUMPLINGS)
    assert (sent["mode"], sent["therapy"], sent["strategy"]) == ("generated", "Comfort", "Others")
    sent = say(page, DUMPLINGS)
    assert sent["mode"] == "generated" and "therapy" not in sent
    assert [message["role"] for message in sent["messages"]] == ["assistant", "user"] * 2


def test_the_panel_offers_no_mode_that_would_be_refused(visit):
    page = visit()

    def with_a_private_csd(route):
        listed = route.fetch().json()
        listed["data"][1]["warmline"]["modes"] = ["retrieved"]
        route.fulfill(json=listed)

    page.route("**/models", with_a_private_csd)
    page.reload()
    page.get_by_text("For carers").click()
    page.select_option("#model", "dcks")
    page.select_option("#mode", "generated")
    for model in ("csd", ""):
        page.select_option("#model", model)
        expect(page.locator("#mode")).to_be_hidden()
    assert "mode" not in say(page, DUMPLINGS)


def test_html_stays_text(visit):
    markup = '<img src=x onerror="window.ran=1"><script>window.ran=1</script><b>&amp;</b></p>'
    page = visit()

    def marked_up(route):
        completion = route.fetch().json()
        completion["choices"][0]["message"]["content"] = markup
        completion["warmline"]["heard"] = {"emotion": markup}
        completion["warmline"]["knowledge"] = {
            "inferences": {"xWant": [markup]},
            "selected": "xWant",
        }
        route.fulfill(json=completion)

    page.route("**/completions", marked_up)
    say(page, markup)
    expect(page.locator(".content")).to_have_text([markup, markup])
    assert page.locator("#why").text_content().count(markup) == 2
    assert page.locator(".content *, #why img, #why script").count() == 0
    assert page.evaluate("window.ran") is None


def test_enter_does_not_send_while_composing(visit):
    page = visit(locale="zh-CN")
    expect(page.get_by_role("button", name="发送")).to_be_visible()
    expect(page.locator("#text")).to_be_focused()
    keyboard = page.context.new_cdp_session(page)
    composing = {"text": "jiaozi", "selectionStart": 6, "selectionEnd": 6}
    keyboard.send("Input.imeSetComposition", composing)
    enter = {"type": "rawKeyDown", "key": "Enter"}
    keyboard.send("Input.dispatchKeyEvent", enter | {"windowsVirtualKeyCode": 13})
    keyboard.send("Input.insertText", {"text": DUMPLINGS})
    # Safari's order: the composition ends, and then its Enter arrives.
    keyboard.send("Input.dispatchKeyEvent", enter | {"windowsVirtualKeyCode": 229})
    assert page.locator(".message").count() == 0
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".content")).to_have_text([DUMPLINGS, FILLING])


def test_a_failed_send_keeps_the_text(visit):
    page = visit()
    page.route("**/completions", lambda route: route.abort(), times=1)
    page.fill("#text", DUMPLINGS)
    page.press("#text", "Enter")
    expect(page.get_by_role("status")).to_contain_text("您写的话还在")
    expect(page.locator("#text")).to_have_value(DUMPLINGS)
    page.get_by_role("button", name="Send").click()
    expect(page.locator(".content")).to_have_text([DUMPLINGS, FILLING])


def test_a_long_message_is_sent_whole(visit):
    page, text = visit(), "今天天气不错。" * 700 + FALL
    page.keyboard.insert_text(text)
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_be_in_viewport()
    expect(page.locator(".user .content")).to_have_text(text)


def test_send_does_not_wait_for_a_pending_reply(visit):
    page, held = visit(), []
    page.route("**/completions", lambda route: held.append(route), times=1)
    page.fill("#text", DUMPLINGS)
    with page.expect_request("**/completions"):
        page.press("#text", "Enter")
    expect(page.get_by_role("status")).to_contain_text("Thinking")
    assert [message["content"] for message in say(page, FALL)["messages"]] == [DUMPLINGS, FALL]
    expect(page.get_by_role("alert")).to_be_in_viewport()
    expect(page.locator(".user .content")).to_have_text([DUMPLINGS, FALL])
    expect(page.get_by_role("status")).to_be_empty()
    assert len(say(page, DUMPLINGS)["messages"]) == 4


def test_an_alert_stays_in_view_on_a_phone(visit):
    page = visit("/?user=Room+7", **SMALL_PHONE)
    assert say(page, "I fell down and I can't get up.")["user"] == "Room 7"
    expect(page.get_by_role("alert")).to_contain_text("emergency")
    assert_end_is_shown(page)
    say(page, "w" * 300)
    assert_end_is_shown(page)
    assert_fits(page)
    assert_accessible(page)
    page.get_by_text("For carers").click()
    page.get_by_text("Clear the conversation").click()
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    page.get_by_text("Carer: tap to close").click()
    expect(page.get_by_role("alert")).to_be_hidden()
    page.reload()
    expect(page.get_by_role("alert")).to_be_hidden()


def test_the_banner_is_in_the_speakers_language_and_outlives_a_reload(visit):
    page = visit(**SMALL_PHONE)
    say(page, "我跌親，起唔到身")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("請即刻叫職員")
    expect(page.get_by_text("屋企人")).to_be_in_viewport()
    assert "跌" not in page.evaluate("JSON.stringify(localStorage)")


def test_a_lost_reply_says_how_to_call_and_the_resend_is_the_same_alert(visit, api):
    page = visit(**SMALL_PHONE)
    page.wait_for_function("() => localStorage.getItem('warmline.contact')")
    before = len(api.alerts(None))
    page.route("**/completions", lambda route: (route.fetch(), route.abort()), times=1)
    page.fill("#text", FALL)
    page.press("#text", "Enter")
    expect(page.get_by_role("status").get_by_text(CONTACT)).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Send").click()
    expect(page.get_by_role("alert")).to_be_visible()
    alerts = api.alerts(None)
    assert (len(alerts), alerts[0]["repeats"]) == (before + 1, 1)


def test_a_theme_and_the_newest_reply_are_not_hidden_on_a_phone(visit):
    page = visit(**SMALL_PHONE)
    for _ in range(3):
        say(page, DUMPLINGS)
    page.get_by_text("For carers").click()
    page.get_by_text("Raise this theme").click()
    expect(page.locator(".assistant")).to_have_count(4)
    assert_end_is_shown(page)
    page.click("#text")
    page.set_viewport_size({"width": 320, "height": 300})  # A keyboard leaves about this much.
    assert_end_is_shown(page)
    expect(page.locator("#send")).to_be_in_viewport(ratio=1)


def test_clear_leaves_nothing_of_the_last_person(visit):
    page, draft = visit(), uuid4().hex
    page.get_by_text("For carers").click()
    page.get_by_role("button", name="Read aloud").click()
    page.select_option("#model", "csd")
    first = say(page, DUMPLINGS)
    page.select_option("#therapy", "Comfort")
    page.fill("#text", draft)
    page.get_by_text("Clear the conversation").click()
    expect(page.locator("#text")).to_have_value("")
    expect(page.locator("#aloud")).to_have_attribute("aria-pressed", "false")
    second = say(page, DUMPLINGS)
    assert second["model"] == "auto" and "therapy" not in second
    assert second["conversation"] != first["conversation"]


def test_replies_are_read_only_by_the_devices_own_voices(visit):
    page = visit()
    page.get_by_role("button", name="Read aloud").click()
    say(page, DUMPLINGS)
    page.get_by_role("button", name="Listen").click()
    say(page, LONELY)
    expect(page.get_by_role("status")).to_contain_text("no voice")
    assert page.evaluate("spoken") == [[FILLING, "local"]] * 2
