"""Each measurement, in milliseconds or bytes."""

from collections.abc import Sequence
from typing import NamedTuple

from playwright.sync_api import Page

import woundcard
from bench import scenes
from bench.sites import settle, visit

_QUIET_MS = 1_500
_CPU_SLOWDOWN = 4
_SLOW_NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}


def first_visit_bytes(page: Page, url: str) -> int:
    """The bodies, as they crossed the wire, of all that a new browser asks for before ready."""
    visit(page, url)
    return int(
        page.evaluate(
            """async () => {
                await document.fonts.ready;
                return ["navigation", "resource"]
                    .flatMap(type => performance.getEntriesByType(type))
                    .filter(each => each.startTime < probe.ready && each.name.startsWith("http"))
                    .reduce((sum, each) => sum + each.encodedBodySize, 0);
            }"""
        )
    )


class Visit(NamedTuple):
    painted: float
    ready: float


def slow_first_visit(page: Page, url: str) -> Visit:
    """On a poor connection and a slow phone, with nothing cached."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.send("Network.clearBrowserCache")
    devtools.send("Network.emulateNetworkConditions", _SLOW_NETWORK)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": _CPU_SLOWDOWN})
    visit(page, url)
    return _times(page)


def return_visit(page: Page, url: str) -> Visit:
    # Let the last visit finish storing its paint and its caches, as a real pause would.
    page.wait_for_timeout(_QUIET_MS)
    visit(page, url)
    return _times(page)


def _times(page: Page) -> Visit:
    page.wait_for_function("() => performance.getEntriesByName('first-contentful-paint').length")
    painted, ready, early = page.evaluate(
        "[performance.getEntriesByName('first-contentful-paint')[0].startTime, probe.ready,"
        " Boolean(globalThis.woundcardEarly?.place)]"
    )
    # Without the early paint, what came first was the splash, and the screen came with Python.
    return Visit(painted if early else ready, ready)


def tap(page: Page, selector: str) -> float:
    """From a finger's touch to the frame that shows its result."""
    page.locator(selector).first.tap()
    return float(page.evaluate("probe.tap"))


def plain_taps(page: Page, url: str, count: int) -> list[float]:
    visit(page, url)
    return [tap(page, "button") for _ in range(count)]


def table_taps(page: Page, count: int) -> dict[str, list[float]]:
    """Hits on the open card, then Next turn in the list of all the rows."""
    hits = []
    for _ in range(count):
        tap(page, "#digit-1")
        hits.append(tap(page, "[data-action=damage]"))
    tap(page, "[data-action=table]")
    return {"hit": hits, "Next turn": [tap(page, "[data-action=next]") for _ in range(count)]}


def thirty_days(page: Page) -> float:
    """From the touch to the frame after the skip's last slice."""
    tap(page, "[data-action=time]")
    tap(page, "dialog [data-action=wait]")
    page.locator("dialog [name=minutes]").fill(str(30 * 24 * 60))
    tap(page, "#submit")
    # The form stays open until then.
    ended = page.wait_for_function(
        """() => !document.querySelector("dialog [name=minutes]") && probe.painted()"""
    )
    took = ended.json_value() - page.evaluate("probe.touched")
    if "Day 31" not in page.inner_text(".party"):
        raise RuntimeError("The skip didn't run to its end.")
    page.keyboard.press("Escape")
    tap(page, "#undo")
    return float(took)


def memory_after(page: Page, taps: int) -> int:
    """The JS heap and WebAssembly's memory after so many more taps, half of which are saved."""
    page.evaluate(
        """async taps => {
            const cycle = ["#digit-2", "[data-action=damage]", "#digit-2", "[data-action=heal]"];
            for (let at = 0; at < taps; at++) {
                document.querySelector(cycle[at % 4]).click();
                await probe.painted();
            }
        }""",
        taps,
    )
    devtools = page.context.new_cdp_session(page)
    devtools.send("HeapProfiler.collectGarbage")
    heap = devtools.send("Runtime.getHeapUsage")["usedSize"]
    devtools.detach()
    return int(heap + page.evaluate("probe.memory.buffer.byteLength"))


def odds_slices(page: Page, site: str, card: woundcard.Card) -> Sequence[float]:
    """The slices in which a freshly loaded page works out and draws a card's first forecast."""
    scenes.install(page, site, None)
    visit(page, site + card.link())
    page.evaluate(
        """() => new MutationObserver(() => {
            if (document.querySelector(".forecast:nth-child(1 of .forecast) details")) {
                queueMicrotask(() => probe.first ??= [...probe.slices]);
            }
        }).observe(document, {childList: true, subtree: true})"""
    )
    tap(page, "[data-action=keep]")
    settle(page)
    return [float(each) for each in page.evaluate("probe.first")]
