"""One short evening, for the browsers that Playwright doesn't drive here.

A browser is anything with `go(url)`, `reload()`, `press(*keys)`, `run(expression)` and
`click(expression)`, where an expression is JavaScript. Keys have the DOM's names, such as "Escape".
"""

import json
import os
import shutil
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from woundcard.site.build import build
from woundcard.site.server import SiteServer

PATIENCE_SECONDS = 90
# The page takes a quicker second tap on one spot for a slip, unless it is on a digit.
BETWEEN_TAPS_SECONDS = 0.4


def installed(package, *programs):
    found = next(filter(None, map(shutil.which, programs)), None)
    return found or pytest.fail(f"{programs[0]} is missing: install {package}.")


@contextmanager
def served_site(scratch):
    if not (site := os.environ.get("WOUNDCARD_SITE")):
        build(site := scratch / "site")
    with SiteServer(Path(site).resolve(), base_path="/woundcard/") as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.url()
        server.shutdown()


def _in_sight(selector):
    every = f"[...document.querySelectorAll({json.dumps(selector)})]"
    return f"{every}.find((each) => each.getClientRects().length)"


class Hands:
    def __init__(self, browser):
        self.browser = browser

    def until(self, expression):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self.browser.run(f"Boolean({expression})"):
            assert time.monotonic() < deadline, (expression, self.read("body"))
            time.sleep(0.05)

    def find(self, selector):
        self.until(_in_sight(selector))

    def gone(self, selector):
        self.until(f"!{_in_sight(selector)}")

    def read(self, selector, name="innerText"):
        self.find(selector)
        return self.browser.run(f"{_in_sight(selector)}.{name}")

    def ready(self):
        self.find("html[data-state=ready] .screen")

    def click(self, selector):
        self.find(selector)
        if not selector.startswith("#digit-"):
            time.sleep(BETWEEN_TAPS_SECONDS)
        self.browser.click(_in_sight(selector))

    def tap(self, *actions):
        for action in actions:
            self.click(f"#digit-{action}" if action.isdigit() else f"[data-action={action}]")

    def hp_becomes(self, hp):
        self.find(f'.card [data-fact=hp][data-value="{hp}"]')

    def overflows(self):
        return self.browser.run(
            """[...document.querySelectorAll("html, .scroller, .dialog-body, #dock")]
                .filter((each) => each.scrollWidth > each.clientWidth + 1)
                .map((each) => each.className)"""
        )


def play(browser, site_url):
    """A hit, a roll, a reload from the offline store, a QR code, a dialog and a link."""
    hands = Hands(browser)
    browser.go(site_url)
    hands.ready()
    hands.click("[data-action=new-character][data-game=ilisara]")
    hands.click("[name=max_hp]")
    browser.press("End", "Backspace", "Backspace", "3", "0", "Enter")
    hands.hp_becomes(30)
    hands.tap("3", "0", "damage")
    hands.find("#prompt")

    hands.until("navigator.serviceWorker.controller")
    browser.reload()
    hands.ready()
    assert hands.read("#prompt-title") == "Lingering Injury"
    hands.tap("6", "rolled")
    hands.hp_becomes(0)
    assert "%" in hands.read("#chance")
    assert hands.overflows() == []

    hands.tap("share")
    hands.find("#qr")
    link = hands.read("#link", "value")
    assert hands.overflows() == []
    browser.press("Escape")
    hands.gone("dialog")

    hands.tap("more", "correct")
    hands.click("[name=hp]")
    browser.press("End", "Backspace", "7", "Enter")
    hands.hp_becomes(7)
    hands.tap("more")
    hands.find("dialog")
    browser.run("history.back()")
    hands.gone("dialog")

    browser.go("about:blank")
    browser.go(link)
    hands.ready()
    assert "0 → 7" in hands.read(".differences")
    hands.tap("keep")
    hands.hp_becomes(0)
    assert browser.run("location.hash") == ""
    hands.tap("undo")
    hands.hp_becomes(7)
    hands.gone("#not-saved")
