"""Checks that both pages must pass."""

from axe_playwright_python.sync_playwright import Axe

SMALL_PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True}
TABLET = {"viewport": {"width": 768, "height": 1024}, "has_touch": True}
_CUT_OFF = """() => {
  const parts = ".message:last-child .content, #picture, #answers button, #text";
  const isCutOff = (node) => {
    const box = node.getBoundingClientRect();
    const log = node.closest("#log")?.getBoundingClientRect();
    const [top, bottom] = [Math.max(log?.top ?? 0, 0), Math.min(log?.bottom ?? 1e6, innerHeight)];
    return box.top < top - 1 || box.bottom > bottom + 1 || box.right > innerWidth;
  };
  return [...document.querySelectorAll(parts)].filter(isCutOff).map((n) => n.textContent || n.id);
}"""
AXE = {"rules": {"color-contrast-enhanced": {"enabled": True}, "target-size": {"enabled": True}}}


def assert_accessible(page):
    results = Axe().run(page, options=AXE)
    assert results.violations_count == 0, results.generate_report()


def assert_fits(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    for target in page.locator("button:visible, summary:visible").all():
        box = target.bounding_box()
        assert min(box["width"], box["height"]) >= 48, (target.inner_text(), box)


def take_turn(page, action):
    """Do something in a session, a second later by the page's clock, and return its `activity`."""
    replies = page.locator(".assistant").count()
    page.clock.fast_forward(1000)
    with page.expect_response("**/completions") as response:
        action()
    page.locator(".assistant").nth(replies).wait_for()
    return response.value.json()["warmline"]["activity"]


def assert_turn_is_shown(page):
    """A session's whole reply, its picture, every button and the box are on the screen."""
    assert page.evaluate(_CUT_OFF) == []
