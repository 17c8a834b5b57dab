"""What the screens say as time and Scenes pass, and what they leave behind."""

from fractions import Fraction

import pytest
from attrs import evolve

from support.headless import Tab, alone, at_a_table, given, two_heroes
from woundcard.engine import Repeat
from woundcard.engine.forecasts import Point
from woundcard.engine.words import DAY, HOUR, duration
from woundcard.games.fifth_edition import creature
from woundcard.games.own_game import character
from woundcard.table.commands import (
    Act,
    AddEffect,
    AddEncounter,
    Correct,
    Mend,
    NextTurn,
    SendOff,
    SetRulings,
)
from woundcard.table.model import Effect, Until
from woundcard.table.off_stage import mended
from woundcard.ui.card.drawing import chart


def words(element):
    return " ".join(element.text.split())


def test_a_row_of_the_chart_is_true_at_the_time_that_it_names():
    fall, half = 4 * DAY + 8 * HOUR - 18, Fraction(1, 2)
    curve = [Point(0, 1, 1), Point(fall, 0, 1), Point(fall + 6, half, 1), Point(fall + 60, 0, 0)]
    rows = [(duration(each.seconds), *each[1:]) for each in chart(curve).milestones]
    assert rows == [("0 s", 1, 1), ("4 days 8 h", half, 1), ("4 days 9 h", 0, 0)]


def test_a_turn_from_before_a_wait_does_not_last_into_a_fall_in_it():
    tab, ana, _ = two_heroes("ilisara")
    given(tab, Correct(ana, {"hp": 3}))
    given(tab, Act("add_injury", {ana: {"injury": "open_wound"}}))
    given(tab, NextTurn())
    assert tab.app.session.table.turn
    given(tab, Act("wait", {ana: {"minutes": 480}}))
    table = tab.app.session.table
    assert table.skip and table.seconds == 2 * HOUR and not table.turn


@pytest.mark.parametrize(
    ("game", "harm", "chip"),
    [
        ("echelon", {"hp": 1, "winded": "permanent", "tremor": "temporary"}, "Winded · permanent"),
        ("ilisara", {"hp": 1, "scars": 2}, "2 scars"),
    ],
)
def test_mending_leaves_what_is_lost_for_good(game, harm, chip):
    tab, ana, _ = two_heroes(game)
    given(tab, Correct(ana, harm))
    given(tab, SendOff((ana,)))
    given(tab, Mend(tab.app.session.table.off_stage[0].id))
    table = tab.app.session.table
    sheet = table.rules.sheet(table.off_stage[0].cards[0].state, {})
    assert [each.label for each in sheet.chips] == [chip]
    assert sheet.meters[0].value == sheet.meters[0].maximum


def test_a_form_says_that_the_scene_does_not_pass_for_someone_left_out():
    tab, ana, _ = two_heroes("echelon")
    assert "Left out" not in words(tab.act("scene").dialog)
    assert "Left out: Next Scene doesn't pass" in words(tab.enter(tab.field(ana), "").dialog)


def test_treatment_offers_the_physician_whom_its_rest_will_wake():
    tab, ana, bo = two_heroes("lifeblood")
    given(tab, Correct(ana, {"healer_rank": 2}))
    given(tab, Act("damage", {ana: {"amount": 12, "brawl": True}, bo: {"amount": 6}}))
    given(tab, Act("end_battle", {ana: {}, bo: {}}))
    tab.send(do="offer", action="treat", everyone="")
    assert "once fit" in words(tab.dialog)
    assert "left out" not in words(tab.dialog)
    assert [card.state.lifeblood for card in tab.submit().app.session.table.cards] == [10, 9]
    assert any("Treated at rank 2" in line.text for line in tab.app.session.timeline.latest())


def test_the_hit_dice_of_a_rest_are_numbered():
    tab, ana, _ = two_heroes("fifth-edition")
    given(tab, Correct(ana, {"max_hp": 50, "hit_dice": 3}))
    given(tab, Act("damage", {ana: {"amount": 40}}))
    given(tab, Act("short_rest", {ana: {"hit_dice": 2}}))
    tab.send(action="card", card=ana).tap("roll")
    assert "Hit Die 2 of 2" in words(tab.page.by_id("prompt"))


@pytest.mark.parametrize(
    ("game", "injury"), [("fifth-edition", creature.Injury), ("own-game", character.Injury)]
)
def test_mending_leaves_only_an_injury_that_has_no_end(game, injury):
    table = two_heroes(game)[0].app.session.table
    card, held = table.cards[0], (injury("Lost eye"), injury("Sprain", left=60))
    hurt = evolve(card, state=evolve(card.state, injuries=held))
    assert mended(table, hurt).state.injuries == held[:1]


def test_passing_out_promises_the_lifeblood_that_waking_gives():
    tab = Tab().healthy("lifeblood")
    given(tab, SetRulings({"rest_after_waking": "waking_only"}))
    tab.hit(8, "brawl").hit(4).tap("round")
    assert "Wake on 10 when" in words(tab.page)
    assert "Wakes on 10 when" in words(tab.tap("answer", answer="pass_out").page)
    assert tab.act("end_battle").facts["lifeblood"] == "10"


def test_a_wait_behind_a_choice_starts_from_the_figures_on_show():
    tab = Tab().healthy("ilisara").act("add_injury", injury="open_wound").hit(45)
    tab.tap("answer", answer="mental_trauma").type(15).tap("tick", field="spell").tap("heal")
    told = words(tab.act("wait").fill(minutes=10).think().dialog)
    assert "In all: 0 →" in told and "The waiting choice (Injury to cure) may change that." in told


def test_a_fight_ends_the_offer_of_hit_dice():
    tab, ana, _ = two_heroes("fifth-edition")
    given(tab, Act("damage", {ana: {"amount": 4}}))
    given(tab, Act("short_rest", {ana: {}}))
    assert tab.send(action="card", card=ana).controls(action="spend_hit_die")
    assert not tab.tap("start-fight").submit().controls(action="spend_hit_die")
    assert "too late for Hit Dice" in words(tab.page)


def a_physician_stable_at_0():
    tab, ana, bo = two_heroes("lifeblood")
    given(tab, Correct(ana, {"healer_rank": 2}))
    given(tab, Act("damage", {ana: {"amount": 11}, bo: {"amount": 6}}))
    given(tab, Correct(ana, {"status": "stable", "lifeblood": 0}))
    given(tab, Act("end_battle", {ana: {}, bo: {}}))
    return tab


def test_treatment_offers_a_stable_physician_whom_its_rest_will_wake():
    tab = a_physician_stable_at_0().send(do="offer", action="treat", everyone="")
    assert "once fit" in words(tab.dialog)
    assert [card.state.lifeblood for card in tab.submit().app.session.table.cards] == [7, 9]


def test_an_effect_that_only_harms_leaves_no_doubt_of_a_death_off_stage():
    tab, ana, _ = two_heroes("echelon")
    given(tab, Act("stress", {ana: {"amount": 10}}))
    given(tab, AddEffect((ana,), Effect("Acid", left=2, repeat=Repeat("damage", "1"))))
    given(tab, SendOff((ana,)))
    tab.act("scene").submit()
    assert "Dies on returning, unless mended · Acid" in words(tab.page.by_id("off-stage"))


def test_a_row_off_stage_shows_what_is_certain_of_a_hit_whose_roll_waits():
    tab, ana, _ = two_heroes("fifth-edition")
    given(tab, Correct(ana, {"max_hp": 30, "hp": 6}))
    given(tab, Act("concentrate", {ana: {}}))
    given(tab, Act("damage", {ana: {"amount": 4}}))
    table = tab.app.session.table
    given(tab, AddEncounter("Ana", (evolve(table.card(ana), id="away"),)))
    row = words(tab.send(action="redraw").page.by_id("off-stage"))
    assert "2 / 30" in row and "Waiting: Concentration" in row


def test_a_warning_blames_the_hazard_that_deals_the_last_blow():
    tab = Tab().healthy("immortal-legacy")
    given(tab, Correct(tab.app.session.card.id, {"max_hp": 4, "hp": 4}))
    tab.act("bleed").act("catch_fire")
    assert "The fire kills" in words(tab.act("wait").fill(minutes=1).think().dialog)


def test_a_correction_to_below_0_withdraws_the_rest():
    tab = Tab().healthy("lifeblood").hit(4).act("end_battle")
    assert tab.controls(action="rest")
    given(tab, Correct(tab.app.session.card.id, {"lifeblood": -2}))
    assert not tab.send(action="redraw").tap("hero_point").controls(action="rest")
    assert tab.facts["status"] == "stable"


def test_undo_is_logged_on_a_card_that_told_of_the_step_but_did_not_change():
    tab, ana, _ = two_heroes("echelon")
    bo = tab.app.session.table.cards[1]
    given(tab, Act("scene", {bo.id: {"rest": True}}))
    given(tab, Act("scene", {ana: {"rest": True}, bo.id: {"rest": True}}))
    assert tab.app.session.timeline.before_top().card(bo.id) == tab.app.session.table.card(bo.id)
    for verb in ("Undo", "Redo"):
        log = tab.send(action=verb.lower()).app.session.timeline.latest()
        assert next(line.text for line in log if line.card == bo.id).startswith(f"{verb}ne: ")


def under(condition, **lasting):
    tab = at_a_table("immortal-legacy")
    given(
        tab,
        AddEffect((tab.app.session.card.id,), Effect("Spell", carries={condition: 1}, **lasting)),
    )
    return tab.send(action="redraw").tap("answer", answer="passed")


def test_a_hazard_that_ends_first_announces_no_check_and_its_wait_stops_there():
    tab = under("exposed", until=Until.SECONDS, left=HOUR // 2)
    assert "Exposed: ends before another check" in words(tab.page)
    assert "Wait 30 min" in words(tab.page)
    assert "DL 16 in 1 hour" in words(under("exposed", until=Until.SECONDS, left=HOUR).page)


@pytest.mark.parametrize("rounds", [1, 2])
@pytest.mark.parametrize("turns_before", [0, 1, 2, 3])
def test_a_check_is_announced_exactly_when_it_will_come(rounds, turns_before):
    tab = at_a_table("immortal-legacy").tap("start-fight").submit()
    ana = tab.app.session.table.cards[0].id
    for _ in range(turns_before):
        given(tab, NextTurn())
    given(tab, AddEffect((ana,), Effect("Spell", carries={"suffocating": 1}, left=rounds)))
    promised, checks = [], 0
    for _ in range(12):
        while tab.send(action="card", card=ana).page.by_id("prompt"):
            tab.tap("answer", answer="passed")
            checks += 1
        if tab.app.session.card.state.drains:
            promised.append((checks, "ends before another check" not in words(tab.page)))
        given(tab, NextTurn())
    assert promised and all(coming == (so_far < checks) for so_far, coming in promised)


def test_a_round_behind_a_heal_does_not_hide_the_heal():
    tab = Tab().healthy("ilisara").act("add_injury", injury="open_wound").hit(45)
    tab.tap("answer", answer="mental_trauma").type(16).tap("tick", field="spell").tap("heal")
    healed = tab.think().facts["hp"]
    assert tab.send(action="round").think().facts["hp"] == healed == "1"


def test_a_hazard_is_not_said_to_end_while_it_runs_on():
    tab = Tab().healthy("immortal-legacy")
    card, timed = tab.app.session.card.id, Effect("Exposed", carries={"exposed": 1}, left=3)
    given(tab, AddEffect((card,), timed))
    tab.send(action="redraw").settle_rolls()
    given(tab, AddEffect((card,), evolve(timed, left=1)))
    assert "One Exposed ends." in words(tab.tap("round").page)
    given(tab, AddEffect((card,), evolve(timed, name="Cold snap", left=9)))
    assert "Exposed goes on, from Cold snap." in words(tab.tap("round").tap("round").page)
    given(tab, AddEffect((card,), timed))
    told = words(tab.act("add_condition", condition="exposed").page)
    assert "Exposed goes on, with no set end." in told


def test_a_warning_names_every_hazard_that_it_counts():
    tab = alone("immortal-legacy").act("bleed").submit().settle_rolls()
    tab.act("catch_fire").submit().settle_rolls()
    told = words(tab.act("wait").fill(minutes=10).think().dialog)
    assert "That counts Bleeding and the fire together." in told


def test_a_warning_counts_the_waking_that_a_rest_begins_with_and_names_a_choice_that_it_assumes():
    tab = alone("lifeblood").hit(12)
    given(tab, AddEffect((tab.app.session.card.id,), Effect("Venom", repeat=Repeat("damage", "3"))))
    told = words(tab.act("wait").fill(minutes=10).think().dialog)
    assert "dying in the first round. That is if they choose “Pass out”." in told
    assert tab.tap("close").tap("rest").dialog is None and tab.facts["lifeblood"] == "8"


def test_a_new_night_after_one_that_stopped_names_the_waking_hours_and_counts_both():
    tab, ana, bo = two_heroes("immortal-legacy")
    given(tab, Correct(bo, {"hp": 10}))
    tab.send(action="card", card=ana).act("add_condition", condition="exposed")
    tab.tap("answer", answer="failed").send(do="offer", action="sleep", everyone="").submit()
    while tab.app.session.table.skipping:
        tab.send(action="card", card=ana).tap("answer", answer="failed")
    told = words(tab.send(do="offer", action="sleep", everyone="").think().dialog)
    assert "after 16 hours awake" in told and "Skip the waking hours" in told and "→ 14" in told
