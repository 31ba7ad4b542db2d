"""The chat page in Chromium, against the API."""

import os
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.serve_apps.service import DUMPLINGS, FALL, FILLING, KEY, LONELY, SORRY

pytestmark = pytest.mark.slow
expect.set_options(timeout=60_000)
AXE = {"rules": {"color-contrast-enhanced": {"enabled": True}, "target-size": {"enabled": True}}}
# A test machine has no voices, so these stand in for the device's.
VOICES = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.speak = ({ text, voice }) => spoken.push([text, voice.name]);
speechSynthesis.getVoices = () => [
  { name: "online", lang: "zh-CN", localService: false },
  { name: "local", lang: "zh-CN", localService: true },
  { name: "online", lang: "en-US", localService: false },
];
"""


@pytest.fixture(scope="module")
def browser():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("Chromium is not on PATH, and CHROMIUM does not name it")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-quic"])


@pytest.fixture
def visit(browser, api):
    """Opens the page. It must raise no error, and ask nothing of any other server."""
    contexts, errors, urls = [], [], []

    def open_page(path="/", key=True, **options):
        contexts.append(browser.new_context(**{"locale": "en-US"} | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: urls.append(request.url))
        page.add_init_script(VOICES)
        if key:
            page.add_init_script(f"localStorage.setItem('warmline.key', '{KEY}')")
        page.goto(api.url + path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors
    assert all(url.startswith(api.url) for url in urls)


def say(page, text):
    """Send a message, wait for its reply, and return the request's body."""
    replies = page.locator(".assistant").count()
    page.fill("#text", text)
    with page.expect_request("**/completions") as sent:
        page.press("#text", "Enter")
    expect(page.locator(".assistant")).to_have_count(replies + 1)
    expect(page.locator("#text")).to_have_value("")
    return sent.value.post_data_json


def assert_accessible(page):
    results = Axe().run(page, options=AXE)
    assert results.violations_count == 0, results.generate_report()


def test_the_key_is_asked_for_once(visit):
    page = visit(key=False)
    expect(page.get_by_role("dialog")).to_be_visible()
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
    expect(page.get_by_role("status")).to_contain_text("still here")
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
    page = visit("/?user=Room+7", viewport={"width": 360, "height": 700}, has_touch=True)
    assert say(page, "I fell down and I can't get up.")["user"] == "Room 7"
    expect(page.get_by_role("alert")).to_be_in_viewport()
    say(page, "w" * 300)
    expect(page.get_by_role("alert")).to_contain_text("emergency")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    for target in page.locator("button:visible, summary").all():
        box = target.bounding_box()
        assert min(box["width"], box["height"]) >= 48, (target.inner_text(), box)
    assert_accessible(page)
    page.get_by_text("Someone has come").click()
    expect(page.get_by_role("alert")).to_be_hidden()


def test_replies_are_read_only_by_the_devices_own_voices(visit):
    page = visit()
    page.get_by_role("button", name="Read aloud").click()
    say(page, DUMPLINGS)
    page.get_by_role("button", name="Listen").click()
    say(page, LONELY)
    expect(page.get_by_role("status")).to_contain_text("no voice")
    assert page.evaluate("spoken") == [[FILLING, "local"]] * 2
