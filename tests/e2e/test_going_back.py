"""Undo, redo, and the browser's Back button."""

from playwright.sync_api import expect

import woundcard
from support.gamer import Gamer, party_link, seated

STEPS = 100


def test_a_hundred_steps_of_undo_and_redo_survive_a_reload(new_page):
    player = Gamer(new_page("laptop")).keep(woundcard.new("ilisara", "Mira", max_hp=200).link())

    def repeat(*controls):
        """Taps from within the page, since a painted frame for each would take many seconds."""
        player.page.evaluate(
            "(taps) => taps.forEach((control) => document.querySelector(control).click())",
            list(controls) * STEPS,
        )

    repeat("#digit-1", "#dock [data-action=damage]")
    player.sees(hp=200 - STEPS).reload().undo_is("Damage 1")
    repeat("#undo")
    player.sees(hp=200).reload()
    expect(player.page.locator("#redo")).to_have_attribute("title", "Redo: Damage 1")
    repeat("#redo")
    player.sees(hp=200 - STEPS)
    expect(player.page.locator("#redo")).to_be_disabled()


def test_undo_takes_back_an_injury_then_its_fall_and_redo_rolls_nothing_anew(new_page):
    player = Gamer(new_page()).keep(woundcard.new("ilisara", "Mira").correct(hp=3).link())
    chips = player.card.locator(".chip")
    player.hit(8).roll(5).sees(hp=-5, fading=True)
    injured = chips.all_inner_texts()
    assert any("Broken Leg" in chip for chip in injured)

    player.undo_is("Lingering Injury").tap("undo").reads("Lingering Injury", within=player.prompt)
    player.undo_is("Damage 8").tap("undo").sees(hp=3, dead=False)
    expect(chips).to_have_count(0)
    expect(player.card.locator(".status")).not_to_contain_text("Dying")
    player.tap("redo").tap("redo").sees(hp=-5)
    assert chips.all_inner_texts() == injured
    expect(player.prompt).to_have_count(0)


def test_back_closes_a_sheet_then_leaves_a_card_then_a_table(new_page):
    cards = [seated(woundcard.new("lifeblood", name)) for name in ("Ash", "Bryn")]
    player = Gamer(new_page()).visit().follow(party_link("lifeblood", cards)).tap("keep")
    page = player.page

    def goes_back_home():
        page.go_back()
        expect(player.dialog).to_have_count(0)
        expect(player.card).to_be_visible()
        page.go_back()
        expect(player.row("Ash")).to_be_visible()
        page.go_back()
        expect(page.locator("#screen-home")).to_be_visible()

    player.choose("Bryn").tap("more")
    goes_back_home()

    # Sheets and cards that were closed by their own buttons leave no extra steps behind.
    player.tap("table").tap("order").tap("close").choose("Ash").tap("more").tap("close")
    player.choose("Bryn").hit(3).more("rulings")
    goes_back_home()

    player.tap("table").choose("Bryn").reload().sees(lifeblood=7).tap("more")
    goes_back_home()

    player.tap("table").home().keep(party_link("lifeblood", cards)).choose("Bryn").tap("more")
    goes_back_home()


def test_the_place_is_kept_in_the_same_tap_that_opens_a_card(new_page):
    player = Gamer(new_page()).visit()
    kept = player.control("sample", game="lifeblood").evaluate(
        """(button) => {
            button.click();
            return localStorage.getItem("woundcard:/woundcard/:place");
        }"""
    )
    assert kept.startswith("table/")
