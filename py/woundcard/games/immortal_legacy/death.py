"""Falling, waking, dying and coming back."""

from attrs import evolve

from woundcard.engine import Entry, Referee, Source, only_if
from woundcard.engine.words import change
from woundcard.games.immortal_legacy.conditions import status_of, status_word
from woundcard.games.immortal_legacy.creature import Creature
from woundcard.games.immortal_legacy.terms import Nature, Status

DEATH = Entry(
    "Death",
    Source.CHAPTER,
    "You die below 0 HP, or at six Death Marks, and your player makes someone new. A GM may allow "
    "a way back, by a rite, a clone or the Immortals, but it is usually rare and dear.",
    "life and death, consequences, destroyed, resurrection",
)
RETURNING = Entry(
    "Coming back",
    Source.RULING,
    "The card brings a creature back with at least 1 HP, an empty Knockout Track and no hazards. "
    "Taint stays, up to the HP still missing. Correct it if the GM's terms differ.",
)
TAINTED_DEATH = (
    "With Tainted Damage on the body, the GM may forbid resurrection, or have it rise undead."
)


def announced(before: Creature, creature: Creature, referee: Referee) -> Creature:
    """The creature, once any fall, waking or death since `before` is in the log."""
    status = status_of(creature, referee.rulings)
    if status is status_of(before, referee.rulings):
        return creature
    word = status_word(creature, referee.rulings)
    referee.say("Up again." if status is Status.UP else f"{word}.")
    if status is Status.DEAD and creature.nature is Nature.ELEMENTAL:
        referee.say("Returns to the Sea of Thought.")
    if status is Status.DEAD and creature.taint:
        referee.say(TAINTED_DEATH)
    return creature


@only_if(lambda creature: creature.dead, "Only the dead can be brought back.")
def resurrect(creature: Creature, referee: Referee) -> Creature:
    hp = max(1, creature.hp)
    taint = min(creature.taint, creature.max_hp - hp)
    result = f"HP {change(creature.hp, hp)}" if hp != creature.hp else f"still {hp} HP"
    if taint != creature.taint:
        result += f", taint {change(creature.taint, taint)}"
    referee.say(f"Brought back, free of marks, fatigue, drains and Continual Damage: {result}.")
    return evolve(creature, hp=hp, taint=taint, fatigue=0, marks=(), drains=(), continual=())
