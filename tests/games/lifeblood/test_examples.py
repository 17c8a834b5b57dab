"""The worked examples, step by step."""

import pytest

import woundcard
from support.cards import asked, expect
from woundcard import Refused


def hero(**setup):
    return woundcard.new("lifeblood", "Kalan", **{"strength": 2, "hero_points": 2, **setup})


def rounds(card, number):
    for _ in range(number):
        card = card.play("round")
    return card


def test_an_ordinary_fight_and_recovery():
    card = expect(hero().play("damage", amount=7), lifeblood=5, status="up")
    card = expect(card.play("end_battle").play("rest"), lifeblood=9)
    with pytest.raises(Refused, match="comes once"):
        card.play("rest")
    card = expect(card.play("day", light=False), lifeblood=9)
    card = expect(card.play("day"), lifeblood=10)
    expect(card.play("day", healer=3, answers=[(3, 3)]), lifeblood=12)


def passed_out_until_the_end(**rulings):
    card = hero(strength=1, rulings=rulings).play("damage", amount=11)
    expect(card, lifeblood=0, status="stunned")
    card = rounds(card.play("round", answers=["pass_out"]), 3)
    expect(card, lifeblood=0, hero_points=2, status="passed_out")
    return expect(card.play("end_battle"), lifeblood=6, status="up")


def test_passing_out_with_an_odd_maximum():
    expect(passed_out_until_the_end().play("rest"), lifeblood=9)


def test_switch_waking_is_the_rest():
    with pytest.raises(Refused, match="No rest"):
        passed_out_until_the_end(rest_after_waking="waking_only").play("rest")


def test_shaking_it_off_until_the_points_run_out():
    card = expect(hero(hero_points=1).play("damage", amount=12), lifeblood=0, status="stunned")
    card = card.play("round", answers=["shake_off"])
    expect(card, lifeblood=6, hero_points=0, status="shaking_off")
    card = expect(card.play("round"), lifeblood=6, status="up")
    expect(card.play("damage", amount=6).play("round"), lifeblood=0, status="passed_out")


def test_bleeding_out_from_minus_one():
    card = hero(hero_points=0).play("damage", amount=13).play("round")
    expect(card, lifeblood=-1, status="dying", modifier=-2, rounds_left=5)
    card = expect(card.play("round"), lifeblood=-2, modifier=-4, rounds_left=4)
    card = expect(rounds(card, 3), lifeblood=-5, status="dying", modifier=-10)
    expect(card.play("round"), lifeblood=-6, status="dead")


@pytest.mark.parametrize(
    ("rulings", "modifiers"),
    [({}, [-2, -4, -6, -8, -10]), ({"stabilising_modifier": "ladder"}, [-1, -2, -4, -6, -8])],
)
def test_switch_the_stabilising_modifier(rulings, modifiers):
    cards = [hero(rulings=rulings).play("damage", amount=13 + extra) for extra in range(5)]
    assert [card.facts["modifier"] for card in cards] == modifiers
    assert [asked(card, "stabilize", bonus=0).bonus for card in cards] == modifiers


def test_the_death_line_in_one_blow():
    expect(hero().play("damage", amount=17), lifeblood=-5, status="dying")
    expect(hero().play("damage", amount=18), lifeblood=-6, status="dead")
    expect(hero(strength=-1).play("damage", amount=9), lifeblood=0, status="stunned")


def test_stabilising_then_the_slow_climb():
    card = expect(hero().play("damage", amount=13), lifeblood=-1, modifier=-2).play("round")
    card = expect(card.play("stabilize", bonus=3, answers=[(3, 4)]), status="dying")
    card = expect(card.play("round"), lifeblood=-2, modifier=-4)
    card = card.play("stabilize", bonus=3, answers=[(5, 5)]).play("round")
    card = expect(card, lifeblood=-2, status="stable").play("end_battle")
    with pytest.raises(Refused, match="none below 0"):
        card.play("rest")
    card = expect(card.play("day").play("day"), lifeblood=0, status="stable")
    expect(card.play("day"), lifeblood=1, status="up")


def test_the_gods_step_in_twice():
    card = hero().play("damage", amount=15).play("hero_point")
    expect(card, lifeblood=-3, hero_points=1, status="stable")
    card = expect(card.play("round"), lifeblood=-3)
    card = expect(card.play("damage", amount=6), lifeblood=-9, status="dead")
    assert "hero_point" in [offer.action for offer in card.sheet.offers]
    expect(card.play("hero_point"), lifeblood=-5, hero_points=0, status="stable")


def test_switch_defy_death():
    card = hero(rulings={"hero_point_when_dying": "defy_death"}).play("damage", amount=15)
    expect(card.play("hero_point"), lifeblood=0, hero_points=1, status="stable")


def test_a_pure_brawl():
    card = expect(hero().play("damage", amount=14, brawl=True), lifeblood=-2, status="knocked_out")
    card = expect(rounds(card, 3), lifeblood=-2)
    card = expect(card.play("damage", amount=9, brawl=True), lifeblood=-5, status="knocked_out")
    expect(card.play("end_battle").play("rest"), lifeblood=12, status="up")


def test_fists_and_blades_in_both_orders():
    card = hero().play("damage", amount=9).play("damage", amount=5, brawl=True)
    expect(card, lifeblood=-2, fresh=9, brawl=5, status="knocked_out")
    expect(card.play("end_battle").play("rest"), lifeblood=8, status="up")
    card = hero().play("damage", amount=5, brawl=True).play("damage", amount=9)
    expect(card, lifeblood=-2, status="dying")


def cut_again_after_yesterday(**rulings):
    card = hero(rulings=rulings).play("damage", amount=6).play("day", light=False)
    return card.play("damage", amount=1).play("end_battle").play("rest")


def test_old_wounds_do_not_halve_again():
    card = expect(cut_again_after_yesterday(), lifeblood=6, old=6)
    card = card.play("damage", amount=6).play("round", answers=["pass_out"]).play("end_battle")
    expect(expect(card, lifeblood=6).play("rest"), lifeblood=6)


def test_switch_the_rest_halves_all_that_is_missing():
    expect(cut_again_after_yesterday(rest_halves="all_missing"), lifeblood=9)


def test_the_physician():
    card = expect(hero().play("damage", amount=8).play("end_battle").play("rest"), lifeblood=8)
    card = expect(card.play("treat", rank=2), lifeblood=10)
    with pytest.raises(Refused, match="once for each battle"):
        card.play("treat", rank=2)
    card = hero().play("damage", amount=13)
    with pytest.raises(Refused, match="Stabilise first"):
        card.play("treat", rank=2)
    card = card.play("stabilize", bonus=3, answers=[(4, 4)]).play("end_battle")
    card = expect(card.play("treat", rank=2), lifeblood=1, status="up")
    with pytest.raises(Refused, match="No rest"):
        card.play("rest")


def test_rabble():
    card = woundcard.new("lifeblood", "Thug", rabble=True, max_lifeblood=3)
    card = expect(card.play("damage", amount=2), lifeblood=1, status="up")
    expect(card.play("damage", amount=1, answers=["killed"]), lifeblood=0, status="dead")
    expect(card.play("damage", amount=1, answers=["unconscious"]), status="knocked_out")
    expect(
        card.play("damage", amount=9, answers=["unconscious"]), lifeblood=-8, status="knocked_out"
    )
