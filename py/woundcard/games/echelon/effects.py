"""What an effect can carry, and the rolls that can end one."""

from functools import partial

from attrs import evolve

from woundcard.engine import Check, EffectRules, Grant, Referee, Rulings, SaveKind
from woundcard.engine.effects import CONDITIONS
from woundcard.games.echelon import critical, incapacitated
from woundcard.games.echelon.character import Attribute, Character, Status

_INCAPACITATED = "incapacitated"


def _incapacitate(character: Character, referee: Referee, _was: int, now: int) -> Character:
    if not now and character.emptied:
        referee.say(f"Still Incapacitated, at {incapacitated.empty_pools(character)}.")
        return evolve(character, carried=())
    if not now:
        return incapacitated.end_condition(character, referee)
    if character.status is not Status.STABLE:
        referee.say(f"Already {character.status}.")
        return character
    return evolve(incapacitated.incapacitate(character, referee), carried=(_INCAPACITATED,))


def _roll(
    attribute: Attribute, character: Character, rulings: Rulings, target: int
) -> Check | None:
    """A save is a Challenge against the character, which the unconscious fail."""
    if character.status is Status.UNCONSCIOUS:
        return None
    hint = "Add any bonus, and give the total."
    if not critical.bonuses_apply(character, rulings):
        hint = "Critical: no bonus from items, equipment, class, training or specializations."
    return Check("", character.die(attribute), 0, target, hint=hint)


RULES = EffectRules(
    grants=(
        Grant(
            _INCAPACITATED,
            "Incapacitated",
            CONDITIONS,
            _incapacitate,
            lambda each: bool(each.carried) and each.status is Status.INCAPACITATED,
            entry=incapacitated.INCAPACITATED,
        ),
    ),
    saves=tuple(
        SaveKind(each.value, each.capitalize(), partial(_roll, each), usual_target=4)
        for each in Attribute
    ),
)
