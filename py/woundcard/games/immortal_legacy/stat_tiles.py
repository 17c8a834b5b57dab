"""The Knockout Track's boxes, and the strip of net modifiers under it."""

from collections.abc import Iterator

from woundcard.engine import Box, Modifiers, Offer, Part, Rulings, Source, Stat, Tone, Track, Why
from woundcard.engine.words import signed
from woundcard.games.immortal_legacy import knockout, modifiers, natures
from woundcard.games.immortal_legacy.conditions import in_force
from woundcard.games.immortal_legacy.creature import FATAL_MARKS, LAST_STAGE, Creature
from woundcard.games.immortal_legacy.terms import Condition, Skill

_ALWAYS = (Skill.ATTACK, Skill.EVASION, Skill.GUARD, Skill.CASTING)
_WHEN_MODIFIED = (Skill.DAMAGE, Skill.FOCUS, Skill.STAMINA)
_LABELS = {Skill.PERCEPTION: "Percept."}


def track(creature: Creature) -> Track:
    parts = [
        Part(
            f"Death Mark ({mark.cause})",
            "locked" if knockout.locked(creature, mark) else "a full night frees it",
            Source.RULING,
        )
        for mark in creature.marks
    ]
    if creature.fatigue:
        parts.append(Part("Stages of fatigue", str(creature.fatigue)))
    parts += Modifiers(
        [modifiers.knockout_modifier(creature)._replace(label="On every roll")]
    ).parts
    offers = (
        Offer("Add fatigue", "fatigue", {"stages": 1}),
        *([Offer("Lift a stage", "fatigue", {"stages": -1}, Tone.GOOD)] * bool(creature.fatigue)),
        Offer("Death Mark", "death_mark", tone=Tone.BAD),
        Offer("Stamina Drain", "start_drain"),
        *escapes(creature),
    )
    entry = knockout.DEATH_MARKS if creature.marks else knockout.TRACK
    return Track(
        "Knockout Track",
        tuple(_box(creature, stage) for stage in range(1, FATAL_MARKS + 1)),
        Why(entry, tuple(parts), () if creature.dead else offers),
        fact="stage",
    )


def escapes(creature: Creature) -> list[Offer]:
    causes = dict.fromkeys(mark.cause for mark in creature.marks if mark.ongoing)
    return [Offer(f"Escape: {cause}", "escape", {"cause": cause}, Tone.GOOD) for cause in causes]


def _box(creature: Creature, stage: int) -> Box:
    marked = stage <= len(creature.marks)
    if stage == FATAL_MARKS:
        return Box("Dead", "", marked, Tone.BAD if marked else Tone.PLAIN)
    if marked:
        return Box("✕", "mark", True, Tone.BAD)
    # Where fatigue costs nothing, an empty box shows what the mark that fills it would cost.
    harmless = creature.fatigue * natures.immune(creature, natures.FATIGUE_PENALTIES)
    text = signed(knockout.PER_STAGE * (stage - harmless))
    if natures.immune(creature, natures.KNOCKOUT_PENALTIES):
        text = "–"
    elif stage == LAST_STAGE and not natures.immune(creature, Condition.UNCONSCIOUS):
        text = "Out"
    if stage > creature.stage:
        return Box(text)
    return Box("–" if natures.immune(creature, natures.FATIGUE_PENALTIES) else text, "tired", True)


def stats(creature: Creature, rulings: Rulings) -> Iterator[Stat]:
    """Five tiles always, and the rest only when they have something to say."""
    yield from (_roll(creature, rulings, skill) for skill in _ALWAYS)
    yield _speed(creature, rulings)
    if general := modifiers.modifier(creature, rulings, Skill.FOCUS):
        yield from (_roll(creature, rulings, skill) for skill in _WHEN_MODIFIED)
    special = [Skill.PERCEPTION, Skill.HIDING]
    if modifiers.MANEUVERS.switched(rulings):
        special.append(Skill.MANEUVER)
    for skill in special:
        terms = modifiers.on(creature, rulings, skill)
        if terms.bonus != general or terms.limited:
            yield _roll(creature, rulings, skill)


def _roll(creature: Creature, rulings: Rulings, skill: Skill) -> Stat:
    terms = modifiers.on(creature, rulings, skill)
    net, stopped, limits, parts = terms.bonus, terms.stopped_by, terms.limited, list(terms.parts)
    own = {Skill.GUARD: creature.guard, Skill.STAMINA: creature.stamina}.get(skill)
    if own is not None:
        rolled = f"d10 {signed(own + net)}"
        parts.append(Part(f"With your bonus of {signed(own)}", rolled, Source.WIDER_GAME))
    tone = Tone.WARN if net < 0 or limits else Tone.GOOD if net else Tone.PLAIN
    return Stat(
        _LABELS.get(skill, skill.capitalize()),
        "Fails" if stopped else signed(net) + "*" * limits,
        Why(modifiers.STACKING, tuple(parts)),
        fact=f"{skill}_modifier",
        tone=Tone.BAD if stopped else tone,
    )


def _speed(creature: Creature, rulings: Rulings) -> Stat:
    stopped = [each for each in modifiers.on(creature, rulings, Skill.DASH) if each.stops]
    parts = [Part("Feet per AP", str(creature.speed))]
    if hampered := Condition.HAMPERED in in_force(creature):
        parts.append(Part("Hampered", "halved"))
    parts += [Part(each.label, "no Speed", each.source, each.entry) for each in stopped]
    return Stat(
        "Speed",
        str(modifiers.speed(creature, rulings)),
        Why(modifiers.MOVING, tuple(parts), () if stopped else (Offer("Dash", "dash"),)),
        fact="speed",
        tone=Tone.BAD if stopped else Tone.WARN if hampered else Tone.PLAIN,
    )
