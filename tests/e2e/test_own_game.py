"""A GM makes a game, and a player with a clean browser dies in it."""

from playwright.sync_api import expect

import woundcard
from support.gamer import Gamer
from support.layout import sideways_faults

COUNT_TAPS = "window.taps = 0; addEventListener('click', () => window.taps++, true)"


def test_a_game_is_made_in_under_20_taps_and_played_to_death_from_its_link(new_page):
    gm = Gamer(new_page(permissions=["clipboard-read", "clipboard-write"])).visit()
    gm.page.evaluate(COUNT_TAPS)
    gm.tap("definitions").reads("Starting points", "11.9% live")
    gm.tap("edit-definition", which="preset:tally")
    gm.dialog.get_by_label("Name of the game").click()
    gm.fill(name="Our grim game").press("Raise Target").press("Raise Target")
    prices = gm.page.locator("#prices")
    gm.reads("59.5% live", "44.6% live", within=prices)
    expect(prices).to_be_in_viewport(ratio=1)
    gm.dialog.get_by_text("Injury table").click()
    gm.dialog.get_by_label("Roll an injury").select_option("fall")
    gm.reads("5 rows")
    gm.tap("save-and-share").press("Copy the link")
    expect(gm.dialog.locator("[data-copy]")).to_have_attribute("data-done", "Copied")
    # The option that was picked takes two taps, and the browser reports neither.
    assert gm.page.evaluate("window.taps") + 2 < 20

    player = Gamer(new_page()).visit(gm.page.evaluate("navigator.clipboard.readText()"))
    player.reads("Our grim game", "reach 12")
    assert player.save() == {}
    player.submit().tap("new-character").submit(name="Ash", max_hp=8).reads("Our grim game")
    player.hit(9).roll(3).sees(status="dying").reads("Cracked ribs", "13 or better")
    player.tap("round").roll(12).sees(failures=1).reload()
    player.tap("round").roll(1).sees(status="dead", hp=0)


def test_the_longest_names_fit_a_narrow_phone(new_page):
    pool, second = "Intestinal fortitude", "Sanity and willpower"
    rulings = {"name": "Unconquerable" * 3, "pool": pool, "second": "spent", "second_pool": second}
    rulings |= {"rests": [["An interminable convalescence"]], "injury_when": "by_hand"}
    card = woundcard.new("own-game", "Ash", max_hp=120, max_second=120, rulings=rulings)
    player = Gamer(new_page((320, 568))).keep(card.play("add_injury", injury="Dazed").link())
    faults = [*sideways_faults(player.page)]
    faults += sideways_faults(player.hit(120).sees(status="dying").page)
    assert not faults
