"""The rules without a browser: immutable cards, for bots and simulations."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from attrs import evolve, field, frozen

from woundcard import games
from woundcard.engine import Fact, Game, Refused, Sheet
from woundcard.engine.fields import MAX_AMOUNT, accept_all, parameters_of
from woundcard.engine.odds import finish
from woundcard.engine.prompts import Answer, Prompt
from woundcard.engine.referee import NeedsAnswer
from woundcard.engine.words import counted
from woundcard.storage.links import make_link, read_link
from woundcard.table import jobs, roster
from woundcard.table.apply import apply
from woundcard.table.commands import Act, AnswerPrompt, Correct, NextRound, StopSkip
from woundcard.table.exports import for_export
from woundcard.table.history import Timeline
from woundcard.table.model import Command, Table
from woundcard.table.situations import Situations, sheet_of
from woundcard.table.viewers import EVERYTHING

Given = int | str | tuple[int, ...] | list[int]
"""One die's face, the faces of dice thrown together, or the id of a choice."""


def _without_the_clock(table: Table) -> Table:
    """Cards are equal whatever the nights and the rounds that they have been through."""
    cards = (evolve(card, next_night=0, nights=0, ahead=(), reached=None) for card in table.cards)
    return evolve(table, cards=tuple(cards))


@frozen(repr=False)
class Card:
    """One character. Every change gives a new card."""

    _table: Table = field(eq=_without_the_clock)
    log: tuple[str, ...] = field(default=(), eq=False)
    """The sentences written by the play that made this card."""
    elapsed: int = field(default=0, eq=False)
    """The seconds that passed in that play. A fall cuts a wait short."""

    def __repr__(self) -> str:
        return f"<Card {self.name!r}, {self.game}: {self.facts}>"

    def __hash__(self) -> int:
        return hash(self._table.cards[0].state)

    @property
    def name(self) -> str:
        return self._table.cards[0].name

    @property
    def notes(self) -> str:
        return self._table.cards[0].notes

    @property
    def game(self) -> str:
        return self._table.game

    @property
    def rulings(self) -> dict[str, Any]:
        """The value in force for each of the game's rulings."""
        return {
            ruling.id: ruling.for_api(self._table.rulings) for ruling in self._table.rules.rulings
        }

    @property
    def facts(self) -> dict[str, Fact]:
        return dict(self._table.rules.facts(self._table.cards[0].state, self._table.rulings))

    @property
    def sheet(self) -> Sheet:
        """What the page would show, as data."""
        card = self._table.cards[0]
        return sheet_of(self._table, card, card.state)

    @property
    def prompt(self) -> Prompt | None:
        """The roll that a card from a link is waiting on. `answer` settles it."""
        asked = _asked(self._table)
        return asked.prompt if asked else None

    def play(self, action: str, /, *, answers: Iterable[Given] = (), **values: Any) -> "Card":
        """Play an action to its end, taking `answers` in the order that they are asked for.

        Raises `NeedsAnswer` if they run out, and `Refused` for bad input, spare answers, or an
        action that the rules don't allow now.
        """
        if action == "round":
            accept_all((), values)
            return self._after(NextRound(), answers)
        return self._after(Act(action, {self._id: values}), answers)

    def answer(self, *answers: Given) -> "Card":
        """Settle the rolls that a card from a link is waiting on."""
        return self._after(None, answers)

    def correct(self, **values: Any) -> "Card":
        """Set stored values by hand, as the GM may. No rule fires."""
        return self._after(Correct(self._id, values), ())

    def odds(self, **values: Any) -> dict[str, Fraction]:
        """The exact chance of each outcome, with death under `dead`. They add up to 1."""
        game = self._table.rules
        values = accept_all(parameters_of(game.odds), values)
        card = self._table.cards[0]
        return finish(game.odds(card.state, Situations(self._table).of(card), **values))

    def link(self) -> str:
        """The `#…` part of a URL that holds this whole card."""
        return make_link(self._table)

    @property
    def _id(self) -> str:
        return self._table.cards[0].id

    def _after(self, command: Command | None, answers: Iterable[Given]) -> "Card":
        if isinstance(answers, str) or not isinstance(answers, Iterable):
            raise Refused("Answers come as a list, even if there is only one.")
        given = [_as_answer(each) for each in answers][::-1]
        table, log = self._table, list[str]()
        while command := command or self._next_command(table, given):
            outcome = apply(Timeline(table), command)
            if outcome.refusal:
                raise outcome.refusal
            table, command = outcome.timeline.table or table, None
            log += [line.text for line in outcome.lines]
        if given:
            raise Refused(f"{counted(len(given), 'answer')} more than the rules asked for.")
        return Card(for_export(table, EVERYTHING), tuple(log), table.seconds)

    def _next_command(self, table: Table, given: list[Answer]) -> Command | None:
        if (asked := _asked(table)) is None:
            # A fall has cut the time short, and a card has no clock to carry on with.
            return StopSkip() if table.skip else None
        if not given:
            raise NeedsAnswer(asked.prompt, asked.said, asked.answered)
        return AnswerPrompt(self._id, asked.id, given.pop())


def _asked(table: Table) -> jobs.Asked | None:
    return jobs.waiting_on(table.rules, table.rulings, table.cards[0])


def _as_answer(given: object) -> Answer:
    if isinstance(given, str):
        return given
    faces = tuple(given) if isinstance(given, tuple | list) else (given,)
    if not all(type(face) is int and abs(face) <= MAX_AMOUNT for face in faces):
        raise Refused("An answer is the face of a die, a tuple of faces, or an id.")
    return faces


def new(game: str, name: str, *, rulings: Mapping[str, Any] | None = None, **setup: Any) -> Card:
    """A character at full health. Every set-up value has a default."""
    rules = games.load(game)
    rulings = checked_rulings(rules, rulings)
    return Card(Table(game, rulings=rulings, cards=(roster.new_card(rules, name, setup),)))


def checked_rulings(game: Game[Any], rulings: Mapping[str, Any] | None) -> dict[str, Any]:
    rulings = {} if rulings is None else rulings
    if not isinstance(rulings, Mapping) or not all(isinstance(each, str) for each in rulings):
        raise Refused("Rulings come as a dict, from each ruling's id to its value.")
    # An option's id is text, but nobody would write the length of a round as "10".
    picks = {each.id for each in game.rulings if each.field.options}
    numbers = {name: str(n) for name, n in rulings.items() if name in picks and type(n) is int}
    return game.accept_rulings({**rulings, **numbers})


def from_link(link: str) -> list[Card]:
    """The cards in a link, or in its `#…` part."""
    return cards_of(read_link(link))


def cards_of(table: Table) -> list[Card]:
    """Those on stage, and then those off it."""
    waiting = (card for encounter in table.off_stage for card in encounter.cards)
    table = evolve(table, cards=(*table.cards, *waiting), sent_at=0)
    # Equal cards give equal links, so a card here keeps no record of where it has been.
    table = evolve(table, cards=tuple(evolve(card, past="") for card in table.cards))
    return [Card(for_export(table, EVERYTHING._replace(only=[card.id]))) for card in table.cards]
