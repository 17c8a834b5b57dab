"""A large library: searching it, and starting the page beside it."""

from itertools import cycle, islice
from statistics import median

from attrs import evolve
from playwright.sync_api import Page

from bench import measures, scenes
from bench.sites import settle, visit
from woundcard import games
from woundcard.storage.keyed import MemoryStorage
from woundcard.storage.library import LIBRARY, Library
from woundcard.storage.saves import Saves
from woundcard.table import profiles
from woundcard.table.model import Table, new_id
from woundcard.ui.workspace import Workspace

SIZE = 3_000
_QUERIES = ("goblin", "adult red", "e", "undead cr 1", "zzz")
_KINDS = ("Ash", "Bog", "Cave", "Dread", "Elder", "Frost", "Grave", "Hill", "Iron", "Jade")
_GAME = games.load("fifth-edition")


def _library() -> dict[str, str]:
    """Variants of the bestiary's creatures, as storage holds them."""
    variants = (
        evolve(each, name=f"{kind} {each.name}") for kind in _KINDS for each in _GAME.bestiary({})
    )
    storage = MemoryStorage()
    workspace = Workspace(Saves(storage))
    Library(workspace, _GAME).save("Import", islice(variants, SIZE))
    workspace.commit()
    return {LIBRARY.key: storage.texts[LIBRARY.key]}


def _table() -> Table:
    sturdy = (each for each in cycle(_GAME.bestiary({})) if each.setup["max_hp"] > 50)
    cards = tuple(profiles.card_of(_GAME, each, new_id()) for each in islice(sturdy, 24))
    return Table(_GAME.id, new_id(), "The crowd", cards=cards)


def search_keys(page: Page, site: str) -> list[float]:
    """Each key of a few searches, the first of the visit among them."""
    scenes.install(page, site, _table(), _library())
    visit(page, site)
    page.keyboard.press("a")
    page.locator('dialog [name="@query"]').fill(" ")
    page.wait_for_function("() => woundcardFeatures.want('library') === 'ready'", polling=200)
    settle(page)
    times = []
    for query in _QUERIES:
        page.keyboard.press("ControlOrMeta+a")
        for key in query:
            page.keyboard.type(key)
            times.append(float(page.evaluate("probe.key")))
            page.evaluate("probe.painted()")
        if query != "zzz" and not page.locator("dialog .found li").count():
            raise RuntimeError(f"The search for “{query}” found nothing.")
    return times


def return_visits(page: Page, site: str, count: int) -> tuple[float, float]:
    """The time to ready with the library and without, taken in turn."""
    table, library = _table(), _library()
    times: dict[bool, list[float]] = {True: [], False: []}
    for large in (True, False) * (count + 1):
        scenes.install(page, site, table, library if large else {})
        times[large].append(measures.return_visit(page, site).ready)
    return median(times[True][1:]), median(times[False][1:])
