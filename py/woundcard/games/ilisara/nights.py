"""The healing that nights in bed have earned, which waits until the player takes it."""

from attrs import evolve

from woundcard.engine.words import DAY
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
    return evolve(character, time_abed=0, hp_earned=0)
