"""One command in progress. If it refuses or fails midway, the table it began from is untouched."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from attrs import evolve

from woundcard.engine import Refused
from woundcard.table.model import (
    FOREVER,
    MAX_SENTENCE,
    OFF_STAGE,
    Alone,
    Line,
    Table,
    TableCard,
    check_room,
)


class Disallowed(Refused):
    """A refusal by the rules, which the log records, as opposed to one of bad input."""

    def __init__(self, line: Line, field: str = "") -> None:
        super().__init__(line.text, field)
        self.line = line


def on_this_clock(card: TableCard, now: int) -> int:
    """The time of the card's next night. A link has no clock, so it counts those hours from 0."""
    return card.next_night and min(FOREVER, card.next_night + now)


def among_others(card: TableCard) -> TableCard:
    """The card at a table whose own turns count its effects down."""
    return evolve(card, effects=tuple(evolve(each, alone=Alone.AS_USUAL) for each in card.effects))


class Transaction:
    """A working copy of a table, and the log lines written so far."""

    def __init__(self, table: Table, command_id: str = "") -> None:
        self.game = table.rules
        self.command_id = command_id
        self.cards = {card.id: card for card in table.cards}
        self.header = evolve(table, cards=())
        """The table's own values. Its cards are in `cards` until the command is over."""
        self.waiting = {card.id for card in table.cards if card.queue}
        self.lines: list[Line] = []
        self.failed: list[Line] = []
        """The lines about acts that had waited, and were refused when their turn came."""
        self.dropped: list[tuple[str, str]] = []
        """For each of those lines, the id of the act's command and what the line says."""
        self.rules_run = 0
        self._jobs_made = 0

    @property
    def table(self) -> Table:
        return evolve(self.header, cards=tuple(self.cards.values()))

    def card(self, card_id: str) -> TableCard:
        if card_id not in self.cards:
            raise Refused("That card is no longer at this table.")
        return self.cards[card_id]

    def put(self, card: TableCard) -> None:
        self.cards[card.id] = card
        (self.waiting.add if card.queue else self.waiting.discard)(card.id)

    def seat(self, card: TableCard, since: int = 0) -> None:
        """Put a card that comes from elsewhere, and give its waiting jobs ids at this table."""
        queue = tuple(job if job.id else evolve(job, id=self.new_job_id()) for job in card.queue)
        self.put(evolve(card, queue=queue, next_night=on_this_clock(card, since), had_turn=False))
        if self.header.name or len(self.cards) > 1:
            self.put(among_others(self.cards[card.id]))
        elif card.had_turn or card.reached:
            self.keep_place(card)

    def keep_place(self, card: TableCard) -> None:
        """A lone card goes on from where it was in its fight."""
        reached = card.reached
        if reached and not self.header.round_over:
            self.set(round=min(FOREVER, reached.rounds + 1))
        if card.had_turn and reached and reached.starts == reached.rounds:
            self.set(turn="", owed=(card.id,))
        elif card.had_turn:
            self.set(ended=(card.id,))

    def change(self, card_id: str, **changes: Any) -> None:
        self.put(evolve(self.card(card_id), **changes))

    def set(self, **changes: Any) -> None:
        self.header = evolve(self.header, **changes)
        if "rulings" in changes:
            self.game = self.header.rules

    def new_job_id(self) -> str:
        self._jobs_made += 1
        return f"{self.command_id}.{self._jobs_made}"

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """If the block refuses, what it had changed is put back."""
        before = dict(self.cards), self.header, set(self.waiting), list(self.lines)
        try:
            yield
        except Refused:
            self.cards, self.header, self.waiting, self.lines = before
            raise

    def advance(self, seconds: int, rounds: int) -> None:
        """Move the clock on, within what a save can hold: a file may have set it to the limit."""
        self.set(
            seconds=min(FOREVER, self.header.seconds + seconds),
            round=min(FOREVER, self.header.round + rounds),
        )

    def check_room(self) -> None:
        jobs = sum(len(self.cards[card_id].queue) for card_id in self.waiting)
        check_room(cards=len(self.cards), jobs=jobs)

    def line(self, text: str, card: TableCard | None = None) -> Line:
        text = text if len(text) <= MAX_SENTENCE else text[: MAX_SENTENCE - 1] + "…"
        who, card_id = (card.name, card.id) if card else ("", "")
        return Line(text, who, card_id, self.header.moment, self.header.heading)

    def say(self, text: str, card: TableCard | None = None) -> None:
        self.lines.append(self.line(text, card))

    def say_hidden(self, text: str) -> None:
        """Log something about what is off stage."""
        self.lines.append(self.line(text)._replace(card=OFF_STAGE))

    def say_failed(
        self, command_id: str, act: str, refusal: Refused, card: TableCard | None = None
    ) -> None:
        self.say(f"{act} didn't land: {refusal}", card)
        self.failed.append(self.lines[-1])
        self.dropped.append((command_id, self.lines[-1].text))

    def pause_skip(self) -> None:
        if (skip := self.header.skip) and skip.to_go:
            self.set(skip=evolve(skip, paused=True))
