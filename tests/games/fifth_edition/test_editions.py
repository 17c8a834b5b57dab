"""Each difference between the editions, both ways."""

from pathlib import Path

import pytest

import woundcard
from support.cards import asked, expect
from support.tables import acting, did
from woundcard import Refused
from woundcard.games.fifth_edition import GAME
from woundcard.table import roster
from woundcard.table.commands import (
    SetRulings,
)
from woundcard.table.model import Table


def new(edition, **setup):
    return woundcard.new("fifth-edition", "Wren", rulings={"edition": edition}, **setup)


def tiles(card):
    return {stat.label: stat.value for stat in card.sheet.stats}


def test_the_default_is_2024():
    assert woundcard.new("fifth-edition", "Wren").rulings["edition"] == "2024"


@pytest.mark.parametrize("level", [1, 2, 3, 4, 5])
def test_2024_exhaustion_takes_two_from_rolls_and_five_feet_a_level(level):
    card = expect(new("2024").play("exhaustion", levels=level), max_hp=10, speed=30 - 5 * level)
    rolls = dict.fromkeys(["Attacks", "Checks", "Saves"], f"−{2 * level}")
    assert tiles(card) == {**rolls, "Speed": str(30 - 5 * level)}


@pytest.mark.parametrize(
    ("level", "hindered", "speed", "max_hp"),
    [
        (1, ["Checks"], 30, 21),
        (2, ["Checks"], 15, 21),
        (3, ["Attacks", "Checks", "Saves"], 15, 21),
        (4, ["Attacks", "Checks", "Saves"], 15, 10),
        (5, ["Attacks", "Checks", "Saves"], 0, 10),
    ],
)
def test_2014_exhaustion_piles_up(level, hindered, speed, max_hp):
    card = new("2014", max_hp=21).play("exhaustion", levels=level)
    expect(card, speed=speed, max_hp=max_hp, hp=max_hp)
    assert [label for label, value in tiles(card).items() if value == "Dis"] == hindered


def test_2024_exhaustion_lowers_death_saves_but_not_a_natural_twenty():
    dying = new("2024").play("damage", amount=10).play("exhaustion", levels=2)
    expect(dying.play("round", answers=[13]), failures=1)
    expect(dying.play("round", answers=[14]), successes=1)
    expect(dying.play("round", answers=[20]), hp=1)


def test_2014_exhaustion_gives_death_saves_disadvantage_from_the_third_level():
    dying = new("2014").play("damage", amount=10).play("exhaustion", levels=2)
    expect(dying.play("round", answers=[10]), successes=1)
    expect(dying.play("exhaustion", levels=1).play("round", answers=[(20, 9)]), failures=1)


def test_2014_halved_maximum_caps_healing_and_is_the_mark_for_massive_damage():
    card = new("2014", max_hp=20).play("exhaustion", levels=4)
    expect(card.play("heal", amount=5), hp=10)
    expect(card.play("damage", amount=20), status="dead")
    expect(card.play("exhaustion", levels=-1), hp=10, max_hp=20)
    expect(card.play("long_rest"), hp=20, exhaustion=3)


def test_a_switch_of_edition_applies_at_once():
    state = GAME.make({"max_hp": 20})
    table = Table("fifth-edition", cards=(roster.TableCard("wren", "Wren", state),))
    table = did(
        table,
        acting("wren", "exhaustion", levels=4),
        SetRulings({"edition": "2014"}),
        acting("wren", "damage", amount=3),
    )
    assert GAME.facts(table.cards[0].state, table.rulings)["hp"] == 7


@pytest.mark.parametrize("monster", [False, True])
@pytest.mark.parametrize(("edition", "status", "hp"), [("2014", "stable", 0), ("2024", "up", 1)])
def test_knocking_out(edition, status, hp, monster):
    card = new(edition, monster=monster)
    expect(card.play("damage", amount=50, knock_out=True), status=status, hp=hp, conscious=False)
    expect(card.play("damage", amount=9, knock_out=True), hp=1, conscious=True)


def test_2024_knocked_out_wake_by_healing_first_aid_or_a_short_rest():
    out = new("2024").play("damage", amount=10, knock_out=True)
    expect(out.play("heal", amount=1), conscious=True, hp=2)
    expect(out.play("stabilize", answers=[9]), conscious=False)
    expect(out.play("stabilize", answers=[10]), conscious=True, hp=1)
    expect(out.play("wait", minutes=59), conscious=False)
    expect(out.play("wait", minutes=60).play("spend_hit_die", answers=[4]), conscious=True, hp=5)
    expect(out.play("damage", amount=1), status="dying")
    grazed = out.play("temp_hp", amount=3).play("wait", minutes=30).play("damage", amount=2)
    expect(grazed.play("wait", minutes=59), conscious=False)


@pytest.mark.parametrize(
    ("edition", "total", "back"), [("2014", 1, 1), ("2014", 5, 2), ("2014", 6, 3), ("2024", 5, 5)]
)
def test_hit_dice_from_a_long_rest(edition, total, back):
    card = new(edition, hit_dice=total).correct(hit_dice_spent=total)
    expect(card.play("long_rest"), hit_dice=back)


@pytest.mark.parametrize(("edition", "least"), [("2014", 0), ("2024", 1)])
def test_least_healing_from_a_hit_die(edition, least):
    card = new(edition, constitution=-3).play("damage", amount=5)
    expect(card.play("short_rest", hit_dice=1, answers=[1]), hp=5 + least, hit_dice=0)


@pytest.mark.parametrize(("edition", "dc"), [("2014", 40), ("2024", 30)])
def test_the_highest_concentration_dc(edition, dc):
    assert asked(new(edition, max_hp=99).play("concentrate"), "damage", amount=80).against == dc


@pytest.mark.parametrize(("edition", "dice", "bonus"), [("2014", 2, 0), ("2024", 1, -6)])
def test_exhaustion_and_concentration(edition, dice, bonus):
    save = asked(new(edition).play("exhaustion", levels=3).play("concentrate"), "damage", amount=1)
    assert (save.dice.thrown, save.bonus) == (dice, bonus)


@pytest.mark.parametrize(("edition", "status"), [("2014", "Up"), ("2024", "Bloodied")])
def test_bloodied_at_half_or_less(edition, status):
    expect(new(edition, max_hp=11).play("damage", amount=5), bloodied=False)
    half = expect(new(edition).play("damage", amount=5), bloodied=edition == "2024")
    assert half.sheet.status == status


def test_a_short_rest_at_zero_hp_is_for_2014_alone():
    old, recent = (new(each).play("damage", amount=10).play("spare") for each in ("2014", "2024"))
    expect(old.play("short_rest", hit_dice=1, answers=[4, 6]), hp=6, status="up")
    with pytest.raises(Refused, match="1 HP"):
        recent.play("short_rest")


@pytest.mark.parametrize(
    ("edition", "stunned_speed", "grappled_attacks", "poison"),
    [("2014", 0, None, 0), ("2024", 30, "Dis", 4)],
)
def test_conditions_that_differ(edition, stunned_speed, grappled_attacks, poison):
    def having(condition):
        return new(edition).play("add_condition", condition=condition)

    expect(having("stunned"), speed=stunned_speed)
    assert tiles(having("grappled")).get("Attacks") == grappled_attacks
    expect(having("petrified").play("damage", amount=8, type="poison"), hp=10 - poison)


def test_the_manual_quotes_every_licence_statements():
    manual = (Path(__file__).parents[3] / "docs/games/fifth-edition.md").read_text("utf-8")
    older, newer, newest, changes = GAME.credit.split("\n\n")
    assert "SRD 5.1" in older and f"> {older}\n" in manual
    assert "SRD 5.2" in newer and f"> {newer}\n" in manual
    assert "SRD 5.2.1" in newest and f"> {newest}\n" in manual
    assert f"> {changes}\n" in manual
