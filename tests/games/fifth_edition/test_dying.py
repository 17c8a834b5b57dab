"""Damage, the fall, death saves and waking, which both editions share."""

from functools import partial

import pytest

import woundcard
from support.cards import asked, expect
from woundcard import NeedsAnswer, Refused


@pytest.fixture(params=["2024", "2014"])
def new(request):
    return partial(woundcard.new, "fifth-edition", "Wren", rulings={"edition": request.param})


@pytest.fixture
def dying(new):
    return new(max_hp=12).play("damage", amount=12)


def saves(card, *faces):
    for face in faces:
        card = card.play("round", answers=[face])
    return card


def test_at_zero_a_character_is_unconscious_until_any_hp_return(dying):
    expect(dying, status="dying", hp=0, conditions=["incapacitated", "prone", "unconscious"])
    expect(dying.play("heal", amount=0), status="dying")
    expect(dying.play("heal", amount=1), status="up", hp=1, conscious=True, conditions=["prone"])


@pytest.mark.parametrize(
    ("amount", "status"), [(2, "up"), (3, "dying"), (4, "dying"), (8, "dying"), (9, "dead")]
)
def test_a_big_hit_skips_no_threshold(new, amount, status):
    card = new(max_hp=6).play("damage", amount=3).play("damage", amount=amount)
    expect(card, status=status, hp=max(0, 3 - amount), failures=0)


def test_a_monster_dies_at_zero_unless_given_death_saves(new):
    monster = new(monster=True)
    expect(monster.play("damage", amount=10), status="dead")
    expect(monster.correct(monster=False).play("damage", amount=10), status="dying")


def test_ten_succeeds_and_nine_fails(dying):
    expect(saves(dying, 10), successes=1, failures=0)
    expect(saves(dying, 9), successes=0, failures=1)


def test_constitution_adds_nothing_to_a_death_save_but_an_own_bonus_does(dying):
    expect(saves(dying.correct(constitution=5), 9), failures=1)
    expect(saves(dying.correct(death_save_bonus=1), 9), successes=1)


def test_three_successes_stabilise_and_clear_both_counts(dying):
    stable = expect(saves(dying, 10, 2, 19, 9, 15), status="stable", successes=0, failures=0, hp=0)
    expect(stable.play("round"), status="stable")


def test_three_failures_kill(dying):
    expect(saves(dying, 9, 10, 2, 10, 5), status="dead", failures=3)


def test_a_one_is_two_failures_whatever_the_bonus(dying):
    expect(saves(dying.correct(death_save_bonus=15), 1), failures=2, status="dying")
    expect(saves(dying, 5, 5, 1), failures=3, status="dead")


def test_a_twenty_restores_one_hp(dying):
    expect(saves(dying, 1, 10, 20), status="up", hp=1, successes=0, failures=0)


def test_healing_clears_both_counts_and_stops_at_the_maximum(dying):
    healed = saves(dying, 3, 13).play("heal", amount=50)
    expect(healed, status="up", hp=12, successes=0, failures=0)
    assert healed.log[0] == "Healed 50, up to the maximum of 12: 0 → 12."


@pytest.mark.parametrize(
    ("hit", "status", "failures"),
    [
        ({"amount": 0}, "dying", 0),
        ({"amount": 11}, "dying", 1),
        ({"amount": 1, "critical": True}, "dying", 2),
        ({"amount": 12}, "dead", 0),
    ],
)
def test_damage_at_zero(dying, hit, status, failures):
    expect(dying.play("damage", **hit), status=status, failures=failures)


def test_stabilising_is_a_medicine_check_against_ten(dying):
    dying = saves(dying, 2, 12)
    expect(dying.play("stabilize", bonus=3, answers=[6]), status="dying", failures=1)
    expect(dying.play("stabilize", bonus=3, answers=[7]), status="stable", failures=0, successes=0)
    expect(dying.play("stabilize", bonus=9, answers=[1]), status="stable")
    expect(dying.play("stabilize", edge="disadvantage", answers=[(19, 9)]), status="dying")


def test_only_the_dying_can_be_stabilised(new):
    for action in ("stabilize", "spare"):
        with pytest.raises(Refused, match="dying"):
            new().play(action)


def test_damage_undoes_stability_and_its_timer(dying):
    stable = dying.play("spare").play("wait", minutes=90, answers=[2])
    hit = expect(stable.play("damage", amount=1), status="dying", failures=1)
    assert asked(hit.play("spare"), "wait", minutes=60).label == "Hours until waking"
    expect(stable.play("damage", amount=0), status="stable")


@pytest.mark.parametrize("hours", [1, 2, 3, 4])
def test_the_stable_regain_one_hp_after_a_d4_of_hours(dying, hours):
    stable = dying.play("spare")
    expect(stable.play("wait", minutes=hours * 60, answers=[hours]), status="up", hp=1)
    nearly = stable.play("wait", minutes=hours * 60 - 1, answers=[hours] * (hours > 1))
    expect(
        expect(nearly, status="stable").play("wait", minutes=1, answers=[1] * (hours == 1)), hp=1
    )


def test_a_wait_plays_the_death_saves_in_rounds_of_six_seconds(dying):
    dead = expect(dying.play("wait", minutes=10, answers=[2, 2, 2]), status="dead")
    assert dead.elapsed == 18
    with pytest.raises(NeedsAnswer, match="Death save"):
        dying.play("wait", minutes=1)


def test_temporary_hp_go_first(new):
    card = new().play("temp_hp", amount=5)
    expect(card.play("damage", amount=3), temp_hp=2, hp=10)
    expect(card.play("damage", amount=7), temp_hp=0, hp=8)
    expect(card.play("damage", amount=24), status="dying")
    expect(card.play("damage", amount=25), status="dead")


def test_temporary_hp_do_not_stack(new):
    card = new().play("temp_hp", amount=5)
    expect(card.play("temp_hp", amount=3), temp_hp=5)
    expect(card.play("temp_hp", amount=8), temp_hp=8)
    expect(card.play("temp_hp", amount=3, replace=True), temp_hp=3)


def test_temporary_hp_wake_nobody(dying):
    expect(saves(dying, 4).play("temp_hp", amount=5), status="dying", hp=0, temp_hp=5, failures=1)


@pytest.mark.parametrize(("ruling", "failures"), [("still_fails", 1), ("shields", 0)])
def test_a_hit_at_zero_that_temporary_hp_absorb(ruling, failures):
    card = woundcard.new("fifth-edition", "Wren", rulings={"temp_hp_at_zero": ruling})
    card = card.play("damage", amount=10).play("temp_hp", amount=5)
    expect(card.play("damage", amount=5), failures=failures, temp_hp=0)
    expect(card.play("damage", amount=14), failures=1, status="dying")


@pytest.mark.parametrize(
    ("defences", "taken"),
    [
        (["resistances"], 11),
        (["vulnerabilities"], 46),
        (["resistances", "vulnerabilities"], 22),
        (["immunities", "vulnerabilities"], 0),
    ],
)
def test_resistance_then_vulnerability(new, defences, taken):
    card = new(max_hp=50, **{each: ["fire"] for each in defences})
    expect(card.play("damage", amount=23, type="fire"), hp=50 - taken)
    expect(card.play("damage", amount=23, type="cold"), hp=27)
    expect(card.play("damage", amount=23), hp=27)


def test_the_log_holds_the_whole_sum(new):
    card = new(max_hp=50, resistances=["fire"], vulnerabilities=["fire"]).play("temp_hp", amount=5)
    assert card.play("damage", amount=23, type="fire").log == (
        "Fire for 23, halved to 11 by resistance, doubled to 22 by vulnerability, "
        "less 5 temporary HP (0 left): 50 → 33.",
    )


def test_immunity_spares_the_dying_a_failure(dying):
    expect(dying.correct(immunities=["fire"]).play("damage", amount=99, type="fire"), failures=0)


def test_only_revival_helps_the_dead(new):
    dead = new().play("exhaustion", levels=6)
    for action in ("heal", "temp_hp", "damage"):
        with pytest.raises(Refused, match="Dead"):
            dead.play(action, amount=1)
    expect(dead.play("revive"), status="up", hp=1, exhaustion=5)


def test_a_correction_of_one_value_brings_the_rest_into_line(new, dying):
    expect(new().correct(hp=0), status="dying")
    expect(new().correct(max_hp=20), hp=20)
    expect(new().correct(status="stable"), hp=0)
    expect(new().correct(exhaustion=6), status="dead", hp=0)
    expect(new().correct(exhaustion=6).correct(hp=3), status="up", exhaustion=5)
    expect(saves(dying, 4).correct(hp=5), status="up", failures=0)
    expect(dying.correct(failures=3), status="dead")
    expect(dying.correct(failures=3).correct(status="dying", failures=2), failures=2)
    expect(new().play("concentrate").correct(conditions=["stunned"]), concentrating=False)
    with pytest.raises(Refused, match="above the maximum"):
        new().correct(hp=11)


def test_the_page_asks_whether_a_hit_on_the_dying_came_from_within_5_feet(dying):
    expect(dying.play("damage", amount=1, ask=True, answers=["within_5_feet"]), failures=2)
    expect(dying.play("damage", amount=1, ask=True, answers=["other"]), failures=1)


def test_nobody_is_asked_the_range_where_it_changes_nothing(dying, new):
    expect(dying.play("damage", amount=1, ask=True, critical=True), failures=2)
    expect(dying.play("damage", amount=12, ask=True), status="dead")
    expect(dying.correct(failures=2).play("damage", amount=1, ask=True), status="dead")
    expect(new().play("damage", amount=1, ask=True), hp=9)


def test_correcting_away_the_cause_of_death_brings_life_back(dying, new):
    expect(saves(dying, 12, 1, 2).correct(failures=2), status="dying", failures=2, successes=1)
    expect(new().play("exhaustion", levels=6).correct(exhaustion=5), status="stable")
    expect(dying.play("damage", amount=12).correct(max_hp=20), status="dead")


def test_the_death_saves_dc_is_a_ruling(new):
    card = new(rulings={"death_save_dc": 15}).play("damage", amount=10)
    expect(saves(card, 14, 15), failures=1, successes=1)
    assert card.odds()["dead"] > new().play("damage", amount=10).odds()["dead"]
    assert woundcard.from_link(card.link())[0].rulings["death_save_dc"] == 15
    with pytest.raises(Refused, match="from 1 to 30"):
        new(rulings={"death_save_dc": "15"})


def test_a_new_immunity_suspends_what_is_held(new):
    held = ["exhaustion", "paralyzed", "petrified", "poisoned"]
    card = new(max_hp=20).correct(exhaustion=4, conditions=held[1:])
    immune = expect(card.correct(condition_immunities=held), conditions=[], speed=30, max_hp=20)
    assert immune.sheet.stats == ()
    expect(immune.play("damage", amount=4), hp=16, exhaustion=0)
    assert immune.correct(condition_immunities=[]).facts["conditions"] == card.facts["conditions"]
