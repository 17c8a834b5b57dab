"""Concentration, conditions and rests, which both editions share."""

from functools import partial

import pytest
from attrs import evolve

import woundcard
from support.cards import asked, expect
from woundcard import Refused, games
from woundcard.engine import Referee


@pytest.fixture(params=["2024", "2014"])
def new(request):
    return partial(woundcard.new, "fifth-edition", "Wren", rulings={"edition": request.param})


def having(card, *conditions):
    for condition in conditions:
        card = card.play("add_condition", condition=condition)
    return card


def tiles(card):
    return {stat.label: stat.value for stat in card.sheet.stats}


@pytest.mark.parametrize(("amount", "dc"), [(1, 10), (21, 10), (22, 11), (45, 22)])
def test_concentration_is_against_ten_or_half_the_damage(new, amount, dc):
    card = new(max_hp=60, constitution=1, concentration_bonus=2).play("concentrate")
    expect(card.play("damage", amount=amount, answers=[dc - 3]), concentrating=True)
    expect(card.play("damage", amount=amount, answers=[dc - 4]), concentrating=False)


def test_concentration_counts_damage_after_resistance_and_before_temporary_hp(new):
    card = new(resistances=["cold"], immunities=["fire"]).play("concentrate")
    card = card.play("temp_hp", amount=40)
    assert asked(card, "damage", amount=60, type="cold").against == 15
    expect(card.play("damage", amount=60, type="fire"), concentrating=True)


def test_advantage_on_concentration(new):
    card = new(concentration_advantage=True).play("concentrate")
    expect(card.play("damage", amount=1, answers=[(2, 10)]), concentrating=True)


def test_falling_ends_concentration_with_no_save(new):
    card = new().play("concentrate")
    for hit in ({"amount": 10}, {"amount": 20}, {"amount": 10, "knock_out": True}):
        expect(card.play("damage", **hit), concentrating=False)
    expect(card.play("end_concentration"), concentrating=False)


@pytest.mark.parametrize(
    "condition", ["incapacitated", "paralyzed", "petrified", "stunned", "unconscious"]
)
def test_what_incapacitates_ends_concentration(new, condition):
    card = expect(having(new().play("concentrate"), condition), concentrating=False)
    assert "incapacitated" in card.facts["conditions"]
    with pytest.raises(Refused, match="can't concentrate"):
        card.play("concentrate")


HELPLESS = {"Attacks": "None", "Str save": "Fail", "Dex save": "Fail"}
EXPOSED = {"Foe near": "Adv", "Foe far": "Adv"}
EFFECTS = {
    "blinded": {"Attacks": "Dis", **EXPOSED},
    "charmed": {},
    "deafened": {},
    "frightened": {"Attacks": "Dis", "Checks": "Dis"},
    "incapacitated": {"Attacks": "None"},
    "invisible": {"Attacks": "Adv", "Foe near": "Dis", "Foe far": "Dis"},
    "paralyzed": {**HELPLESS, **EXPOSED, "Speed": "0"},
    "petrified": {**HELPLESS, **EXPOSED, "Speed": "0"},
    "poisoned": {"Attacks": "Dis", "Checks": "Dis"},
    "prone": {"Attacks": "Dis", "Foe near": "Adv", "Foe far": "Dis"},
    "restrained": {"Attacks": "Dis", "Dex save": "Dis", **EXPOSED, "Speed": "0"},
    "unconscious": {**HELPLESS, "Foe near": "Adv", "Foe far": "Even", "Speed": "0"},
}


@pytest.mark.parametrize("condition", EFFECTS)
def test_what_each_condition_does(new, condition):
    card = having(new(), condition)
    assert condition in card.facts["conditions"]
    assert tiles(card) == EFFECTS[condition]


def test_grappled_and_stunned(new):
    expect(having(new(), "grappled"), speed=0)
    assert tiles(having(new(), "stunned")).items() >= (HELPLESS | EXPOSED).items()


def test_one_advantage_cancels_any_number_of_disadvantages(new):
    assert tiles(having(new(), "invisible", "poisoned", "blinded"))["Attacks"] == "Even"


def test_an_implied_condition_goes_only_with_its_cause(new):
    card = having(new(), "stunned")
    with pytest.raises(Refused, match="as long as stunned"):
        card.play("remove_condition", condition="incapacitated")
    expect(card.play("remove_condition", condition="stunned"), conditions=[])


def test_the_unconscious_wake_prone_but_not_at_zero_hp(new):
    woken = having(new(), "unconscious").play("remove_condition", condition="unconscious")
    expect(woken, conditions=["prone"])
    with pytest.raises(Refused, match="regaining HP"):
        new().play("damage", amount=10).play("remove_condition", condition="unconscious")


def test_stone_resists_everything_once_and_suspends_poison(new):
    card = having(new(resistances=["fire"]), "poisoned", "petrified")
    expect(card.play("damage", amount=9), hp=6, conditions=["incapacitated", "petrified"])
    expect(card.play("damage", amount=9, type="fire"), hp=6)
    expect(card.play("remove_condition", condition="petrified"), conditions=["poisoned"])
    assert having(new(), "petrified", "poisoned").log == ("Not poisoned: immune while petrified.",)


def test_immunity_to_a_condition_is_no_error(new):
    card = having(new(condition_immunities=["poisoned", "exhaustion"]), "poisoned", "exhaustion")
    assert expect(card, conditions=[]).log == ("No exhaustion: immune.",)


def test_levels_of_exhaustion_add_up_and_six_kill(new):
    card = expect(having(new().play("exhaustion", levels=4), "exhaustion"), exhaustion=5)
    expect(card.play("exhaustion", levels=3), status="dead", exhaustion=6)
    expect(card.play("exhaustion", levels=-6), exhaustion=0, conditions=[])


def test_a_short_rest_is_an_hour_and_each_die_adds_constitution(new):
    card = new(max_hp=30, constitution=2, hit_dice=3, hit_die="d10").play("damage", amount=25)
    rested = expect(card.play("short_rest", hit_dice=2, answers=[10, 1]), hp=20, hit_dice=1)
    assert rested.elapsed == 3600
    spent = expect(rested.play("spend_hit_die", die="d6", answers=[6]), hp=28, hit_dice=0)
    with pytest.raises(Refused, match="No Hit Dice"):
        spent.play("spend_hit_die")


def test_no_hit_die_is_spent_at_full_hp(new):
    card = new(hit_dice=3).play("damage", amount=2)
    expect(card.play("short_rest", hit_dice=3, answers=[8]), hp=10, hit_dice=2)


def test_hit_dice_are_spent_only_as_a_short_rest_ends(new):
    hurt = new().play("damage", amount=5)
    rested = expect(hurt.play("short_rest"), hp=5)
    for card in (hurt, rested.play("round"), rested.play("damage", amount=1)):
        with pytest.raises(Refused, match="end of a short rest"):
            card.play("spend_hit_die")


def test_a_long_rest(new):
    card = new().play("damage", amount=9).play("temp_hp", amount=4).play("exhaustion", levels=2)
    card = having(card, "prone", "poisoned").play("concentrate")
    rested = expect(card.play("long_rest"), hp=10, temp_hp=0, exhaustion=1, concentrating=False)
    assert expect(rested, conditions=["exhaustion", "poisoned"]).elapsed == 8 * 3600
    expect(card.play("long_rest", fed=False), hp=10, exhaustion=2)


def test_a_long_rest_needs_one_hp(new):
    with pytest.raises(Refused, match="at least 1 HP"):
        new().play("damage", amount=10).play("spare").play("long_rest")


def test_waiting_restores_nothing(new):
    card = new().play("damage", amount=4).play("exhaustion", levels=1).play("temp_hp", amount=2)
    expect(card.play("wait", minutes=24 * 60), hp=6, exhaustion=1, temp_hp=2)


@pytest.mark.parametrize(("minutes", "rested"), [(59, False), (60, True)])
def test_a_long_rest_that_is_broken_after_an_hour_is_a_short_one(minutes, rested):
    game = games.load("fifth-edition")
    hurt = evolve(game.make({}), hp=1)
    after = game.action("long_rest").cut_short(hurt, Referee({}), minutes * 60, fed=True)
    assert (after.hp, after.rested) == (1, rested)
