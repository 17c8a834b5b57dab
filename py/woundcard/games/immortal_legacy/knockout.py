"""The Knockout Track, which fatigue and Death Marks share."""

from typing import Annotated

from attrs import evolve

from woundcard.engine import Entry, Referee, Refused, Ruling, Source, flag, number, text
from woundcard.engine.words import change, counted, signed
from woundcard.games.immortal_legacy import natures
from woundcard.games.immortal_legacy.creature import (
    FATAL_MARKS,
    LAST_STAGE,
    Creature,
    Mark,
    must_be_alive,
)
from woundcard.games.immortal_legacy.death import announced
from woundcard.games.immortal_legacy.hazards import named
from woundcard.games.immortal_legacy.natures import immune

PER_STAGE = -2

TRACK = Entry(
    "Knockout Track",
    Source.CHAPTER,
    "Exhaustion, illness, concussion and sedation push you along five stages. The first four put "
    "every skill check at −2, −4, −6 and −8, Guard, Damage and Stamina among them. The fifth "
    "leaves you Unconscious. A good night undoes fatigue, as can a rest, a drug or a Spirit Art.",
    "losing consciousness, status penalty, knocked out, stage one two three",
    ("night_fatigue",),
)
DEATH_MARKS = Entry(
    "Death Marks",
    Source.CHAPTER,
    "A mark takes one stage of the Knockout Track and keeps it: no nap or stimulant helps. Five "
    "leave you Unconscious and six kill, whatever your HP. None leaves while its cause lasts. "
    "Escaping frees one, and each of the others takes a full night.",
    rulings=("released_mark",),
)
ONE_TRACK = Entry(
    "Marks and fatigue together",
    Source.RULING,
    "Your stage is marks plus fatigue, up to 5, where checks go on at −10. On a full track more "
    "fatigue is lost, and a new mark takes the place of one fatigue. Tiredness never kills.",
)
CAUSES = Entry(
    "The cause of a mark",
    Source.RULING,
    "A cause that still runs locks its own marks and no others. A bout must have given a mark "
    "for its end to free one, and cancelling a mistake frees none. A full night frees one "
    "unlocked mark, even on the day of an escape.",
)
DEATH_EFFECTS = Entry(
    "Death effects",
    Source.RULING,
    "A Death Mark is a death effect, so Fabricated and Undead creatures take none. An Elemental "
    "can take magical ones: it feels nothing until the sixth destroys it.",
)
UNTIRING = Entry(
    "Immunity to the Knockout Track",
    Source.RULING,
    "The immune keep a record of their stages, to no effect, though Rattled still bites. A plant "
    "ignores fatigue but takes −2 for each mark. It stays up at five, and dies at six.",
)
RELEASED_MARK = Ruling(
    "released_mark",
    "The stage under a freed mark",
    "The chapter doesn't say whether a Death Mark takes its stage with it when it goes.",
    {"clears": "The stage clears with the mark", "fatigue": "The stage stays, as fatigue"},
)


def penalty(creature: Creature) -> int:
    if immune(creature, natures.KNOCKOUT_PENALTIES):
        return 0
    if immune(creature, natures.FATIGUE_PENALTIES):
        return PER_STAGE * min(LAST_STAGE, len(creature.marks))
    return PER_STAGE * creature.stage


def _track(before: Creature, creature: Creature) -> str:
    """`stage 1 → 2, rolls at −4`."""
    stage = f"stage {change(before.stage, creature.stage)}"
    if before.stage == creature.stage:
        stage = f"still stage {creature.stage}"
    if penalty(creature):
        return f"{stage}, rolls at {signed(penalty(creature))}"
    return f"{stage}, no penalty for {natures.kin(creature)}" if creature.stage else stage


def in_brief(creature: Creature) -> str:
    """`2 marks, 1 fatigue, −6 from the track`, for where the track itself isn't drawn."""
    marks = [counted(len(creature.marks), "mark")] if creature.marks else []
    rolls = [f"{signed(penalty(creature))} from the track"] if penalty(creature) else []
    # Beside marks alone, a penalty that also counts fatigue would look like a wrong sum.
    fatigue = [f"{creature.fatigue} fatigue"] if marks and creature.fatigue else []
    return ", ".join(marks + fatigue + rolls).capitalize()


def tire(creature: Creature, referee: Referee, stages: int) -> Creature:
    gained = min(stages, creature.unmarked_stages - creature.fatigue)
    tired = evolve(creature, fatigue=creature.fatigue + gained)
    if gained:
        referee.say(f"{counted(gained, 'stage')} of fatigue: {_track(creature, tired)}.")
    if gained < stages:
        referee.say("The track is full, so further fatigue does nothing.")
    return tired


def refresh(creature: Creature, referee: Referee, stages: int) -> Creature:
    lifted = min(stages, creature.fatigue)
    rested = evolve(creature, fatigue=creature.fatigue - lifted)
    if lifted:
        referee.say(f"Sheds {counted(lifted, 'stage')} of fatigue: {_track(creature, rested)}.")
    return rested


@must_be_alive
def fatigue(
    creature: Creature,
    referee: Referee,
    stages: Annotated[int, number("Stages", -99, 99, hint="Below 0 lifts them")] = 1,
) -> Creature:
    after = tire(creature, referee, stages) if stages > 0 else refresh(creature, referee, -stages)
    if not stages:
        referee.say("No stages, so the track stays as it is.")
    elif -stages > creature.fatigue:
        held = "a Death Mark holds each stage left" if creature.marks else "the track is empty"
        referee.say(f"No more to shed: {held}.")
    return announced(creature, after, referee)


def take_mark(creature: Creature, referee: Referee, mark: Mark) -> Creature:
    marks = (*creature.marks, mark)
    room = max(0, LAST_STAGE - len(marks))
    marked = evolve(creature, marks=marks, fatigue=min(creature.fatigue, room))
    count = f"Death Mark {len(marks)} of {FATAL_MARKS} ({mark.cause})"
    if marked.fatigue < creature.fatigue:
        count += ", in place of one fatigue"
    referee.say(f"{count}." if marked.dead else f"{count}: {_track(creature, marked)}.")
    return marked


@must_be_alive
def death_mark(
    creature: Creature,
    referee: Referee,
    cause: Annotated[str, text("Cause", blank=False)] = "Death magic",
    ongoing: Annotated[bool, flag("The cause goes on", hint="Locks it until an escape")] = False,
) -> Creature:
    if immune(creature, natures.DEATH_EFFECTS):
        referee.say(f"No Death Mark: {natures.kin(creature)} are immune to death effects.")
        return creature
    known = (*(mark.cause for mark in creature.marks), *(each.name for each in creature.drains))
    cause = next((each for each in known if each.casefold() == cause.casefold()), cause)
    return announced(creature, take_mark(creature, referee, Mark(cause, ongoing)), referee)


def locked(creature: Creature, mark: Mark) -> bool:
    if named(creature.drains, mark.cause) and not immune(creature, natures.STAMINA_DRAIN):
        return True
    return any(each.ongoing and each.cause == mark.cause for each in creature.marks)


def release(creature: Creature, referee: Referee, cause: str) -> Creature:
    """Free one mark of this cause, if there is one."""
    causes = [mark.cause for mark in creature.marks]
    if cause not in causes:
        return creature
    at = causes.index(cause)
    lingers = RELEASED_MARK.switched(referee.rulings)
    freed = evolve(
        creature,
        marks=creature.marks[:at] + creature.marks[at + 1 :],
        fatigue=creature.fatigue + lingers,
    )
    how = "turns to fatigue" if lingers else "is freed"
    left = len(freed.marks) or "none"
    referee.say(f"One Death Mark ({cause}) {how}, {left} left: {_track(creature, freed)}.")
    return freed


@must_be_alive
def escape(
    creature: Creature,
    referee: Referee,
    cause: Annotated[str, text("Cause", blank=False, hidden=True)],
) -> Creature:
    """Get clear of a cause of marks that isn't a drain, such as a curse."""
    if Mark(cause, ongoing=True) not in creature.marks:
        raise Refused(f"No Death Mark is held by “{cause}”.")
    referee.say(f"Escapes: {cause}.")
    marks = tuple(Mark(cause) if mark.cause == cause else mark for mark in creature.marks)
    return announced(creature, release(evolve(creature, marks=marks), referee, cause), referee)
