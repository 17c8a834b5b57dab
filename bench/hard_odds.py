"""Measurements of the odds that go beyond a card's first forecast."""

from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Page

import woundcard
from bench import scenes
from bench.measures import tap
from bench.sites import settle, visit

_RUN_PYTHON = """async code => {
    const loader = await import(document.querySelector("script[type=module]").src);
    const pyodide = await loader.loadPyodide();
    return pyodide.runPython(code, { globals: pyodide.toPy({}) });
}"""


def looping_chain(page: Page, site: str) -> float:
    """The time to solve a chain that loops, on a newly loaded page."""
    scenes.install(page, site, None)
    visit(page, site)
    source = Path(__file__).with_name("looping_chain.py").read_text(encoding="utf-8")
    return float(page.evaluate(_RUN_PYTHON, f"{source}\nmilliseconds()"))


def huge_cards() -> Iterator[woundcard.Card]:
    """The cards whose odds have the most states, the longest numbers and the longest curves."""
    for hp in (999, 9999):
        yield woundcard.new("ilisara", "Mira", max_hp=hp).play("add_injury", injury="maimed")
    giant = woundcard.new("immortal-legacy", "Oren", max_hp=9999, stamina=8)
    yield giant.correct(hp=4999)
    yield giant.play("bleed").play("add_condition", condition="exposed", answers=[10])
    yield woundcard.new("lifeblood", "Kalan", max_lifeblood=9999).correct(lifeblood=1)


def longest_slice(page: Page, site: str, card: woundcard.Card) -> float:
    """Of all a card's forecasts, and then the warning before a wait of a year."""
    scenes.install(page, site, None)
    visit(page, site + card.link())
    tap(page, "[data-action=keep]")
    settle(page)
    tap(page, "[data-action=more]")
    tap(page, "dialog [data-action=wait]")
    page.locator("dialog [name=minutes]").fill(str(365 * 24 * 60))
    page.evaluate("probe.painted()")
    settle(page)
    return float(max(page.evaluate("probe.slices")))
