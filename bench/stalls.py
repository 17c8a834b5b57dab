"""How long the page is held at a stretch by the largest skips and previews."""

from collections.abc import Iterator

from playwright.sync_api import Page

import woundcard
from bench import scenes
from bench.sites import settle, visit

_WATCH = """() => {
    probe.longest = 0;
    probe.watcher ??= new PerformanceObserver((list) => {
        probe.longest = Math.max(probe.longest, ...list.getEntries().map((it) => it.duration));
    });
    probe.watcher.observe({ type: "longtask" });
}"""


def _longest(page: Page) -> float:
    """Since the last call. The browser reports no task under 50 ms, so that is the floor."""
    settle(page)
    page.wait_for_timeout(100)
    longest = float(page.evaluate("probe.longest ?? 0"))
    page.evaluate(_WATCH)
    return max(50, longest)


def longest_tasks(page: Page, site: str) -> Iterator[tuple[str, float]]:
    scenes.install(page, site, scenes.crowd(240))
    visit(page, site)
    page.keyboard.press("t")
    page.locator("dialog [data-action=night_rest]").tap()
    page.keyboard.press("Escape")
    _longest(page)
    page.keyboard.press("t")
    page.locator("dialog [data-action=night_rest]").tap()
    yield "a night's preview at 240", _longest(page)
    page.keyboard.press("Escape")
    page.keyboard.press("t")
    page.locator("dialog [data-action=wait]").tap()
    page.locator('dialog [name="@days"]').fill("30")
    settle(page)
    page.locator("#submit").tap()
    yield "a 30-day skip at 240", _longest(page)

    scenes.install(page, site, None)
    huge = woundcard.new("ilisara", "Mira", max_hp=9_999).play("add_injury", injury="maimed")
    visit(page, site + huge.link())
    page.locator("[data-action=keep]").tap()
    _longest(page)
    page.keyboard.press("t")
    page.locator("dialog [data-action=wait]").tap()
    page.locator('dialog [name="@days"]').fill("365")
    settle(page)
    page.locator("#submit").tap()
    page.locator("[data-action=roll-rest]").first.tap()
    yield "a year's preview and skip, Maimed at 9,999 HP", _longest(page)
