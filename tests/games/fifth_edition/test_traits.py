"""The traits of a creature that the card plays."""

import pytest

import woundcard
from support.cards import asked, expect
from woundcard import Refused, games
from woundcard.engine.records import corrected

WEAPONS = ("bludgeoning", "piercing", "slashing")


def creature(max_hp=40, edition="2024", **setup):
    setup = {"max_hp": max_hp, "monster": True, **setup}
    return woundcard.new("fifth-edition", "It", rulings={"edition": edition}, **setup)


def troll():
    return creature(
        regeneration=10, regeneration_stopped_by=["acid", "fire"], regenerates_at_zero=True
    )


def zombie(**setup):
    return creature(22, constitution=3, undead_fortitude=True, **setup).correct(hp=4)


def test_half_comes_before_resistance_and_vulnerability():
    expect(creature().play("damage", amount=23, half=True), hp=29)
    both = creature(resistances=["fire"], vulnerabilities=["fire"])
    expect(both.play("damage", amount=23, type="fire", half=True), hp=30)


@pytest.mark.parametrize(
    ("setup", "hit", "taken"),
    [
        ({"weapon_resistances": WEAPONS}, {}, 4),
        ({"weapon_resistances": WEAPONS}, {"silvered": True, "adamantine": True}, 4),
        ({"weapon_resistances": WEAPONS}, {"magical": True}, 9),
        ({"weapon_resistances": WEAPONS}, {"type": "fire"}, 9),
        ({"weapon_resistances": ["piercing"]}, {}, 9),
        ({"weapon_resistances": WEAPONS, "resistances": WEAPONS}, {}, 4),
        ({"weapon_resistances": WEAPONS, "resistances": WEAPONS}, {"magical": True}, 4),
        ({"weapon_immunities": WEAPONS, "overcome_by": ["silvered"]}, {}, 0),
        ({"weapon_immunities": WEAPONS, "overcome_by": ["silvered"]}, {"adamantine": True}, 0),
        ({"weapon_immunities": WEAPONS, "overcome_by": ["silvered"]}, {"silvered": True}, 9),
        ({"weapon_immunities": WEAPONS, "overcome_by": ["adamantine"]}, {"adamantine": True}, 9),
        ({"weapon_immunities": WEAPONS, "overcome_by": ["adamantine"]}, {"magical": True}, 9),
    ],
)
def test_defences_against_weapons(setup, hit, taken):
    expect(creature(**setup).play("damage", amount=9, **{"type": "slashing", **hit}), hp=40 - taken)


def test_regeneration_heals_each_round_up_to_the_maximum():
    hurt = troll().play("damage", amount=15, type="slashing")
    expect(expect(hurt.play("round"), hp=35).play("round"), hp=40)
    expect(hurt.play("wait", minutes=60), hp=40)


def test_fire_stops_regeneration_for_one_turn():
    burnt = troll().play("damage", amount=15, type="fire").play("damage", amount=1)
    expect(expect(burnt.play("round"), hp=24).play("round"), hp=34)
    expect(troll().play("damage", amount=15).play("stop_regeneration").play("round"), hp=25)


def test_fire_that_does_no_harm_stops_nothing():
    hurt = troll().correct(hp=20, immunities=["fire"])
    expect(hurt.play("damage", amount=9, type="fire").play("round"), hp=30)


def test_a_troll_dies_only_by_starting_a_turn_at_zero_without_regenerating():
    down = troll().play("damage", amount=500)
    for _ in range(4):
        down = down.play("damage", amount=99, critical=True)
    expect(down, status="dying", hp=0, failures=0, conscious=False)
    assert down.odds()["dead"] == 0
    expect(down.play("round"), status="up", hp=10, conditions=["prone"])
    burnt = expect(down.play("damage", amount=1, type="acid"), status="dying")
    assert burnt.odds()["dead"] == 1
    expect(burnt.play("round"), status="dead")
    expect(burnt.play("heal", amount=3).play("round"), status="up", hp=3)
    expect(troll().correct(hp=0).play("round"), hp=10)


def test_other_regeneration_needs_a_hit_point():
    expect(creature(regeneration=10).play("damage", amount=40).play("round"), status="dead")
    dying = creature(regeneration=10, monster=False).play("damage", amount=40)
    expect(dying.play("round", answers=[12]), hp=0, successes=1)


def test_undead_fortitude_is_a_constitution_save_against_five_more_than_the_damage():
    assert asked(zombie(), "damage", amount=6).against == 11
    expect(zombie().play("damage", amount=6, answers=[8]), status="up", hp=1)
    expect(zombie().play("damage", amount=6, answers=[7]), status="dead")
    expect(zombie().play("damage", amount=19, answers=[20]), status="dead")
    expect(zombie(constitution_save=6).play("damage", amount=6, answers=[5]), hp=1)
    assert asked(zombie(resistances=["cold"]), "damage", amount=12, type="cold").against == 11


@pytest.mark.parametrize(
    ("hit", "status"),
    [
        ({"amount": 3}, "up"),
        ({"amount": 6, "type": "radiant"}, "dead"),
        ({"amount": 6, "critical": True}, "dead"),
        ({"amount": 19, "ask": True}, "dead"),
    ],
)
def test_undead_fortitude_asks_nothing_where_it_cannot_apply(hit, status):
    expect(zombie().play("damage", **hit), status=status)


def test_relentless_works_once_between_rests_on_a_small_hit():
    boar = creature(11, relentless=7).correct(hp=5)
    expect(boar.play("damage", amount=8), status="dead")
    spent = expect(boar.play("damage", amount=7), hp=1)
    expect(spent.play("damage", amount=1), status="dead")
    expect(spent.play("short_rest").play("damage", amount=1), hp=1)


def test_absorbed_damage_heals():
    golem = creature(absorbs=["fire"], immunities=["fire"]).correct(hp=10)
    expect(golem.play("damage", amount=13, type="fire"), hp=23)
    expect(golem.play("damage", amount=13, type="fire", half=True), hp=16)
    expect(golem.play("damage", amount=99, type="fire"), hp=40)


def test_a_swarm_regains_nothing():
    swarm = creature(no_healing=True, hit_dice=4).play("damage", amount=10)
    swarm = swarm.play("heal", amount=5).play("temp_hp", amount=5).play("short_rest", hit_dice=2)
    expect(swarm.play("long_rest"), hp=30, temp_hp=0, hit_dice=4)


def test_legendary_resistance_is_counted_until_a_long_rest():
    dragon = creature(legendary_resistance=3).play("legendary_resistance", uses=2)
    spent = expect(dragon.play("legendary_resistance").play("short_rest"), legendary_resistance=0)
    with pytest.raises(Refused, match="no uses left"):
        spent.play("legendary_resistance")
    expect(spent.play("long_rest"), legendary_resistance=3)
    expect(spent.correct(legendary_resistance=1), legendary_resistance=0)


def test_concentration_uses_the_constitution_save():
    mage = creature(constitution=1, constitution_save=5, concentration_bonus=1).play("concentrate")
    assert asked(mage, "damage", amount=4).bonus == 6


def test_ac_shows_only_where_it_is_known():
    assert expect(creature(ac=15), ac=15).sheet.tag == "AC 15"
    assert creature().sheet.tag == ""
    assert "ac" not in creature().facts


@pytest.mark.parametrize(
    ("edition", "state", "roll"),
    [
        ("2024", {}, ("d20", 2)),
        ("2024", {"exhaustion": 2}, ("d20", -2)),
        ("2014", {"exhaustion": 1}, ("2d20, worst", 2)),
        ("2024", {"conditions": ("invisible",)}, ("2d20, best", 2)),
        ("2014", {"conditions": ("invisible",)}, ("d20", 2)),
    ],
)
def test_initiative_is_a_check_with_the_creature_s_bonus(edition, state, roll):
    game = games.load("fifth-edition")
    hindered = corrected(game.make({"initiative_bonus": 2}), state)
    thrown = game.initiative(hindered, {"edition": edition})
    assert (str(thrown.dice), thrown.bonus) == roll


@pytest.mark.parametrize(("edition", "hp"), [("2024", 11), ("2014", 10)])
def test_a_knocked_out_troll_is_said_to_wake_when_it_regenerates(edition, hp):
    it = creature(edition=edition, regeneration=10, regenerates_at_zero=True)
    out = expect(it.play("damage", amount=50, knock_out=True), conscious=False)
    assert out.sheet.due == "Wakes when it regenerates"
    assert "hour" not in " ".join(out.log)
    expect(out.play("round"), conscious=True, hp=hp)


def test_regeneration_that_needs_a_hit_point_does_not_wake_the_stable():
    out = creature(edition="2014", regeneration=10).play("damage", amount=50, knock_out=True)
    assert out.sheet.due == "Wakes after 1d4 hours"


@pytest.mark.parametrize(
    ("setup", "labels"),
    [
        ({}, []),
        ({"immunities": ["poison"], "condition_immunities": ["poisoned"]}, ["Immune to poison"]),
        (
            {"resistances": ["acid", "cold", "fire"], "vulnerabilities": ["radiant"]},
            ["Resists 3 types", "Vulnerable to radiant"],
        ),
        ({"weapon_immunities": WEAPONS}, ["Immune to some weapons"]),
        (
            {"weapon_resistances": WEAPONS, "resistances": ["cold", "fire"]},
            ["Resists 2 types and some weapons"],
        ),
        ({"condition_immunities": ["charmed", "prone", "stunned"]}, ["Immune to 3 conditions"]),
    ],
)
def test_chips_name_the_defences(setup, labels):
    assert [chip.label for chip in creature(**setup).sheet.chips] == labels


def test_the_log_says_what_overcame_a_defence():
    wolf = creature(weapon_immunities=WEAPONS, overcome_by=["silvered"])
    silver = wolf.play("damage", amount=9, type="slashing", silvered=True)
    assert silver.log[0] == "Slashing for 9, silvered: 40 → 31."
    assert wolf.play("damage", amount=9, type="fire", magical=True).log[0] == "Fire for 9: 40 → 31."


def test_the_log_shows_no_change_of_hp_where_there_is_none():
    assert creature().play("heal", amount=5).log[0] == "Healed 5, but is already at full HP."
    down = troll().play("damage", amount=40)
    assert "Hit for 3, while down." in down.play("damage", amount=3).log
