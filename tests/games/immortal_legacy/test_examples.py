"""The worked examples, step by step."""

import pytest

import woundcard
from support.cards import expect
from woundcard import Refused

ORDINARY = {"max_hp": 20, "endurance": 4, "vitality": 3, "max_sp": 7, "speed": 7, "stamina": 8}


def hero(**setup):
    return woundcard.new("immortal-legacy", "Oren", **{**ORDINARY, "guard": 3, **setup})


def add(card, *conditions, answers=()):
    for condition in conditions:
        card = card.play("add_condition", condition=condition, answers=answers)
    return card


def rounds(card, *faces):
    for face in faces:
        card = card.play("round", answers=[face] if face else [])
    return card


def test_guard_exactly_zero_and_one_below():
    card = expect(hero().play("damage", amount=12, answers=[2]), hp=13, status="up")
    assert card.log == ("Guard: 2 + 3 = 5.", "A hit for 12, less Guard 5: 20 → 13.")
    card = expect(card.play("damage", amount=4, type="piercing", answers=[6]), hp=13)
    card = card.play("damage", amount=18, type="crushing", answers=[2])
    expect(card, hp=0, status="comatose", conditions=["unconscious", "wide-eyed"])
    expect(card.play("direct_damage", amount=1), hp=-1, status="dead")


def test_the_whole_knockout_track():
    card = expect(
        hero().play("start_drain", dl=30, unit="rounds", answers=[1]), stage=1, penalty=-2
    )
    card = expect(rounds(card, 1, 1, 1), stage=4, penalty=-8, status="up")
    card = expect(rounds(card, 1), stage=5, penalty=-10, status="unconscious")
    card = expect(card.play("fatigue", stages=1), stage=5, marks=0, status="unconscious")
    expect(card.play("sleep", quality="full"), stage=0, status="up")


def test_penalties_weaken_guard():
    card = expect(add(hero().play("fatigue", stages=3), "rattled"), guard_modifier=-8)
    card = expect(card.play("damage", amount=10, answers=[9]), hp=14)
    expect(card.play("damage", amount=10, answers=[1]), hp=4)


def test_drowning_at_full_hp():
    card = expect(add(hero(), "suffocating", answers=[7]), marks=0, drains=["Suffocating:16"])
    card = expect(rounds(card, 7), marks=1, penalty=-2, drains=["Suffocating:17"])
    card = expect(rounds(card, 10), marks=2, penalty=-4)
    card = expect(rounds(card, 10, 10), marks=4, penalty=-8, status="up")
    card = expect(rounds(card, 10), marks=5, status="unconscious", drains=["Suffocating:21"])
    expect(rounds(card, 10), marks=6, hp=20, status="dead")


def test_marks_fatigue_and_nights():
    card = add(hero().play("fatigue", stages=1), "exposed", answers=[2])
    card = card.play("wait", minutes=120, answers=[3, 4])
    expect(card, fatigue=1, marks=3, stage=4, penalty=-8)
    card = expect(card.play("remove_condition", condition="exposed"), marks=2, stage=3)
    card = expect(card.play("sleep", quality="poor"), fatigue=1, marks=2, stage=3)
    card = expect(card.play("sleep", quality="full"), fatigue=0, marks=1, penalty=-2)
    card = expect(card.play("fatigue", stages=-1), marks=1, penalty=-2)
    expect(card.play("sleep", quality="full"), marks=0, stage=0)


def test_marks_landing_on_a_full_track():
    card = add(hero().play("fatigue", stages=4), "suffocating", answers=[1])
    expect(card, fatigue=4, marks=1, status="unconscious")
    card = expect(rounds(card, 1), fatigue=3, marks=2, stage=5, status="unconscious")
    card = card.play("remove_condition", condition="suffocating")
    expect(card, fatigue=3, marks=1, stage=4, status="up")


def test_two_causes_at_once():
    card = add(hero(), "starving", answers=[1]).play("wait", minutes=24 * 60, answers=[1])
    card = expect(add(card, "exposed", answers=[1]).play("wait", minutes=60, answers=[1]), marks=4)
    card = expect(card.play("remove_condition", condition="exposed"), marks=3)
    card = expect(card.play("sleep"), marks=2)
    card = expect(card.play("wait", minutes=24 * 60, answers=[10]).play("sleep"), marks=2)
    card = expect(add(card, "suffocating", answers=[10]), marks=3)
    card = expect(card.play("remove_condition", condition="suffocating"), marks=2)
    card = add(card, "suffocating", answers=["passed"])
    card = expect(card.play("remove_condition", condition="suffocating"), marks=2)
    expect(card.play("remove_condition", condition="starving"), marks=1)


def test_three_grades_of_sleep():
    card = expect(hero().correct(hp=5, mp=3, sp=2).play("sleep", quality="none"), hp=5, mp=3, sp=2)
    card = expect(card.play("sleep", quality="poor"), hp=8, mp=6, sp=4)
    card = expect(card.play("sleep", quality="full"), hp=15, mp=10, sp=7)
    expect(card.play("sleep", quality="full"), hp=20)


def test_mixed_tainted_and_ordinary_harm():
    card = expect(hero().play("damage", amount=11, tainted=True, answers=[2]), hp=14, taint=6)
    card = expect(card.play("damage", amount=10, answers=[2]), hp=9, taint=6)
    card = expect(card.play("sleep"), hp=14, taint=6)
    assert "Full night, 7 HP (4 + 3): 9 → 14 (2 blocked by taint)." in card.log
    card = expect(card.play("use_item", amount=4), hp=14, taint=6)
    card = expect(card.play("heal", amount=4), hp=14, taint=6)
    card = expect(card.play("heal", amount=4, magical=True), hp=18, taint=2)
    expect(card.play("heal", amount=9, magical=True), hp=20, taint=0)


def test_a_coma_that_sleep_cannot_end():
    card = hero().play("damage", amount=25, tainted=True, answers=[2])
    expect(card, hp=0, taint=20, status="comatose")
    card = expect(card.play("sleep"), hp=0, status="comatose")
    expect(card.play("heal", amount=1, magical=True), hp=1, taint=19, status="up")


def test_a_skeleton():
    card = hero(nature="undead", intellect=1).correct(hp=12, mp=2)
    card = add(card, "rattled", "paralyzed", "suffocating")
    expect(card, conditions=["mindless", "unfeeling"], guard_modifier=0)
    card = card.play("damage", amount=9, tainted=True)
    card = card.play("direct_damage", amount=3, origin="bleeding").play("death_mark")
    expect(card, hp=12, taint=0, marks=0)
    card = expect(card.play("direct_damage", amount=3), hp=9)
    card = expect(card.play("sleep"), hp=9, mp=2)
    card = card.play("damage", amount=14, type="bludgeoning", answers=[2])
    assert expect(card, hp=0, status="comatose").sheet.status == "Inert"


def test_a_plant():
    card = expect(hero(nature="plantlike").play("fatigue", stages=2), penalty=0)
    card = expect(rounds(add(card, "suffocating", answers=[1]), 1), marks=2, penalty=-4)
    card = expect(rounds(card, 1, 1, 1), marks=5, penalty=-10, status="up")
    expect(rounds(card, 1), status="dead")


def test_an_elemental():
    card = hero(nature="elemental", intellect=1)
    card = card.play("damage", amount=10, magical=True, ask=True, answers=["opposing", 1])
    expect(card, hp=14, taint=6, conditions=[])
    for _ in range(5):
        card = card.play("death_mark")
    expect(card, penalty=0, status="up")
    card = expect(card.play("death_mark"), status="dead")
    assert "Returns to the Sea of Thought." in card.log


def modified(card, *expected):
    skills = ("attack", "evasion", "guard", "perception")
    return expect(
        card, **{f"{skill}_modifier": net for skill, net in zip(skills, expected, strict=True)}
    )


def test_stacked_conditions_then_formless_and_on_fire():
    card = expect(add(hero().play("fatigue", stages=1), "hampered"), speed=3)
    card = expect(add(card, "prone", "grabbed", "rattled", "distracted"), speed=0)
    modified(card, -8, -12, -4, -8)
    card = modified(add(card, "mindless"), -6, -10, -2, -2)
    card = expect(add(card, "formless"), attack_modifier=-2, evasion_modifier=-2, speed=3)
    card = expect(card.play("damage", amount=15).play("direct_damage", amount=3), hp=20)
    card = expect(rounds(card.play("catch_fire"), *[None] * 5), hp=0, status="comatose")
    expect(card.play("round"), hp=-4, status="dead")


def test_disposition():
    card = expect(hero().play("sway", person="Kara", levels=2), dispositions=["Kara:friendly"])
    with pytest.raises(Refused, match="today's try"):
        card.play("sway", person="Kara")
    card = card.play("shift_disposition", person="Kara", levels=-3)
    expect(card, dispositions=["Kara:malign"])
    card = card.play("wait", minutes=24 * 60).play("sway", person="Kara", levels=-3)
    expect(card, dispositions=["Kara:hateful"])
