"""What a player does with one card besides being hit: reading, ruling, correcting, cancelling."""

import pytest
from playwright.sync_api import expect

import woundcard
from support.gamer import Gamer


@pytest.fixture
def player(new_page):
    return Gamer(new_page())


def test_the_form_makes_a_character_from_defaults_and_names_a_bad_value(player):
    player.visit().tap("new-character", game="lifeblood").submit()
    player.reads("Nameless").sees(lifeblood=10, hero_points=5).home()

    player.tap("new-character", game="lifeblood").submit(name="Kalan", strength="abc")
    player.reads("Strength", "abc", within=player.page.locator("#field-strength-error"))
    expect(player.page.locator("#field-strength")).to_be_focused()
    player.fill(strength=0).press("Lower Strength").submit().sees(lifeblood=9, max_lifeblood=9)

    player.more("correct").fill(lifeblood=2).press("Change the sign of Lifeblood").submit()
    player.sees(lifeblood=-2).reads("Corrected by hand")
    player.reload().sees(lifeblood=-2).home().reads("Kalan", "Nameless")


def test_a_tap_explains_a_number_and_leads_to_the_searchable_rules(player):
    oren = woundcard.new("immortal-legacy", "Oren").play("fatigue", stages=1)
    player.keep(oren.play("add_condition", condition="prone").link()).sees(evasion_modifier=-6)

    player.tap("why", fact="evasion_modifier")
    parts = player.dialog.locator(".sum li")
    expect(parts.filter(has_text="Prone")).to_contain_text(["−4"])
    expect(parts.filter(has_text="Knockout")).to_contain_text(["−2"])
    player.tap("close").press("Prone")
    expect(player.dialog.get_by_role("heading", name="Prone")).to_be_visible()

    player.tap("reference").reads("nsdgames")
    sources = player.dialog.locator(".entry .source").all_text_contents()
    assert {each.lower() for each in sources} == {"chapter", "wider game", "ruling"}
    player.fill(search="  TAINTED damage")
    expect(player.dialog.locator(".entry h3").first).to_contain_text("Tainted Damage")
    assert player.dialog.locator(".entry").count() < len(sources) / 4
    player.fill(search="xyzzy").reads("No rule mentions that.")
    player.page.keyboard.press("Enter")
    player.reads("No rule mentions that.", within=player.dialog)


def test_a_switched_ruling_changes_the_odds_on_the_card(player):
    player.keep(woundcard.new("fifth-edition", "Wren").play("exhaustion", levels=2).link())
    player.hit(10).reads("14 or better", "31.2% to live")
    player.more("rulings").dialog.locator("[name=edition][value='2014']").check()
    player.tap("close").reads("10 or better", "59.5% to live")
    player.reload().reads("59.5% to live").tap("undo").reads("31.2% to live")


def table_row(row, first, last, outcome):
    cells = {"first": first, "last": last, "outcome": outcome}
    return {f"mortality_faces.{row}.{column}": value for column, value in cells.items()}


def test_a_mortality_table_typed_into_the_editor_reads_the_die_and_gives_odds(player):
    player.keep(woundcard.new("echelon", "Mira", vitality=1).link()).hit(20)
    forecast = player.page.locator(".forecast").first
    player.reads("Mortality Table", within=forecast).lacks("%", within=forecast)

    player.more("rulings").dialog.locator("[name=mortality_table][value=own]").check()
    player.tap("add-row").submit(**table_row(0, 1, 2, "death"))
    player.reads("3", "4", within=forecast).lacks("%", within=forecast)
    player.hit(1)
    expect(player.control("answer", answer="no_effect")).to_be_visible()

    player.more("rulings")
    player.tap("add-row").submit(**table_row(1, 3, 4, "no_effect"))
    player.roll(3).sees(status="unconscious", critical=True)
    player.reads("50%", within=forecast)
    player.hit(1).roll(2).sees(status="dead")


def test_a_correction_is_logged_sets_off_no_rule_and_must_be_one_that_reopens(player):
    player.keep(woundcard.new("ilisara", "Mira", max_hp=30).link())
    player.more("correct").submit(hp=31)
    expect(player.page.locator("#form-error")).to_contain_text("maximum")
    player.submit(hp=-3).sees(hp=-3).reads("Corrected by hand: HP 30 → −3")
    expect(player.prompt).to_have_count(0)

    note = "Owes <b>Tor</b> 5 gold.\nAllergic to bees."
    player.more("notes").submit(name="Mira Voss", notes=note).reload().sees(hp=-3)
    expect(player.card.locator("h1")).to_have_text("Mira Voss")
    assert player.card.locator(".notes").inner_text() == note
    player.more("notes").submit(name=" ")
    expect(player.page.locator("#field-name-error")).to_contain_text("Name")


def test_notes_that_are_being_typed_outlast_the_page(player):
    player.keep(woundcard.new("ilisara", "Mira").link()).more("notes")
    player.page.locator("[name=notes]").fill("Owes Tor 5 gold")
    expect(player.reload().card.locator(".notes")).to_have_text("Owes Tor 5 gold")


def test_a_half_answered_injury_outlasts_its_tab_and_can_be_cancelled(player):
    player.keep(woundcard.new("ilisara", "Mira").link()).hit(20).roll(1)
    player.reads("Maimed", within=player.prompt)
    asked = player.prompt.inner_text()
    tab = player.page.context.new_page()
    player.page.close()

    player = Gamer(tab).visit()
    assert player.prompt.inner_text() == asked
    player.tap("cancel").sees(hp=20).reads("Taken back: Damage 20.").lacks("Dying")
    expect(player.prompt).to_have_count(0)
    player.hit(20).roll(1).roll(6).tap("answer", answer="finger").sees(hp=0).reads("Maimed")
