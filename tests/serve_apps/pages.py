"""Checks that both pages must pass."""

from axe_playwright_python.sync_playwright import Axe

SMALL_PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True}
AXE = {"rules": {"color-contrast-enhanced": {"enabled": True}, "target-size": {"enabled": True}}}


def assert_accessible(page):
    results = Axe().run(page, options=AXE)
    assert results.violations_count == 0, results.generate_report()


def assert_fits(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    for target in page.locator("button:visible, summary:visible").all():
        box = target.bounding_box()
        assert min(box["width"], box["height"]) >= 48, (target.inner_text(), box)
