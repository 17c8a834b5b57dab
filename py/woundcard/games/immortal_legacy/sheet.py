"""The card: HP and its taint, the track, the net modifiers, the conditions and the hazards."""

from collections.abc import Iterator
from math import ceil

from woundcard.engine import (
    Band,
    Chip,
    Fact,
    Meter,
    Note,
    Offer,
    Part,
    Rulings,
    Sheet,
    Source,
    Standing,
    Tone,
    Why,
)
from woundcard.engine.words import MINUTE, counted, duration, listed, signed, titled
from woundcard.games.immortal_legacy import (
    conditions,
    death,
    knockout,
    modifiers,
    natures,
    notes,
    pools,
    rest,
    stat_tiles,
    wounds,
)
from woundcard.games.immortal_legacy.clock import running
from woundcard.games.immortal_legacy.conditions import in_force, status_of
from woundcard.games.immortal_legacy.creature import Creature
from woundcard.games.immortal_legacy.terms import Condition, DamageType, Nature, Skill, Status

_STATES = {
    Status.UP: (Standing.UP, Tone.GOOD, wounds.DAMAGE),
    Status.UNCONSCIOUS: (Standing.DOWN, Tone.WARN, conditions.CONDITIONS[Condition.UNCONSCIOUS]),
    Status.COMATOSE: (Standing.DYING, Tone.BAD, conditions.COMATOSE),
    Status.DEAD: (Standing.DEAD, Tone.BAD, death.DEATH),
}
_UNCANNY = (Condition.FORMLESS, Condition.INCORPOREAL, Condition.INVISIBLE)


def standing(creature: Creature, rulings: Rulings) -> Standing:
    return _STATES[status_of(creature, rulings)][0]


def facts(creature: Creature, rulings: Rulings) -> dict[str, Fact]:
    held = (*in_force(creature), *conditions.deprivations(creature))
    immunities = (*natures.IMMUNITIES[creature.nature], *creature.immune_to)
    immunities += tuple(
        each for each in DamageType if creature.immune_by_effect(each) and each not in immunities
    )
    return {
        "status": status_of(creature, rulings).value,
        "hp": creature.hp,
        "max_hp": creature.max_hp,
        "taint": creature.taint,
        "mp": creature.mp,
        "max_mp": creature.max_mp,
        "sp": creature.sp,
        "max_sp": creature.max_sp,
        "crystal": creature.crystal,
        "stage": creature.stage,
        "fatigue": creature.fatigue,
        "marks": len(creature.marks),
        "penalty": knockout.penalty(creature),
        "conditions": sorted(map(str, held)),
        "nature": creature.nature.value,
        "immunities": sorted(map(str, immunities)),
        "speed": modifiers.speed(creature, rulings),
        **{f"{skill}_modifier": modifiers.modifier(creature, rulings, skill) for skill in Skill},
        "fails": [each.value for each in Skill if modifiers.on(creature, rulings, each).stopped_by],
        "drains": [f"{drain.name}:{drain.dl}" for drain in creature.drains],
        "continual": [f"{effect.name}:{effect.amount}" for effect in creature.continual],
        "dispositions": [f"{each.person}:{each.level}" for each in creature.attitudes],
    }


def sheet(creature: Creature, rulings: Rulings) -> Sheet:
    status = status_of(creature, rulings)
    _, tone, entry = _STATES[status]
    if status is Status.COMATOSE and natures.immune(creature, Condition.UNCONSCIOUS):
        entry = conditions.OUT_OF_ACTION
    hazards = notes.hazard_notes(creature, rulings)
    alive = not creature.dead
    return Sheet(
        conditions.status_word(creature, rulings),
        tone,
        Why(entry, offers=() if alive else (Offer("Bring back", "resurrect"),)),
        (_hp(creature), *_pools(creature, status)),
        detail="any loss kills" if alive and creature.hp == 0 else "",
        due=_due(creature, hazards) if alive else "",
        tracks=(stat_tiles.track(creature),) if creature.stage or _can_tire(creature) else (),
        stats=tuple(stat_tiles.stats(creature, rulings)) if alive else (),
        chips=tuple(_chips(creature)) if alive else (),
        add_chip=Offer("Condition", "add_condition") if alive else None,
        notes=(*hazards, *notes.other_notes(creature)),
        offers=tuple(_offers(creature, rulings)) if alive else (),
    )


def _due(creature: Creature, hazards: list[Note]) -> str:
    """The GM's row draws no track, so this gives it in words, before the next hazard."""
    coming = hazards[0].title if hazards else ""
    if others := len(hazards[1:]):
        coming += f", and {counted(others, 'other hazard')}"
    return " · ".join(filter(None, (knockout.in_brief(creature), coming)))


def _can_tire(creature: Creature) -> bool:
    return not creature.dead and not natures.immune(creature, natures.KNOCKOUT_PENALTIES)


def _hp(creature: Creature) -> Meter:
    losses = {"Ordinary damage": creature.untainted, "Tainted Damage": creature.taint}
    parts = (
        Part("Maximum", str(creature.max_hp)),
        *(Part(label, signed(-lost)) for label, lost in losses.items() if lost),
        Part("A full night heals", str(rest.nightly_hp(creature))),
    )
    offers = (
        Offer("Catch fire", "catch_fire", tone=Tone.BAD),
        Offer("Bleeding wound", "bleed", tone=Tone.BAD),
        Offer("Poison", "poison"),
        Offer("Illness", "illness"),
        Offer("Continual Damage", "start_continual"),
        Offer("Healing item", "use_item", tone=Tone.GOOD),
    )
    locked_from = max(0, creature.max_hp - creature.taint)
    taint = Band(locked_from, creature.max_hp, f"{creature.taint} tainted", Tone.ODD)
    return Meter(
        "HP",
        creature.hp,
        creature.max_hp,
        Why(
            wounds.TAINT if creature.taint else wounds.DAMAGE,
            parts,
            () if creature.dead else offers,
        ),
        fact="hp",
        max_fact="max_hp",
        bands=(taint,) if creature.taint else (),
    )


def _pools(creature: Creature, status: Status) -> Iterator[Meter]:
    if creature.max_mp or creature.crystal:
        mana = (
            Offer("Take in mana", "restore_mp", tone=Tone.GOOD),
            *([Offer("Spend crystal", "spend_crystal")] if creature.crystal else []),
            Offer("Gain crystal mana", "gain_crystal"),
        )
        crystal = (Part("Crystal mana, besides", str(creature.crystal)),) * bool(creature.crystal)
        why = Why(pools.MAGIC_POINTS, crystal, () if creature.dead else mana)
        yield Meter("MP", creature.mp, creature.max_mp, why, "mp", "max_mp", minor=True)
    if creature.max_sp:
        qi = (Offer("Meditate", "meditate", tone=Tone.GOOD),)
        why = Why(pools.SPIRIT_POINTS, offers=qi if status is Status.UP else ())
        yield Meter("SP", creature.sp, creature.max_sp, why, "sp", "max_sp", minor=True)


def _chips(creature: Creature) -> Iterator[Chip]:
    if creature.nature is not Nature.HUMANOID:
        immunities = natures.IMMUNITIES[creature.nature]
        parts = tuple(Part(titled(each), "immune") for each in immunities)
        why = Why(natures.NATURES[creature.nature], parts)
        yield Chip(creature.nature.capitalize(), why, fact="nature")
    if creature.immune_to:
        yield Chip(f"Immune to {listed(creature.immune_to)}", Why(wounds.RESISTANCE))
    for condition, source in in_force(creature).items():
        # An effect has a chip of its own.
        if source or condition in creature.applied:
            yield _chip(creature, condition, source)
    if creature.crystal:
        why = Why(pools.MAGIC_POINTS, offers=(Offer("Spend crystal", "spend_crystal"),))
        yield Chip(f"{creature.crystal} crystal mana", why, fact="crystal")


def _chip(creature: Creature, condition: Condition, source: str) -> Chip:
    direct = condition in creature.applied
    label = "Stand up (2 AP)" if condition is Condition.PRONE else f"Remove {condition.label}"
    remove = Offer(label, "remove_condition", {"condition": condition.value}) if direct else None
    offers = [remove] if remove else []
    if condition is Condition.CONFUSED:
        offers.append(Offer("Pick a target", "pick_target"))
    parts: tuple[Part, ...] = (Part("Comes with", source, Source.CHAPTER),) if source else ()
    if condition is Condition.INVISIBLE:
        parts = (Part("In a fight", "no bonus", Source.RULING, conditions.UNSEEN),)
    return Chip(
        condition.label,
        Why(conditions.CONDITIONS[condition], parts, tuple(offers)),
        Tone.PLAIN if not direct else Tone.ODD if condition in _UNCANNY else Tone.WARN,
        remove=remove,
    )


def _offers(creature: Creature, rulings: Rulings) -> Iterator[Offer]:
    hazards = running(creature)
    in_rounds = any(each.by_round for each in hazards)
    ends = {each: notes.ends_first(creature, rulings, each) for each in hazards}
    waits = (each.left if end is None else max(1, end) for each, end in ends.items())
    minutes = ceil(min(waits, default=0) / MINUTE)
    if minutes and not in_rounds:
        yield Offer(f"Wait {duration(minutes * MINUTE)}", "wait", {"minutes": minutes})
    # A paused drain starts again as soon as it can, so it too needs ending.
    paused = (each for each in creature.drains if each not in hazards)
    yield from map(notes.end_offer, [*hazards, *paused][:4])
    yield from stat_tiles.escapes(creature)
    if Condition.CONFUSED in in_force(creature):
        yield Offer("Pick a target", "pick_target")
    if rest.would_help(creature) and not in_rounds:
        yield Offer("Sleep", "sleep")
