"""The healing that nights in bed have earned, which waits until the player takes it."""

from attrs import evolve

from woundcard.engine import Referee
from woundcard.engine.words import DAY, change
from woundcard.games.ilisara.character import Character


def nightly_healing(character: Character) -> int:
    return character.maximum // 2


def nights_owed(character: Character) -> int:
    """Those since the maximum last changed."""
    return 0 if character.dead or character.hp == character.maximum else character.time_abed // DAY


def healing_owed(character: Character) -> int:
    earned = character.hp_earned + nights_owed(character) * nightly_healing(character)
    return 0 if character.dead else min(earned, character.maximum - character.hp)


def with_nights_counted(character: Character) -> Character:
    """Call before the maximum changes: a night heals by the maximum that it was slept under."""
    earned = healing_owed(character)
    whole = character.hp + earned == character.maximum
    return evolve(character, hp_earned=earned, time_abed=0 if whole else character.time_abed % DAY)


def with_none_owed(character: Character) -> Character:
    return evolve(character, time_abed=0, hp_earned=0, takes_nights=False)


def before_losing_hp(character: Character, referee: Referee) -> Character:
    """The nights came first. If their healing was chosen, it lands now, and otherwise it lapses."""
    owed = healing_owed(character)
    if not character.takes_nights:
        if owed:
            referee.say(f"The {owed} HP on offer from nights in bed were not taken, and lapse.")
        return with_none_owed(character)
    hp = character.hp + owed
    if owed:
        referee.say(f"The nights in bed heal first: {change(character.hp, hp)}.")
    overkill = 0 if hp else character.overkill
    return evolve(
        character, hp=hp, overkill=overkill, time_abed=character.time_abed % DAY, hp_earned=0
    )
