"""The chips of a card's conditions, and the tiles that say what they add up to."""

from collections.abc import Iterator

from woundcard.engine import Chip, Offer, Part, Rulings, Stat, Tone, Why
from woundcard.engine.words import listed, signed, titled
from woundcard.games.fifth_edition import concentration, modifiers, wounds
from woundcard.games.fifth_edition.afflictions import why_it_stays
from woundcard.games.fifth_edition.conditions import ENTRIES, IMPLIES, Condition
from woundcard.games.fifth_edition.creature import Creature
from woundcard.games.fifth_edition.modifiers import FOES, ONE_ABILITY, Edge, Modifier, Rolls

_EDGES = {Edge.NEITHER: "", Edge.ADVANTAGE: "Adv", Edge.DISADVANTAGE: "Dis"}
_FOES = {Rolls.FOE_NEAR: "Attacks on you from within 5 feet", Rolls.FOE_FAR: "Attacks from afar"}


def chips(creature: Creature, rulings: Rulings) -> Iterator[Chip]:
    if creature.temp_hp:
        end = Offer("End temporary HP", "temp_hp", {"amount": 0, "replace": True})
        yield Chip(
            f"{creature.temp_hp} temp HP", Why(wounds.TEMPORARY_HP), Tone.GOOD, "temp_hp", end
        )
    if creature.concentrating:
        parts = tuple(concentration.concentration_modifier(creature, rulings).parts())
        end = Offer("End concentration", "end_concentration")
        why = Why(concentration.CONCENTRATION, parts)
        yield Chip("Concentrating", why, Tone.ODD, "concentrating", end)
    for condition in sorted(modifiers.own_conditions(creature) - {Condition.EXHAUSTION}):
        yield _condition(creature, condition)
    defences = {
        "Resists": creature.resistances,
        "Vulnerable to": creature.vulnerabilities,
        "Immune to": (*creature.immunities, *creature.condition_immunities),
    }
    if parts := tuple(Part(label, listed(kinds)) for label, kinds in defences.items() if kinds):
        yield Chip("Defences", Why(wounds.DEFENCES, parts))


def _condition(creature: Creature, condition: Condition) -> Chip:
    active = modifiers.in_force(creature)
    implied = (each for each in IMPLIES.get(condition, ()) if each in active)
    remove = Offer(f"No longer {condition}", "remove_condition", {"condition": condition.value})
    return Chip(
        titled(condition) + ("" if condition in active else ", suspended"),
        Why(ENTRIES[condition], tuple(Part("And so", each.value) for each in implied)),
        Tone.GOOD if condition is Condition.INVISIBLE else Tone.WARN,
        remove=None if why_it_stays(creature, condition) else remove,
    )


def stats(creature: Creature, rulings: Rulings) -> Iterator[Stat]:
    """Only what differs from an untroubled character's."""
    all_saves = modifiers.modifier(creature, rulings, Rolls.SAVES)
    for rolls in Rolls:
        modifier = modifiers.modifier(creature, rulings, rolls)
        if any(modifier) and not (rolls in ONE_ABILITY and modifier == all_saves):
            yield _tile(rolls, modifier)
    feet, parts = modifiers.speed(creature, rulings)
    if feet != creature.speed:
        yield Stat("Speed", str(feet), Why(modifiers.SPEED, parts), "speed", Tone.WARN)


def _tile(rolls: Rolls, modifier: Modifier) -> Stat:
    parts = tuple(modifier.parts())
    if modifier.stopped_by:
        value = "None" if rolls is Rolls.ATTACKS else "Fail"
        return Stat(rolls.value, value, Why(modifiers.ADVANTAGE, parts), tone=Tone.BAD)
    value = _EDGES[modifier.edge] + (signed(modifier.bonus) if modifier.bonus else "") or "Even"
    welcome = Edge.DISADVANTAGE if rolls in FOES else Edge.ADVANTAGE
    tone = Tone.GOOD if modifier.edge is welcome else Tone.PLAIN if value == "Even" else Tone.WARN
    if rolls in FOES:
        parts = (*parts, Part(_FOES[rolls], modifier.edge.value))
    return Stat(rolls.value, value, Why(modifiers.ADVANTAGE, parts), tone=tone)
