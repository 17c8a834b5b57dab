"""The Oracle, on games small enough to work out by hand or by brute force."""

import random
from collections import Counter
from fractions import Fraction

import pytest
from attrs import frozen

from woundcard.engine import (
    Check,
    Choice,
    Clock,
    Dice,
    Option,
    Oracle,
    Roll,
    card_oracle,
    hazard_curve,
    merged,
    recovery,
    survival,
    tally,
)
from woundcard.engine.odds import finish
from woundcard.engine.rounds import Phase
from woundcard.engine.situation import ActiveEffect, Situation

HALF = Fraction(1, 2)
COIN = Check("Coin", Dice(1, 2), 0, 2)


def toss(hp, referee):
    """A coin takes 1 HP on tails."""
    return hp if not hp or referee.check(COIN).passed else hp - 1


CLOCK = Clock(end_turn=toss, needs_rounds=lambda hp, _rulings: "the coin" if hp else "")


def fate(hp):
    return "alive" if hp else "dead"


def after_rounds(rounds, **details):
    trajectory = finish(Oracle(CLOCK, {}, **details).trajectory(2, 6 * rounds))
    return tally(finish(trajectory.end()), fate, "dead")


def lines(work):
    return [(line.label, line.text) for line in finish(work).lines]


def test_odds_are_exact():
    assert after_rounds(10) == {"dead": Fraction(1013, 1024), "alive": Fraction(11, 1024)}
    assert finish(Oracle(CLOCK, {}).wait(60)(2))[0] == Fraction(1013, 1024)


@pytest.mark.parametrize("budget", [0, 2, 4])
def test_past_its_budget_the_rest_is_undecided_and_nothing_is_guessed(budget):
    odds = after_rounds(10, budget=budget)
    assert sum(odds.values()) == 1
    assert odds["dead"] <= Fraction(1013, 1024) <= odds["dead"] + odds["undecided"]


def test_a_choice_follows_the_policy_and_must_have_one():
    def spend(hp, referee):
        return hp + len(referee.choose(Choice("Spend", (Option("no", "No"), Option("yes", "Yes")))))

    assert finish(Oracle(CLOCK, {}, policy=lambda _choice: "yes").rule(spend)(0)) == {3: 1}
    with pytest.raises(LookupError, match="no policy"):
        finish(Oracle(CLOCK, {}).rule(spend)(0))


def track(value, referee):
    """Stable at 0 and dead at 4. A d20 against 10 plus the value moves it by 1 or 2."""
    face = referee.roll(Roll("Recovery", Dice(1, 20)))
    margin = face - 10 - value
    degree = (margin > -10) + (margin >= 0) + (margin >= 10) + (face == 20) - (face == 1)
    return max(0, min(4, value + (2, 1, -1, -2)[max(0, min(3, degree))]))


def test_a_track_that_goes_up_and_down_is_solved_exactly():
    oracle = Oracle(Clock(start_turn=track), {})
    expected = {0: Fraction(3557, 5143), 4: Fraction(1586, 5143)}
    assert finish(oracle.solve(lambda value: value in (0, 4), 1, oracle.round())) == expected
    ended = finish(oracle.until(lambda value: value in (0, 4), 1, oracle.round()))
    assert merged(ended) == expected
    assert ended[:2] == [{}, {0: HALF}]
    assert ended.open_ended


def random_chain(seed):
    """Each state's die, as the states that its faces lead to. Those below 0 are endings."""
    dice = random.Random(seed)
    size = dice.randint(1, 9)
    ends = range(-2, 0) if seed % 4 else ()
    return [dice.choices([*ends, *range(size)], k=dice.randint(1, 4)) for _ in range(size)]


def by_brute_force(chain, moves):
    spread = Counter({0: 1.0})
    for _ in range(moves):
        before, spread = spread, Counter()
        for state, share in before.items():
            for following in (faces := chain[state] if state >= 0 else [state]):
                spread[following] += share / len(faces)
    return spread


@pytest.mark.parametrize("seed", range(120))
def test_any_chain_ends_as_brute_force_says(seed):
    chain = random_chain(seed)

    def move(state, referee):
        return chain[state][referee.roll(Roll("Move", Dice(1, len(chain[state])))) - 1]

    oracle = Oracle(Clock(), {})
    solved = finish(oracle.solve(lambda state: state < 0, 0, oracle.rule(move)))
    counted = finish(oracle.until(lambda state: state < 0, 0, oracle.rule(move)))
    assert sum(solved.values()) == sum(merged(counted).values()) == 1
    at_last, early = by_brute_force(chain, 3_000), by_brute_force(chain, 2)
    for end in (-1, -2):
        assert float(solved.get(end, 0)) == pytest.approx(at_last[end], abs=1e-9)
        assert merged(counted).get(end, 0) == solved.get(end, 0)
        first_two = counted[: min(3, len(counted) - counted.open_ended)]
        assert float(merged(first_two).get(end, 0)) == pytest.approx(early[end])


def walk(at, referee):
    return at + (1 if referee.check(COIN).passed else -1)


def test_a_long_fair_walk_ends_in_proportion():
    oracle = Oracle(Clock(), {})
    ended = finish(oracle.solve(lambda at: at in (0, 700), 100, oracle.rule(walk)))
    assert ended == {0: Fraction(6, 7), 700: Fraction(1, 7)}


def test_a_chain_of_endless_states_stops_at_the_budget_and_gives_no_figure():
    oracle = Oracle(Clock(), {}, budget=200)

    def odds():
        ended = yield from oracle.solve(lambda at: not at, 1, oracle.rule(walk))
        return tally(ended, fate, "dead")

    (line,) = finish(survival({"Alone": odds()})).lines
    assert (line.text, line.share) == ("too much to work out", None)


def test_a_hazards_curve():
    work = hazard_curve(Oracle(CLOCK, {}), 2, 12, conscious=lambda hp: hp > 1, alive=bool)
    figure = finish(work)
    assert list(figure.curve) == [(0, 1, 1), (6, HALF, 1), (12, Fraction(1, 4), Fraction(3, 4))]
    assert [line[:2] for line in figure.lines] == [
        ("Unconscious within 1 round", "50%"),
        ("Alive after 2 rounds", "75%"),
    ]


def test_a_curve_ends_where_the_work_did():
    def curve(**details):
        oracle = Oracle(CLOCK, {}, **details)
        return finish(hazard_curve(oracle, 30, 600, conscious=bool, alive=bool))

    cut = curve(budget=60)
    assert cut.lines[-1][:2] == ("After that", "too much to work out")
    assert 0 < cut.curve[-1].seconds < 30 * 6
    assert cut.curve[-1].alive == 1
    assert curve().lines[0][:2] == ("Dead within 6 min", "55.1%")


@pytest.mark.parametrize(
    ("gains", "budget", "text"),
    [
        ((1,), 999, "12 days"),
        ((3, 6), 999, "2 to 4 days, likeliest 3"),
        ((0, 4), 999, "about 5 days"),
        ((0,), 999, "never"),
        ((1,), 5, "more than 5 days"),
        ((12, 12, 12, -99), 999, "1 day, with a chance of 75%"),
    ],
)
def test_the_time_to_heal_in_words(gains, budget, text):
    def day(hp, referee):
        return min(12, hp + gains[referee.roll(Roll("Day", Dice(1, len(gains)))) - 1])

    oracle = Oracle(Clock(), {}, budget=budget)
    plan = oracle.until(lambda hp: not 0 <= hp < 12, 0, oracle.rule(day))
    assert lines(recovery({"Rest": plan}, "day", lambda hp: hp == 12)) == [("Rest", text)]


def test_a_window_says_whether_it_can_happen_and_whether_it_must():
    def bleed(hp, referee):
        return hp - referee.roll(Roll("Bleed", Dice(1, 6)))

    clock = Clock(end_round=bleed, needs_rounds=lambda _hp, _rulings: "the bleeding")

    def window(rounds):
        found = finish(card_oracle(clock, {}).window(lambda hp: hp <= 0, 60, 6 * rounds))
        return found.soonest and found.soonest.seconds // 6, found.latest and found.latest // 6

    assert [window(each) for each in (9, 10, 59, 60)] == [
        (None, None),
        (10, None),
        (10, None),
        (10, 60),
    ]


@frozen
class Poison(ActiveEffect):
    """Deals a d2 as each turn starts, and ends on a save as the turn ends."""

    def before_phase(self, phase, hp, referee):
        if phase is Phase.START_TURN:
            return max(0, hp - referee.roll(Roll("Poison", Dice(1, 2)))), self
        return hp, None if phase is Phase.END_TURN and referee.check(COIN).passed else self


@frozen
class Fuse(ActiveEffect):
    """Takes every HP when its time is up."""

    left: int

    def due(self, _hp, _rulings):
        return self.left

    def after_time(self, seconds, hp, _referee):
        return (hp, Fuse(self.left - seconds)) if seconds < self.left else (0, None)


@pytest.mark.parametrize(("place", "dies"), [(1, Fraction(3, 4)), (0, Fraction(3, 8))])
def test_effects_act_from_where_the_round_stands(place, dies):
    oracle = Oracle(Clock(), Situation({}, place, (Poison(),)))
    assert finish(oracle.solve(lambda hp: not hp, 2, oracle.round()))[0] == dies
    assert finish(oracle.wait(3600)(2))[0] == dies


def test_an_effect_on_the_clock_needs_no_rounds():
    oracle = Oracle(Clock(), Situation({}, effects=(Fuse(86_400),)), budget=10)
    trajectory = finish(oracle.trajectory(5, 10**6, watch=bool))
    assert trajectory.transitions == [(86_400, 5, 0, 1)]


def test_an_effect_that_a_rule_asks_for_is_counted():
    def light(hp, referee):
        referee.in_a_round("Fuse", "explode")
        return hp

    oracle = Oracle(Clock(), Situation({}, for_a_round=lambda _action, _phase: Fuse(6)))
    assert finish(oracle.chain(oracle.rule(light), oracle.round())(5)) == {0: 1}


def test_a_roll_that_is_owed_comes_before_any_help():
    oracle = Oracle(CLOCK, Situation({}, owed=(toss,)))
    cure = oracle.rule(lambda _hp, _referee: 9)
    assert finish(oracle.solve(lambda hp: hp != 1, 1, cure)) == {0: HALF, 9: HALF}
    assert finish(oracle.trajectory(1, 6, watch=bool)).transitions == [
        (0, 1, 0, HALF),
        (6, 1, 0, HALF / 2),
    ]
