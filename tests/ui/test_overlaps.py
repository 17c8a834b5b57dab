"""Acts that overlap a waiting roll, as a player enters them on the page."""

import pytest

from support.headless import Tab, alone, at_a_table, given, two_heroes
from woundcard.engine import Repeat
from woundcard.games.ilisara.injuries import MAIMED_DICE
from woundcard.table.commands import Act, AddEffect, EndTurn, NextRound, SetRulings
from woundcard.table.model import Effect, Until


def concentrating():
    return alone("fifth-edition").act("concentrate")


def exposed():
    tab = alone("immortal-legacy").act("direct_damage", amount=10).submit()
    return tab.act("add_condition", condition="exposed").tap("answer", answer="passed")


def words(element):
    return " ".join(element.text.split())


def log(tab):
    return [line.text for line in tab.app.session.timeline.latest()][::-1]


def readout(tab):
    return words(tab.think().page.by_id("readout"))


def way_out(tab):
    return [words(each) for each in tab.controls(action="cancel")]


def test_a_heal_lands_after_the_hit_before_it_and_what_is_certain_shows_at_once():
    tab = concentrating().hit(10)
    assert tab.facts["hp"] == "14"
    tab.tap("later").hit(6, "heal")
    assert tab.facts["hp"] == "20" and "then Heal 6" in words(tab.page.by_id("prompt"))
    assert readout(tab) == "Heal 6 waits for the roll (Concentration save)."
    assert tab.tap("answer", answer="passed").facts["hp"] == "20"


def test_temporary_hp_and_a_second_hit_keep_their_places():
    tab = concentrating().hit(10).tap("later").hit(5, "temp_hp").hit(2).reopened()
    tab.tap("answer", answer="passed").tap("answer", answer="passed")
    assert (tab.facts["hp"], tab.facts["temp_hp"]) == ("14", "3")


def test_a_heal_does_not_spare_a_fall():
    tab = alone("ilisara").hit(20).hit(12).tap("later").hit(8, "heal")
    tab.tap("roll-now").hit(6, "rolled")
    assert tab.facts["hp"] == "6" and "Dying" in tab.page.text and "Broken Arm" in tab.page.text


@pytest.mark.parametrize(
    "then", [lambda tab: tab.hit(3, "heal"), lambda tab: tab.act("scene", rest=True)]
)
def test_nothing_gets_ahead_of_a_mortality_roll(then):
    tab = then(alone("echelon").hit(99).hit(2))
    tab = tab.submit() if tab.dialog else tab
    assert "Mortality roll" in tab.page.by_id("prompt").text
    tab.tap("answer", answer="physical").settle_rolls()
    assert any("Critical" in line for line in log(tab))


def test_the_button_that_takes_back_a_hit_names_it_and_all_else_stands():
    tab = concentrating().hit(10).act("add_condition", condition="prone")
    assert way_out(tab) == ["Take back Damage 10"]
    tab.tap("cancel")
    assert tab.facts["hp"] == "24" and "Prone" in tab.page.text
    assert "Taken back: Damage 10." in log(tab)[-1]


def test_a_held_act_can_be_taken_back_by_itself():
    tab = concentrating().hit(10).tap("later").hit(6, "heal").tap("take-back")
    assert tab.tap("answer", answer="passed").facts["hp"] == "14"


def test_declining_a_healer_keeps_the_night():
    tab = exposed().act("sleep", quality="full", healer=5, tended=0)
    tab = tab.submit() if tab.dialog else tab
    while tab.controls(action="answer", answer="passed"):
        tab.tap("answer", answer="passed")
    assert way_out(tab) == ["Go without the healer"]
    (table,) = tab.tap("cancel").tables.values()
    assert (table.seconds, table.cards[0].queue) == (8 * 3600, ())


@pytest.mark.parametrize("hp", ["7", "0"])
def test_a_correction_has_the_last_word(hp):
    tab = concentrating().hit(10).tap("more").tap("correct")
    assert tab.field("hp")["value"] == "14"
    assert tab.submit(hp=hp).facts["hp"] == hp
    (table,) = tab.tap("answer", answer="passed").tables.values()
    assert (table.cards[0].state.hp, table.cards[0].state.failures) == (int(hp), 0)


def test_undo_asks_the_last_check_of_a_night_again():
    tab = exposed().act("wait", minutes=300)
    tab = tab.submit() if tab.dialog else tab
    for _ in range(4):
        tab.tap("answer", answer="passed")
    before = tab.tables
    assert tab.tap("answer", answer="failed").tap("undo").tables == before
    assert way_out(tab) == []


def test_undo_stays_with_the_card_on_show():
    tab = alone("ilisara").hit(9).hit(4, "heal").tap("home").healthy("lifeblood").hit(2)
    assert words(tab.page.by_id("undo")) == "Undo “Weapon 2”"
    tab.tap("undo").send(action="undo")
    assert "disabled" in tab.page.by_id("undo") and len(tab.tables) == 2
    assert not tab.tap("home").controls(action="undo")
    assert tab.tap("table", table=next(iter(tab.tables))).facts["hp"] == "25"


def test_the_first_screen_undoes_a_deletion():
    tab = alone("ilisara").tap("more").tap("delete-table").reopened()
    assert len(tab.tap("undo").tables) == 1


def test_a_repeated_answer_settles_one_roll():
    tab = exposed().act("wait", minutes=300)
    tab = tab.submit() if tab.dialog else tab
    (failed,) = tab.controls(action="answer", answer="failed")
    once = tab.press(failed).tables
    assert tab.press(failed).tables == once


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        ("12+5", 13),
        ("20-4", 14),
        ("2*3", 24),
        ("14/2", 23),
        ("15/2", 23),
        ("2+3*2", 22),
        ("12 + 5", 13),
        ("9−2", 23),
    ],
)
def test_the_dock_takes_sums(typed, left):
    tab = alone("ilisara").type(typed)
    assert f"30 → {left}" in readout(tab)
    assert tab.tap("damage").facts["hp"] == str(left)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("7.5", "isn't a whole number"),
        ("7 5", "isn't a number"),
        ("1e3", "isn't a number"),
        ("-5", "isn't a number"),
        ("3-5", "below 0"),
        ("5/0", "divides by 0"),
        ("5+", "unfinished"),
        ("2d1", "no such dice"),
        ("99999", "at most 9,999"),
    ],
)
def test_the_dock_refuses_whatever_else_is_typed(typed, cause):
    tab = alone("ilisara").hit(typed)
    assert tab.facts["hp"] == "30" and cause in readout(tab) and readout(tab).startswith(typed)


def test_dice_in_the_dock_are_asked_for():
    tab = alone("ilisara").type("2d6+3")
    assert "30 → between 15 and 25" in readout(tab)
    assert "2d6 + 3" in tab.tap("damage").page.by_id("prompt").text
    assert tab.hit(34, "rolled").facts["hp"] == "20"


def stabilising():
    tab = alone("lifeblood").hit(14).act("stabilize", bonus=0)
    return tab.submit() if tab.dialog else tab


def test_a_number_that_could_be_two_faces_is_never_guessed():
    tab = stabilising().hit(11, "rolled")
    assert tab.page.by_id("prompt") and [words(each) for each in tab.controls(do="rolled")] == [
        "1 and 1",
        "11 in all",
    ]
    assert "11 on the dice" in log(tab.tap("rolled-sum"))[-1]
    assert "a natural 2" in log(stabilising().hit(11, "rolled-faces"))[-1]


@pytest.mark.parametrize(
    ("typed", "told"), [("10", "10 on the dice"), ("65", "6 + 5"), ("1+1", "natural 2")]
)
def test_keys_that_can_mean_one_thing_need_no_question(typed, told):
    assert told in log(stabilising().hit(typed, "rolled"))[-1]


def test_half_of_a_throw_survives_a_reload():
    assert "6 + 5" in log(stabilising().type(6).reopened().hit(5, "rolled"))[-1]


def test_a_type_of_damage_stays_with_its_target():
    def chosen(tab):
        return [each["value"] for each in tab.field("type") if "selected" in each]

    def skeletons(tab):
        tab.tap("new-table", game="fifth-edition").submit()
        return tab.tap("add").submit(kind="enemy1", count=2).tap("card")

    tab = skeletons(Tab()).fill(type="poison").hit(1)
    assert chosen(tab) == chosen(tab.reopened()) == ["poison"]
    assert chosen(tab.press(tab.controls(action="card")[1])) == []
    assert chosen(skeletons(tab.fill(type="fire").tap("home"))) == []


def test_an_amount_stays_an_amount_when_another_tab_brings_a_roll_due():
    tab = concentrating().type(8)
    Tab(tab.storage, place=tab.details["place"]).hit(3)
    assert tab.send(action="redraw").page.by_id("dock")["data-mode"] == "amount"
    assert tab.tap("damage").facts["hp"] == "13"


def test_the_next_round_begins_after_this_ones_roll():
    tab = alone("ilisara").hit(30).tap("answer", answer="none").tap("round")
    assert "Round 2" not in tab.page.text and way_out(tab) == ["Take back Next round"]
    assert [line[:7] for line in log(tab.hit(9, "rolled"))[-2:]] == ["Stamina", "Round 2"]


def test_a_link_holds_the_acts_behind_a_roll():
    tab = (
        alone("ilisara")
        .hit(30)
        .tap("answer", answer="none")
        .tap("round")
        .tap("later")
        .hit(8, "heal")
    )
    other = Tab(link=tab.tap("share").page.by_id("link")["value"]).tap("keep")
    tab.tap("close").tap("roll-now")
    assert other.hit(9, "rolled").facts["hp"] == tab.hit(9, "rolled").facts["hp"] == "3"


def test_a_long_skip_shows_progress_can_be_stopped_and_holds_taps(monkeypatch):
    monkeypatch.setattr("woundcard.ui.playing.SLICE_SECONDS", -1)
    monkeypatch.setattr("woundcard.ui.screens.PROGRESS_AFTER_SECONDS", 0)
    tab = Tab().tap("new-character", game="ilisara").submit(max_hp=900)
    tab.act("add_injury", injury="open_wound").act("wait")
    tab.fill(minutes=6_000).app.dispatch({"action": "submit"})
    frames = [tab.app.dispatch({"action": "continue"}) for _ in range(5)]
    assert "to go" in frames[-1].html and frames[-1].details["overlay"]
    tab.app.dispatch({"do": "type", "text": "7"})
    (table,) = tab.send(action="stop-running").tables.values()
    assert table.skip.paused and 0 < table.seconds < 10 * 3600
    assert readout(tab).startswith("7")


def test_a_hopeless_roll_isnt_shown_as_failed_before_it_is_made():
    tab = Tab().tap("new-character", game="fifth-edition").submit(name="Osric", max_hp=99)
    tab.act("concentrate").hit(50)
    assert "(0%)" in tab.page.by_id("prompt").text and tab.facts["concentrating"] == "true"


def test_whoever_ends_unconscious_or_dead_doesnt_read_as_standing_meanwhile():
    tab = alone("echelon")
    given(tab, SetRulings({"roll_on_falling": "yes"}))
    assert tab.hit(99).page.by_id("prompt") and tab.facts["status"] == "unconscious"


def fading():
    return alone("ilisara").hit(30).tap("answer", answer="none").tap("round")


def test_the_dying_are_dying_until_the_last_check_is_made():
    tab = fading()
    for _ in range(3):
        tab.tap("answer", answer="failed").tap("round")
    assert tab.page.by_id("prompt") and (tab.facts["hp"], tab.facts["fading"]) == ("-15", "true")


def test_a_last_act_behind_a_check_leaves_the_card_dying_and_without_odds():
    tab = fading().act("death_throe", throe="haunting")
    tab = (tab.submit() if tab.dialog else tab).think()
    assert tab.facts["fading"] == "true" and "to live" not in tab.page.text


def test_a_hit_that_may_kill_is_pending_even_if_it_may_do_nothing():
    tab = alone("immortal-legacy").act("direct_damage", amount=24).submit().hit(14)
    assert "Pending" in tab.page.text and "perhaps dead" in tab.page.text


def test_a_rest_between_its_hit_dice_shows_the_first_and_counts_no_die_that_may_be_kept():
    tab = Tab().tap("new-character", game="fifth-edition").submit(max_hp=40, hit_dice=3).hit(30)
    tab.act("short_rest").submit(hit_dice=2).type(7).tap("rolled")
    assert tab.facts["hp"] == "17" and "2/3 Hit Dice" in words(tab.page)
    assert tab.tap("cancel").facts["hp"] == "17"


def test_a_pending_hit_promises_no_gain_from_a_later_choice():
    tab = at_a_table("lifeblood").tap("next").tap("card").hit(6)
    given(
        tab,
        AddEffect(
            (tab.app.session.card.id,), Effect("Venom", left=3, repeat=Repeat("damage", "d6", True))
        ),
    )
    text = tab.tap("round").tap("round").tap("card").page.by_id("rows").text
    assert "perhaps dying" in text and "→" not in text


def test_what_is_certain_shows_at_once_behind_a_death_save():
    tab = alone("fifth-edition").hit(24).tap("round").act("exhaustion", levels=1).think()
    assert tab.page.by_id("prompt") and tab.facts["exhaustion"] == "1"


def test_a_heal_behind_a_roll_never_hides_the_hit_before_it():
    tab = Tab().tap("new-character", game="echelon").submit(max_hp=9)
    tab.hit(tab.facts["resolve"], "stress").hit(8).tap("later").hit(2, "heal").think()
    assert (tab.facts["hp"], tab.facts["status"]) == ("1", "unconscious")


def test_carry_on_takes_the_place_of_a_stop_that_still_waits():
    tab = at_a_table("immortal-legacy").tap("end-fight").tap("close")
    ana, bo = (card.id for card in tab.app.session.table.cards)
    tab.send(action="card", card=bo).tap("more").tap("correct").submit(healing=5, stamina=9)
    tab.act("add_condition", condition="exposed").tap("answer", answer="passed")
    tab.act("sleep").submit(**{f"{ana}:healer@helper": bo})
    tab.send(action="stop-skip").send(action="carry-on")
    tab.send(action="card", card=bo).tap("answer", answer="passed")
    assert tab.app.session.table.skipping and not tab.app.session.table.held


def test_an_effect_shows_the_time_that_has_passed_behind_a_roll():
    tab = alone("fifth-edition").hit(24).act("spare")
    aid = Effect("Aid", Until.SECONDS, 8 * 3600, carries={"poisoned": 1})
    given(tab, AddEffect((tab.app.session.card.id,), aid))
    tab.act("wait").submit(minutes=60).send(action="close")
    assert tab.app.session.card.queue and "Aid (poisoned) · 7 hours" in words(tab.page)


def test_a_status_that_the_waiting_acts_are_sure_to_end_is_pending():
    tab = alone("fifth-edition").hit(24).tap("round").tap("answer", answer="failed").tap("round")
    assert "Pending" not in tab.think().page.text
    assert "Pending bloodied or dead" in words(tab.tap("later").hit(5, "heal").think().page)


def test_later_lasts_until_roll_now_and_digits_go_with_either():
    tab = concentrating().hit(10).type(3).tap("later").tap("heal").type(12)
    assert tab.controls(action="damage") and not tab.controls(action="rolled")
    assert tab.tap("roll-now").tap("rolled").facts["hp"] == "17"


def test_the_next_roll_is_not_put_off_with_the_one_before():
    tab = concentrating().hit(2).tap("later").hit(2).tap("answer", answer="passed")
    assert tab.controls(action="rolled")


def test_later_outlasts_another_card_an_undo_and_a_reload():
    gm = at_a_table("fifth-edition").hit(10).tap("next").tap("later")
    ana, bo = (card.id for card in gm.app.session.table.cards[:2])
    gm = gm.tap("card", card=bo).hit(1).tap("card", card=ana).tap("undo").reopened()
    assert gm.controls(action="damage") and not gm.controls(action="rolled")
    assert gm.send(action="next-roll").controls(action="rolled")


def test_going_through_the_rolls_takes_up_each_that_was_put_off():
    gm = at_a_table("fifth-edition").tap("next").tap("next").tap("next")
    ana, bo = (card.id for card in gm.app.session.table.cards[:2])
    gm.tap("card", card=ana).hit(10).tap("card", card=bo).hit(10).tap("round").tap("next")
    gm = gm.tap("card", card=ana).tap("later").tap("card", card=bo).tap("later").reopened()
    assert not gm.tap("card", card=ana).controls(action="rolled")
    assert gm.send(action="next-roll").hit(12, "rolled").controls(action="rolled")


def test_a_pause_lands_a_rescue_at_the_roll_and_keeps_the_rest_of_the_time():
    tab = alone("fifth-edition").hit(24).act("wait").submit(minutes=10)
    tab.tap("later").hit(5, "heal").tap("pause-skip").tap("roll-now").hit(2, "rolled")
    assert tab.facts["hp"] == "5" and tab.app.session.table.seconds < 60
    assert tab.tap("carry-on").app.session.table.seconds == 600


def test_a_fall_stays_on_show_when_the_turn_passes_with_its_injury_waiting():
    tab = at_a_table("ilisara").tap("next").hit(21)
    ana = tab.app.session.card.id
    assert tab.tap("next").send(action="card", card=ana).think().facts["hp"] == "-1"


def test_the_end_of_a_fight_names_who_would_die_though_it_waits_for_a_roll():
    tab = at_a_table("echelon").tap("next").hit(99).hit(1)
    bo = tab.app.session.table.cards[1].id
    tab.tap("round").send(action="card", card=bo).hit(99)
    assert tab.app.session.table.round_over and tab.app.session.table.held
    assert "Bo: Dies unconscious" in tab.tap("end-fight").think().dialog.text


def test_a_rests_form_warns_of_a_hero_whom_a_held_hit_fells():
    tab = at_a_table("fifth-edition").tap("next").hit(10).tap("round").tap("round")
    tab.send(action="card", card=tab.app.session.table.cards[1].id).hit(10)
    assert tab.app.session.table.held
    assert "may kill Bo" in tab.act("short_rest").think().dialog.text


def test_a_roll_and_a_choice_are_counted_apart():
    tab = at_a_table("lifeblood")
    ana, _, rabble, *_ = tab.app.session.table.cards
    given(tab, Act("damage", {rabble.id: {"amount": 9}}))
    tab.send(action="card", card=ana.id).hit("1d6")
    assert "Waiting on 1 roll and 1 choice" in words(tab.page)
    assert tab.controls(action="always")


def test_taps_on_a_next_turn_that_waits_pass_over_nobody():
    tab = at_a_table("immortal-legacy").tap("next")
    bo = tab.app.session.table.cards[1].id
    given(tab, Act("damage", {bo: {"amount": 35}}))
    tab.send(action="redraw").tap("next").hit(1).tap("next")
    assert "Next turn is waiting already" in words(tab.page)
    assert len(tab.app.session.table.held) == 2


def test_next_turn_adds_nothing_to_an_end_turn_that_waits():
    tab = at_a_table("immortal-legacy").tap("next")
    ana, bo = (card.id for card in tab.app.session.table.cards[:2])
    given(tab, Act("damage", {bo: {"amount": 35}}))
    given(tab, EndTurn(ana))
    assert "End turn is waiting already" in words(tab.send(action="next").page)


def test_next_turn_adds_nothing_while_the_round_waits_to_end():
    tab, ana, bo = two_heroes("ilisara")
    tab.tap("start-fight").submit().send(action="card", card=bo).hit(20).settle_rolls()
    tab.tap("next").tap("next")
    assert tab.app.session.table.round_over and "Next turn: Ana" in words(tab.page)
    assert "The next round is waiting already" in words(tab.tap("next").page)
    assert tab.tap("answer", answer="failed").app.session.table.turn == ana


def test_an_amount_outlasts_the_answer_to_a_roll_that_came_while_it_was_typed():
    tab = concentrating().hit(4).tap("later").type(3).tap("answer", answer="passed")
    assert tab.controls(action="damage")[0].text == "Damage 3"


def test_a_die_that_is_half_entered_goes_with_its_roll():
    tab = concentrating().hit(4).type(1).tap("answer", answer="passed")
    assert tab.controls(action="damage")[0].text == "Damage"


def test_a_kept_amount_waits_out_a_second_roll_and_joins_no_later_digit():
    tab = concentrating().hit(4).tap("later").hit(3).type(2).tap("answer", answer="passed")
    tab.type(14).tap("rolled")
    assert tab.controls(action="damage")[0].text == "Damage 2"
    assert tab.type(15).controls(action="damage")[0].text == "Damage 15"


def test_a_button_warns_of_a_death_that_a_held_hit_makes_sure():
    tab = at_a_table("ilisara").tap("next")
    _, bo, bandit, *_ = tab.app.session.table.cards
    given(tab, Act("damage", {bo.id: {"amount": bo.state.hp + 2}}))
    given(tab, NextRound())
    given(tab, Act("damage", {bandit.id: {"amount": 40, "nonlethal": True}}))
    assert tab.app.session.table.held
    tab.send(action="card", card=bandit.id).act("make_beloved")
    assert "Dies." in words(tab.think().dialog)


def test_a_countdown_that_a_waiting_roll_decides_says_so():
    tab = alone("lifeblood")
    tab.hit(int(tab.facts["lifeblood"]) + 1).tap("round").tap("stabilize").submit().tap("later")
    assert "pending the roll" not in words(tab.think().page)
    assert "dead within 3 rounds, pending the roll" in words(tab.hit(2).think().page)


def test_a_kept_sum_can_be_finished_and_an_amount_returns_after_later():
    tab = concentrating().hit(4).tap("later").hit(3).type("12+").tap("answer", answer="passed")
    assert tab.tap("later").type(5).controls(action="damage")[0].text == "Damage 17"


def test_a_kept_amount_is_not_taken_for_the_die_of_a_roll_that_is_taken_up():
    tab = concentrating().hit(2).tap("later").hit(2).type(12).tap("answer", answer="passed")
    assert tab.tap("later").tap("roll-now").controls(action="rolled")[0].text == "I rolled …"
    assert tab.tap("answer", answer="passed").controls(action="damage")[0].text == "Damage 12"


def test_a_lone_cards_pending_figures_count_the_rounds_that_wait():
    tab = alone("lifeblood").hit(12)
    burning = Effect("Burning", left=4, repeat=Repeat("damage", "1"))
    given(tab, AddEffect((tab.app.session.card.id,), burning))
    for _ in range(3):
        tab.send(action="round")
    assert "Pending 0 → −4 or 3, perhaps dying" in words(tab.think().page)
    assert tab.tap("answer", answer="pass_out").facts["lifeblood"] == "-4"
    assert tab.tap("undo").tap("answer", answer="shake_off").facts["lifeblood"] == "3"


def test_a_count_of_failures_is_pending_while_a_hit_asks_how_close_it_was():
    tab = alone("fifth-edition").hit(24).hit(3).think()
    assert "3 failures left, pending the choice" in words(tab.page)


def test_a_held_hit_is_not_worked_out_past_another_cards_act_that_may_turn_it_aside():
    tab, ana, bo = two_heroes("ilisara")
    given(tab, Act("damage", {ana: {"amount": 21}}))
    given(tab, Act("death_throe", {ana: {"throe": "guardian_spirit", "target": bo}}))
    given(tab, Act("damage", {bo: {"amount": 55}}))
    row = words(tab.send(action="card", card=bo).think().page.by_id(f"row-{bo}"))
    assert "more to land" in row and "dead" not in row


def test_the_last_injury_die_does_not_suggest_that_a_lost_limb_can_be_saved():
    tab = alone("ilisara")
    given(tab, SetRulings({MAIMED_DICE.id: list(MAIMED_DICE.field.options)[-1]}))
    tab.hit(31).type(1).tap("rolled")
    assert "Another 1 costs a limb" in tab.page.by_id("prompt").text
    assert "lost already" in tab.type(1).tap("rolled").page.by_id("prompt").text
