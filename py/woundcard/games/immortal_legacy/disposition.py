"""How this creature feels about each person, and the one try a day at changing that."""

from enum import StrEnum
from typing import Annotated

from attrs import evolve

from woundcard.engine import Entry, Referee, Refused, Source, number, pick, text
from woundcard.engine.words import DAY, duration, titled
from woundcard.games.immortal_legacy.conditions import in_force
from woundcard.games.immortal_legacy.creature import (
    MOST_ATTITUDES,
    Attitude,
    Creature,
    must_be_alive,
)
from woundcard.games.immortal_legacy.terms import Condition, Disposition, Nature

DISPOSITION = Entry(
    "Disposition",
    Source.CHAPTER,
    "Enamored would die for you, Friendly helps at a cost, and Benign helps when it is easy. "
    "Neutral doesn't care. Malign dislikes you but needs provoking, Hostile takes risks to hurt "
    "you, and Hateful lives to kill you. A good check or good play moves it up, and a Critical "
    "Failure or bad conduct down, by several levels if remarkable. You get one try a day.",
)
DAILY_TRY = Entry(
    "The daily try",
    Source.RULING,
    "A creature starts Neutral, and feels separately about each person. Any check uses that "
    "person's try for the next 24 hours, and a plain failure moves nothing. Changes that come "
    "from the story are free. Perform, Seduce, Taunt and Intimidate do nothing to the Unfeeling.",
)


class Approach(StrEnum):
    NEGOTIATE = "negotiate"
    PERFORM = "perform"
    SEDUCE = "seduce"
    TAUNT = "taunt"
    ANIMAL_CONTROL = "animal_control"
    INTIMIDATE = "intimidate"


_PLAYS_ON_FEELINGS = (Approach.PERFORM, Approach.SEDUCE, Approach.TAUNT, Approach.INTIMIDATE)

Levels = Annotated[
    int, number("Levels", -6, 6, hint="Above 0 is friendlier, below 0 worse, and 0 a plain failure")
]


def _toward(creature: Creature, person: str) -> Attitude:
    person = person.strip()
    known = (each for each in creature.attitudes if each.person.casefold() == person.casefold())
    return next(known, Attitude(person))


def _moved(
    creature: Creature, referee: Referee, was: Attitude, levels: int, cause: str, next_try: int
) -> Creature:
    scale = list(Disposition)
    wanted = scale.index(was.level) + levels
    reached = max(0, min(len(scale) - 1, wanted))
    now = Attitude(was.person, scale[reached], next_try)
    if was in creature.attitudes:
        attitudes = tuple(now if each == was else each for each in creature.attitudes)
    elif len(creature.attitudes) < MOST_ATTITUDES:
        attitudes = (*creature.attitudes, now)
    else:
        raise Refused(f"A card holds {MOST_ATTITUDES} Dispositions at most. Remove one first.")
    old, new = titled(was.level), titled(now.level)
    result = f"still {old}" if old == new else f"{old} → {new}"
    referee.say(f"{cause}: {result}{', the end of the scale' if reached != wanted else ''}.")
    return evolve(creature, attitudes=attitudes)


def _unmoved(creature: Creature, skill: Approach) -> str:
    """Why this approach can't work on this creature, if it can't."""
    if Condition.MINDLESS in in_force(creature):
        return "the Mindless can't be reasoned with"
    if Condition.UNFEELING in in_force(creature) and skill in _PLAYS_ON_FEELINGS:
        return "the Unfeeling have no emotions to work on"
    for_beasts = (Approach.ANIMAL_CONTROL, Approach.INTIMIDATE)
    if creature.nature is Nature.BESTIAL and skill not in for_beasts:
        return "a beast answers to Animal Control or Intimidate"
    if creature.nature is Nature.LEGENDARY and skill is Approach.ANIMAL_CONTROL:
        return "a Legendary creature is too clever for it"
    return ""


@must_be_alive
def sway(
    creature: Creature,
    referee: Referee,
    person: Annotated[str, text("Who is trying", blank=False)],
    levels: Levels = 1,
    skill: Annotated[Approach, pick("Skill")] = Approach.NEGOTIATE,
) -> Creature:
    """Someone's check for the day, with the levels that the GM grants for it."""
    was = _toward(creature, person)
    if was.next_try:
        raise Refused(f"{was.person} has had today's try. The next is in {duration(was.next_try)}.")
    attempt = f"{was.person} tries {titled(skill).title()}"
    if reason := _unmoved(creature, skill):
        referee.say(f"{attempt}, to no effect: {reason}.")
        return creature
    return _moved(creature, referee, was, levels, attempt, DAY)


@must_be_alive
def shift_disposition(
    creature: Creature,
    referee: Referee,
    person: Annotated[str, text("Toward whom", blank=False)],
    levels: Levels = 1,
) -> Creature:
    """A change that comes from the story, and so uses no try."""
    was = _toward(creature, person)
    return _moved(creature, referee, was, levels, f"Disposition to {was.person}", was.next_try)
