"""Setting a card's values by hand. No rule fires, and the result must pass as a save would."""

from typing import Any

from woundcard.engine import Game, Referee, Refused
from woundcard.engine.fields import MAX_NAME, MAX_NOTE, Values, flag, number, text
from woundcard.engine.records import cells_of, corrected, differences
from woundcard.engine.words import listed
from woundcard.table.model import FOREVER, MAX_CARDS

_ANY_NAME = text("The name of a value", longest=MAX_NAME)
_ANY_VALUE = {
    bool: flag("A value"),
    int: number("A value", -FOREVER, FOREVER),
    type(None): text("A value", optional=True),
    list: text("A value", longest=MAX_CARDS, several=True),
    tuple: text("A value", longest=MAX_CARDS, several=True),
}
_ANY_TEXT = text("A value", longest=MAX_NOTE)


def storable(values: Values) -> dict[str, Any]:
    """The values as a save holds them. Which of them the card has is known only when they land."""
    return {
        _ANY_NAME.accept(name): _ANY_VALUE.get(type(value), _ANY_TEXT).accept(value)
        for name, value in values.items()
    }


def correct(game: Game[Any], state: Any, referee: Referee, values: Values) -> Any:
    known = [cell.field.id for cell in cells_of(state)]
    if unknown := values.keys() - set(known):
        raise Refused(f"This card has no value “{min(unknown)[:40]}”. It has {listed(known)}.")
    after = corrected(state, values)
    if after != state:
        after = game.check(game.reconcile(state, after))
    if after != state:
        referee.say(f"Corrected by hand: {'; '.join(differences(state, after, game.wording))}.")
    return after
