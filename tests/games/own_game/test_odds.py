"""The starting points' figures, and other definitions against sums made by hand."""

from fractions import Fraction
from functools import cache
from math import comb

import pytest

import woundcard
from woundcard import games
from woundcard.engine.odds import finish
from woundcard.table import prices


def hero(bonus=0, **rulings):
    return woundcard.new("own-game", "Rook", max_hp=10, bonus=bonus, rulings=rulings)


def lives(card, **values):
    odds = card.odds(**values)
    assert sum(odds.values()) == 1
    return 1 - odds["dead"]


@pytest.mark.parametrize(
    ("at_zero", "chance"),
    [
        ("dead", 0),
        ("out", 1),
        ("bleed", 1 - Fraction(9, 10) ** 9),
        ("tally", Fraction(4761, 8000)),
        ("track", Fraction(3557, 5143)),
        ("timer", Fraction(76099, 640000)),
    ],
)
def test_the_starting_points(at_zero, chance):
    card = hero(at_zero=at_zero)
    throws = [[1], [2], [3], [4]] if at_zero == "timer" else [[]]
    fallen = [card.play("damage", amount=11, answers=each) for each in throws]
    assert sum(map(lives, fallen)) / len(fallen) == chance
    assert lives(card, fall=True) == chance
    first, *_ = finish(prices.first_fall(games.load("own-game"), {"at_zero": at_zero})).values()
    assert first == chance


@pytest.mark.parametrize("target", [1, 7, 10, 20])
def test_the_target_is_the_number_that_each_roll_needs(target):
    timer, bleed = hero(at_zero="timer", target=target), hero(at_zero="bleed", target=target)
    assert timer.rulings["target"] == target
    assert lives(timer.play("damage", amount=10, answers=[3])) == 1 - Fraction(target - 1, 20) ** 3
    assert lives(bleed.play("damage", amount=14)) == 1 - Fraction(min(10, target - 1), 10) ** 6


@pytest.mark.parametrize(("direction", "ways"), [("over", 26), ("under", 33)])
def test_a_plain_tally_is_a_race(direction, ways):
    """2d6 with a bonus of 2: 6 or more against 8, or 10 or less under it."""
    rulings = {"dice": "2D6", "target": 8, "successes": 2, "failures": 4, "direction": direction}
    card = hero(2, best_throw="plain", worst_throw="plain", **rulings)
    passes = Fraction(ways, 36)
    race = sum(comb(1 + lost, lost) * passes**2 * (1 - passes) ** lost for lost in range(4))
    assert lives(card, fall=True) == race


def test_rolling_under_mirrors_rolling_over():
    for at_zero in ("tally", "track"):
        over, under = (
            hero(1, at_zero=at_zero, target=target, direction=direction)
            for direction, target in (("over", 12), ("under", 9))
        )
        assert lives(over, fall=True) == lives(under, fall=True)


def test_a_track_of_single_steps_is_a_gamblers_ruin():
    plain = {"track_margin": 0, "track_harder": False, "track_shifts": False}
    card = hero(at_zero="track", track_start=2, track_end=7, target=9, **plain)
    ratio = Fraction(12, 8)
    assert lives(card, fall=True) == 1 - (1 - ratio**2) / (1 - ratio**7)


def test_a_helper_tries_before_each_roll():
    @cache
    def dies(turns):
        return Fraction(12, 20) * Fraction(19, 20) * dies(turns - 1) if turns else 1

    card = hero(at_zero="timer").play("damage", amount=10, answers=[4])
    assert lives(card, first_aid=2) == 1 - dies(4)


def test_the_price_of_a_fall_counts_the_injury_that_it_brings():
    table = [[1, 1, "Bad", "", None, "until_cured", 1, 2], [2, 2, "None", "", None, "no_injury"]]
    card = hero(at_zero="bleed", target=9, injury_when="fall", injury_dice="d2", injuries=table)
    unhurt, hurt = 1 - Fraction(8, 10) ** 9, 1 - Fraction(9, 10) ** 3
    assert lives(card, fall=True) == (unhurt + hurt) / 2


def test_the_price_of_a_second_fall_is_that_of_real_play():
    again = hero(at_zero="track").play("damage", amount=10).play("heal", amount=1)
    chances = finish(prices.second_fall(games.load("own-game"), {"at_zero": "track"}))
    assert chances[prices.UNAIDED] == lives(again.play("damage", amount=1)) < Fraction(1, 2)


@pytest.mark.parametrize(
    ("rulings", "cost"),
    [
        ({"at_zero": "bleed", "loss": 2}, "A failure costs 2 HP."),
        ({"at_zero": "track"}, "A failure moves the track up by 1."),
    ],
)
def test_the_dying_are_told_what_a_failure_costs(rulings, cost):
    (note,) = hero(**rulings).play("damage", amount=11).sheet.notes
    assert cost in note.text
