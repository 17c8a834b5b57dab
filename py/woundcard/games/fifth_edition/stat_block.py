"""The figures that a GM looks up, and the chips of a creature's traits."""

from collections.abc import Iterator, Sequence

from woundcard.engine import (
    Chip,
    Counter,
    Dice,
    Edge,
    Entry,
    Modifier,
    Offer,
    Part,
    Profile,
    Roll,
    Rulings,
    Source,
    Tone,
    Why,
)
from woundcard.engine.fields import Values
from woundcard.engine.words import counted, listed, signed
from woundcard.games.fifth_edition import modifiers, traits, wounds
from woundcard.games.fifth_edition.conditions import Condition, Rolls
from woundcard.games.fifth_edition.creature import ABILITIES, EDITION, Creature, in_2014

STAT_BLOCK = Entry(
    "Stat block",
    Source.CHAPTER,
    "An attack hits if it comes to the AC or more. These figures are the creature's own, before "
    "any condition, cover or spell.",
    "ac armour class challenge rating cr saving throws initiative",
)

_INITIATIVE_2024 = {Condition.INVISIBLE: Edge.ADVANTAGE, Condition.INCAPACITATED: Edge.DISADVANTAGE}
_SUMMARY = {"challenge": "CR", "ac": "AC"}
_MOST_NAMED = 2


def creatures(rulings: Rulings) -> tuple[Profile, ...]:
    from woundcard.games.fifth_edition import bestiary

    return bestiary.creatures(EDITION.of(rulings))


def initiative(creature: Creature, rulings: Rulings) -> Roll:
    """A Dexterity check, so whatever hinders checks hinders it."""
    modifier = modifiers.modifier(creature, rulings, Rolls.CHECKS)
    if not in_2014(rulings):
        active = modifiers.in_force(creature)
        edges = (edge for condition, edge in _INITIATIVE_2024.items() if condition in active)
        modifier = modifier.after(*(Modifier("Initiative", edge=edge) for edge in edges))
    dice = modifier.edge.dice(1, 20)
    return Roll("Initiative", dice, creature.initiative_bonus + modifier.bonus, id="initiative")


def hp_roll(creature: Creature) -> Roll | None:
    """The Hit Dice, if the maximum is their average, as it is in a stat block."""
    dice = Dice(creature.hit_dice, creature.hit_die.sides)
    bonus = creature.hit_dice * creature.constitution
    average = max(1, dice.kept * (dice.sides + 1) // 2 + bonus)
    return Roll("HP", dice, bonus) if average == creature.max_hp else None


def describe(setup: Values) -> str:
    figures = (f"{label} {setup[name]}" for name, label in _SUMMARY.items() if setup.get(name))
    return " · ".join(filter(None, (*figures, str(setup.get("kind", "")))))


def facts(creature: Creature) -> Iterator[tuple[str, int | str]]:
    """Facts that are reported only for a creature that has them."""
    if creature.ac:
        yield "ac", creature.ac
    if creature.challenge:
        yield "challenge", creature.challenge
    if creature.legendary_resistance:
        yield "legendary_resistance", creature.legendary_left


def chips(creature: Creature) -> Iterator[Chip]:
    if creature.ac or creature.challenge:
        fact = "ac" if creature.ac else "challenge"
        label = f"{_SUMMARY[fact]} {getattr(creature, fact)}"
        yield Chip(label, Why(STAT_BLOCK, tuple(_figures(creature))), fact=fact)
    yield from _defences(creature)
    if creature.regenerates:
        yield _regeneration(creature)
    if creature.undead_fortitude:
        save = Part("Constitution save", signed(creature.own_constitution_save))
        yield Chip("Undead Fortitude", Why(traits.UNDEAD_FORTITUDE, (save,)))
    if creature.relentless:
        why = Why(traits.RELENTLESS, (Part("Largest hit", str(creature.relentless)),))
        yield Chip("Relentless", why, lamp=not creature.relentless_spent)
    if creature.absorbs:
        yield Chip(f"Absorbs {listed(creature.absorbs)}", Why(traits.ABSORPTION))
    if creature.no_healing:
        yield Chip("Can't heal", Why(traits.NO_HEALING))


def counters(creature: Creature) -> Iterator[Counter]:
    if creature.legendary_resistance:
        use = Offer("Use Legendary Resistance", "legendary_resistance", {"uses": 1})
        back = Offer("Give one back", "legendary_resistance", {"uses": -1})
        yield Counter(
            "Legendary Resistance",
            creature.legendary_left,
            creature.legendary_resistance,
            Why(traits.LEGENDARY_RESISTANCE),
            "legendary_resistance",
            less=use if creature.legendary_left else None,
            more=back if creature.legendary_spent else None,
        )


def _figures(creature: Creature) -> Iterator[Part]:
    saves = {ability: getattr(creature, f"{ability}_save") for ability in ABILITIES}
    saves["constitution"] = creature.own_constitution_save
    figures = {
        "Kind": creature.kind,
        "Challenge": creature.challenge,
        "Armour Class": str(creature.ac or ""),
        "Initiative": signed(creature.initiative_bonus),
        "Speed in feet": ", ".join(filter(None, (str(creature.speed), creature.other_speeds))),
        **{
            f"{each.title()} save": signed(save) for each, save in saves.items() if save is not None
        },
    }
    return (Part(label, value) for label, value in figures.items() if value)


def _defences(creature: Creature) -> Iterator[Chip]:
    unless = listed(("magical", *creature.overcome_by), "or")
    defences = {
        "Resists": creature.resistances,
        f"Resists, unless {unless}": creature.weapon_resistances,
        "Vulnerable to": creature.vulnerabilities,
        "Immune to": (*creature.immunities, *creature.condition_immunities),
        f"Immune, unless {unless}": creature.weapon_immunities,
    }
    parts = tuple(Part(label, listed(kinds)) for label, kinds in defences.items() if kinds)
    return (Chip(label, Why(wounds.DEFENCES, parts)) for label in _defences_in_brief(creature))


def _defences_in_brief(creature: Creature) -> list[str]:
    """Short enough for the GM's row. Conditions get a label only if nothing else has one."""
    against_damage = {
        "Resists": (creature.resistances, creature.weapon_resistances),
        "Vulnerable to": (creature.vulnerabilities, ()),
        "Immune to": (creature.immunities, creature.weapon_immunities),
    }
    labels = []
    for verb, (kinds, weapons) in against_damage.items():
        also = ["some weapons"] * bool(weapons)
        named = _named_or_counted(kinds, "type", _MOST_NAMED - len(also)) + also
        if named:
            labels.append(f"{verb} {listed(named)}")
    if creature.condition_immunities and not labels:
        return [
            f"Immune to {listed(_named_or_counted(creature.condition_immunities, 'condition'))}"
        ]
    return labels


def _named_or_counted(kinds: Sequence[str], noun: str, most: int = _MOST_NAMED) -> list[str]:
    return list(kinds) if len(kinds) <= most else [counted(len(kinds), noun)]


def _regeneration(creature: Creature) -> Chip:
    parts = [Part("HP each turn", str(creature.regeneration))]
    if creature.regeneration_stopped_by:
        parts.append(Part("Stopped by", listed(creature.regeneration_stopped_by, "or")))
    parts.append(Part("Works at 0 HP", "yes" if creature.regenerates_at_zero else "no"))
    if creature.regeneration_stopped:
        return Chip("Regeneration stopped", Why(traits.REGENERATION, tuple(parts)), Tone.WARN)
    stop = Offer("Stop it for a turn", "stop_regeneration")
    return Chip(
        f"Regenerates {creature.regeneration}", Why(traits.REGENERATION, tuple(parts), (stop,))
    )
