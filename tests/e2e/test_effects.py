"""Effects that act, at a table in a browser."""

import pytest
from playwright.sync_api import expect

import woundcard
from support.gamer import Gamer, party_link, seated


@pytest.fixture
def player(new_page):
    return Gamer(new_page("laptop"))


def test_a_saved_poison_and_a_spell_that_ends_with_its_concentration(player):
    names = ("Mage", "Brakka", "Pip")
    cards = [seated(woundcard.new("fifth-edition", name, max_hp=30)) for name in names]
    player.keep(party_link("fifth-edition", cards)).choose("Brakka")
    player.more("effect").tap("effect", point="Poison").submit(amount="2d", keep=True)
    player.reads("is unfinished").submit(name="Wyvern", amount="4")
    player.reads("Wyvern (poisoned) · 10 rounds", within=player.card)
    player.choose("Pip").more("saved-effect", name="Wyvern").more("effect").fill(name="Hold")
    player.dialog.get_by_text("Conditions", exact=True).first.click()
    player.dialog.get_by_label("Paralyzed").first.check()
    player.submit(count=10, source=cards[0].id).reload().reads("Hold (paralyzed)")

    player.choose("Mage").hit(8).choose("Pip").hit(1).reads("waits for Mage’s roll")
    player.choose("Mage").tap("answer", answer="failed").to_table()
    player.lacks("Hold", within=player.row("Pip")).tap("next").pools({"Brakka": 26, "Pip": 29})
    player.to_table().tap("next").choose("Brakka")
    expect(player.prompt).to_contain_text("Constitution save (Wyvern)")
    player.tap("answer", answer="passed").to_table().lacks("Wyvern", within=player.row("Brakka"))
