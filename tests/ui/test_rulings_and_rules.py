"""Rulings, helpers, corrections and explanations, as the page offers them."""

import pytest

from support.headless import Tab, alone, given
from woundcard.table.commands import SetRulings


def words(element):
    return " ".join(element.text.split())


def open_rulings(tab):
    return tab.tap("more").tap("rulings")


def pick(tab, ruling, value):
    return tab.enter(tab.field(ruling), value)


def rulings_in(tab):
    return tab.app.session.table.rulings


def fill_row(tab, row, first, last, outcome):
    cells = {"first": first, "last": last, "outcome": outcome}
    return tab.fill(**{f"mortality_faces.{row}.{name}": each for name, each in cells.items()})


def test_a_ruling_is_set_once_for_new_characters_and_leaves_the_others_alone():
    tab = alone("fifth-edition")
    (first,) = tab.tables
    open_rulings(tab.tap("home").healthy("fifth-edition"))
    assert "stay as they are" in words(tab.page.by_id("applies-to"))
    tab.submit(death_save_dc=" 15 ")
    assert (rulings_in(tab), tab.tables[first].rulings) == ({"death_save_dc": 15}, {})

    tab = Tab(tab.storage).tap("new-table", game="fifth-edition")
    assert "The death save's DC" in words(tab.dialog)
    assert rulings_in(tab.submit()) == {"death_save_dc": 15}
    assert rulings_in(tab.tap("home").healthy("ilisara")) == {}


def test_a_ruling_that_is_undone_is_no_longer_the_usual_one():
    tab = open_rulings(alone("lifeblood"))
    pick(tab, "rabble_fate", "killed")
    assert rulings_in(tab.tap("close").tap("undo").tap("home").healthy("lifeblood")) == {}


def test_undo_leaves_usual_rulings_that_another_card_has_changed_since():
    tab = open_rulings(alone("fifth-edition")).submit(death_save_dc=12)
    first = tab.app.session.view.table
    open_rulings(tab.send(action="home").healthy("fifth-edition")).submit(death_save_dc=14)
    tab.send(action="start", place=f"table/{first}", link="").tap("undo")
    assert rulings_in(tab) == {}
    assert rulings_in(tab.tap("home").healthy("fifth-edition")) == {"death_save_dc": 14}


def test_a_change_can_be_for_this_table_alone_and_be_made_usual_later():
    tab = open_rulings(alone("lifeblood")).fill(remember="")
    pick(tab, "rabble_fate", "killed")
    assert "New ones start with: Ask each time" in words(tab.dialog)
    assert rulings_in(Tab(tab.reopened().storage).healthy("lifeblood")) == {}
    tab.tap("make-usual").tap("close").tap("home").healthy("lifeblood")
    assert rulings_in(tab) == {"rabble_fate": "killed"}


@pytest.mark.parametrize("start", ["new-character", "new-table"])
def test_the_edition_is_asked_shown_and_remembered(start):
    tab = Tab().tap(start, game="fifth-edition").submit(edition="2014")
    assert [words(each) for each in tab.page if "data-variant" in each] == ["2014 rules"]
    tab.tap("home").tap(start, game="fifth-edition")
    assert rulings_in(tab.submit()) == {"edition": "2014"}


def test_a_table_is_edited_by_rows_and_a_fault_loses_nothing():
    tab = pick(open_rulings(alone("echelon")), "mortality_table", "own")
    for row, cells in enumerate([(1, 1, "death"), (5, 5, "stress"), (1, 20, "no_effect")]):
        fill_row(tab.tap("add-row"), row, *cells)
    tab.submit()
    assert "Two rows cover a roll of 1" in words(tab.page.by_id("form-error"))
    tab.tap("remove-row", row="1").submit(**{"mortality_faces.2.first": "two"})
    assert "From in row 2 takes a whole number" in words(tab.page.by_id("form-error"))
    tab.submit(**{"mortality_faces.2.first": 2})
    table = ((1, 1, "death"), (2, 20, "no_effect"))
    assert rulings_in(tab.reopened())["mortality_faces"] == table
    assert rulings_in(Tab(tab.storage).healthy("echelon"))["mortality_faces"] == table


@pytest.mark.parametrize(
    ("game", "hindrance", "fall", "aid"),
    [
        ("fifth-edition", ("add_condition", {"condition": "poisoned"}), 10, "stabilize"),
        ("ilisara", ("add_injury", {"injury": "multiple_fractures"}), 20, "first_aid"),
    ],
)
def test_a_helpers_disadvantage_is_in_the_forecast_and_in_the_roll(game, hindrance, fall, aid):
    tab = Tab().tap("new-table", game=game).submit()
    for name in ("Ana", "Bo"):
        tab.tap("add").submit(name=name)
    ana, bo = (card.id for card in tab.app.session.table.cards)
    tab.send(action="card", card=ana).act(hindrance[0], **hindrance[1])
    tab.send(action="card", card=bo).hit(fall)
    if game == "ilisara":
        tab.tap("answer", answer="none")
    assert "isadvantage" in words(tab.think().page)
    assert "Ana (+0, with disadvantage)" in words(tab.act(aid).dialog)
    session = tab.submit().app.session
    assert str(session.waiting_on(session.card).prompt.dice) == "2d20, worst"


def test_a_correction_shows_what_follows_before_it_is_saved():
    tab = alone("lifeblood").hit(6, "brawl").hit(4).tap("more").tap("correct").fill(lifeblood=6)
    assert "Weapon damage this battle 4 → 0" in words(tab.page.by_id("follows"))
    assert (tab.field("fresh")["value"], tab.facts["lifeblood"]) == ("0", "2")
    state = tab.submit(fresh=4, brawl=2).app.session.card.state
    assert (state.lifeblood, state.fresh, state.brawl) == (6, 4, 2)


def test_a_hit_on_the_dying_asks_how_close_it_was():
    tab = alone("fifth-edition").hit(24).hit(3).tap("answer", answer="within_5_feet")
    assert tab.facts["failures"] == "2"


def test_the_menus_ask_about_special_cases_too():
    tab = Tab().tap("new-character", game="immortal-legacy").submit(nature="undead")
    tab.tap("more").tap("start_continual").submit(amount=2, name="Venom")
    assert "immune" in words(tab.tap("answer", answer="contaminants").page)


def test_only_the_conditions_held_can_be_removed():
    tab = alone("immortal-legacy").act("add_condition", condition="prone")
    tab.act("add_condition", condition="exposed").settle_rolls().tap("more").tap("remove_condition")
    assert [each["data-value"] for each in tab.controls(do="submit")] == ["exposed", "prone"]


def test_stacked_notes_are_explained_by_name():
    tab = alone("immortal-legacy").act("catch_fire")
    for person in ("Ana", "Bo", "Cy"):
        tab.act("shift_disposition", person=person, levels=1)
    headings = [words(each) for each in tab.tap("why", what="stacked").dialog if each.tag == "h3"]
    assert headings[1:] == ["Benign to Ana", "Benign to Bo", "Benign to Cy"]


def test_an_explanation_gives_the_option_in_force():
    tab = pick(open_rulings(alone("immortal-legacy")), "blinded", "special_moves").tap("close")
    tab.act("add_condition", condition="blinded").tap("why", what="chips.0")
    assert "What Blinded hinders: Special moves only" in words(tab.dialog)


def test_pending_is_explained_and_found():
    tab = alone("immortal-legacy").hit(20).think().tap("why", what="status")
    assert words(tab.page.by_id("dialog-title")) == "Pending"
    assert "sure to land" in words(tab.tap("reference").fill(search="pending").dialog)


def test_bed_rest_offers_the_days_that_it_needs():
    tab = alone("ilisara").act("add_injury", injury="broken_leg").tap("bed_rest")
    assert tab.field("days")["value"] == "20"
    assert tab.fill(attended="on").field("days")["value"] == "10"
    assert tab.submit().app.session.table.seconds == 10 * 24 * 3600


def own_table():
    return pick(open_rulings(alone("echelon")), "mortality_table", "own")


def at_fault(tab):
    return [each for each in tab.dialog if "aria-invalid" in each]


def test_unfinished_rows_come_back_and_say_that_they_are_not_in_force():
    tab = fill_row(own_table().tap("add-row"), 0, 4, 2, "death")
    pick(tab, "mortality_table", "house").submit()
    pick(open_rulings(tab), "mortality_table", "own")
    open_rulings(tab.tap("close"))
    assert tab.field("mortality_faces.0.first")["value"] == "4"
    assert "Not in force" in words(tab.page.by_id("ruling-mortality_faces"))
    open_rulings(tab.submit(**{"mortality_faces.0.last": 5}))
    assert rulings_in(tab)["mortality_faces"] == ((4, 5, "death"),)
    assert not tab.page.by_id("unsaved")


def test_a_row_starts_at_the_next_face_and_needs_no_to():
    tab = own_table().tap("add-row").tap("add-row").fill(**{"mortality_faces.1.last": 4})
    tab.tap("add-row").submit()
    assert [row[:2] for row in rulings_in(tab)["mortality_faces"]] == [(1, 1), (2, 4), (5, 5)]


@pytest.mark.parametrize(
    ("cell", "typed"), [("3.first", 1), ("1.name", "Broken arm"), ("0.length", "")]
)
def test_a_tables_fault_is_marked_in_its_own_cell(cell, typed):
    tab = pick(open_rulings(alone("fifth-edition")), "injury_when", "fall")
    tab.submit(**{f"injuries.{cell}": typed})
    assert [each["name"] for each in at_fault(tab)] == [f"injuries.{cell}"]
    assert words(tab.page.by_id("row-injuries-3")).startswith("Row 4")


def test_a_gap_is_no_one_cells_fault():
    tab = pick(open_rulings(alone("fifth-edition")), "injury_when", "fall")
    assert [each.tag for each in at_fault(tab.submit(injury_dice="d8"))] == ["div"]


def test_the_reference_leaves_out_pending_where_no_card_shows_it():
    assert "Pending" not in words(alone("lifeblood").tap("more").tap("reference").dialog)


@pytest.mark.parametrize("option", ["own", "house"])
def test_closing_saves_the_rows(option):
    tab = fill_row(own_table().tap("add-row"), 0, 1, 2, "death")
    pick(tab, "mortality_table", option).tap("close")
    assert rulings_in(tab.reopened())["mortality_faces"] == ((1, 2, "death"),)


def test_closing_saves_what_is_finished_and_keeps_the_rest_for_each_table():
    tab = pick(open_rulings(alone("fifth-edition")), "injury_when", "fall")
    (first,) = tab.tables
    tab.fill(death_save_dc=12, injury_dice="d8").tap("close")
    assert rulings_in(tab) == {"death_save_dc": 12, "injury_when": "fall"}
    assert "Not in force" in words(tab.page)
    open_rulings(tab.tap("home").healthy("fifth-edition")).fill(death_save_dc="x").tap("close")
    assert (
        open_rulings(tab.tap("home").tap("table", table=first)).field("injury_dice")["value"]
        == "d8"
    )


def test_a_ruling_under_which_a_waiting_hit_would_kill_is_refused_in_any_game():
    tab = alone("ilisara")
    given(tab, SetRulings({"overkill": "stops"}))
    tab.hit(60).tap("more").tap("rulings").fill(overkill="carries")
    assert "would kill" in tab.front.text and tab.app.session.table.rulings["overkill"] == "stops"
