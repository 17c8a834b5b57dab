"""axe-core on every screen and dialog, and the page under zoom, reduced motion, forced colours."""

import pytest
from playwright.sync_api import expect

from support.axe import violations
from support.headless import Tab, at_a_table
from support.player import Player
from support.site import run_python
from support.visits import arrive, plant
from woundcard.ui.events import DialogRoute
from woundcard.ui.routes import ROUTES

SIDEWAYS = """() => [...document.querySelectorAll("html, .scroller, .dialog-body, #dock")]
    .filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.className)"""
MOVING = """() => [...document.querySelectorAll("#app *")].filter((each) => {
    const { animationDuration, transitionDuration } = getComputedStyle(each);
    return parseFloat(animationDuration) > 0.01 || parseFloat(transitionDuration) > 0.01;
}).map((each) => `${each.className} moves`)"""


def saved_game():
    """A card of each game in trouble, a table in mid-fight, and a card that is damaged."""
    tab = Tab()
    for game, hit in (("lifeblood", 14), ("echelon", 99), ("fifth-edition", 24)):
        tab.healthy(game).hit(hit).settle_rolls().tap("home")
    tab.healthy("immortal-legacy").hit(12).settle_rolls().act("bleed")
    tab.act("death_mark").submit().act("add_condition", condition="blinded").tap("home")
    tab = at_a_table("ilisara", storage=tab.storage).hit(20).hit(6, "rolled")
    tab.tap("add").submit(name="Damaged").tap("round")
    texts = tab.storage.texts
    texts |= {key: "{" for key in texts if key.startswith("card:") and "Damaged" in texts[key]}
    return tab


def fights_and_encounters(player):
    player.tap("new-encounter")
    yield "a new encounter"
    player.submit(name="The crypt").tap("add").submit(count=2)
    yield "an encounter"
    for action in ("edit-off-stage", "rename-encounter", "copy-encounter", "share-encounter"):
        player.tap(action)
        yield action
        player.tap("close").tap("encounter")
    player.tap("close").tap("selecting").tap("select", side="enemies").tap("more").tap("send-off")
    yield "sending off stage"
    player.tap("close").tap("selecting").tap("start-fight")
    yield "starting a fight"
    player.submit().tap("next").tap("next")
    yield "a fight, with a group acting"
    player.tap("end-fight")
    yield "after a fight"
    player.tap("close")


def library_and_imports(player):
    player.tap("add").fill(query="ban").control("choose-creature").wait_for()
    yield "a search"
    player.tap("choose-creature")
    yield "how many of a creature"
    player.tap("edit-entry")
    yield "an entry of the library"
    player.submit()
    yield "the library"
    player.tap("close").tap("add").tap("paste-roster")
    yield "pasting cells"
    player.submit(cells="Name,HP,Pet\nCorm,8,owl\nDud,x")
    yield "an import's preview"
    player.tap("close").tap("more").tap("export-roster")
    yield "exporting a roster"
    player.tap("close").tap("card").tap("more").tap("effect").submit(name="Blessed")
    if player.control("open-card").is_visible():
        player.tap("open-card")
    player.tap("why-effect")
    yield "an effect"
    player.tap("close").tap("more").tap("save-to-library")
    yield "saving to the library"


def games_of_your_own(player):
    player.tap("definitions").control("edit-definition").wait_for()
    yield "starting points"
    player.tap("edit-definition", which="preset:track").fill(injury_when="fall", target=12)
    yield "a game's definition"
    link = player.tap("save-and-share").page.locator("#link").input_value()
    yield "sharing a definition"
    player.tap("close").tap("paste").submit(link=link)
    yield "a definition from a link"
    player.submit()
    yield "a game of your own"
    player.tap("close")


def tour(player):
    """Visits every screen and dialog, and yields a name at each."""
    page = player.page

    def dialogs(*actions, through=""):
        for action in actions:
            if through:
                player.tap(through)
            player.tap(action)
            yield action
            player.tap("close")

    yield "a chosen row, with a roll"
    if player.control("open-card").is_visible():
        player.tap("open-card")
    yield "a card at a table, with a roll"
    yield from dialogs("why", "set-aside", "more", "first_aid")
    yield from dialogs("correct", "notes", "effect", "reference", "rulings", through="more")
    yield from dialogs("rename-table", "keys", "log", "paste", through="more")
    link = player.tap("share").page.locator("#link").input_value()
    yield "share"
    player.tap("close").tap("later")
    page.keyboard.press("v")
    yield "player view"
    player.tap("table")
    yield "table"
    player.tap("selecting").tap("select", side="enemies")
    yield "selecting"
    player.tap("selecting")
    yield from dialogs("order")
    yield from dialogs("time", through="more")
    page.locator('[data-action="waiting"]').dispatch_event("click")
    yield "waiting"
    player.tap("answer", answer="natural_high").tap("add").submit(max_hp="x")
    yield "a form with an error"
    player.tap("close").tap("more").tap("time").tap("night_rest")
    yield "party form"
    player.submit()
    yield "receipt"
    yield from fights_and_encounters(player.tap("close"))
    page.evaluate("(hash) => (location.hash = hash)", link.partition("#")[2])
    expect(player.control("keep")).to_be_visible()
    yield "a link's preview"
    player.tap("decline").tap("home")
    yield "your cards"
    page.evaluate("document.documentElement.classList.add('can-install')")
    yield from dialogs("iphone", "about", "sample-tables", "new-character", "new-table")
    yield from games_of_your_own(player)
    player.tap("new-table", game="echelon").submit().tap("add").submit(name="Ash")
    player.tap("start-fight").submit().tap("end-fight")
    yield "a game's own ending"
    yield from library_and_imports(player.tap("close"))
    player.tap("close").tap("more").tap("delete-table")
    for name in ("Kalan", "Mira", "Wren", "Oren"):
        page.locator(".saved").filter(has_text=name).click()
        yield name
        if name == "Wren":
            yield from dialogs("helpers-bonus")
        if name == "Oren":
            yield from dialogs("add_condition")
        player.tap("home")
    run_python(page, "from woundcard.ui.routes import ROUTES; ROUTES.pop('export-all') and 0")
    player.control("export-all").click()
    yield "fault"


def settled(page):
    expect(page.locator("html")).not_to_have_attribute("data-thinking", "", timeout=30_000)
    return page


@pytest.mark.parametrize("size", ["phone", "laptop"])
def test_axe_finds_nothing_on_any_screen_or_dialog_in_either_theme(new_page, size):
    page, found, dialogs = new_page(size, reduced_motion="reduce"), {}, set()

    def check(name):
        for theme in ("light", "dark"):
            settled(page).emulate_media(color_scheme=theme)
            for fault in violations(page, colours_only=theme == "dark"):
                found.setdefault(fault, f"{name}, {theme}")

    player = Player(page).visit()
    check("the first screen")
    saved = saved_game()
    plant(page, saved.storage.texts | {"place": saved.details["place"]})
    player.visit("index.html")
    for name in tour(player):
        check(name)
        dialogs.update(page.locator("dialog").evaluate_all("(all) => all.map(({ id }) => id)"))

    assert not found, "\n".join(f"{where}: {fault}" for fault, where in found.items())
    assert dialogs == {f"dialog-{name}" for name, to in ROUTES.items() if type(to) is DialogRoute}


def test_every_screen_works_at_double_zoom_without_motion_and_in_forced_colours(new_page):
    # Zooming a laptop to 200% halves its viewport.
    page = new_page((640, 400), reduced_motion="reduce", forced_colors="active")
    player = arrive(page, saved_game())

    faults = {}
    for name in tour(player):
        faults[name] = page.evaluate(SIDEWAYS) + page.evaluate(MOVING)

    assert {name: found for name, found in faults.items() if found} == {}
