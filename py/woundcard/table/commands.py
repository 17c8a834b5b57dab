"""Commands: everything that can be asked of a table, as frozen data.

`apply.py` is the only code that plays them. A command holds its own dice and makes its own ids, so
the same command on the same table always gives the same result.
"""

from typing import Annotated, Any, TypedDict

from attrs import Factory, frozen

from woundcard.engine import Profile, number, part, text
from woundcard.engine.fields import MAX_NOTE
from woundcard.engine.prompts import Answer
from woundcard.table.model import (
    FOREVER,
    ITS_OWN,
    MAX_CARDS,
    MAX_REPEATS,
    Command,
    Effect,
    Label,
    Line,
    Name,
    Table,
    TableCard,
)


class HelperRef(TypedDict):
    """In place of a number among an action's values: take it from this helper's card."""

    helper: str


@frozen(eq=False, repr=False, slots=False)
class Act(Command):
    """Play one of the game's actions."""

    action: str
    plans: dict[str, dict[str, Any]]
    """The action's values, for each card that it is played on."""
    times: Annotated[int, number("Repeats", 1, MAX_REPEATS)] = 1
    dice: str = ""
    """A formula, such as `2d6+3`, that is thrown once for everyone's `amount`."""
    label: Label = ""
    at_once: bool = False
    """For a night's rest: waive the waking hours since the last one."""
    patient: bool = False
    """For a rest: first wait for those who will come round by themselves."""
    halved: tuple[str, ...] = ()
    """The cards that take half of the `amount`."""


@frozen(eq=False, repr=False, slots=False)
class Correct(Command):
    card: str
    values: dict[str, Any]


@frozen(eq=False, repr=False, slots=False)
class AddEffect(Command):
    cards: tuple[str, ...]
    effect: Annotated[Effect, part("Effect")]


@frozen(eq=False, repr=False, slots=False)
class EndEffect(Command):
    card: str
    name: Name
    index: int = 0
    """Its place on the card, which tells two effects of one name apart."""
    effect: Label = ""
    """Its id, if it has one."""


@frozen(eq=False, repr=False, slots=False)
class AnswerPrompt(Command):
    card: str
    prompt: str
    """The id of the `Asked` that this answers."""
    answer: Answer
    for_all: bool = False
    """It also answers for every other target of the same act that is asked the same choice."""


@frozen(eq=False, repr=False, slots=False)
class RollTheRest(Command):
    """Throw every waiting roll, and those that follow. Choices are left to the table."""

    seed: int


@frozen(eq=False, repr=False, slots=False)
class TakeBack(Command):
    """Drop an act that hasn't landed yet: a job in a card's queue, or a command that is held."""

    act: str
    card: str = ""


@frozen(eq=False, repr=False, slots=False)
class NextTurn(Command):
    pass


@frozen(eq=False, repr=False, slots=False)
class NextRound(Command):
    pass


@frozen(eq=False, repr=False, slots=False)
class EndTurn(Command):
    card: str


@frozen(eq=False, repr=False, slots=False)
class GiveTurn(Command):
    card: str


@frozen(eq=False, repr=False, slots=False)
class Reorder(Command):
    leaders: tuple[str, ...]
    """One card from each row, in the new order."""


@frozen(eq=False, repr=False, slots=False)
class StartFight(Command):
    name: Annotated[str, text("The fight's name")] = ""
    scores: dict[str, str] = Factory(dict)
    """Initiative, for one card of each row that has any."""
    seed: int | None = None
    """Throws the game's initiative roll, if it has one, for the enemies who have no score."""


@frozen(eq=False, repr=False, slots=False)
class SetInitiative(Command):
    scores: dict[str, str]


@frozen(eq=False, repr=False, slots=False)
class EndFight(Command):
    values: dict[str, Any] = Factory(dict)
    """For the action with which the game ends a fight, if it has one."""


@frozen(eq=False, repr=False, slots=False)
class AddEncounter(Command):
    """The encounter takes the id of this command."""

    name: Name
    cards: tuple[TableCard, ...] = ()


@frozen(eq=False, repr=False, slots=False)
class RenameEncounter(Command):
    encounter: str
    name: Name


@frozen(eq=False, repr=False, slots=False)
class EditOffStage(Command):
    """`EditCard` and `Correct` in one, for a card that waits in an encounter."""

    encounter: str
    which: str
    details: dict[str, Any] = Factory(dict)
    values: dict[str, Any] = Factory(dict)


@frozen(eq=False, repr=False, slots=False)
class Mend(Command):
    """Make the living cards of an encounter as good as new, as if they had rested while away."""

    encounter: str


@frozen(eq=False, repr=False, slots=False)
class Discard(Command):
    """Delete an encounter, or `only` some of its cards."""

    encounter: str
    only: tuple[str, ...] = ()


@frozen(eq=False, repr=False, slots=False)
class SendOff(Command):
    """Take cards off stage: into an encounter, or else each kind to an entry of its own."""

    cards: tuple[str, ...]
    encounter: str = ""


@frozen(eq=False, repr=False, slots=False)
class BringOn(Command):
    """An encounter, or `only` some of its cards. In a fight they are reinforcements."""

    encounter: str
    only: tuple[str, ...] = ()
    fight: bool = True
    """Whether enemies start a fight, if none is on."""
    seed: int | None = None


@frozen(eq=False, repr=False, slots=False)
class CarryOn(Command):
    """Take up a skip of time that has stopped."""


@frozen(eq=False, repr=False, slots=False)
class StopSkip(Command):
    pause: bool = False
    """The rest of the time is kept for Carry on, and acts that wait for it land now."""


@frozen(eq=False, repr=False, slots=False)
class AddCards(Command):
    name: Name
    setup: dict[str, Any] = Factory(dict)
    count: Annotated[int, number("How many", 1, MAX_CARDS)] = 1
    enemy: bool = False
    group: Annotated[str, text("Group")] = ""
    encounter: str = ""
    """Where the cards go, if not on stage."""
    seed: int | None = None
    """Throws initiative for enemies who join a fight that goes by it."""
    notes: Annotated[str, text("Notes", longest=MAX_NOTE)] = ""
    each: tuple[dict[str, Any], ...] = ()
    """Where each card's set-up differs, in order, as it does with rolled HP."""


@frozen(eq=False, repr=False, slots=False)
class ImportCards(Command):
    """Characters from another tool. Each joins the table, or updates the card of its name."""

    source: Label
    profiles: Annotated[tuple[Profile, ...], part("The list to import", MAX_CARDS)]


@frozen(eq=False, repr=False, slots=False)
class RemoveCards(Command):
    cards: tuple[str, ...]


@frozen(eq=False, repr=False, slots=False)
class EditCard(Command):
    """Change what the rules don't see: a card's `name`, `notes`, `enemy` or `group`."""

    card: str
    details: dict[str, Any]


@frozen(eq=False, repr=False, slots=False)
class RenameTable(Command):
    name: Name


@frozen(eq=False, repr=False, slots=False)
class SetRulings(Command):
    changes: dict[str, Any]


@frozen(eq=False, repr=False, slots=False)
class Receive(Command):
    """Take in cards from a link or a file: each is added, or replaces the one with its id."""

    source: Label
    cards: tuple[TableCard, ...] = ()
    rulings: dict[str, Any] = Factory(dict)
    log: tuple[Line, ...] = ()
    """Another copy's log. The lines that are missing here are added."""
    news: tuple[Line, ...] | None = None
    """What has happened to the cards, if known. It is logged in place of the differences."""
    label: Label = ""
    live: bool = False
    """The card is a seat's own, and comes from its live table, whose word is final."""
    passed: Annotated[int, number("The time that has passed", -FOREVER, FOREVER)] = 0
    """How far the clock has moved at that table."""
    sent_at: Annotated[int, number("Time of sending", 0, FOREVER)] = 0
    """The clock of a link's sender, which a lone card's is put forward to."""


@frozen(eq=False, repr=False, slots=False)
class ReplaceTable(Command):
    """Take a file's version of this whole table, and the lines of its log that are missing here."""

    source: Label
    table: Table
    log: tuple[Line, ...] = ()


@frozen(eq=False, repr=False, slots=False)
class CreateTable(Command):
    table: Table
    log: tuple[Line, ...] = ()
    source: Label = ""
    """The link or file that it comes from. Only such a table's arrival can be undone."""


@frozen(eq=False, repr=False, slots=False)
class DeleteTable(Command):
    pass


@frozen(eq=False, repr=False, slots=False)
class CloseTable(Command):
    """A lone card has moved to a party's table, so its own table goes."""

    source: Label


@frozen(eq=False, repr=False, slots=False)
class Undo(Command):
    only: str = ""
    """The id of the command to take back. Refused if another has followed it."""


@frozen(eq=False, repr=False, slots=False)
class Redo(Command):
    pass


def is_hidden(command: Command) -> bool:
    """Whether it concerns what is off stage, so that players may not know even its name."""
    return isinstance(command, AddEncounter | SendOff) or bool(getattr(command, "encounter", ""))


def cards_named(command: Command) -> tuple[str, ...]:
    """The cards that a command is played on."""
    match command:
        case Act(plans=plans):
            return tuple(plans)
        case AddEffect(cards=cards, effect=effect):
            # An effect that somebody is to concentrate on changes their card too.
            return cards + (effect.source,) * (effect.source not in ("", ITS_OWN, *cards))
        case RemoveCards(cards=cards) | SendOff(cards=cards):
            return cards
    card: str = getattr(command, "card", "")
    return (card,) if card else ()
