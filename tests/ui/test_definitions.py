"""Making, keeping, changing and sharing a game of your own, as the page offers it."""

import json

import pytest

from support.headless import Tab, at_a_table, given
from woundcard.engine import Refused
from woundcard.games.own_game.tables import RestRow
from woundcard.storage.links import make_link
from woundcard.table.commands import SetRulings
from woundcard.table.model import Table

GAME = "own-game"


def words(element):
    return " ".join(element.text.split())


def price(tab):
    return words(tab.think().page.by_id("prices"))


def your_games(tab=None):
    return (tab or Tab()).send(action="home").tap("definitions").think()


def starting_from(preset, tab=None):
    return your_games(tab).tap("edit-definition", which=f"preset:{preset}")


def made(name="Grim", preset="tally", tab=None, **changes):
    return starting_from(preset, tab).submit(name=name, **changes)


def own_games(tab):
    return [each["data-which"] for each in your_games(tab).controls(action="definition")]


def rulings_in(tab):
    return tab.app.session.table.rulings


def link_of(tab):
    return tab.tap("share-definition").page.by_id("link")["value"]


@pytest.mark.parametrize(
    ("preset", "chance", "status"),
    [
        ("dead", "0%", "dead"),
        ("out", "100%", "out"),
        ("bleed", "61.3%", "dying"),
        ("tally", "59.5%", "dying"),
        ("track", "69.2%", "dying"),
        ("timer", "11.9%", "dying"),
    ],
)
def test_each_starting_point_shows_its_odds_and_has_a_sample(preset, chance, status):
    tab = your_games()
    (sample,) = tab.controls(action="sample", which=f"preset:{preset}")
    assert f" {chance} live" in words(sample.parent.parent)
    assert tab.press(sample).facts["status"] == status
    assert not tab.page.by_id("prompt")
    assert own_games(tab) == []


def test_the_odds_follow_the_typing_and_nothing_is_kept_until_save():
    tab = starting_from("tally").fill(target=12)
    assert "Before this change 59.5% live Now 44.6% live" in price(tab)
    assert "Now 11.9% live" in price(starting_from("tally").fill(at_zero="timer"))
    tab.fill(at_zero="track", target=10, track_falls=2)
    assert "The sample’s second fall, with no help 59.5% →" in price(tab)
    assert own_games(tab) == []


def test_the_form_asks_only_what_applies():
    tab = starting_from("out")
    asked = {each["name"] for each in tab.fields()}
    assert "hit_when_out" in asked and not asked & {"target", "aid_dice", "injury_dice"}
    assert tab.fill(at_zero="bleed").field("dice")["value"] == "d10"
    # A mistake in a question that no longer applies holds nothing up.
    assert own_games(tab.fill(loss="lots", at_zero="dead").submit(name="Fine")) == ["own:Fine"]


@pytest.mark.parametrize(
    ("typed", "field", "reason"),
    [
        ({"dice": "30d6"}, "dice", "too much to work out"),
        ({"dice": "d20+3"}, "dice", "Give only the dice"),
        ({"name": " "}, "name", "is blank"),
        ({"at_zero": "track", "track_up": 0, "track_down": 0}, "track_up", "never ends"),
        ({"at_zero": "track", "track_start": 4}, "track_end", "kill at once"),
        ({"injury_when": "fall", "injury_dice": "d8"}, "injuries", "no row covers 7 to 8 on d8"),
        ({"injury_when": "fall", "injuries.1.first": 1}, "injuries", "both cover a roll of 1"),
        ({"rests.0.restores": "lots"}, "rests", "restores all, half, a number or dice"),
    ],
)
def test_what_cannot_work_is_refused_at_its_field_as_it_is_typed(typed, field, reason):
    tab = starting_from("tally").fill(**typed)
    assert reason in words(tab.page.by_id(f"asked-{field}"))
    assert "%" not in price(tab)
    tab.submit()
    assert any("aria-invalid" in each for each in tab.page.by_id(f"asked-{field}"))
    assert all(
        str(value) in str(tab.app.session.view.dialog.form.draft) for value in typed.values()
    )
    assert own_games(tab) == []


def test_a_game_is_kept_by_name_copied_renamed_deleted_and_brought_back():
    tab = made(target=12).tap("copy-definition")
    assert tab.field("name")["value"] == "Grim 2"
    assert "Another of your games" in words(tab.submit(name="Grim").page.by_id("form-error"))
    tab.submit(name="Grimmer", target=14).tap("edit-definition").submit(name="Bleak")
    assert own_games(tab.reopened()) == ["own:Bleak", "own:Grim"]
    tab.tap("delete-definition")
    assert own_games(tab.reopened()) == ["own:Grim"]
    tab.tap("restore-definition").send(action="home").tap("new-character", game=GAME).submit()
    assert rulings_in(tab) == {"name": "Bleak", "target": 14}


def test_the_page_speaks_in_the_games_own_words():
    tab = starting_from("bleed").fill(pool="Grit", second="spent", bonus="Luck")
    tab.tap("add-row", ruling="conditions").tap("remove-row", ruling="rests", row="1")
    rows = {"conditions.3.name": "Hexed", "conditions.3.text": "Crows follow you."}
    tab.submit(name="Grim", second_pool="Mana", **rows, **{"rests.0.name": "Breather"})
    tab.tap("new-character")
    assert all(each in words(tab.dialog) for each in ("Maximum Grit", "Maximum Mana", "Luck"))
    tab.submit(max_second=5).hit(2, "spend").hit(3)
    assert (tab.facts["hp"], tab.facts["second"]) == ("7", "3")
    assert [words(each) for each in tab.controls(do="offer") if "rest_" in each["data-action"]] == [
        "Breather"
    ]
    tab.tap("add_condition").send(action="submit", name="condition", value="Hexed")
    assert tab.facts["conditions"] == "Hexed"
    tab.tap("more").tap("reference").fill(search="crows")
    assert "Hexed" in words(tab.dialog)


def test_an_edit_reaches_the_cards_that_play_it_if_the_gm_wants():
    tab = made().tap("new-character").submit(name="Ana").hit(10)
    (ana,) = tab.tables
    your_games(tab).tap("definition").tap("edit-definition")
    assert "Apply it to Ana" in words(tab.dialog)
    tab.submit(target=15)
    assert tab.tables[ana].rulings["target"] == 15
    tab.tap("edit-definition").submit(target=5, apply="")
    assert tab.tables[ana].rulings["target"] == 15


def test_rulings_edits_the_game_in_play_and_prices_the_card_on_show():
    tab = made().tap("new-character").submit(name="Ana").hit(10).hit(1)
    tab.tap("more").tap("rulings").fill(failures=1)
    assert "Ana now, with no help" in price(tab)
    tab.submit()
    assert (tab.facts["status"], tab.facts["failures"]) == ("dying", "0")
    assert tab.tap("undo").facts["failures"] == "1"


def test_a_definition_travels_as_a_link_and_never_replaces_one_unasked():
    gm = starting_from("timer").fill(name="Grim", target=10).tap("save-and-share")
    first = gm.page.by_id("link")["value"]
    player = Tab(link=first)
    assert "reach 10" in words(player.dialog) and player.storage.texts == {}
    player.submit().tap("new-character").submit(name="Ana")
    assert rulings_in(player) == {"at_zero": "timer", "name": "Grim", "target": 10}

    second = link_of(your_games(gm).tap("definition").tap("edit-definition").submit(target=18))
    both = Tab(player.reopened().storage, link=second)
    assert "“10” here, “18” there" in words(both.dialog)
    assert own_games(both.submit()) == ["own:Grim", "own:Grim 2"]
    replaced = Tab(player.storage, link=second).tap("replace-definition")
    assert [each.rulings["target"] for each in replaced.tables.values()] == [18]
    assert own_games(replaced) == ["own:Grim"]


def test_a_definition_travels_with_its_cards_and_in_a_backup():
    gm = made(target=12).tap("sample")
    player = Tab(link=gm.tap("share").page.by_id("link")["value"]).tap("keep")
    assert own_games(player) == ["own:Grim"]
    backup = made("Unplayed", tab=gm).send(action="home").tap("export-all").download
    assert own_games(Tab().open_file(backup).tap("keep")) == ["own:Grim", "own:Unplayed"]


def test_a_links_text_stays_text_and_one_that_cannot_work_is_refused():
    evil = "<img src=x>{{7*7}}"
    rulings = {"name": evil, "pool": evil, "bonus": evil, "second": "spent", "injury_when": "fall"}
    rulings |= {"conditions": [[evil, evil]], "rests": [[evil]], "injuries": [[1, 6, evil, evil]]}
    tab = Tab(link=make_link(Table(GAME, rulings=rulings)))
    steps = [
        lambda: tab.submit(),
        lambda: tab.tap("sample"),
        lambda: tab.tap("add_condition"),
        lambda: tab.tap("close").tap("more").tap("rulings"),
        lambda: tab.tap("close").tap("more").tap("reference"),
    ]
    for step in [lambda: tab, *steps]:
        assert "<img src=x" not in step().html and evil in tab.front.text + tab.page.text

    broken = Tab(link=make_link(Table(GAME, rulings=rulings | {"injury_dice": "d8"})))
    assert "gap" in broken.details["refusal"] and not broken.dialog


def test_a_kept_definition_that_cannot_be_read_is_passed_over():
    tab = made()
    (key,) = (each for each in tab.storage.texts if "definitions" in each)
    stored = json.loads(tab.storage.texts[key])
    stored["entries"] |= {"Odd": {"target": "high"}, "Odder": 7}
    tab.storage.texts[key] = json.dumps(stored)
    assert own_games(tab.reopened()) == ["own:Grim"]


def rulings_of(game):
    return Tab().tap("new-character", game=game).submit().tap("more").tap("rulings")


def test_a_house_rule_shows_its_price():
    tab = rulings_of("fifth-edition")
    assert not tab.think().page.by_id("prices")
    assert "Before this change 59.5% live Now 44.6% live" in price(tab.fill(death_save_dc=12))
    assert not tab.fill(death_save_dc=10, rest_lengths="slow").think().page.by_id("prices")
    assert price(tab.fill(lasting_failures="rest")).startswith("The sample’s second fall")
    assert "Now 87.5%" in price(rulings_of("echelon").fill(mortality_table="house"))


def test_a_form_that_is_closed_by_a_slip_comes_back_as_it_was():
    tab = starting_from("tally").fill(target=12).tap("close")
    assert starting_from("timer", tab).field("target")["value"] == "20"
    assert starting_from("tally", tab).field("target")["value"] == "12"
    assert tab.tap("start-again").field("target")["value"] == "10"
    tab.submit(name="Grim", target=14)
    assert starting_from("tally", tab).field("target")["value"] == "10"


def test_an_unsaved_edit_outlasts_a_change_saved_from_a_card():
    tab = made().tap("new-character").submit(name="Ana")
    (table,) = tab.tables
    your_games(tab).tap("definition").tap("edit-definition").fill(target=14, pool="Grit").tap(
        "close"
    )
    tab.send(action="home").press(tab.controls(table=table)[0])
    tab.tap("more").tap("rulings").submit(pool="Blood")
    your_games(tab).tap("definition").tap("edit-definition")
    assert (tab.field("target")["value"], tab.field("pool")["value"]) == ("14", "Grit")


def test_an_unsaved_edit_goes_with_its_game():
    tab = made().tap("edit-definition").fill(target=14).tap("close")
    your_games(tab).tap("definition").tap("delete-definition")
    assert made(tab=tab).tap("edit-definition").field("target")["value"] == "10"


@pytest.mark.parametrize(("overrule", "target"), [("", 12), ("on", 14)])
def test_an_edit_is_offered_to_a_card_whose_rules_were_changed_there(overrule, target):
    tab = made().tap("new-character").submit(name="Ana")
    tab.tap("more").tap("rulings").submit(target=12, keep="")
    your_games(tab).tap("definition").tap("edit-definition")
    tab.submit(target=14, overrule=overrule)
    assert [each.rulings["target"] for each in tab.tables.values()] == [target]


def test_the_page_warns_before_an_unsaved_game_is_lost():
    tab = starting_from("tally")
    assert not tab.details["unsaved"]
    assert tab.fill(name="Grim").details["unsaved"] and tab.tap("close").details["unsaved"]
    assert not starting_from("tally", tab).submit().details["unsaved"]


def test_a_rule_that_moves_a_pool_says_so():
    tab = made(preset="bleed").tap("new-character").submit(name="Ana").hit(16)
    tab.tap("more").tap("rulings").submit(dead_below=3)
    assert "By the new rules, HP: −6 → −2." in words(tab.page)
    assert "With the rules as they were, HP: −2 → −6." in words(tab.tap("undo").page)
    tab.tap("redo")


def test_corrections_use_the_games_own_words_and_only_its_own_counts():
    tab = made(pool="Blood", second="soaks", second_pool="Guard")
    tab.tap("new-character").submit(max_second=3)
    names = {each["name"] for each in tab.tap("more").tap("correct").fields()}
    assert "failures" in names and names.isdisjoint({"track", "turns"})
    assert "Maximum Guard" in words(tab.dialog) and "HP" not in words(tab.dialog)
    assert "Blood 10 → 4; Guard 3 → 1" in tab.submit(hp=4, second=1).page.text


def roll_in(tab):
    return tab.field("dice")["value"], tab.field("target")["value"]


def test_another_kind_of_dying_leaves_a_saved_games_answers_alone():
    tab = made(preset="bleed", dice="2d6", target=10).tap("edit-definition").fill(at_zero="timer")
    assert roll_in(tab) == ("2d6", "10")
    assert rulings_in(tab.submit().tap("new-character").submit())["pulling_through"] == "stable"


def test_dice_and_target_follow_the_kind_together_or_not_at_all():
    assert roll_in(starting_from("bleed").fill(dice="2d6", at_zero="timer")) == ("2d6", "10")
    assert roll_in(starting_from("bleed").fill(target=8, at_zero="timer")) == ("d10", "8")
    tab = starting_from("bleed").fill(at_zero="timer")
    assert roll_in(tab) == ("d20", "20")
    assert "Target: 20." in words(tab.page.by_id("followed-at_zero"))
    assert roll_in(tab.fill(dice="3d10")) == ("3d10", "20")


def test_the_main_change_of_several_is_the_logs_latest_line():
    tab = made().tap("new-character").submit().tap("more").tap("rulings")
    tab.submit(name="Grimmer", at_zero="track", worst_throw="plain")
    assert [line.text for line in tab.app.session.timeline.latest()][:2] == [
        "Ruling 3 of 3 changed. What happens at 0: “Move along a track”.",
        "Ruling 2 of 3 changed. The worst throw: “Is just a number”.",
    ]


def test_the_first_screen_names_your_games():
    tab = made("Saltmarsh", tab=made()).send(action="home").reopened()
    assert words(tab.page.by_id(f"own-{GAME}")) == "Grim, Saltmarsh"
    assert not Tab().page.by_id(f"own-{GAME}")


def test_the_reference_keeps_the_games_own_order_without_tags():
    tab = made().tap("new-character").submit().tap("more").tap("reference")
    titles = [words(each) for each in tab.dialog if each.tag == "h3"]
    assert titles[:2] == ["HP", "At 0 HP"] and "Short rest, Long rest" in ", ".join(titles)


def test_closing_the_rules_in_play_says_that_they_arent_saved_and_keeps_them():
    tab = made().tap("new-character").submit().tap("more").tap("rulings")
    assert "Not in force" in words(tab.fill(target=12, dice="d").tap("close").page)
    tab.tap("more").tap("rulings").submit(dice="d20")
    assert rulings_in(tab) == {"name": "Grim", "target": 12}


def test_undoing_a_tables_change_of_rules_takes_it_back_in_the_saved_game_too():
    def target_of_a_new_character():
        fresh = tab.reopened().send(action="home").tap("new-character", game=GAME).submit()
        return rulings_in(fresh)["target"]

    tab = made(target=12).tap("new-character").submit().tap("more").tap("rulings")
    tab = tab.submit(target=14).reopened()
    assert target_of_a_new_character() == 14
    tab.tap("undo")
    assert target_of_a_new_character() == 12
    tab.tap("redo")
    assert target_of_a_new_character() == 14


def test_healing_is_not_certain_while_a_roll_may_kill_first():
    tab = made().tap("new-character").submit(max_hp=5).hit(5)
    assert "With healing certain" in words(tab.think().page)
    assert "With healing" not in words(tab.tap("round").think().page)


def test_a_change_is_refused_if_a_hit_behind_a_roll_would_be_sure_to_kill():
    tab = made(failures=5, best_throw="plain").tap("new-character").submit(max_hp=9).hit(9)
    tab.tap("round").tap("later").hit(1).hit(1)
    tab.tap("more").tap("rulings").submit(failures=2)
    assert "would kill" in words(tab.dialog) and rulings_in(tab)["failures"] == 5


def test_a_change_is_refused_if_a_hit_behind_the_rounds_end_would_be_sure_to_kill():
    tab = made(best_throw="plain").tap("new-table").submit()
    for name in ("Ana", "Bo"):
        tab.tap("add").submit(name=name, max_hp=9)
    bo = tab.app.session.table.cards[1].id
    tab.send(action="card", card=bo).hit(9).tap("round").send(action="card", card=bo)
    tab.tap("later").hit(1)
    assert tab.app.session.table.held
    tab.tap("more").tap("rulings").submit(hit_when_dying="kills")
    assert "would kill Bo" in words(tab.dialog)


def drifted():
    """Ana plays Grim with a target of 12, while the list has 14."""
    tab = made(target=14).tap("new-character").submit(name="Ana")
    return tab.tap("more").tap("rulings").submit(target=12, keep="")


def targets(tab):
    """Each table's, and the list's."""
    visit = your_games(tab.reopened())
    played = [each.rulings["target"] for each in visit.tables.values()]
    return played, int(visit.tap("definition").tap("edit-definition").field("target")["value"])


def the_games_page(tab):
    return your_games(tab).tap("definition")


def the_tables_rulings(tab):
    return tab.tap("more").tap("rulings")


def test_the_list_names_the_tables_whose_rules_differ_from_it():
    assert "Its rules differ in play for Ana" in words(your_games(drifted()).dialog)
    assert "differ" not in words(your_games(made().tap("new-character").submit()).dialog)


@pytest.mark.parametrize("place", [the_games_page, the_tables_rulings])
@pytest.mark.parametrize(("button", "target"), [("play-listed", 14), ("keep-played", 12)])
def test_one_tap_brings_a_table_and_the_list_together(place, button, target):
    tab = place(drifted())
    assert "Target: 14 in Your games, 12 in play" in words(tab.dialog)
    assert "differ from" not in words(tab.tap(button).dialog)
    assert targets(tab) == ([target], target)


@pytest.mark.parametrize("place", [the_games_page, the_tables_rulings])
def test_replacing_the_listed_rules_can_be_undone(place):
    assert targets(place(drifted()).tap("keep-played").tap("undo-keep-played")) == ([12], 14)


def test_taking_the_listed_rules_is_a_step_of_the_table_and_keeps_an_unsaved_edit():
    tab = the_tables_rulings(drifted()).fill(pool="Grit").tap("play-listed")
    assert (tab.field("target")["value"], tab.field("pool")["value"]) == ("14", "Grit")
    assert "pool" not in rulings_in(tab)
    assert targets(tab.tap("close").tap("undo")) == ([12], 14)


def test_the_listed_rules_are_refused_where_they_would_be_sure_to_kill():
    tab = made(failures=2, best_throw="plain").tap("new-character").submit(max_hp=9)
    the_tables_rulings(tab).submit(failures=5, keep="").hit(9)
    tab.tap("round").tap("later").hit(1).hit(1)
    assert "would kill" in words(the_tables_rulings(tab).tap("play-listed").dialog)
    assert rulings_in(tab)["failures"] == 5


def test_the_log_tells_only_what_changed_in_an_injury_table():
    tab = made(injury_when="fall").tap("new-character").submit().tap("more").tap("rulings")
    tab.submit(**{"injuries.0.length": 5})
    latest = next(iter(tab.app.session.timeline.latest()))
    assert latest.text == "Ruling changed. Injuries: “Deep gash” (Lasts: 3 → 5)."


def test_an_edit_that_was_typed_back_does_not_undo_a_rule_saved_since():
    tab = made(target=14)
    your_games(tab).tap("definition").tap("edit-definition").fill(target=1).fill(target=14)
    your_games(tab.tap("close").send(action="home")).tap("definition").tap("new-character")
    the_tables_rulings(tab.submit(name="Ana")).submit(target=12)
    assert your_games(tab).tap("definition").tap("edit-definition").field("target")["value"] == "12"


def test_undoing_a_rule_tells_the_card_how_it_reads_again():
    tab = at_a_table("own-game")
    given(tab, SetRulings({"at_zero": "bleed"}))
    tab.send(action="redraw").hit(13).settle_rolls()
    given(tab, SetRulings({"dead_below": 2}))
    tab.send(action="redraw").tap("undo")
    assert next(tab.app.session.timeline.latest()).text.endswith("−1 → −3.")


@pytest.mark.parametrize("typed", ["1/2", "½", "50%", "Half"])
def test_a_rest_restores_half_however_that_is_typed(typed):
    assert RestRow(name="Nap", restores=typed).amount == "half"


@pytest.mark.parametrize("typed", ["1/4", "25%"])
def test_a_rest_takes_no_other_share(typed):
    with pytest.raises(Refused, match="only share"):
        str(RestRow(name="Nap", restores=typed).amount)


def test_closing_the_editor_says_that_a_draft_is_unsaved():
    tab = Tab().tap("definitions").tap("edit-definition").fill(name="Fen").tap("close")
    assert "Not saved: your changes. Start from the same game again to finish." in tab.page.text


def test_a_deleted_game_can_be_brought_back_on_a_later_visit():
    tab = made(target=12).tap("delete-definition").reopened().tap("definitions")
    assert "Deleted games" in words(tab.dialog)
    assert "Deleted games" not in words(tab.tap("restore-definition", name="Grim").dialog)
    assert own_games(tab.reopened()) == ["own:Grim"]


def test_two_deleted_games_of_one_name_can_both_be_brought_back():
    tab = made(target=12).tap("delete-definition").tap("edit-definition", which="preset:tally")
    tab.submit(name="Grim", target=15).tap("delete-definition")
    tab.tap("restore-definition").tap("restore-definition")
    assert own_games(tab.reopened()) == ["own:Grim", "own:Grim 2"]


def test_an_edit_that_was_typed_back_is_not_called_unsaved():
    tab = (
        made(target=12).tap("edit-definition").fill(target=13).fill(target=12).send(action="close")
    )
    tab = your_games(tab).tap("definition").tap("edit-definition")
    assert "didn’t save" not in words(tab.dialog)


def test_a_game_that_a_link_replaces_can_be_brought_back():
    link = made(target=15).tap("share-definition").page.by_id("link")["value"]
    tab = made(target=12).send(action="link", text=link).tap("replace-definition")
    assert own_games(tab.reopened()) == ["own:Grim"]
    your_games(tab).tap("restore-definition")
    assert own_games(tab.reopened()) == ["own:Grim", "own:Grim 2"]
