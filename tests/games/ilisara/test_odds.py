"""The odds, against calculations that share no code with the rules."""

from fractions import Fraction
from functools import cache
from itertools import product

import pytest

import woundcard
from woundcard.engine import Activity, Edge, Helper
from woundcard.engine.odds import finish
from woundcard.engine.words import DAY, YEAR
from woundcard.games.ilisara import GAME
from woundcard.games.ilisara.character import Character, Injury, Kind
from woundcard.table.warnings import warning


def chance_of(face, worse_of_two):
    return Fraction(41 - 2 * face, 400) if worse_of_two else Fraction(1, 20)


def passes(bonus, turn, worse_of_two=False):
    dc = max(5, 25 - 5 * turn)
    faces = [face for face in range(2, 21) if face == 20 or face + bonus >= dc]
    return sum(chance_of(face, worse_of_two) for face in faces)


@cache
def dies(hp, bonus, turn=0, awake=False, aid=None, worse_of_two=False):
    if hp <= -20:
        return Fraction(1)
    woken = 1 if awake else 0 if aid is None else Fraction(min(20, max(0, 6 + aid)), 20)
    return sum(
        share
        * (1 - passes(bonus + 10 * up, turn, worse_of_two))
        * dies(hp - 5, bonus, turn + 1, up, aid, worse_of_two)
        for up, share in ((True, woken), (False, 1 - woken))
        if share
    )


def fading(hp=0, stamina=0, injury="none", **rulings):
    card = woundcard.new("ilisara", "Mira", max_hp=30, stamina=stamina, rulings=rulings)
    return card.play("damage", amount=30, answers=[injury]).correct(hp=hp)


def test_the_anchors():
    assert 1 - fading().odds()["dead"] == Fraction(57257, 80000)
    mira = woundcard.new("ilisara", "Mira", max_hp=30, stamina=3)
    mira = mira.play("damage", amount=30, answers=[6]).play("round", answers=[9])
    assert mira.odds()["dead"] == Fraction(33, 250)


@pytest.mark.parametrize("hp", [-19, -10, 0, 12])
@pytest.mark.parametrize("stamina", [-3, 3, 12])
@pytest.mark.parametrize("aid", [None, 0, 5])
@pytest.mark.parametrize("injury", ["none", "multiple_fractures", "mental_trauma"])
def test_death_is_every_check_failing(hp, stamina, aid, injury):
    bonus = stamina - 2 * (injury == "mental_trauma")
    expected = dies(hp, bonus, aid=aid, worse_of_two=injury == "multiple_fractures")
    assert fading(hp, stamina, injury).odds(first_aid=aid)["dead"] == expected


def test_an_injury_that_waits_is_rolled_after_the_first_failure():
    card = woundcard.new("ilisara", "Mira", rulings={"injury_at": "below_zero"})
    # Either the first die shows it, or a 1 and then the second.
    each = Fraction(1, 12) + Fraction(1, 144)
    later = each * dies(-5, 0, 1, worse_of_two=True) + each * dies(-5, -2, 1)
    later += (1 - 2 * each) * dies(-5, 0, 1)
    assert card.play("damage", amount=20).odds()["dead"] == Fraction(19, 20) * later


def test_a_bleed_that_falls_due_while_fading_counts():
    card = fading(-14, injury="open_wound")
    assert card.odds()["dead"] == dies(-14, 0)
    assert card.correct(**{"injuries.0.bled_for": 3594}).odds()["dead"] == dies(-16, 0)


@cache
def bleeds_to_death(hp, bleeds, bonus):
    """A Maimed character's chance of dying within so many bleeds, and the Fading after the last."""

    def fade(hp, turn):
        if hp <= -20:
            return Fraction(1)
        passed = passes(bonus, turn)
        return passed * bleeds_to_death(hp, bleeds - 1, bonus) + (1 - passed) * fade(
            hp - 5, turn + 1
        )

    if not bleeds:
        return Fraction()
    return sum(
        bleeds_to_death(left, bleeds - 1, bonus) if left > 0 else fade(left, 0)
        for left in range(hp - 6, hp)
    ) / Fraction(6)


@pytest.mark.parametrize(("hp", "bleeds", "stamina"), [(3, 1, 0), (8, 4, 3), (40, 12, 3)])
def test_bleeding_on_through_fading(hp, bleeds, stamina):
    card = woundcard.new("ilisara", "Tor", max_hp=hp, stamina=stamina)
    odds = card.play("add_injury", injury="maimed").odds(minutes=10 * bleeds + 5)
    assert odds["dead"] == bleeds_to_death(hp, bleeds, stamina)


def test_the_injury_on_a_fall_can_be_rolled_instead_of_waived():
    card = woundcard.new("ilisara", "Tor", max_hp=2).play("add_injury", injury="open_wound")
    assert card.odds(minutes=65)["dead"] == dies(0, 0)
    each = Fraction(13, 144)
    rolled = each * (dies(0, 0, worse_of_two=True) + dies(0, -2)) + (1 - 2 * each) * dies(0, 0)
    assert card.odds(minutes=65, roll_injury=True)["dead"] == rolled


def figures(state, *helpers):
    return [finish(question.work()) for question in GAME.questions(state, {}, helpers)]


def test_the_card_asks_the_best_helper():
    helpers = [
        Helper("Tor", {"first_aid": 4}),
        Helper("Sefa", {"first_aid": 5}, Edge.DISADVANTAGE),
    ]
    (figure,) = figures(Character(-10, 30, 3, comatose=True, fading=True), *helpers)
    assert [(line.label, 1 - line.share) for line in figure.lines] == [
        ("With no help", dies(-10, 3)),
        ("Tor tries First Aid (+4)", dies(-10, 3, aid=4)),
    ]


def test_the_card_shows_when_a_wound_drops_you_and_when_it_mends():
    hazard, mending = figures(Character(7, 30, injuries=(Injury(Kind.OPEN_WOUND),)))
    assert next(point.seconds for point in hazard.curve if point.conscious < 1) == 4 * 3600
    assert hazard.lines[0][:2] == ("Unconscious within 4 hours", "100%")
    assert [line.text for line in mending.lines] == ["20 days", "10 days"]


def test_a_huge_pool_is_followed_until_the_figure_is_settled():
    (figure,) = figures(Character(9999, 9999, comatose=True, fading=True))
    assert {line.text for line in figure.lines} == {">99.9%"}


def test_with_help_means_that_a_helper_tries():
    (figure,) = figures(Character(-15, 30, 3, comatose=True, fading=True))
    assert [(line.text, line.given) for line in figure.lines if line.given] == [
        ("17%", "with help at +0")
    ]


def test_nobody_is_whole_while_comatose():
    (figure,) = figures(Character(30, 30, comatose=True))
    assert [line[:2] for line in figure.lines] == [("Not before", "First Aid ends Comatose")]
    (figure,) = figures(Character(5, 30, comatose=True, injuries=(Injury(Kind.BROKEN_ARM),)))
    assert [line[:2] for line in figure.lines][:2] == [
        ("Not before", "First Aid ends Comatose"),
        ("Then, by bed rest alone", "20 days"),
    ]


def test_a_long_bleed_is_warned_of_with_nothing_drawn_from_the_undecided():
    def warned(seconds, **details):
        maimed = Character(999, 999, injuries=(Injury(Kind.MAIMED),))
        return finish(warning(GAME, {}, "Tor", maimed, Activity(), seconds, **details))

    # From 167 bleeds of 6 to 999 of 1, ten minutes apart.
    assert warned(YEAR) == "The Maimed wound drops Tor within 7 days, and in 1 day at the soonest."
    assert warned(DAY) == ""
    assert warned(YEAR, budget=700) == "Tor is safe for 2 hours. The rest is too much to work out."


def test_two_further_dice_for_an_injury_that_waits():
    rulings = {"injury_at": "below_zero", "maimed_dice": "two"}
    card = woundcard.new("ilisara", "Mira", rulings=rulings).play("damage", amount=20)
    later = Fraction()
    for first, second, third in product(range(1, 13), repeat=3):
        faces = (second, third) if first == 1 else (first,)
        later += dies(-5, -2 * (10 in faces), 1, worse_of_two=2 in faces) / 12**3
    assert card.odds()["dead"] == Fraction(19, 20) * later


def test_an_ally_helps_through_a_long_wait_too():
    assert fading().odds(minutes=5, first_aid=2)["dead"] == dies(0, 0, aid=2)


@pytest.mark.parametrize("bled_for", [0, 18, 24])
def test_a_certain_fall_is_certain_whenever_in_the_hour_it_comes(bled_for):
    wound = Injury(Kind.OPEN_WOUND, bled_for=bled_for)
    hazard, _ = figures(Character(3, 18, injuries=(wound,)))
    assert hazard.lines[0][:2] == ("Unconscious within 2 hours", "100%")


def test_a_death_that_is_only_partly_worked_out_is_given_as_a_floor():
    owed = Character(0, 30, 3, comatose=True, fading=True, injury_owed=True)
    arguments = (GAME, {"injury_at": "below_zero"}, "Tor", owed, Activity(), DAY)
    floor = finish(warning(*arguments, budget=3_000))
    assert "may kill Tor (at least " in floor and "in the fourth round or later." in floor
