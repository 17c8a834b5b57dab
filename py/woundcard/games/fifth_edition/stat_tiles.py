"""The chips of a card's conditions, and the tiles that say what they add up to."""

from collections.abc import Iterator

from woundcard.engine import Chip, Edge, Modifiers, Offer, Part, Rulings, Stat, Tone, Why
from woundcard.engine.words import signed, titled
from woundcard.games.fifth_edition import concentration, modifiers, wounds
from woundcard.games.fifth_edition.afflictions import DURATION, why_it_stays
from woundcard.games.fifth_edition.conditions import (
    CONDITIONS,
    ENTRIES,
    FOES,
    ONE_ABILITY,
    Condition,
    Rolls,
)
from woundcard.games.fifth_edition.creature import Creature

_LABELS = {
    Rolls.ATTACKS: "Attacks",
    Rolls.CHECKS: "Checks",
    Rolls.SAVES: "Saves",
    Rolls.STRENGTH_SAVES: "Str save",
    Rolls.DEXTERITY_SAVES: "Dex save",
    Rolls.FOE_NEAR: "Foe near",
    Rolls.FOE_FAR: "Foe far",
}
_EDGES = {Edge.NEITHER: "", Edge.ADVANTAGE: "Adv", Edge.DISADVANTAGE: "Dis"}
_FOES = {Rolls.FOE_NEAR: "Attacks on you from within 5 feet", Rolls.FOE_FAR: "Attacks from afar"}


def chips(creature: Creature, rulings: Rulings) -> Iterator[Chip]:
    if creature.temp_hp:
        end = Offer("End temporary HP", "temp_hp", {"amount": 0, "replace": True})
        yield Chip(
            f"{creature.temp_hp} temp HP", Why(wounds.TEMPORARY_HP), Tone.GOOD, "temp_hp", end
        )
    if creature.concentrating:
        parts = concentration.concentration_modifier(creature, rulings).parts
        end = Offer("End concentration", "end_concentration")
        why = Why(concentration.CONCENTRATION, parts)
        yield Chip("Concentrating", why, Tone.ODD, "concentrating", end)
    for condition in modifiers.applied(creature):
        yield _condition(creature, condition)
    if creature.exhaustion and not creature.exhaustion_felt:
        end = Offer("No longer exhausted", "exhaustion", {"levels": -creature.exhaustion})
        yield Chip(f"Exhaustion {creature.exhaustion}, suspended", Why(DURATION), remove=end)


def _condition(creature: Creature, condition: Condition) -> Chip:
    active = modifiers.in_force(creature)
    implied = (
        each for each in CONDITIONS.implied_by(condition) if {condition, each} <= active.keys()
    )
    remove = Offer(f"No longer {condition}", "remove_condition", {"condition": condition.value})
    return Chip(
        titled(condition) + ("" if condition in active else ", suspended"),
        Why(
            ENTRIES[condition],
            tuple(Part("And so", each.value, entry=ENTRIES[each]) for each in implied),
        ),
        Tone.GOOD if condition is Condition.INVISIBLE else Tone.WARN,
        remove=None if why_it_stays(creature, condition) else remove,
    )


def stats(creature: Creature, rulings: Rulings) -> Iterator[Stat]:
    """Only what differs from an untroubled character's."""
    all_saves = modifiers.modifier(creature, rulings, Rolls.SAVES)
    for rolls in _LABELS:
        modifier = modifiers.modifier(creature, rulings, rolls)
        if modifier and not (rolls in ONE_ABILITY and modifier == all_saves):
            yield _tile(rolls, modifier)
    feet, parts = modifiers.speed(creature, rulings)
    if feet != creature.speed:
        yield Stat("Speed", str(feet), Why(modifiers.SPEED, parts), "speed", Tone.WARN)


def _tile(rolls: Rolls, modifier: Modifiers) -> Stat:
    parts = modifier.parts
    if modifier.stopped_by:
        value = "None" if rolls is Rolls.ATTACKS else "Fail"
        return Stat(_LABELS[rolls], value, Why(modifiers.ADVANTAGE, parts), tone=Tone.BAD)
    value = _EDGES[modifier.edge] + (signed(modifier.bonus) if modifier.bonus else "") or "Even"
    welcome = Edge.DISADVANTAGE if rolls in FOES else Edge.ADVANTAGE
    tone = Tone.GOOD if modifier.edge is welcome else Tone.PLAIN if value == "Even" else Tone.WARN
    if rolls in FOES:
        parts = (*parts, Part(_FOES[rolls], modifier.edge.value))
    return Stat(_LABELS[rolls], value, Why(modifiers.ADVANTAGE, parts), tone=tone)
