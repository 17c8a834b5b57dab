"""The live table: a GM, two phones and six more seats, through the embedded relay."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from attrs import evolve
from playwright.sync_api import Page

from bench import scenes
from bench.live_seats import LightSeat
from bench.measures import tap
from bench.sites import PATIENCE_MS, settle, visit

HEROES = 8
WAKINGS = 5

# Resolves to the time of the frame that first shows another figure in this place.
_WATCH = """(selector) => {
    const read = () => document.querySelector(selector).textContent;
    const before = read();
    probe.seen = new Promise((resolve) => app.addEventListener("drawn", async function check() {
        if (read() === before || document.querySelector("#live").dataset.value !== "live") return;
        app.removeEventListener("drawn", check);
        resolve(performance.timeOrigin + await probe.painted());
    }));
}"""
_SOCKETS = """globalThis.WebSocket = class extends WebSocket {
    constructor(...given) { super(...given); globalThis.socket = this; }
}"""
_OWN_POOL = ".card [data-fact=hp]"


class LiveTimings(NamedTuple):
    lone_tap: float
    own_tap: float
    gm_alone: float
    gm_seated: float
    across: dict[str, float]
    awake: float
    update_bytes: float
    request_bytes: float


def _hit(page: Page) -> float:
    tap(page, "#digit-1")
    return tap(page, "#dock [data-action=damage]")


def _across(sender: Page, receiver: Page, selector: str) -> float:
    receiver.evaluate(_WATCH, selector)
    _hit(sender)
    touched = sender.evaluate("performance.timeOrigin + probe.touched")
    return float(receiver.evaluate("probe.seen") - touched)


def _waking(gm: Page, phone: Page) -> float:
    """The phone is frozen and loses its socket, and the GM plays on."""
    devtools = phone.context.new_cdp_session(phone)
    phone.evaluate(_WATCH, _OWN_POOL)
    phone.evaluate("socket.close()")
    devtools.send("Page.setWebLifecycleState", {"state": "frozen"})
    _hit(gm)
    gm.wait_for_timeout(500)
    woken = time.time() * 1000
    devtools.send("Page.setWebLifecycleState", {"state": "active"})
    return float(phone.evaluate("probe.seen") - woken)


def _phone(gm: Page, stack: ExitStack) -> Page:
    assert gm.context.browser
    context = gm.context.browser.new_context(
        viewport=gm.viewport_size, has_touch=True, is_mobile=True
    )
    stack.callback(context.close)
    context.set_default_timeout(PATIENCE_MS)
    context.add_init_script(path=Path(__file__).with_name("probe.js"))
    context.add_init_script(_SOCKETS)
    return context.new_page()


def measure(gm: Page, site: str, count: int) -> LiveTimings:
    crowd = scenes.crowd(24)
    cards = tuple(evolve(card, enemy=at >= HEROES) for at, card in enumerate(crowd.cards))
    light: list[LightSeat] = []

    def repeated(take: Callable[[], float], times: int = count) -> float:
        """The median, with a lull after each for the seats to confirm and the odds to finish."""
        taken = []
        for _ in range(times):
            taken.append(take())
            gm.wait_for_timeout(120)
            for seat in light:
                seat.poll()
            gm.wait_for_timeout(250)
        return median(taken)

    with ExitStack() as stack:
        first, second = _phone(gm, stack), _phone(gm, stack)
        scenes.install(first, site, evolve(crowd, name="", cards=cards[:1]))
        visit(first, site)
        settle(first)
        lone_tap = repeated(lambda: _hit(first))
        scenes.install(first, site, None)
        scenes.install(gm, site, evolve(crowd, cards=cards))
        visit(gm, site)
        settle(gm)
        gm_alone = repeated(lambda: _hit(gm))

        gm.click("[data-action=share]")
        gm.click("[data-action=go-live]")
        invite = gm.locator("#invite").input_value()
        for phone, card in ((first, cards[0]), (second, cards[1])):
            visit(phone, invite)
            phone.click("[data-action=join]")
            phone.click(f"[data-hero='{card.id}']")
            gm.click("[data-action=admit]")
            phone.locator(".card").wait_for()
        build = gm.evaluate("document.documentElement.dataset.build")
        for card in cards[2:HEROES]:
            light.append(seat := LightSeat(invite, build, card.id))
            stack.callback(seat.close)
            while not seat.end.latest.update.cards:
                repeated(lambda: 0, 1)
                if gm.locator("[data-action=admit]").count():
                    gm.click("[data-action=admit]")
        gm.keyboard.press("Escape")
        repeated(lambda: 0, 2)
        gm.locator(f"#live[data-players='{HEROES}']").wait_for()

        light[0].received.clear()
        light[0].sent.clear()
        gm_seated = repeated(lambda: _hit(gm))
        sizes = mean(light[0].received), mean(light[0].sent)
        own_tap = repeated(lambda: _hit(first))
        chip = f"[data-action=hero][data-card='{cards[0].id}']"
        across = {
            "GM to player": repeated(lambda: _across(gm, first, _OWN_POOL), count // 2),
            "player to GM": repeated(lambda: _across(first, gm, _OWN_POOL), count // 2),
            "player to player": repeated(lambda: _across(first, second, chip), count // 2),
        }
        awake = repeated(lambda: _waking(gm, first), WAKINGS)
    return LiveTimings(lone_tap, own_tap, gm_alone, gm_seated, across, awake, *sizes)
