"""The table of natures and immunities, cell by cell, by what happens in play."""

import pytest

import woundcard
from support.cards import expect

NATURES = ("elemental", "fabricated", "plantlike", "undead", "humanoid", "bestial", "legendary")


def creature(nature, **setup):
    return woundcard.new("immortal-legacy", "It", nature=nature, **setup)


def failing(card, action, **values):
    """Play an action, with a 1 on any die that it asks for."""
    try:
        return card.play(action, **values)
    except woundcard.NeedsAnswer:
        return card.play(action, answers=[1], **values)


def shrugs_off(condition):
    return lambda card: (
        condition not in failing(card, "add_condition", condition=condition).facts["conditions"]
    )


def unhurt_by(origin):
    return lambda card: card.play("direct_damage", amount=3, origin=origin).facts["hp"] == 30


def undrained(lethal):
    return lambda card: not failing(card, "start_drain", dl=30, lethal=lethal).facts["stage"]


# Each row: how to tell that a creature is immune, and the initials of the natures that are.
ROWS = {
    "paralyzed": (shrugs_off("paralyzed"), "efpu"),
    "unconscious": (shrugs_off("unconscious"), "efpu"),
    "knocked out": (lambda card: card.play("fatigue", stages=5).facts["status"] == "up", "efpu"),
    "dehydrated": (shrugs_off("dehydrated"), "efu"),
    "exposed": (shrugs_off("exposed"), "efu"),
    "starving": (shrugs_off("starving"), "efu"),
    "suffocating": (shrugs_off("suffocating"), "efu"),
    "fatigue": (lambda card: not card.play("fatigue", stages=2).facts["attack_modifier"], "efpu"),
    "mark penalties": (lambda card: not card.play("death_mark").facts["attack_modifier"], "efu"),
    "tiring drain": (undrained(False), "efu"),
    "lethal drain": (undrained(True), "efu"),
    "bleeding": (unhurt_by("bleeding"), "efu"),
    "a bleeding wound": (lambda card: card.play("bleed").play("round").facts["hp"] == 30, "efu"),
    "illness": (unhurt_by("illness"), "efu"),
    "contaminants": (unhurt_by("contaminants"), "efu"),
    "other draining": (unhurt_by("other"), ""),
    "called shots": (lambda card: "called_shots" in card.facts["immunities"], "eu"),
    "death effects": (lambda card: not card.play("death_mark").facts["marks"], "fu"),
    "taint": (lambda card: failing(card, "damage", amount=9, tainted=True).facts["hp"] == 30, "u"),
    "rattled": (shrugs_off("rattled"), ""),
}


@pytest.mark.parametrize("nature", NATURES)
@pytest.mark.parametrize("row", ROWS)
def test_immunity(row, nature):
    is_immune, initials = ROWS[row]
    assert is_immune(creature(nature)) == (nature[0] in initials)


@pytest.mark.parametrize("nature", NATURES)
def test_intellect_one_makes_only_three_natures_mindless(nature):
    mindless = ["mindless", "unfeeling"] if nature[0] in "fpu" else []
    expect(creature(nature, intellect=1), conditions=mindless)
    expect(creature(nature, intellect=2), conditions=[])


@pytest.mark.parametrize(
    ("nature", "ticks", "hp", "mp"),
    [
        ("elemental", {}, 13, 10),
        ("plantlike", {}, 13, 10),
        ("fabricated", {}, 10, 1),
        ("fabricated", {"recharges": True}, 10, 10),
        ("undead", {"recharges": True}, 10, 1),
        ("undead", {"regeneration": True}, 13, 1),
    ],
)
def test_what_a_night_gives_back(nature, ticks, hp, mp):
    card = creature(nature, **ticks).correct(hp=10, mp=1, sp=1)
    expect(card.play("sleep"), hp=hp, mp=mp, sp=10)
    expect(card.play("heal", amount=5).play("restore_mp", amount=3), hp=15, mp=4)


def test_a_change_of_nature_suspends_what_it_is_immune_to():
    card = failing(creature("humanoid"), "add_condition", condition="exposed")
    card = card.play("add_condition", condition="paralyzed").correct(nature="undead")
    card = expect(card.play("wait", minutes=600), conditions=[], marks=1, penalty=0)
    expect(
        card.correct(nature="humanoid"), conditions=["exposed", "muted", "paralyzed"], penalty=-2
    )


def test_the_card_asks_whether_a_plant_is_being_strangled():
    plant = creature("plantlike")
    values = {"condition": "suffocating", "ask": True}
    expect(plant.play("add_condition", answers=["strangled"], **values), conditions=[])
    expect(plant.play("add_condition", answers=["airless", 1], **values), marks=1)


@pytest.mark.parametrize(
    ("setup", "skill", "moved"),
    [
        ({"nature": "bestial"}, "animal_control", True),
        ({"nature": "bestial"}, "intimidate", True),
        ({"nature": "bestial"}, "negotiate", False),
        ({"nature": "legendary"}, "animal_control", False),
        ({"nature": "legendary"}, "negotiate", True),
        ({"nature": "undead", "intellect": 1}, "negotiate", False),
    ],
)
def test_who_can_be_swayed(setup, skill, moved):
    card = creature(**setup).play("sway", person="Kara", skill=skill)
    expect(card, dispositions=["Kara:benign"] if moved else [])
