"""The carers' page in Chromium, against the API."""

import pytest
from playwright.sync_api import expect

from tests.serve_apps.pages import SMALL_PHONE, assert_accessible, assert_fits
from tests.serve_apps.service import CARER_KEY, FALL, KEY

pytestmark = pytest.mark.slow
WITH_KEY = f"localStorage.setItem('warmline.carerKey', '{CARER_KEY}');"
NOTING_TONES = """
window.tones = [];
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) {
  tones.push(this.frequency.value);
  start.call(this, when);
};
"""


@pytest.fixture(autouse=True)
def _nothing_waiting(api):
    for alert in api.as_carer("GET", "/v1/alerts?acknowledged=false&limit=1000").json()["data"]:
        api.as_carer("POST", f"/v1/alerts/{alert['id']}/acknowledge")


def test_an_alert_appears_with_a_sound_and_one_tap_acknowledges_it(visit, api):
    page, room = visit("/care/", script=NOTING_TONES, **SMALL_PHONE), "<b>Room</b> 21"
    for key in (KEY, CARER_KEY):
        expect(page.get_by_role("dialog")).to_be_visible()
        page.fill("#key", key)
        page.keyboard.press("Enter")
    expect(page.get_by_text("No alerts are waiting")).to_be_visible()
    page.locator("h1").tap()
    expect(page.get_by_text("Sound is off")).to_be_hidden()
    api.chat(FALL, user=room)
    expect(page.locator("#waiting li")).to_contain_text([f"{room}Medical emergency"])
    page.wait_for_function("() => tones.includes(880)")
    assert_fits(page)
    assert_accessible(page)
    page.get_by_role("button", name="中文").tap()
    page.get_by_role("button", name="我马上去").tap()
    expect(page.locator("#waiting li")).to_have_count(0)
    expect(page.locator("#acknowledged li").first).to_contain_text(f"{room}医疗紧急情况")
    assert api.alerts(room)[0]["acknowledged"]


def test_it_says_loudly_when_it_has_lost_the_server(visit):
    page = visit("/care", script=WITH_KEY + NOTING_TONES, **SMALL_PHONE)
    page.get_by_text("No alerts are waiting").tap()
    page.route("**/v1/alerts*", lambda route: route.abort())
    expect(page.get_by_role("alert")).to_contain_text("NOT arriving")
    expect(page.get_by_text("No alerts are waiting")).to_be_hidden()
    page.wait_for_function("() => tones.includes(330)")
    assert_accessible(page)
    page.unroute("**/v1/alerts*")
    expect(page.get_by_role("alert")).to_be_hidden()
