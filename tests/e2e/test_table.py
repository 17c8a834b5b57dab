"""The GM's list, its turn order, the player view, and looking after tables."""

import re

import pytest
from playwright.sync_api import expect

import woundcard
from support.gamer import Gamer, party_link, seated


def places(rows):
    """Where each row stands in the list, however far that is scrolled."""
    return rows.evaluate_all("""(rows) => rows.map((row) => {
      const {x, y, width, height} = row.getBoundingClientRect();
      return [x, y + row.closest(".scroller").scrollTop, width, height].map(Math.round);
    })""")


@pytest.mark.parametrize("size", ["phone", "laptop"])
def test_no_row_moves_under_a_finger_until_the_turn_passes(new_page, size):
    heroes = [seated(woundcard.new("lifeblood", name)) for name in ("Ash", "Bryn")]
    gm = Gamer(new_page(size)).keep(party_link("lifeblood", heroes, rabble_fate="killed"))
    gm.tap("add").submit(kind="enemy1", count=2).tap("add").submit(kind="enemy0", count=12)
    rows = gm.page.locator(".row, .minion")
    expect(rows).to_have_count(16)

    gm.tap("next").to_table()
    before = places(rows)
    gm.choose("Rabble 1").choose("Rabble 2").pools({"Rabble 2": 0})
    gm.choose("Ash").hit(12).choose("Villain 1").hit(30).to_table()
    gm.reads("to live", within=gm.row("Ash"))
    assert places(rows) == before
    gm.tap("selecting")
    assert places(rows) == before

    gm.tap("selecting").tap("next").acting("Bryn")
    before = places(rows)
    gm.choose("Villain 2").to_table()
    assert places(rows) == before
    gm.tap("next").reads("3 fallen")
    expect(rows).to_have_count(13)

    gm.tap("spread", group="").pools({"Villain 1": -18, "Rabble 1": 0})
    before = places(rows)
    gm.choose("Villain 1").to_table()
    assert places(rows) == before


def test_a_table_is_set_ordered_shown_to_the_players_renamed_copied_and_restored(new_page):
    gm = Gamer(new_page("laptop")).visit().tap("new-table", game="ilisara").submit(name="Tuesday")
    gm.reads("Nobody is here yet").tap("add").submit(name="Ash").tap("add").submit(name="Bryn")
    gm.tap("add").submit(kind="enemy1", name="Ogre", max_hp=87)
    gm.tap("add").submit(kind="enemy0", count=2).tap("add").submit(kind="enemy0")
    names = gm.page.locator("#rows .name bdi")
    expect(names).to_have_text(["Ash", "Bryn", "Ogre", "Bandit 1", "Bandit 2", "Bandit 3"])

    gm.tap("order")
    for name, initiative in (("Ash", 3), ("Bryn", 12), ("Ogre", 18)):
        gm.dialog.get_by_label(f"Initiative of {name}").fill(str(initiative))
    gm.submit().acting("Ogre").tap("order").press("Move Ash up").tap("close")
    expect(names).to_have_text(["Ogre", "Ash", "Bryn", "Bandit 1", "Bandit 2", "Bandit 3"])
    gm.tap("next").acting("Ash").tap("order").press("Bandit 3").tap("close")
    gm.acting("Bandit 3").tap("next").acting("Ash").tap("round").acting("Ogre").reads("Round 2")

    gm.choose("Ogre").hit(54).more("notes").submit(notes="Fears bees.")
    gm.choose("Ash").hit(5).more("notes").submit(notes="Secretly cursed.").tap("player-view")
    gm.reads("15 / 20", within=gm.page.locator(".line-up li", has_text="Ash"))
    expect(gm.page.locator(".line-up li").first).to_have_text("Ogre, acting Badly hurt")
    markup = gm.page.locator("#app").inner_html() + gm.page.locator("#announcer").inner_html()
    assert not re.findall(r"\b(?:87|54|33)\b|bees|cursed", markup)
    expect(gm.page.get_by_role("button")).to_have_count(1)
    gm.page.keyboard.type("u5\nn")
    gm.tap("table").pools({"Ash": 15}).acting("Ogre")

    gm.more("rename-table").submit(name="Friday").more("copy-table").choose("Ash").hit(5)
    gm.more("delete-table").reads("Friday (copy) is deleted")
    tables = gm.page.locator(".saved .name")
    expect(tables).to_have_text(["Friday"])
    gm.tap("table").pools({"Ash": 15}).more("delete-table").tap("undo")
    expect(tables).to_have_text(["Friday"])
    gm.reload().page.get_by_text("Recently deleted").click()
    gm.tap("restore").reads("Friday (copy)").pools({"Ash": 10, "Ogre": 33})
