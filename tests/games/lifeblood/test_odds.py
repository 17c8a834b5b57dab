"""The odds, against a closed form that shares no code with the rules."""

from fractions import Fraction
from itertools import product
from math import prod

import pytest

import woundcard
from woundcard.engine import Helper
from woundcard.engine.odds import finish
from woundcard.games import lifeblood

LADDERS = {"double": [-2, -4, -6, -8, -10], "ladder": [-1, -2, -4, -6, -8]}


def fails(bonus):
    sums = [a + b for a, b in product(range(1, 7), repeat=2)]
    return Fraction(sum(each == 2 or (each < 12 and each + bonus < 9) for each in sums), 36)


@pytest.mark.parametrize("ruling", LADDERS)
@pytest.mark.parametrize("bonus", [-2, 0, 3, 7, 20])
@pytest.mark.parametrize("below", [1, 2, 3, 4, 5])
@pytest.mark.parametrize("delay", [0, 1])
def test_death_is_every_try_failing(ruling, bonus, below, delay):
    card = woundcard.new("lifeblood", "Kalan", rulings={"stabilising_modifier": ruling})
    card = card.play("damage", amount=10 + below)
    # The round of the fall gives a second try at the first modifier.
    tries = [LADDERS[ruling][below - 1], *LADDERS[ruling][below - 1 :]][delay:]
    dead = prod(fails(bonus + modifier) for modifier in tries)
    assert card.odds(healer=bonus, delay=delay) == {"dead": dead, "stable": 1 - dead}


def test_with_no_healer_the_dying_die_and_the_rest_do_not():
    card = woundcard.new("lifeblood", "Kalan")
    assert card.play("damage", amount=11).odds() == {"dead": 1}
    assert card.odds(healer=3) == {"dead": 0, "up": 1}


def figure_for(state):
    (question,) = lifeblood.GAME.questions(state, {}, [])
    return {line.label: line.text for line in finish(question.work()).lines}


def test_the_days_to_heal_with_and_without_a_healer():
    hurt = lifeblood.hero.Hero(lifeblood=4, max_lifeblood=10)
    assert figure_for(hurt) == {
        "With no healer": "6 days",
        "A physician (+3)": "3 to 6 days, likeliest 4",
    }


@pytest.mark.parametrize(("points", "sure"), [(5, ["100% with a Hero Point"]), (0, [])])
def test_the_headline_names_a_hero_point_and_the_real_helper(points, sure):
    dying = lifeblood.hero.Hero(-5, 10, lifeblood.hero.Status.DYING, hero_points=points)
    (question,) = lifeblood.GAME.questions(dying, {}, [Helper("Sefa", {"task": 12})])
    headlines = [
        f"{each.text} {each.given}" for each in finish(question.work()).lines if each.given
    ]
    assert headlines == [*sure, "58.3% with help at +12"]


def test_help_is_listed_best_first():
    dying = lifeblood.hero.Hero(-2, 10, lifeblood.hero.Status.DYING, hero_points=1)
    assert list(figure_for(dying).items()) == [
        ("With no help", "0%"),
        ("Spending a Hero Point", "100%"),
        ("A physician (+3), starting now", "23.4%"),
        ("A physician (+3), a round later", "8.1%"),
    ]


def test_the_days_to_heal_say_when_they_count_a_treatment():
    hurt = lifeblood.hero.Hero(lifeblood=4, max_lifeblood=10, treatable=True)
    assert figure_for(hurt)["A physician (+3), treating first"] == "2 to 4 days, likeliest 2"
