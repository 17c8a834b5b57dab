"""The house rules, each against the rules as written."""

import pytest

import woundcard
from woundcard import Refused

HOUR, DAY = 3600, 24 * 3600


def wren(**rulings):
    return woundcard.new("fifth-edition", "Wren", max_hp=20, rulings=rulings)


def after_two_failures(**rulings):
    card = wren(**rulings).play("damage", amount=20).play("round", answers=[1])
    return card.play("heal", amount=5)


def failures_on_falling(card):
    return card.play("damage", amount=card.facts["hp"]).facts["failures"]


@pytest.mark.parametrize(
    ("lasting", "failures"), [("off", [0, 0, 0]), ("rest", [2, 0, 0]), ("long_rest", [2, 2, 0])]
)
def test_failures_last_until_a_rest(lasting, failures):
    card = after_two_failures(lasting_failures=lasting)
    cards = (card, card.play("short_rest"), card.play("long_rest"))
    assert list(map(failures_on_falling, cards)) == failures


def test_failures_that_last_count_for_the_stable_too():
    card = wren(lasting_failures="rest").play("damage", amount=20).play("round", answers=[1])
    assert card.play("spare").play("damage", amount=1).facts["status"] == "dead"


def test_a_fall_exhausts_and_that_bears_on_the_saves():
    card = wren(exhaustion_on_falling="on").play("damage", amount=20)
    assert card.facts["exhaustion"] == 1
    assert card.odds()["dead"] == wren(death_save_dc=12).play("damage", amount=20).odds()["dead"]
    spent = wren(exhaustion_on_falling="on").play("exhaustion", levels=5)
    assert spent.play("damage", amount=20).facts["status"] == "dead"


def test_rests_of_a_night_and_a_week():
    card = wren(rest_lengths="slow").play("damage", amount=5)
    assert (card.play("short_rest").elapsed, card.play("long_rest").elapsed) == (8 * HOUR, 7 * DAY)
    assert card.play("long_rest").facts["hp"] == 20
    assert wren().play("long_rest").elapsed == 8 * HOUR


def test_an_injury_is_rolled_when_the_table_says_and_mends_in_its_time():
    card = wren(injury_when="critical").play("damage", amount=1)
    card = card.play("damage", amount=1, critical=True, answers=[2])
    card = card.play("damage", amount=1, critical=True, answers=[3])
    assert card.facts["injuries"] == ["Twisted knee", "Dazed"]
    assert card.play("long_rest").facts["injuries"] == ["Twisted knee"]
    assert card.play("wait", minutes=7 * 24 * 60).facts["injuries"] == ["Dazed"]
    fallen = wren(injury_when="fall").play("damage", amount=20, answers=[1])
    assert (fallen.facts["status"], fallen.facts["injuries"]) == ("dying", ["Broken arm"])


def test_an_injury_table_with_a_gap_is_refused():
    with pytest.raises(Refused, match="no row covers 7 to 20"):
        wren(injury_when="fall", injury_dice="d20")


@pytest.mark.parametrize(("edition", "injured"), [("2014", True), ("2024", False)])
def test_a_knock_out_injures_if_it_drops_you_to_0(edition, injured):
    rulings = {"injury_when": "fall", "injury_dice": "d4", "injuries": [[1, 4, "Limp"]]}
    card = wren(edition=edition, **rulings)
    card = card.play("damage", amount=20, knock_out=True, answers=[1] * injured)
    assert bool(card.facts["injuries"]) == injured
