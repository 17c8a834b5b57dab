"""The ready-made effects, and Hit Dice of several sizes."""

import pytest
from attrs import evolve

import woundcard
from support.tables import act, answer, did, fact, prompt, seated
from woundcard.engine import Refused
from woundcard.games.fifth_edition import GAME, hit_dice
from woundcard.table.commands import AddEffect, Correct, NextTurn, SetRulings
from woundcard.table.model import Effect


def hero(edition="2024", **setup):
    table = seated("fifth-edition", "A", **{"max_hp": 20, **setup})
    return did(table, SetRulings({"edition": edition}))


def under(table, name, **carries):
    points = table.rules.effects.starting_points(table.rulings)
    effect = Effect.of(next(each for each in points if each.name == name))
    return did(table, AddEffect(("a",), evolve(effect, carries=effect.carries | carries)))


def hp(table):
    return fact(table, "hp")[0], fact(table, "max_hp")[0]


def names(table):
    return [each.name for each in table.card("a").effects]


@pytest.mark.parametrize(("edition", "minutes"), [("2014", 1), ("2024", 10)])
def test_rage(edition, minutes):
    raging = under(act(hero(edition, resistances=["piercing"]), "a", "concentrate"), "Rage")
    assert fact(raging, "concentrating") == [False]
    with pytest.raises(Refused, match="rules out concentration"):
        act(raging, "a", "concentrate")
    for kind, left in {"slashing": 16, "bludgeoning": 16, "piercing": 16, "fire": 11}.items():
        assert hp(act(raging, "a", "damage", amount=9, type=kind)) == (left, 20)
    assert raging.card("a").effects[0].left == 10 * minutes
    calm = act(raging, "a", "wait", minutes=minutes)
    assert calm.cards == hero(edition, resistances=["piercing"]).cards
    assert not names(act(raging, "a", "damage", amount=20))
    stunned = act(raging, "a", "add_condition", condition="stunned")
    assert names(stunned) == ["Rage"] * (edition == "2014")


def test_aid_raises_both_figures_for_eight_hours_and_doesnt_stack():
    aided = under(act(hero(), "a", "damage", amount=8), "Aid")
    assert hp(aided) == hp(under(aided, "Aid")) == (17, 25)
    assert hp(under(aided, "Aid", raised_maximum=10)) == (22, 30)
    assert hp(act(aided, "a", "wait", minutes=479)) == (17, 25)
    assert hp(act(aided, "a", "wait", minutes=480)) == (17, 20)
    assert hp(act(under(hero(), "Aid"), "a", "wait", minutes=480)) == (20, 20)
    assert hp(under(act(hero(), "a", "damage", amount=20), "Aid")) == (5, 25)
    # Massive damage and a correction both go by the raised maximum.
    assert fact(act(aided, "a", "damage", amount=41), "status") == ["dying"]
    assert hp(did(under(hero(), "Aid"), Correct("a", {"max_hp": 30}))) == (35, 35)


def test_a_poison_hurts_until_a_constitution_save_ends_it():
    table = did(under(hero(constitution=2, resistances=["poison"]), "Poison"), NextTurn())
    assert fact(table, "conditions") == [["poisoned"]]
    save = prompt(table, "a")
    assert (str(save.dice), save.bonus, save.against) == ("d20", 2, 12)
    table = answer(table, "a", 9, 6)
    assert hp(table) == (17, 20)
    table = answer(did(table, NextTurn()), "a", 10)
    assert hp(table) == (17, 20) and not names(table) and fact(table, "conditions") == [[]]


@pytest.mark.parametrize("edition", ["2014", "2024"])
def test_drains_add_up_until_a_long_rest_and_kill_at_0(edition):
    drained = under(under(hero(edition), "Life Drain"), "Life Drain", drained_maximum=7)
    assert hp(drained) == hp(act(drained, "a", "heal", amount=9)) == (8, 8)
    assert hp(act(drained, "a", "short_rest")) == (8, 8)
    rested = act(drained, "a", "long_rest")
    assert hp(rested) == (20, 20) and not names(rested)
    assert fact(under(drained, "Life Drain", drained_maximum=8), "status") == ["dead"]


def pools(table):
    return {die: pool.left for die, pool in hit_dice.pools(table.card("a").state).items()}


def multiclass(edition="2024"):
    table = hero(edition, max_hp=60, hit_dice=6, hit_die="d8", hit_dice_d10=2, hit_dice_d6=1)
    return act(act(table, "a", "damage", amount=50), "a", "short_rest")


def test_hit_dice_of_several_sizes_are_spent_by_choice_or_largest_first():
    table = answer(act(multiclass(), "a", "spend_hit_die", die="d6"), "a", 6)
    assert pools(table) == {"d10": 2, "d8": 3, "d6": 0} and fact(table, "hit_dice") == [5]
    for missing in ("d6", "d12"):
        with pytest.raises(Refused, match=f"No {missing} is left"):
            act(table, "a", "spend_hit_die", die=missing)
    table = answer(act(table, "a", "short_rest", hit_dice=3), "a", 10, 10)
    assert str(prompt(table, "a").dice) == "d8"


@pytest.mark.parametrize(
    ("edition", "back"),
    [("2014", {"d10": 2, "d8": 1, "d6": 0}), ("2024", {"d10": 2, "d8": 3, "d6": 1})],
)
def test_a_long_rest_brings_the_largest_back_first(edition, back):
    spent = answer(act(multiclass(edition), "a", "short_rest", hit_dice=6), "a", *[1] * 6)
    assert pools(act(spent, "a", "long_rest")) == back


def test_corrections_keep_the_sizes_and_the_total_in_step():
    assert fact(did(multiclass(), Correct("a", {"spent_d10": 2})), "hit_dice") == [4]
    assert pools(did(multiclass(), Correct("a", {"hit_dice_spent": 5}))) == {
        "d10": 1,
        "d8": 0,
        "d6": 0,
    }
    with pytest.raises(Refused, match="The sizes add up to 3 Hit Dice, of 2"):
        woundcard.new("fifth-edition", "A", hit_dice=2, hit_dice_d6=3)


def test_the_raging_are_not_offered_concentration():
    def offered(table):
        return [each.action for each in GAME.sheet(table.card("a").state, table.rulings).offers]

    assert "concentrate" in offered(hero())
    assert "concentrate" not in offered(under(hero(), "Rage"))


def test_someone_revived_while_drained_dies_only_of_another_drain():
    drained = under(hero(), "Life Drain", drained_maximum=30)
    back = act(drained, "a", "revive")
    assert hp(back) == hp(under(back, "Aid")) == (1, 1)
    assert hp(act(under(back, "Aid"), "a", "long_rest")) == (20, 20)
    assert fact(under(back, "Life Drain"), "status") == ["dead"]
