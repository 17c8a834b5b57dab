"""The Oracle, on a game small enough to work out by hand: a coin takes 1 HP on tails."""

from fractions import Fraction

import pytest

from woundcard.engine import Check, Choice, Clock, Dice, Option, Oracle, hazard_curve, merged, tally
from woundcard.engine.odds import finish


def toss(hp, referee):
    return hp if not hp or referee.check(Check("Coin", Dice(1, 2), 0, 2)).passed else hp - 1


CLOCK = Clock(end_turn=toss, needs_rounds=lambda hp, _rulings: "the coin" if hp else "")


def fate(hp):
    return "alive" if hp else "dead"


def after_rounds(rounds, **details):
    return tally(finish(Oracle(CLOCK, {}, **details).wait(6 * rounds)(2)), fate, "dead")


def test_odds_are_exact():
    assert after_rounds(10) == {"dead": Fraction(1013, 1024), "alive": Fraction(11, 1024)}


@pytest.mark.parametrize("budget", [0, 10, 40])
def test_past_its_budget_the_rest_is_undecided_and_nothing_is_guessed(budget):
    odds = after_rounds(10, budget=budget)
    assert sum(odds.values()) == 1
    assert odds["dead"] <= Fraction(1013, 1024) <= odds["dead"] + odds["undecided"]


def test_a_chain_without_end_stops_at_the_budget():
    oracle = Oracle(CLOCK, {}, budget=200)
    ended = finish(oracle.until(lambda hp: not hp, 1, oracle.round()))
    assert ended[:3] == [{}, {0: Fraction(1, 2)}, {0: Fraction(1, 4)}]
    assert 0 < tally(merged(ended), fate)["undecided"] < Fraction(1, 1_000)


def test_a_choice_follows_the_policy_and_must_have_one():
    def spend(hp, referee):
        return hp + len(referee.choose(Choice("Spend", (Option("no", "No"), Option("yes", "Yes")))))

    assert finish(Oracle(CLOCK, {}, policy=lambda _choice: "yes").rule(spend)(0)) == {3: 1}
    with pytest.raises(LookupError, match="no policy"):
        finish(Oracle(CLOCK, {}).rule(spend)(0))


def test_a_hazards_curve():
    work = hazard_curve(Oracle(CLOCK, {}), 2, 12, conscious=lambda hp: hp > 1, alive=bool)
    curve = [(0, 1, 1), (6, Fraction(1, 2), 1), (12, Fraction(1, 4), Fraction(3, 4))]
    assert list(finish(work).curve) == curve
