"""The rulings that no worked example reaches."""

import pytest

import woundcard
from support.cards import asked, expect
from support.headless import alone, at_a_table
from woundcard import Refused, games
from woundcard.engine import Referee

KALAN = woundcard.new("lifeblood", "Kalan", strength=2, hero_points=2)


def test_the_default_hero():
    expect(woundcard.new("lifeblood", "Anyone"), lifeblood=10, max_lifeblood=10, hero_points=5)


def test_double_six_always_stabilises_and_double_one_never_does():
    card = KALAN.play("damage", amount=17)
    expect(card.play("stabilize", bonus=-5, answers=[(6, 6)]), status="stable")
    expect(card.play("stabilize", bonus=40, answers=[(1, 1)]), status="dying")


@pytest.mark.parametrize(("knack", "status"), [("boon", "stable"), ("flaw", "dying")])
def test_a_boon_keeps_the_best_two_dice_and_a_flaw_the_worst(knack, status):
    card = KALAN.play("damage", amount=13)
    expect(card.play("stabilize", bonus=0, knack=knack, answers=[(6, 1, 5)]), status=status)


@pytest.mark.parametrize(
    ("amount", "lifeblood", "status"), [(2, -1, "dying"), (3, 0, "stable"), (4, 1, "up")]
)
def test_a_potion_adds_to_a_negative_number(amount, lifeblood, status):
    card = KALAN.play("damage", amount=15).play("heal", amount=amount)
    expect(card, lifeblood=lifeblood, status=status)


def test_healing_clears_weapon_damage_then_brawl_then_old():
    card = KALAN.play("damage", amount=3).play("day", light=False)
    card = card.play("damage", amount=2).play("damage", amount=2, brawl=True)
    expect(card.play("heal", amount=3), fresh=0, brawl=1, old=3)
    expect(card.play("heal", amount=5), fresh=0, brawl=0, old=2)


def test_a_fist_neither_ends_dying_nor_restarts_it():
    dying = KALAN.play("damage", amount=13)
    expect(dying.play("damage", amount=9, brawl=True), lifeblood=-5, status="dying")
    expect(dying.play("hero_point").play("damage", amount=1, brawl=True), status="stable")


def test_a_weapon_cancels_the_stunned_choice():
    card = KALAN.play("damage", amount=12).play("damage", amount=1)
    expect(card.play("round"), lifeblood=-1, status="dying")


def test_ending_the_battle_does_not_stop_the_bleeding():
    card = KALAN.play("damage", amount=14).play("end_battle").play("wait", minutes=10)
    expect(card, lifeblood=-6, status="dead")
    assert card.elapsed == 5 * 6


def test_a_hero_point_works_after_bleeding_out_until_it_is_declined():
    dead = KALAN.play("damage", amount=17).play("wait", minutes=1)
    expect(dead.play("hero_point"), lifeblood=-5, status="stable")
    with pytest.raises(Refused, match="declined"):
        dead.play("let_go").play("hero_point")


@pytest.mark.parametrize("miss", [{"action": "skip_rest"}, {"action": "wait", "minutes": 20}])
def test_a_missed_rest_makes_weapon_damage_old_and_keeps_brawl_damage(miss):
    card = KALAN.play("damage", amount=4).play("damage", amount=3, brawl=True).play("end_battle")
    values = dict(miss)
    card = expect(card.play(values.pop("action"), **values), lifeblood=5, old=4, brawl=3)
    expect(card.play("damage", amount=1).play("rest"), lifeblood=8)


def test_two_fights_can_count_as_one():
    card = KALAN.play("damage", amount=5).play("end_battle").play("resume_battle")
    expect(card.play("damage", amount=3).play("rest"), lifeblood=8)


def test_treating_first_takes_the_rest_that_is_on_offer():
    card = KALAN.play("damage", amount=8).play("end_battle")
    treated = expect(card.play("treat", rank=2), lifeblood=10)
    with pytest.raises(Refused, match="No rest"):
        treated.play("rest")
    expect(card.play("skip_rest").play("treat", rank=2), lifeblood=6)


def test_an_active_day_heals_nothing_even_with_a_healer():
    card = KALAN.play("damage", amount=5).play("day", light=False, healer=3)
    expect(card, lifeblood=7)


@pytest.mark.parametrize(("fate", "status"), [("killed", "dead"), ("unconscious", "knocked_out")])
def test_a_standing_answer_for_rabble_can_be_changed_on_the_card(fate, status):
    thug = woundcard.new("lifeblood", "Thug", rabble=True, rulings={"rabble_fate": fate})
    thug = expect(thug.play("damage", amount=3), status=status)
    assert {thug.facts["status"], thug.play("change_fate").facts["status"]} == {
        "dead",
        "knocked_out",
    }


def test_rabble_have_at_most_three_lifeblood():
    with pytest.raises(Refused, match="1 to 3"):
        woundcard.new("lifeblood", "Thug", rabble=True, max_lifeblood=4)


def test_the_stunned_see_their_hero_points_beside_the_choice():
    prompt = asked(KALAN.play("damage", amount=12), "round")
    assert "1 of 2 Hero Points" in prompt.open_options()["shake_off"].hint


def test_a_correction_carries_the_state_and_the_ledger_with_it():
    expect(KALAN.correct(lifeblood=-2), status="dying", old=14)
    expect(KALAN.correct(strength=-1), lifeblood=9, max_lifeblood=9)
    expect(KALAN.play("damage", amount=5).correct(lifeblood=9), fresh=3, old=0)
    with pytest.raises(Refused, match="Nobody is dying at 12"):
        KALAN.correct(status="dying")


def test_a_battle_that_nobody_ended_does_not_outlast_a_wait():
    cut = KALAN.play("damage", amount=6)
    expect(cut.play("wait", minutes=10).play("rest"), lifeblood=9)
    later = expect(cut.play("wait", minutes=20), fresh=0, old=6)
    assert later.facts == cut.play("wait", minutes=5).play("wait", minutes=15).facts
    with pytest.raises(Refused, match="No rest"):
        later.play("rest")
    expect(later.play("damage", amount=2).play("rest"), lifeblood=5)


@pytest.mark.parametrize("ended", [False, True])
def test_the_knocked_out_come_round_after_any_15_minutes_out_of_battle(ended):
    card = KALAN.play("damage", amount=9).play("damage", amount=5, brawl=True)
    card = card.play("end_battle") if ended else card
    expect(card.play("wait", minutes=60), lifeblood=8, status="up")
    nearly = expect(card.play("wait", minutes=14), status="knocked_out")
    assert nearly.log[-1] == "Still knocked out, for 1 min more."
    expect(nearly.play("wait", minutes=1), lifeblood=8, status="up")
    kicked = nearly.play("damage", amount=1, brawl=True)
    expect(kicked.play("wait", minutes=14), status="knocked_out")


def test_rabble_who_are_knocked_out_stay_out_of_the_fight():
    thug = woundcard.new("lifeblood", "Thug", rabble=True)
    thug = thug.play("damage", amount=3, brawl=True, answers=["unconscious"])
    expect(thug.play("wait", minutes=60), status="knocked_out")


def test_a_late_hit_belongs_to_the_battle_until_the_rest_is_taken():
    card = KALAN.play("damage", amount=8).play("end_battle")
    expect(card.play("damage", amount=1).play("rest"), lifeblood=3 + 5)
    expect(card.play("rest").play("damage", amount=1).play("rest"), lifeblood=7 + 1)


def test_the_counter_shakes_off_a_stun_but_no_sooner():
    stunned = KALAN.play("damage", amount=12)
    less = stunned.sheet.counters[0].less
    card = expect(stunned.play(less.action, **less.values), hero_points=1, lifeblood=6)
    by_the_book = stunned.play("round", answers=["shake_off"])
    assert card.play("round") == by_the_book
    expect(card.play("round").play("round"), status="up")


def test_the_gods_help_is_on_offer_again_in_a_new_life():
    card = KALAN.play("damage", amount=20).play("let_go").correct(lifeblood=5)
    expect(card.play("damage", amount=7).play("hero_point"), status="stable")
    expect(card.play("damage", amount=20).play("hero_point"), status="stable")


def test_nobody_rolls_to_heal_the_whole():
    expect(KALAN.play("day", healer=3), lifeblood=12)


@pytest.mark.parametrize(
    ("amount", "status", "lifeblood"), [(3, "up", 9), (14, "stable", -2), (20, "stable", -5)]
)
def test_the_counter_never_wastes_a_hero_point_that_could_save(amount, status, lifeblood):
    card = KALAN.play("damage", amount=amount)
    less = card.sheet.counters[0].less
    expect(card.play(less.action, **less.values), status=status, lifeblood=lifeblood, hero_points=1)


def test_the_stunned_are_promised_no_choice_without_a_hero_point():
    card = KALAN.correct(hero_points=0).play("damage", amount=12)
    assert card.sheet.notes[0].title == "Passes out next round"


def test_one_offer_ends_the_battle_and_rests():
    card = KALAN.play("damage", amount=7)
    assert [offer.action for offer in card.sheet.offers] == ["end_battle", "rest"]
    assert [offer.action for offer in card.play("rest").sheet.offers] == ["treat", "day"]


@pytest.mark.parametrize(("minutes", "lifeblood"), [(9, 2), (10, 6)])
def test_a_rest_that_is_stopped_counts_after_ten_minutes(minutes, lifeblood):
    game = games.load("lifeblood")
    hurt = game.action("damage").rule(game.make({}), Referee({}), 8)
    assert game.action("rest").cut_short(hurt, Referee({}), minutes * 60).lifeblood == lifeblood


@pytest.mark.parametrize(
    ("brawl", "halves", "told"),
    [
        (False, "this_battle", "No rest is taken. The 2 from weapons is an old wound now."),
        (True, "this_battle", "No rest is taken. The 2 from fists keeps for the next rest."),
        (False, "all_missing", "No rest is taken."),
    ],
)
def test_a_missed_rest_names_only_the_damage_that_it_affects(brawl, halves, told):
    card = woundcard.new("lifeblood", "Kalan", rulings={"rest_halves": halves})
    card = card.play("damage", amount=2, brawl=brawl).play("end_battle").play("skip_rest")
    assert " ".join(card.log).endswith(told)


def test_the_stunned_are_told_of_their_choice_once():
    card = KALAN.play("damage", amount=12)
    assert asked(card, "round").label == "Pass out or shake it off"
    assert card.sheet.notes[0].title == "Choose as this round ends"
    assert at_a_table("lifeblood").hit(10).page.text.count("Choose as this round ends") == 1
    choosing = alone("lifeblood").hit(12).tap("round").page.text
    assert "Pass out or shake it off" in choosing and "Choose as this" not in choosing


def test_the_stunned_are_told_when_a_hero_point_is_their_last():
    prompt = asked(KALAN.correct(hero_points=1).play("damage", amount=12), "round")
    assert "your last Hero Point" in prompt.open_options()["shake_off"].hint


def test_the_dying_see_the_modifier_in_its_sum_and_the_gm_sees_the_countdown():
    sheet = KALAN.play("damage", amount=13).sheet
    assert "2d6 + Mind + career\u00a0−\u00a02, for 9" in sheet.notes[0].text
    assert sheet.due == "Stabilise −2, 6 rounds left"


def test_a_rest_that_mends_everything_leaves_nothing_to_treat():
    card = KALAN.play("damage", amount=4, brawl=True).play("end_battle").play("treat", rank=2)
    assert expect(card, lifeblood=12).log[-1].endswith("Nothing is left to treat.")


def test_a_refused_rest_says_that_waking_counted_as_it():
    card = woundcard.new("lifeblood", "Kalan", rulings={"rest_after_waking": "waking_only"})
    with pytest.raises(Refused, match="waking counts"):
        card.play("damage", amount=10).play("end_battle").play("rest")


def test_with_no_rest_below_zero_healing_still_clears_weapon_damage_first():
    card = KALAN.play("damage", amount=5, brawl=True).play("damage", amount=9)
    card = card.play("stabilize", answers=[(6, 6)]).play("end_battle")
    expect(card.play("treat", rank=2), fresh=7, brawl=5, old=0)
    expect(card.play("day"), fresh=8, brawl=5, old=0)
    up = expect(card.play("heal", amount=4), lifeblood=2, fresh=5, brawl=5)
    with pytest.raises(Refused, match="No rest"):
        up.play("rest")
    # The next battle's rest returns the fists' 5, and halves none of the earlier cuts.
    expect(up.play("damage", amount=1).play("rest"), lifeblood=1 + 5 + 1, old=5)


def test_bleeding_and_the_gods_help_after_the_battle_leave_brawl_damage_alone():
    card = KALAN.play("damage", amount=5, brawl=True).play("damage", amount=9).play("end_battle")
    dead = expect(card.play("wait", minutes=1), status="dead", fresh=13, old=0)
    expect(dead.play("hero_point"), fresh=12, brawl=5)


def test_someone_unhurt_is_not_told_that_they_were_treated():
    with pytest.raises(Refused, match="Nothing to treat"):
        KALAN.play("treat", rank=2)


@pytest.mark.parametrize(("fists", "lifeblood"), [(12, 12), (6, 9), (0, 6)])
def test_where_waking_is_the_rest_it_returns_what_fists_took(fists, lifeblood):
    card = woundcard.new("lifeblood", "K", strength=2, rulings={"rest_after_waking": "waking_only"})
    card = card.play("damage", amount=12 - fists).play("damage", amount=fists, brawl=True)
    expect(card.play("end_battle"), lifeblood=lifeblood, brawl=0)
