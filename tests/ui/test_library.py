"""Add…, the library, and importing, as the page does them."""

import json

import pytest

from support import other_tools as samples
from support.headless import Tab
from woundcard import games
from woundcard.storage.library import LIBRARY


def table(game="fifth-edition", **rulings):
    return Tab().tap("new-table", game=game).submit(**rulings)


def cards(tab):
    return {card.name: card for card in tab.app.session.table.cards}


def found(tab, query=None):
    if query is not None:
        tab.fill(query=query)
    return [each.text for each in tab.dialog if each.attributes.get("class") == "name"]


def pick(tab, query):
    return tab.tap("add").fill(query=query).tap("choose-creature")


def library(tab):
    return tab.tap("add").tap("library")


def importing(tab, sample):
    return tab.open_file(samples.encoded(sample).decode())


def test_four_goblins_take_three_taps():
    tab = table(edition="2014").tap("add").fill(query="gob").tap("choose-creature").tap("add-4")
    assert list(cards(tab)) == ["Goblin 1", "Goblin 2", "Goblin 3", "Goblin 4"]
    assert {(each.state.hp, each.group, each.enemy) for each in cards(tab).values()} == {
        (7, "Goblin", True)
    }
    assert tab.dialog is None and "AC 15" in tab.page.text
    assert found(tab.tap("add")) == ["Goblin"]
    assert cards(tab.tap("close").tap("undo")) == {}


def test_rolled_hp_and_reminders():
    tab = pick(table(), "hydra").fill(roll="on", rows="apart").tap("add-6")
    maxima = {each.state.max_hp for each in cards(tab).values()}
    assert len(maxima) > 1 and all(96 <= each <= 272 for each in maxima)
    assert all("Five heads" in each.notes and not each.group for each in cards(tab).values())


def test_searching():
    tab = table().tap("add")
    assert found(tab, "WOLF")[:2] == ["Wolf", "Dire Wolf"]
    assert found(tab, "dragon red young") == ["Young Red Dragon"]
    assert found(tab, "will o wisp") == found(tab, "Will-o’-") == ["Will-o'-Wisp"]
    assert found(tab, "undead cr 1") == ["Ghoul", "Specter"]
    assert tab.submit().dialog.by_id("dialog-title").text == "Ghoul"


def test_a_name_that_matches_nothing_starts_a_new_character():
    tab = table().tap("add").submit(query="Quillon")
    assert list(cards(tab.submit(max_hp=31))) == ["Quillon"]
    assert tab.tap("add").fill(query="Wolf").tap("make-new").field("name")["value"] == "Wolf"


def test_adding_to_an_encounter():
    tab = table().send(action="new-encounter").submit(name="Crypt")
    pick(tab, "zombie").tap("add-2")
    (crypt,) = tab.app.session.table.off_stage
    assert [each.state.undead_fortitude for each in crypt.cards] == [True, True]
    assert cards(tab) == {}


@pytest.mark.parametrize("game_id", games.GAMES)
def test_what_was_made_is_offered_again_at_another_table(game_id):
    tab = table(game_id).tap("add").submit(kind="enemy", name="Fen Lurker")
    made = cards(tab)["Fen Lurker"]
    tab = tab.reopened().send(action="home").tap("new-table", game=game_id).submit()
    assert cards(pick(tab, "lurk").tap("add-1"))["Fen Lurker"].state == made.state


def test_making_a_namesake_replaces_nothing():
    tab = table()
    for hp in (5, 8, 8):
        tab.tap("add").submit(kind="enemy", name="Fenling", max_hp=hp)
    assert found(tab.tap("add"), "fenl") == ["Fenling", "Fenling"]


def test_a_card_is_saved_unhurt_with_its_traits():
    tab = pick(table(), "troll").tap("add-2").tap("card").hit(9)
    tab.send(action="save-to-library").submit(name="Bridge Troll")
    troll = cards(pick(tab, "bridge").tap("add-1"))["Bridge Troll"]
    assert (troll.state, troll.notes) == (cards(tab)["Troll 2"].state, cards(tab)["Troll 2"].notes)


def test_editing_deleting_and_undo_that_outlasts_a_reload():
    tab = library(table()).tap("edit-entry").submit(name="Mire Ox", max_hp=30)
    tab.press(tab.controls(action="edit-entry")[1]).submit(name="Mire Bull", max_hp=44)
    assert found(tab) == ["Mire Bull"] and "44 HP" in tab.dialog.text
    assert found(tab.tap("delete-entry")) == []
    tab = library(tab.reopened())
    assert found(tab.tap("library-step", direction="undo")) == ["Mire Bull"]
    assert found(tab.tap("library-step", direction="undo")) == ["Mire Ox"]
    assert found(tab.tap("library-step", direction="redo")) == ["Mire Bull"]


def test_the_library_goes_into_a_backup_and_a_bad_entry_is_passed_over():
    tab = library(table()).tap("edit-entry").submit(name="Mire Ox").send(action="export-all")
    backup = json.loads(tab.download)
    backup["tables"] = []
    backup["documents"][LIBRARY.name] |= {
        "fifth-edition/a": {"name": "Mire A", "setup": {"max_hp": "x", "ac": []}},
        "fifth-edition/b": {"name": 7},
        "fifth-edition/c": "Mire C",
    }
    assert found(table().open_file(json.dumps(backup)).tap("add"), "mire") == ["Mire Ox"]


def test_opening_the_page_does_not_read_the_library():
    tab = table().tap("add").submit(name="Ana")
    read, get = [], tab.storage.get
    tab.storage.get = lambda key: read.append(key) or get(key)
    again = Tab(tab.storage, place=tab.details["place"])
    assert read and LIBRARY.key not in read
    assert found(again.tap("add"), "ana")[0] == "Ana" and LIBRARY.key in read


def test_the_form_works_and_a_file_waits_while_the_library_loads():
    tab = table()
    tab.features["library"] = "loading"
    assert list(cards(tab.tap("add").submit(name="Ana"))) == ["Ana"]
    assert "loading" in importing(tab, samples.beyond()).dialog.text
    tab.features["library"] = "ready"
    assert found(tab.send(action="redraw")) == ["Pell"]


def test_an_import_is_previewed_and_importing_again_updates():
    tab = importing(table(), samples.ROSTER)
    assert found(tab) == ["Asha", "Bog Imp"] and cards(tab) == {}
    assert "“Pet”" in tab.dialog.by_id("import-left-out").text
    tab.submit().tap("card").hit(4)
    importing(tab, "name,hp\nasha,30\nCorm,8\nCorm,6\nDud,x")
    assert "Maximum HP 24 → 30" in tab.dialog.text
    assert "Row 5, column “hp”" in tab.dialog.by_id("import-faults").text
    for _ in range(2):
        assert list(cards(tab.submit())) == ["Asha", "Bog Imp", "Corm", "Corm 2"]
        asha = cards(tab)["Asha"].state
        assert (asha.hp, asha.max_hp, asha.ac) == (20, 30, 15)
        importing(tab, "name,hp\nasha,30\nCorm,8\nCorm,6")
    assert sorted(found(library(tab.tap("close")))) == ["Bog Imp", "Corm", "Corm 2", "asha"]


def test_an_import_is_one_undo_step_and_lands_after_a_waiting_roll():
    tab = importing(table(), samples.ROSTER).submit()
    assert cards(tab.tap("undo")) == {}
    tab.tap("redo").tap("card").act("concentrate").hit(4)
    tab = importing(tab, "name,hp,max hp\nAsha,7,24").submit().reopened()
    assert cards(tab)["Asha"].state.hp == 24
    assert cards(tab.tap("card").settle_rolls())["Asha"].state.hp == 7


def test_a_lone_character_is_updated_from_the_first_screen():
    tab = importing(Tab(), samples.beyond()).submit()
    sheet = samples.beyond()["data"] | {"removedHitPoints": 20}
    importing(tab.send(action="home"), sheet).submit()
    assert len(tab.tables) == 1 and tab.facts["hp"] == "27"


def test_a_collection_s_creatures_go_to_the_library_alone():
    tab = importing(table(), samples.improved_initiative()).submit()
    assert list(cards(tab)) == ["Ysolde"]
    assert found(tab.tap("add")) == found(tab, "barrow") == ["Barrow Thing"]


def test_a_roster_too_long_for_a_table_goes_to_the_library():
    tab = importing(table(), "name,hp\n" + "".join(f"Imp {at},5\n" for at in range(501)))
    assert "at most 500 cards" in tab.submit(into=tab.app.session.view.table).dialog.text
    assert "501 entries" in library(tab.submit(into="@library").tap("close")).dialog.text


def test_pasted_cells_ask_their_game_and_a_roster_is_exported():
    tab = Tab().send(action="paste-roster").submit(cells="Name\tHP\nSael\t12\nOx\t30")
    assert "Choose this roster's game" in tab.dialog.text
    tab.fill(game="lifeblood").submit()
    tab.tap("more").tap("export-roster").submit()
    assert '"Sael",12,12,"Hero"' in tab.download


def test_an_unknown_file_is_refused_on_the_screen():
    tab = Tab().open_file('{"pages": []}')
    assert tab.dialog is None and "unknown kind of file" in tab.page.text
