"""Runs the measurements, and prints each beside its target. Name sections to run only those."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import NamedTuple

from playwright.sync_api import Page, sync_playwright

from bench import hard_odds, library, live, measures, scenes, stalls
from bench.sites import phone, served, visit

FRAME_MS = 17
VISITS = 7
LIBRARY_VISITS = 25
"""One visit differs from the next by more than the 5% that a library may cost."""
TAPS = 100
SKIPS = 3
ODDS_RUNS = 3


class Figure(NamedTuple):
    name: str
    measured: str
    value: float
    limit: float
    unit: str


def ratio(name: str, ours: float, base: float, limit: float, unit: str = "ms") -> Figure:
    return Figure(name, f"{ours:,.0f} {unit} against {base:,.0f}", ours / base, limit, "×")


def frames(name: str, ms: float, limit: float, base: float = 0) -> Figure:
    measured = f"{ms:.0f} ms" + (f" against {base:.0f}" if base else "")
    return Figure(name, measured, (ms - base) / FRAME_MS, limit, "frames")


def start_up(page: Page, url: str) -> Iterator[Figure]:
    site, hello = f"{url}woundcard/", f"{url}hello/"
    sizes = [measures.first_visit_bytes(page, each) / 1000 for each in (hello, site)]
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    scenes.install(page, site, scenes.lone_card())
    # Chromium stores compiled code on the second visit, and uses it from the third.
    for each in (site, hello) * 3:
        measures.return_visit(page, each)
    ours, theirs = zip(
        *([measures.return_visit(page, each) for each in (site, hello)] for _ in range(VISITS)),
        strict=True,
    )
    base = median(each.ready for each in theirs)
    yield ratio("Return visit, card painted", median(each.painted for each in ours), base, 0.06)
    yield ratio("Return visit, Python ready", median(each.ready for each in ours), base, 0.35)
    yield ratio("First visit, bytes on the wire", sizes[1], sizes[0], 0.85, "kB")


def slow_start(page: Page, url: str) -> Iterator[Figure]:
    base, ours = (measures.slow_first_visit(page, url + each) for each in ("hello/", "woundcard/"))
    name = "First visit at 1.6 Mbit/s, CPU slowed 4 times"
    yield Figure(f"{name}, first screen painted", "One run", ours.painted, 1_500, "ms")
    yield ratio(f"{name}, Python ready", ours.ready, base.ready, 0.85)


def taps(page: Page, url: str) -> Iterator[Figure]:
    site = f"{url}woundcard/"
    plain = measures.plain_taps(page, f"{url}plain/", TAPS)
    timed, skips = {}, {}
    for size in (24, 240):
        scenes.install(page, site, scenes.crowd(size))
        visit(page, site)
        timed[size] = measures.table_taps(page, TAPS)
        skips[size] = median(measures.thirty_days(page) for _ in range(SKIPS))
    for kind, ours in timed[24].items():
        yield frames(f"Tap at 24 ({kind}), median, behind plain", median(ours), 1, median(plain))
        slow, base = (quantiles(each, n=20)[-1] for each in (ours, plain))
        yield frames(f"Tap at 24 ({kind}), 95th percentile, behind plain", slow, 2, base)
        yield ratio(f"Tap at 240 ({kind}), against 24", median(timed[240][kind]), median(ours), 3)
    yield ratio("30-day skip at 240, against 24", skips[240], skips[24], 12)


def off_stage(page: Page, url: str) -> Iterator[Figure]:
    site, hello = f"{url}woundcard/", f"{url}hello/"
    plain = measures.plain_taps(page, f"{url}plain/", TAPS)
    scenes.install(page, site, scenes.with_off_stage(scenes.crowd(24)))
    for each in (site, hello) * 3:
        measures.return_visit(page, each)
    visits = [[measures.return_visit(page, each) for each in (site, hello)] for _ in range(VISITS)]
    ready, base = (median(each.ready for each in taken) for taken in zip(*visits, strict=True))
    yield ratio("Return visit at 24 with 500 off stage, Python ready", ready, base, 0.35)
    visit(page, site)
    for kind, ours in measures.table_taps(page, TAPS).items():
        name = f"Tap at 24 with 500 off stage ({kind})"
        yield frames(f"{name}, median, behind plain", median(ours), 1, median(plain))
        slow, base = (quantiles(each, n=20)[-1] for each in (ours, plain))
        yield frames(f"{name}, 95th percentile, behind plain", slow, 2, base)


def memory(page: Page, url: str) -> Iterator[Figure]:
    site = f"{url}woundcard/"
    scenes.install(page, site, scenes.crowd(24))
    visit(page, site)
    early, late = (measures.memory_after(page, more) / 1000 for more in (200, 1_800))
    yield ratio("Memory after 2,000 taps, against 200", late, early, 1.1, "kB")


def odds(page: Page, url: str) -> Iterator[Figure]:
    site = f"{url}woundcard/"
    questions = [(f"Dying odds, {card.game}", card, 3) for card in scenes.dying()]
    questions += [
        ("Dying odds, ilisara, with three dice of injuries to come", scenes.injury_to_come(), 3),
        ("Three hazards, until death", scenes.three_hazards(), 6),
        ("Maimed from 40 HP for two hours", scenes.maimed(), 60),
    ]
    longest = 0.0
    for name, card, limit in questions:
        runs = [measures.odds_slices(page, site, card) for _ in range(ODDS_RUNS)]
        longest = max(longest, median(map(max, runs)))
        yield frames(name, median(map(sum, runs)), limit)
    yield frames("Longest slice of odds", longest, 3)
    loops = [hard_odds.looping_chain(page, site) for _ in range(ODDS_RUNS)]
    yield frames("A chain that loops, solved exactly", median(loops), 3)
    huge = max(hard_odds.longest_slice(page, site, card) for card in hard_odds.huge_cards())
    yield frames("Longest slice of odds at up to 9,999 HP", huge, 5.8)


def longest_tasks(page: Page, url: str) -> Iterator[Figure]:
    for name, ms in stalls.longest_tasks(page, f"{url}woundcard/"):
        yield Figure(f"Longest task: {name}", "One run", ms, 100, "ms")


def large_library(page: Page, url: str) -> Iterator[Figure]:
    site, name = f"{url}woundcard/", f"{library.SIZE:,} creatures"
    keys = library.search_keys(page, site)
    yield frames(f"A key in a search of {name}, median", median(keys), 2)
    yield frames(f"A key in a search of {name}, slowest", max(keys), 2)
    ours, base = library.return_visits(page, site, LIBRARY_VISITS)
    yield ratio(f"Return visit with {name}, Python ready, against none", ours, base, 1.05)


def live_table(page: Page, url: str) -> Iterator[Figure]:
    found = live.measure(page, f"{url}woundcard/", TAPS // 2)
    yield frames("A player's own tap, behind a lone card's", found.own_tap, 1, found.lone_tap)
    for route, took in found.across.items():
        yield frames(f"Tap to another device's screen ({route})", took, 6)
    yield Figure("Awake to current", f"{found.awake:.0f} ms", found.awake / 1000, 1, "s")
    yield frames("The GM's tap with 8 seats, behind none", found.gm_seated, 1, found.gm_alone)
    sizes = f"{found.update_bytes:,.0f} bytes, confirmed in {found.request_bytes:,.0f}"
    yield Figure("An update to one seat", sizes, found.update_bytes / 1000, 4, "kB")


SECTIONS: dict[str, Callable[[Page, str], Iterator[Figure]]] = {
    "start-up": start_up,
    "slow-start": slow_start,
    "taps": taps,
    "off-stage": off_stage,
    "library": large_library,
    "memory": memory,
    "odds": odds,
    "stalls": longest_tasks,
    "live": live_table,
}


def main(sections: list[str]) -> int:
    missed = 0
    print("| Figure | Measured | Result | Target |\n|---|---|---|---|", flush=True)
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        root = Path(scratch) / "sites"
        with served(root) as url:
            for section in sections or SECTIONS:
                with phone(playwright, Path(scratch) / "profile") as page:
                    for name, measured, value, limit, unit in SECTIONS[section](page, url):
                        missed += value > limit
                        result = f"{value:.3f} ×" if unit == "×" else f"{value:.1f} {unit}"
                        result += ", MISSED" * (value > limit)
                        print(f"| {name} | {measured} | {result} | ≤ {limit:g} |", flush=True)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
