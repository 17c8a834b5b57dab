"""The odds, against a recursion over the faces that shares no code with the rules."""

from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from attrs import evolve

import woundcard
from support.tables import done
from woundcard.engine import Edge, Helper
from woundcard.engine.odds import finish
from woundcard.engine.words import percent
from woundcard.games.fifth_edition import GAME
from woundcard.games.fifth_edition.creature import Injury
from woundcard.table import roster
from woundcard.table.commands import (
    Correct,
)
from woundcard.table.model import Table

FACES = range(1, 21)


@cache
def dies(successes, failures, penalty, worst_of, aid):
    if failures >= 3 or successes >= 3:
        return Fraction(failures >= 3)
    total = Fraction()
    for face in range(1, 20):
        ways = (21 - face) ** worst_of - (20 - face) ** worst_of
        passed = face > 1 and face - penalty >= 10
        after = (successes + passed, failures + (2 if face == 1 else not passed))
        total += Fraction(ways, 20**worst_of) * dies(*after, penalty, worst_of, aid)
    return (1 - aid) * total


def dying(edition="2024"):
    card = woundcard.new("fifth-edition", "Wren", rulings={"edition": edition})
    return card.play("damage", amount=10)


def forecast(setup, corrections, helpers=(), rulings=None):
    card = roster.TableCard("wren", "Wren", GAME.make(setup))
    table = Table("fifth-edition", cards=(card,))
    state = done(table, Correct("wren", corrections)).table.card("wren")
    (question,) = GAME.questions(state.state, rulings or {}, helpers)
    return {line.label: line.text for line in finish(question.work()).lines}


@pytest.mark.parametrize("edition", ["2024", "2014"])
def test_a_fresh_fall_is_survived_as_published(edition):
    odds = dying(edition).odds()
    assert odds["up"] + odds["stable"] == 1 - odds["dead"] == Fraction(4761, 8000)


@pytest.mark.parametrize("edition", ["2024", "2014"])
@pytest.mark.parametrize("level", [0, 1, 3, 5])
@pytest.mark.parametrize("medicine", [None, -1, 4, 9])
def test_death_over_a_grid(edition, level, medicine):
    penalty, worst_of = (2 * level, 1) if edition == "2024" else (0, 1 + (level >= 3))
    aid = Fraction(medicine is not None and sum(face + medicine >= 10 for face in FACES), 20)
    for successes, failures in product(range(3), repeat=2):
        card = dying(edition).correct(successes=successes, failures=failures, exhaustion=level)
        odds = card.odds(medicine=medicine)
        assert odds["dead"] == dies(successes, failures, penalty, worst_of, aid)


def test_those_who_are_not_dying_stay_as_they_are():
    assert dying().play("spare").odds() == {"stable": 1, "dead": 0}
    assert dying().play("heal", amount=1).odds(medicine=3) == {"up": 1, "dead": 0}


def test_the_card_asks_the_helper_with_the_best_chance():
    poisoned = Helper("Ash", {"medicine": 4}, Edge.DISADVANTAGE)
    assert forecast({}, {"hp": 0}, [poisoned, Helper("Bo", {"medicine": 1})]) == {
        "With no help": "59.5%",
        "Bo (+1)": percent(1 - dies(0, 0, 0, 1, Fraction(12, 20))),
    }
    hindered = percent(1 - dies(0, 0, 0, 1, Fraction(15, 20) ** 2))
    assert forecast({}, {"hp": 0}, [poisoned])["Ash (+4, disadvantage)"] == hindered


def test_what_the_hit_dice_give():
    ends = [min(20, 4 + sum(faces) + 3) for faces in product(range(1, 9), repeat=3)]
    setup = {"max_hp": 20, "hit_dice": 3, "constitution": 1}
    assert forecast(setup, {"hp": 4, "rested": True}) == {
        "Back to full HP": percent(Fraction(ends.count(20), len(ends))),
        "HP on average": f"{sum(ends) / len(ends):.1f}",
    }


def test_the_forecast_looks_six_hit_dice_ahead():
    setup = {"max_hp": 9999, "hit_dice": 60, "hit_die": "d20"}
    lines = forecast(setup, {"hp": 1, "rested": True})
    assert lines == {"Back to full HP": "0%", "HP on average": "64.0"}


@pytest.mark.parametrize(
    ("edition", "rests"), [("2024", "1 long rest"), ("2014", "3 long rests, a day apart")]
)
def test_long_rests_until_whole(edition, rests):
    lines = forecast({"hit_dice": 5}, {"hit_dice_spent": 5}, rulings={"edition": edition})
    assert lines == {"By resting": rests}


def test_a_condition_that_no_rest_ends_is_named():
    lines = forecast({}, {"exhaustion": 1, "conditions": ["poisoned", "prone"]})
    assert lines == {"By resting": "1 long rest", "No rest will end": "Poisoned"}


def test_a_healer_saves_the_stable_their_hours():
    assert forecast({}, {"status": "stable", "exhaustion": 2}) == {
        "With no healer": "awake within 4 hours, then 2 long rests, a day apart",
        "With 1 HP of healing": "awake now, then 2 long rests, a day apart",
    }


def test_an_injury_that_outlasts_the_rests_is_named():
    rulings = {"injury_when": "critical"}
    arm, dazed = Injury("Broken arm", "", 27 * 24 * 3600, False), Injury("Dazed", "", None, True)
    hurt = evolve(GAME.make({}), exhaustion=1, injuries=(arm, dazed))
    (question,) = GAME.questions(hurt, rulings, ())
    assert {line.label: line.text for line in finish(question.work()).lines} == {
        "By resting": "1 long rest",
        "Still to mend": "Broken arm (27 days)",
    }
