"""What an effect can carry, and the rolls that can end one."""

from functools import partial

from attrs import evolve

from woundcard.engine import Check, EffectRules, Grant, Referee, Rulings, SaveKind
from woundcard.engine.effects import CONDITIONS
from woundcard.games.echelon import incapacitated
from woundcard.games.echelon.character import Attribute, Character, Status

_INCAPACITATED = "incapacitated"


def _incapacitate(character: Character, referee: Referee, _was: int, now: int) -> Character:
    if not now:
        return incapacitated.end_condition(character, referee)
    if character.status is not Status.STABLE:
        referee.say(f"Already {character.status}.")
        return character
    return evolve(incapacitated.incapacitate(character, referee), carried=(_INCAPACITATED,))


def _roll(attribute: Attribute, character: Character, _rulings: Rulings, target: int) -> Check:
    return Check("", character.die(attribute), 0, target, hint="Add any bonus, and give the total.")


RULES = EffectRules(
    grants=(
        Grant(
            _INCAPACITATED,
            "Incapacitated",
            CONDITIONS,
            _incapacitate,
            incapacitated.by_an_effect,
            entry=incapacitated.INCAPACITATED,
        ),
    ),
    saves=tuple(
        SaveKind(each.value, each.capitalize(), partial(_roll, each), usual_target=4)
        for each in Attribute
    ),
)
