"""Injuries from the game's table, and its conditions."""

from typing import Annotated

from attrs import evolve

from woundcard.engine import Referee, Refused, Rulings, Timer, number, only_if, refuses, text
from woundcard.engine.injury_tables import (
    MOST_INJURIES,
    Named,
    Span,
    place_of,
    roll_on,
    row_named,
    seconds_of,
    takes,
)
from woundcard.engine.words import listed
from woundcard.games.own_game.book import book
from woundcard.games.own_game.character import Character, Injury, Status, must_be_alive
from woundcard.games.own_game.definition import definition
from woundcard.games.own_game.tables import InjuryRow

Which = Annotated[int, number("The injury's place on the card", 0, MOST_INJURIES, hidden=True)]


def _why_no_injury(_character: Character, rulings: Rulings) -> str:
    return "" if definition(rulings).injuries else "This game has no injury table."


@must_be_alive
@refuses(_why_no_injury)
def roll_injury(character: Character, referee: Referee) -> Character:
    game = definition(referee.rulings)
    row = roll_on(game.injuries, game.injury_dice, referee, book(game).injuries)
    return _gain(character, referee, row)


@must_be_alive
@refuses(_why_no_injury)
def add_injury(
    character: Character, referee: Referee, injury: Annotated[str, text("Injury", blank=False)]
) -> Character:
    return _gain(character, referee, row_named(definition(referee.rulings).injuries, injury))


def _gain(character: Character, referee: Referee, row: InjuryRow) -> Character:
    if not takes(row, len(character.injuries), referee):
        return character
    left = seconds_of(row, definition(referee.rulings).round_seconds)
    injury = Injury(row.name, row.text, left, row.unit is Span.REST, row.penalty, row.bleed)
    return evolve(character, injuries=(*character.injuries, injury))


@must_be_alive
def cure_injury(
    character: Character, referee: Referee, which: Which, named: Named = ""
) -> Character:
    injuries = character.injuries
    which = place_of(injuries, which, named)
    referee.say(f"Mended: {injuries[which]}.")
    return evolve(character, injuries=injuries[:which] + injuries[which + 1 :])


# If injuries mended while someone was dying, no two rounds would be alike, and the odds of a
# track that can go back and forth could not be solved exactly.
MENDING = Timer(
    lambda character, injury: (
        None if character.status in (Status.DYING, Status.DEAD) else injury.left
    ),
    "left",
    cure_injury,
    lambda injury: f"the end of {injury}",
    each="injuries",
)

# Where nobody rolls, a card that was dying under earlier rules is only out, and mends.
ALWAYS_MENDING = MENDING._replace(
    left=lambda character, injury: None if character.dead else injury.left
)


@must_be_alive
@only_if(lambda character: character.bleed, "Nothing is bleeding.")
def bind(character: Character, referee: Referee) -> Character:
    referee.say("The bleeding stops.")
    bound = (evolve(each, bound=True) if each.bleed else each for each in character.injuries)
    return evolve(character, injuries=tuple(bound))


@must_be_alive
@refuses(lambda _, rulings: "" if definition(rulings).conditions else "This game has none.")
def add_condition(
    character: Character,
    referee: Referee,
    condition: Annotated[str, text("Condition", blank=False)],
) -> Character:
    names = [row.name for row in definition(referee.rulings).conditions]
    name = _among(names, condition)
    if name is None:
        raise Refused(f"Condition takes {listed(names, 'or')}, not “{condition}”.", "condition")
    if name in character.conditions:
        referee.say(f"Already {name}.")
        return character
    referee.say(f"Now {name}.")
    return evolve(character, conditions=tuple(sorted((*character.conditions, name))))


@must_be_alive
def remove_condition(
    character: Character,
    referee: Referee,
    condition: Annotated[str, text("Condition", blank=False, hidden=True)],
) -> Character:
    held = list(character.conditions)
    name = condition if condition in held else _among(held, condition)
    if name is None:
        raise Refused(f"Not {condition}, so there is nothing to remove.")
    referee.say(f"No longer {name}.")
    return evolve(character, conditions=tuple(each for each in held if each != name))


def _among(names: list[str], typed: str) -> str | None:
    return next((each for each in names if each.casefold() == typed.casefold()), None)
