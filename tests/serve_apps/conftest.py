"""The API over real HTTP, with a tiny model of each family in this process and no Ray."""

import os
import shutil

import pytest

from tests.alert_receiver import alert_receiver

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


@pytest.fixture(scope="session")
def webhook():
    with alert_receiver() as receiver:
        yield receiver


@pytest.fixture(scope="session")
def dcks_bundle(tmp_path_factory):
    from tests import tiny_dcks

    return tiny_dcks.dcks_bundle(tmp_path_factory.mktemp("bundles") / "dcks")


@pytest.fixture(scope="session")
def api(csd_bundle, dcks_bundle, webhook):
    from tests.serve_apps.in_process import serve_in_process

    with serve_in_process([csd_bundle, dcks_bundle], webhook.url) as endpoint:
        yield endpoint


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("Chromium is not on PATH, and CHROMIUM does not name it")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-quic"])


@pytest.fixture
def visit(browser, api):
    """Opens a page. It must raise no error, and ask nothing of any other server."""
    from tests.serve_apps.service import KEY

    contexts, errors, urls = [], [], []

    def open_page(path="/", key=True, script="", **options):
        contexts.append(browser.new_context(**{"locale": "en-US"} | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: urls.append(request.url))
        page.add_init_script(VOICES + script)
        if key:
            page.add_init_script(f"localStorage.setItem('warmline.key', '{KEY}')")
        page.goto(api.url + path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors
    assert all(url.startswith(api.url) for url in urls)
