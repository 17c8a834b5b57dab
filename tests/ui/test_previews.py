"""What a form or the dock promises, and what a receipt then reports."""

import pytest

from support.headless import Tab, alone, at_a_table, given
from woundcard.engine import Repeat
from woundcard.table.commands import Act, AddEffect, Correct, SendOff, SetRulings
from woundcard.table.model import Effect
from woundcard.table.viewers import PLAYERS, view_for


def words(element):
    return " ".join(element.text.split())


def opened(tab, name):
    return tab.press(next(each for each in tab.controls(action="card") if name in each.text))


def table_of(tab):
    (table,) = tab.tables.values()
    return table


def test_a_nights_preview_plays_the_whole_night():
    tab = alone("ilisara").hit(10).act("add_injury", injury="open_wound").act("night_rest").think()
    assert "In all: 20 → 19." in words(tab.dialog)
    assert tab.submit().facts["hp"] == "19"
    assert "warn" in tab.page.by_id("receipt")["class"]


def burning(tab):
    return tab.act("start_continual", amount=9, unit="hours").submit().settle_rolls()


def test_no_night_is_promised_to_someone_sure_to_die_in_it():
    tab = burning(alone("immortal-legacy")).act("sleep").think()
    assert "30 → −6, dead." in words(tab.dialog) and "Full night," not in words(tab.dialog)
    tab.submit()
    assert "bad" in tab.page.by_id("receipt")["class"] and "Dead." in tab.page.by_id("receipt").text
    assert not tab.controls(action="carry-on")


def test_a_rest_that_stops_for_a_death_says_so_and_has_a_receipt_for_its_real_end():
    tab = burning(at_a_table("immortal-legacy"))
    opened(tab, "Bo").act("direct_damage", amount=5).submit().act("sleep").submit()
    assert "Sleep: stopped early" in words(tab.dialog) and "Ana: Dead." in words(tab.dialog)
    assert not tab.page.by_id("submit")
    tab.tap("carry-on")
    assert "stopped" not in words(tab.dialog) and "Full night" in words(tab.dialog)
    assert tab.submit().dialog is None


@pytest.mark.parametrize("decision", ["carry-on", "stop-skip"])
def test_a_rest_has_its_receipt_though_something_else_was_done_while_it_stood_still(decision):
    tab = burning(at_a_table("immortal-legacy"))
    opened(tab, "Bo").act("direct_damage", amount=5).submit().act("sleep").submit()
    tab.tap("close").act("direct_damage", amount=1).submit().tap("waiting").tap(decision)
    assert tab.app.session.view.dialog.name == "receipt"
    assert "Ana: Dead." in words(tab.dialog) and "stopped early" not in words(tab.dialog)


def test_a_wound_that_will_become_permanent_is_a_warning():
    tab = alone("echelon").tap("more").tap("correct").submit(lacerated_limb="new")
    tab.act("scene", rest=False).think()
    (warning,) = (each for each in tab.dialog if "warning" in each.attributes.get("class", ""))
    assert "becomes permanent" in warning.text


def test_a_wound_that_will_become_permanent_is_named_behind_a_roll_too():
    tab = alone("echelon").tap("more").tap("correct").submit(winded="new").hit(7).hit(1)
    tab.act("treat").act("scene", rest=False).think()
    assert "If they live, they are left with a permanent harm: Winded." in words(tab.dialog)


def test_each_pool_has_its_preview():
    readout = words(alone("echelon").type(8).think().page.by_id("readout"))
    assert readout == "8 Hit Points 7 → 0, unconscious; or Resolve 10 → 2"


def test_a_face_thrown_for_the_books_own_table_is_no_hit():
    tab = alone("echelon").hit(7).hit(1)
    before = tab.tables
    assert tab.hit(4).tables == before and "tap Later" in words(tab.page.by_id("readout"))
    assert len(table_of(tab.tap("later").tap("damage")).cards[0].queue) == 2


def test_three_days_are_a_tap_or_a_number_of_days():
    for wait in (
        lambda tab: tab.tap("span", minutes="4320"),
        lambda tab: tab.submit(days=2, hours=23, minutes=60),
    ):
        assert table_of(wait(at_a_table("ilisara").act("wait"))).seconds == 3 * 24 * 3600
    assert "blank" in words(alone("ilisara").act("wait").submit().dialog)


def test_the_party_waits_for_a_stable_hero_to_wake_and_then_all_rest():
    tab = at_a_table("fifth-edition")
    tab.hit(tab.facts["hp"]).act("spare").act("long_rest").think()
    assert "Comes round first" in words(tab.dialog)
    table = table_of(tab.submit().hit(3, "rolled"))
    assert (table.seconds, table.cards[0].state.hp) == (11 * 3600, table.cards[0].state.max_hp)


def test_a_row_that_is_left_out_says_why():
    tab = at_a_table("fifth-edition")
    tab.hit(tab.facts["hp"]).act("long_rest")
    row = tab.page.by_id(f"field-@{table_of(tab).cards[0].id}-row")
    assert len(words(row)) > len("Ana") + 10


def test_the_healing_of_bed_rest_is_settled_in_its_form():
    tab = at_a_table("ilisara").hit(15).act("bed_rest").submit(days=1)
    assert table_of(tab).cards[0].state.hp == 15


def test_a_crowds_form_lists_some_rows_and_plays_them_all():
    tab = at_a_table("ilisara").tap("add").submit(kind="enemy0", name="Wolf", count=30, chips="")
    tab.act("wait").fill(minutes=5)
    assert len([each for each in tab.dialog if each.attributes.get("class") == "member"]) == 12
    tab.press(tab.controls(name="@listed")[0])
    assert len([each for each in tab.dialog if each.attributes.get("class") == "member"]) == 24
    assert table_of(tab.submit()).seconds == 300


def party_of_four(game, **setup):
    tab = Tab().tap("new-table", game=game).submit()
    for name in ("Ana", "Bo", "Cy", "Di"):
        tab.tap("add").submit(name=name, **setup)
    return tab, [card.id for card in table_of(tab).cards]


def test_one_breath_on_four_heroes_takes_seven_taps_and_one_undo():
    tab, ids = party_of_four("fifth-edition", max_hp=40)
    tab.tap("selecting").tap("select", side="heroes").type(43).tap("half", card=ids[1]).tap(
        "half", card=ids[2]
    )
    previews = [words(tab.think().page.by_id(f"target-{each}")) for each in ids[:2]]
    assert "40 → 0, dying" in previews[0] and "40 → 19" in previews[1]
    assert [card.state.hp for card in table_of(tab.tap("damage")).cards] == [0, 19, 19, 0]
    assert [card.state.hp for card in table_of(tab.tap("undo")).cards] == [40] * 4


def test_a_half_rounds_as_the_game_does_and_dice_are_thrown_once():
    tab, ids = party_of_four("lifeblood")
    tab.tap("selecting").tap("select", side="heroes").type("d6+2").tap("half", card=ids[1]).tap(
        "none", card=ids[2]
    )
    table = table_of(tab.tap("damage").hit(3, "rolled"))
    assert [card.state.lifeblood for card in table.cards] == [5, 7, 10, 5]


def test_a_felling_hit_previews_the_pool_that_soaks_it():
    tab = Tab().tap("definitions").tap("edit-definition", which="preset:tally")
    tab.submit(name="Grim", second="soaks").tap("new-character").submit(max_second=4)
    assert "Stamina 4 → 0" in tab.type(14).page.by_id("readout").text


def test_a_hit_on_the_dying_is_previewed_by_its_failure():
    tab = alone("fifth-edition").hit(24).type(3)
    assert "2 failures left" in tab.page.by_id("readout").text


def test_a_target_that_must_roll_says_so():
    tab = at_a_table("fifth-edition").act("concentrate")
    tab.tap("selecting").tap("select", side="heroes").type(4)
    assert "10 → 6, asks for Concentration save" in tab.page.by_id("targets").text


def test_the_unhurt_join_a_bed_rest_that_would_end_their_weariness():
    tab = at_a_table("ilisara")
    given(tab, SetRulings({"gritty_exhaustion": "on"}))
    tab.act("add_injury").send(action="submit", name="injury", value="broken_arm")
    tab.tap("end-fight").tap("bed_rest")
    assert "no need" not in tab.dialog.text and "Takes" not in tab.dialog.text
    tab.submit(days=30)
    assert "days early" in tab.dialog.text
    assert not any(card.state.fought for card in tab.app.session.table.cards)


def test_a_second_night_says_that_the_waking_hours_come_first():
    tab = alone("fifth-edition").hit(5).act("long_rest")
    tab = (tab.submit() if tab.dialog else tab).act("long_rest")
    assert "Takes 8 hours, after 16 hours awake." in tab.dialog.text


def test_the_dock_names_a_new_state_that_is_no_fall():
    tab = Tab().tap("new-character", game="echelon").submit(max_hp=9, stays_up="on")
    assert "9 → 0, incapacitated" in words(tab.type(12).think().page.by_id("readout"))
    tab = alone("lifeblood")
    tab.hit(tab.facts["lifeblood"]).type(1)
    assert "Fists: 0 → −1, knocked out" in words(tab.think().page.by_id("readout"))


def test_a_nights_preview_doubts_a_healer_whom_the_night_may_drop():
    tab = at_a_table("immortal-legacy").act("direct_damage").submit(amount=15)
    ana, bo = (card.id for card in table_of(tab).cards[:2])
    tab.tap("end-fight").tap("close").send(action="card", card=bo)
    tab.tap("more").tap("correct").submit(healing=5)
    night = {f"{ana}:healer@helper": bo}
    assert "only if Bo" not in tab.reopened().act("sleep").fill(**night).think().dialog.text
    tab.act("add_condition", condition="exposed").tap("answer", answer="passed")
    assert "only if Bo is still fit" in tab.act("sleep").fill(**night).think().dialog.text


def test_a_treatment_that_takes_the_rest_first_takes_its_time_too():
    tab = at_a_table("lifeblood").hit(6).tap("end-fight")
    full = table_of(tab).cards[0].state.lifeblood + 6
    tab.tap("treat").submit(rank=2)
    assert (table_of(tab).seconds, table_of(tab).cards[0].state.lifeblood) == (15 * 60, full - 1)

    tab = opened(at_a_table("lifeblood").hit(6), "Bo").hit(12).tap("end-fight").tap("treat")
    tab.fill(rank=1)
    assert "Bo" in next(
        e.text for e in tab.think().dialog if "bad" in e.attributes.get("class", "")
    )


def test_a_treatment_takes_time_only_for_a_ticked_hero_who_has_yet_to_rest():
    tab = opened(at_a_table("lifeblood").hit(6), "Bo").hit(6).tap("end-fight").tap("close")
    ana, bo = table_of(tab).cards
    opened(tab, "Ana").act("rest").submit(**{f"@{bo.id}": ""}).send(action="close")
    tab.send(action="card", card=ana.id).act("treat").fill(rank=1)
    assert "Takes" not in words(tab.dialog)
    tab.submit(**{f"@{bo.id}": "on"})
    assert table_of(tab).seconds == 30 * 60
    assert [card.state.lifeblood - ana.state.lifeblood for card in table_of(tab).cards] == [4, 4]


def test_a_treatment_follows_a_rest_in_which_an_effect_does_harm():
    tab = at_a_table("lifeblood").hit(4)
    venom = Effect("Venom", left=2, repeat=Repeat("damage", "1"))
    given(tab, AddEffect((tab.app.session.card.id,), venom))
    tab.tap("end-fight").tap("treat").submit(rank=2)
    assert table_of(tab).cards[0].state.lifeblood == 10 - 6 + 3 + 2


def test_a_maximum_that_has_surely_shrunk_shows_while_the_injury_is_asked():
    tab = alone("ilisara")
    given(tab, Act("add_injury", {tab.app.session.card.id: {"injury": "internal_bleeding"}}))
    given(tab, Act("wait", {tab.app.session.card.id: {"minutes": 6 * 24 * 60}}))
    assert tab.send(action="redraw").think().app.session.card.queue
    assert "0 / 0" in " ".join(tab.page.text.split()) and "landing now" not in tab.page.text


def test_whoever_is_in_the_middle_of_a_party_action_is_not_ticked_for_it_again():
    gm = at_a_table("echelon")
    ana = gm.app.session.card.id
    given(gm, Correct(ana, {"scene": "rest", "hp": 1}))
    given(gm, Act("damage", {ana: {"amount": 1}}))
    given(gm, Act("fall_wound", {ana: {}}))
    given(gm, Act("recovery", {ana: {"hp": 1}}))
    assert table_of(gm).card(ana).queue[-1].action == "recovery"
    gm.tap("time").tap("recovery")
    assert "checked" not in gm.field(f"@{ana}") and "once in each rest" in words(gm.dialog)


def test_a_success_stays_on_show_while_a_roll_that_ends_the_count_waits():
    tab = alone("own-game")
    card = tab.app.session.card
    given(tab, SetRulings({"successes": 2, "failures": 3, "best_throw": "plain"}))
    given(tab, Act("damage", {card.id: {"amount": card.state.hp}}))
    given(tab, AddEffect((card.id,), Effect("Venom", left=5, repeat=Repeat("damage", "1"))))
    given(tab, Correct(card.id, {"successes": 1, "failures": 1}))
    tab.send(action="redraw").tap("round").think()
    assert tab.page.by_id("prompt") and tab.facts["successes"] == "1"


def test_a_form_for_several_previews_each_by_name():
    gm = at_a_table("immortal-legacy")
    given(gm, Correct(gm.app.session.card.id, {"nature": "undead"}))
    gm.tap("selecting").tap("select", side="heroes")
    gm.send(action="offer", offer="poison").think()
    assert "Ana: Poison does nothing" in words(gm.dialog) and "Bo: " in words(gm.dialog)


def test_the_players_see_an_enemy_fall_while_its_roll_waits():
    gm = at_a_table("lifeblood")
    enemy = table_of(gm).cards[2]
    gm.send(action="card", card=enemy.id).hit(enemy.state.lifeblood)
    assert table_of(gm).card(enemy.id).queue
    seen = view_for(table_of(gm), PLAYERS).others
    assert [each.on_its_feet for each in seen] == [False, True, True, True]


def test_nobody_is_offered_as_a_helper_who_has_fallen_and_still_owes_a_roll():
    gm = opened(at_a_table("ilisara"), "Ana").hit(22).settle_rolls()
    assert "Bo tries First Aid" in opened(gm, "Ana").think().page.text
    opened(opened(gm, "Bo").hit(22), "Ana").think()
    assert table_of(gm).cards[1].queue and "Bo tries First Aid" not in gm.page.text
    assert "Who helps" not in words(gm.act("first_aid").dialog)


def test_a_helper_who_is_sure_to_be_up_is_previewed_as_up():
    gm = opened(at_a_table("fifth-edition"), "Bo").hit(10).tap("next").tap("next")
    opened(opened(gm, "Ana").hit(10), "Bo").tap("later").hit(10, "heal")
    form = words(opened(gm, "Ana").act("stabilize").think().dialog)
    assert "Who helps" in form and "can't help" not in form


def test_a_nights_preview_says_if_the_time_may_change_its_healers_bonus():
    gm = at_a_table("immortal-legacy")
    ana, bo = (card.id for card in table_of(gm).cards[:2])
    given(gm, Correct(bo, {"healing": 5}))
    given(gm, Correct(ana, {"hp": 1}))
    given(gm, AddEffect((bo,), Effect("Shaken", left=5, carries={"rattled": 1})))
    gm.send(action="redraw").act("sleep").fill(**{f"{ana}:healer@helper": bo}).think()
    assert "Bo’s bonus as it is now" in words(gm.dialog)


def test_a_fall_in_the_time_missed_off_stage_shows_while_its_injury_waits():
    gm = at_a_table("ilisara").hit(17).act("add_injury", injury="open_wound")
    ana, bo = (card.id for card in table_of(gm).cards[:2])
    given(gm, SendOff((ana,)))
    given(gm, Act("wait", {bo: {"minutes": 300}}))
    gm.send(action="bring-on", encounter=table_of(gm).off_stage[0].id, peaceful="")
    assert opened(gm, "Ana").think().page.by_id("prompt") and gm.facts["hp"] == "-1"


def test_aid_entered_while_time_passes_says_that_it_waits_for_the_time():
    tab = alone("ilisara").hit(31).settle_rolls().act("wait").submit(minutes=10)
    assert "then Heal 2, but only once time is up or paused" in words(
        tab.tap("later").hit(2, "heal").page
    )


def test_a_newcomers_night_is_previewed_after_the_partys_waking_hours():
    gm = at_a_table("ilisara")
    ana, bo = (card.id for card in table_of(gm).cards[:2])
    given(gm, Act("night_rest", {ana: {}}))
    given(gm, Correct(bo, {"max_hp": 100, "hp": 100}))
    given(gm, Act("add_injury", {bo: {"injury": "open_wound"}}))
    given(gm, Act("damage", {ana: {"amount": 1}}))
    given(gm, Act("damage", {bo: {"amount": 10}}))
    gm.send(action="redraw").act("night_rest").think()
    assert "90 → 92" in words(gm.dialog)
    assert table_of(gm.submit()).card(bo).state.hp == 92


def test_a_rest_does_not_foretell_a_fall_that_the_card_already_shows():
    tab = alone("ilisara").hit(29).act("add_injury", injury="open_wound")
    given(tab, Act("wait", {tab.app.session.card.id: {"minutes": 120}}))
    assert tab.send(action="redraw").page.by_id("prompt")
    told = words(tab.act("bed_rest").think().dialog)
    assert "drops" not in told and "Fading may kill" in told


def test_a_hazard_whose_check_waits_is_shown_as_due_now():
    tab = alone("immortal-legacy")
    card = tab.app.session.card.id
    given(tab, Act("add_condition", {card: {"condition": "exposed"}}))
    given(
        tab.send(action="redraw").tap("answer", answer="failed"),
        Act("wait", {card: {"minutes": 120}}),
    )
    assert "Exposed: DL 16 now" in words(tab.send(action="redraw").think().page)
    assert "Exposed: DL 16 now" in words(tab.tap("later").hit(2).think().page)


def test_pending_counts_a_hit_that_the_table_holds_behind_the_rounds_end():
    tab = at_a_table("lifeblood").tap("start-fight").submit()
    opened(tab, "Ana").hit(10).tap("round")
    assert "0 → −2 or 3, perhaps dying" in words(opened(tab, "Ana").hit(2).think().page)
    bo = opened(tab, "Bo").hit(11).think().app.session.card.id
    assert "10 → −1, dying" in words(tab.page.by_id(f"row-{bo}"))


@pytest.mark.parametrize("injury_at", ["zero", "below_zero"])
def test_a_warning_counts_an_injury_that_is_still_to_be_rolled(injury_at):
    tab = alone("ilisara")
    given(tab, SetRulings({"injury_at": injury_at}))
    tab.send(action="redraw").hit(30).act("wait").fill(minutes=1)
    # With no injury it is 12.5%. One that waits below 0 spares the first check.
    chance = {"zero": "15.8%", "below_zero": "15.6%"}[injury_at]
    assert f"may kill Mira Voss ({chance}), in the fourth round." in words(tab.think().dialog)
    assert "carrying on" not in words(tab.dialog)


def test_a_chance_that_counts_deaths_after_a_second_fall_says_so():
    tab = alone("ilisara").hit(30).act("wait").fill(minutes=20)
    told = words(tab.think().dialog)
    assert "most likely in the fourth round. That is with no help, and carrying on" in told


def test_a_death_beyond_the_next_fall_is_told_as_one_that_needs_carrying_on():
    tab = alone("ilisara").act("add_injury", injury="open_wound").hit(30)
    told = words(tab.tap("answer", answer="none").act("night_rest").think().dialog)
    assert "kill" in told and "carrying on whenever time stops" in told


def test_an_effect_that_incapacitates_outlasts_a_hit_that_leaves_its_hero_incapacitated():
    tab = alone("echelon")
    card = tab.app.session.card.id
    given(tab, Correct(card, {"stays_up": True}))
    given(tab, AddEffect((card,), Effect("Web", left=5, carries={"incapacitated": 1})))
    assert tab.send(action="redraw").hit(7).app.session.card.effects
    for _ in range(5):
        tab.send(action="round")
    assert tab.facts["status"] == "incapacitated" and not tab.app.session.card.effects


def test_of_timers_that_fall_due_together_a_warning_blames_the_one_that_kills():
    tab = alone("immortal-legacy").act("start_continual", amount=11, unit="hours").submit()
    tab.settle_rolls().act("start_drain").submit().tap("answer", answer="passed")
    told = words(tab.act("sleep").think().dialog)
    assert "kills Oren" in told and "Exertion kills" not in told


def test_a_tainted_hit_on_the_undead_previews_the_immunity():
    tab = Tab().tap("new-character", game="immortal-legacy").submit(nature="undead")
    assert "Immune" not in tab.type(12).think().page.text
    tab.tap("tick", field="tainted")
    assert "Asks first: Immune to Tainted Damage" in tab.think().page.text


def test_a_night_has_waking_hours_only_for_those_who_are_ticked():
    tab = at_a_table("fifth-edition").tap("end-fight").tap("close")
    ana, bo = (f"@{card.id}" for card in tab.app.session.table.cards)
    tab.act("long_rest").submit(**{bo: ""}).send(action="close").act("long_rest")
    assert "16 hours awake" in tab.dialog.text
    assert "16 hours" not in tab.fill(**{ana: ""}).dialog.text


def test_a_rest_is_not_promised_from_old_wounds_while_a_hit_waits():
    tab = alone("lifeblood").hit(13).act("hero_point").act("end_battle").hit(5, "heal")
    for character in "1d2":
        tab.send(action="type", text=character)
    assert "A rest brings back" not in tab.tap("damage").think().page.text
    assert "Half of 1 from weapons" in tab.hit(1, "rolled").page.text


@pytest.mark.parametrize(("amount", "asks_first"), [(10, False), (40, True)])
def test_a_button_that_would_kill_shows_that_first(amount, asks_first):
    tab = at_a_table("ilisara")
    bandit = table_of(tab).cards[2].id
    given(tab, Act("damage", {bandit: {"amount": amount, "nonlethal": True}}))
    tab.send(action="card", card=bandit).act("make_beloved")
    assert bool(tab.dialog) == asks_first
    if asks_first:
        assert "−33" in words(tab.dialog) and not table_of(tab).card(bandit).state.dead


def test_a_tick_that_a_hit_and_a_heal_both_take_previews_each_by_name():
    tab = alone("immortal-legacy").act("direct_damage", amount=6, tainted=True).submit()
    tab.type(4).tap("tick", field="magical").think()
    told = tab.page.by_id("readout").text
    assert "Damage: 24 → " in told and "Heal: 24 → 28" in told
