"""Bed rest, which mends injuries, and sleep, which restores HP."""

from collections.abc import Mapping
from typing import Annotated, Any

from attrs import evolve

from woundcard.engine import (
    Activity,
    Check,
    Entry,
    Minutes,
    Referee,
    Rulings,
    Source,
    flag,
    number,
    only_if,
)
from woundcard.engine.injury_tables import Named, place_of
from woundcard.engine.words import DAY, HOUR, YEAR, change, counted, listed, signed
from woundcard.games.ilisara.bleeding import needs_dressing
from woundcard.games.ilisara.character import DAYS_TO_MEND, Character, Injury, must_be_alive
from woundcard.games.ilisara.dying import HelperBonus, HelperDisadvantage
from woundcard.games.ilisara.healing import Which, cure, regain
from woundcard.games.ilisara.injuries import d20
from woundcard.games.ilisara.nights import (
    healing_owed,
    nightly_healing,
    nights_owed,
    with_none_owed,
)

NIGHT = 8 * HOUR
ATTENDED_PACE = 2

BED_REST = Entry(
    "Bed rest",
    Source.CHAPTER,
    "Spend most of the day lying somewhere sheltered and comfortable; getting up to eat, stretch "
    "or talk is fine. An injury mends in 20 such days, or 10 in the care of someone who knows "
    "First Aid or healing spells.",
    "recovering from a Lingering Injury",
)
SHORTER_REST = Entry(
    "Shortening bed rest",
    Source.CHAPTER,
    "The Storyteller may take days off to suit the injury, and may want a First Aid check first.",
)
COUNTING_DAYS = Entry(
    "Counting days in bed",
    Source.RULING,
    "An attended day counts as two of the 20, and part days count in proportion. All injuries "
    "mend side by side, and getting up loses nothing.",
)
NIGHTS_REST = Entry(
    "A night's rest",
    Source.WIDER_GAME,
    "By the older wiki, a night's sleep gives back half your maximum HP, rounded down.",
)
NIGHTS_IN_BED = Entry(
    "Healing from nights in bed",
    Source.RULING,
    "Time alone never refills HP. After whole days of bed rest, the card offers a night's "
    "healing for each, until you take it, decline it or lose HP again. If you chose it beforehand, "
    "it lands before any harm that breaks into the rest. A night heals by the "
    "maximum that you had during it.",
)

InBed = Annotated[bool, flag("Bed rest", hint="Sheltered and comfortable")]
Attended = Annotated[
    bool, flag("Attended", hint="Only with bed rest: by someone with First Aid or spells")
]


def pace_of(activity: Activity) -> int:
    """How fast injuries mend: 0 out of bed, 1 in it, 2 with a nurse."""
    if activity.action != "bed_rest" and not activity.values.get("bed_rest"):
        return 0
    return ATTENDED_PACE if activity.values.get("attended") else 1


def rest_needed(injury: Injury, pace: int = 1) -> int:
    """The seconds in bed that an injury still needs."""
    return max(0, -((injury.part_day - (DAYS_TO_MEND - injury.progress) * DAY) // pace))


def days_needed(injury: Injury, pace: int = 1) -> int:
    return -(-rest_needed(injury, pace) // DAY)


def days_in_bed(character: Character, pace: int = 1) -> int:
    """How long until the last injury has mended."""
    return max((days_needed(injury, pace) for injury in character.injuries), default=0)


def _days_to_mend(character: Character, values: Mapping[str, Any]) -> int:
    return days_in_bed(character, ATTENDED_PACE if values.get("attended") else 1)


def rested(injury: Injury, seconds: int) -> Injury:
    done = min(injury.progress * DAY + injury.part_day + seconds, DAYS_TO_MEND * DAY)
    return evolve(injury, progress=done // DAY, part_day=done % DAY)


def count_time_abed(character: Character, seconds: int, activity: Activity) -> Character:
    # A night's rest does its own healing, so its hours aren't offered a second time.
    if activity.action == "night_rest" or character.hp == character.maximum:
        return character
    time_abed = min(character.time_abed + seconds, YEAR)
    return evolve(character, time_abed=time_abed, takes_nights=bool(activity.values.get("heal")))


def wait(
    character: Character,
    referee: Referee,
    minutes: Minutes,
    bed_rest: InBed = False,
    attended: Attended = False,
) -> Character:
    if bed_rest:
        _get_up(character, referee, heal=False)
    elif attended and character.injuries:
        referee.say("Being attended helps only during bed rest.")
    return character


@must_be_alive
def lie_down(character: Character, referee: Referee, **_values: object) -> Character:
    if needs_dressing(character):
        referee.say("The Maimed wound is not dressed, and bleeds even at rest.")
    return character


def bed_rest(
    character: Character,
    referee: Referee,
    days: Annotated[int, number("Days", 1, YEAR // DAY, shared=True, suggested=_days_to_mend)] = 1,
    attended: Attended = False,
    heal: Annotated[bool, flag("Take the nights' healing", ticked=True)] = False,
) -> Character:
    return _slept(_get_up(character, referee, heal), referee)


def get_up_early(
    character: Character, referee: Referee, seconds: int, heal: bool, **_values: object
) -> Character:
    character = _get_up(character, referee, heal)
    return _slept(character, referee) if seconds >= DAY else character


def mended(character: Character, _rulings: Rulings) -> bool:
    """Whether more days in bed would add nothing: no injury is left, nor HP to be owed."""
    owed = healing_owed(character)
    return character.dead or not (character.injuries or character.hp + owed < character.maximum)


def _get_up(character: Character, referee: Referee, heal: bool) -> Character:
    character = evolve(character, takes_nights=False)
    if character.dead:
        return character
    _say_rest_left(character, referee)
    if not healing_owed(character):
        return character
    if heal:
        return heal_nights(character, referee)
    points = min(healing_owed(character), character.maximum - character.hp)
    referee.say(f"The nights in bed can heal {points} HP, which is on offer.")
    return character


def time_in_bed(character: Character) -> str:
    nights = "the nights" if character.hp_earned else counted(nights_owed(character), "night")
    return f"{nights} in bed"


def _say_rest_left(character: Character, referee: Referee) -> None:
    """One sentence for all the injuries that will mend on the same day."""
    names_by_days: dict[tuple[int, int], list[str]] = {}
    for injury in character.injuries:
        days = days_needed(injury), days_needed(injury, ATTENDED_PACE)
        names_by_days.setdefault(days, []).append(str(injury))
    for (alone, attended), names in names_by_days.items():
        sooner = f", or {attended} if attended" if attended < alone else ""
        referee.say(f"{listed(names)}: {counted(alone, 'more day')} in bed{sooner}.")


def night_rest(
    character: Character,
    referee: Referee,
    amount: Annotated[int | None, number("HP regained", hint="Blank: half the maximum")] = None,
    bed_rest: InBed = False,
    attended: Attended = False,
) -> Character:
    if character.dead:
        return character
    cause = f"A night's rest heals {amount}"
    if amount is None:
        amount = nightly_healing(character)
        cause = f"A night's rest heals {amount}, half of {character.maximum}"
    return _slept(regain(character, referee, amount, cause), referee)


def _slept(character: Character, referee: Referee) -> Character:
    if character.fought and not character.dead:
        referee.say("After a full night, the count of encounters starts again.")
        return evolve(character, fought=False)
    return character


@only_if(healing_owed, "There are no nights of bed rest to heal from.")
def heal_nights(character: Character, referee: Referee) -> Character:
    each, missing = nightly_healing(character), character.maximum - character.hp
    nights = min(nights_owed(character), -(-missing // max(1, each)))
    cause = f"Heals {each} a night for {counted(nights, 'night')} in bed"
    if nights < nights_owed(character):
        cause = f"Heals {each} a night, to full HP in {counted(nights, 'night')}"
    amount = nights * each
    if character.hp_earned:
        amount = healing_owed(character)
        cause = f"Heals {amount} for the nights in bed, each by the maximum as it then was"
    character = evolve(character, time_abed=character.time_abed % DAY, hp_earned=0)
    return _slept(regain(character, referee, amount, cause), referee)


@only_if(healing_owed, "There is no healing from bed rest to decline.")
def decline_nights(character: Character, referee: Referee) -> Character:
    referee.say("Takes no healing from the nights in bed.")
    return with_none_owed(character)


@must_be_alive
def shorten_rest(
    character: Character,
    referee: Referee,
    which: Which,
    days: Annotated[int, number("Days off the 20", 1, DAYS_TO_MEND)] = 1,
    dc: Annotated[int | None, number("First Aid DC", 1, 40, hint="Blank: no check")] = None,
    bonus: HelperBonus = 0,
    disadvantage: HelperDisadvantage = False,
    named: Named = "",
) -> Character:
    which = place_of(character.injuries, which, named)
    injury = character.injuries[which]
    if dc is not None:
        hint = f"The helper's {signed(bonus)}. A pass saves {counted(days, 'day')}."
        check = Check(
            "Nursing", d20(disadvantage), bonus, dc, hint=hint, entry=SHORTER_REST, id="nursing"
        )
        if not referee.check(check).passed:
            referee.say(f"{injury} mends no faster.")
            return character
    better = rested(injury, days * DAY)
    referee.say(f"{injury} mends faster: {change(days_needed(injury), days_needed(better))} days.")
    character = character.with_injury(which, better)
    return character if rest_needed(better) else cure(character, referee, which, "early")
