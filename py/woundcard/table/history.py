"""A table's timeline: its present, the steps that undo and redo it, and its log.

Steps and pages of the log are reached through functions, so that a save can leave them unread
until they are wanted.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from enum import StrEnum
from itertools import groupby, islice
from typing import NamedTuple, TypeVar

from attrs import evolve

from woundcard.engine import Refused
from woundcard.engine.fields import NO_VALUES
from woundcard.table.model import OFF_STAGE, Line, Table, TableCard, check_room

MAX_STEPS = 120
MAX_SEEN = 200
"""How many of each actor's latest command ids are remembered, so that repeats are ignored."""
MAX_ACTORS = 40
PAGE_LINES = 40
MAX_PAGES = 50
MAX_LINES = MAX_PAGES * PAGE_LINES
LOST_PAGE = (Line("Part of the log can't be read."),)

Value = TypeVar("Value")
Page = Callable[[], tuple[Line, ...]]


def in_memory(value: Value) -> Callable[[], Value]:
    return lambda: value


def newest(items: Sequence[Value], count: int) -> tuple[Value, ...]:
    return tuple(items[max(0, len(items) - count) :])


class Patch(NamedTuple):
    """What turns one snapshot of a table into another: only the cards that differ."""

    table: Table | None
    """Its own values and the differing cards, or None where the table doesn't exist."""
    order: tuple[str, ...] | None = None
    """Every card's id, if the cards or their order differ."""
    encounters: tuple[str, ...] | None = None
    """Every encounter's id, if anything off stage differs. `table` holds those that do."""


def patch_between(start: Table | None, end: Table | None, told: Collection[str] = ()) -> Patch:
    """The cards in `told` are included even if they are alike, so that Undo is logged on them."""
    told = told if len(told) <= PAGE_LINES else ()
    if end is None:
        return Patch(None)
    present = {card.id: card for card in start.cards} if start else {}
    order = tuple(card.id for card in end.cards)
    differing = tuple(
        card
        for card in end.cards
        if card.id in told
        or (
            (was := present.get(card.id)) is not card
            and (was is None or was.past != card.past or was != card)
        )
    )
    patch = Patch(
        evolve(end, cards=differing, off_stage=()), None if order == tuple(present) else order
    )
    before = start.off_stage if start else ()
    if before is end.off_stage or before == end.off_stage:
        return patch
    waiting = {each.id: each for each in before}
    changed = tuple(each for each in end.off_stage if waiting.get(each.id) != each)
    encounters = tuple(each.id for each in end.off_stage)
    return Patch(evolve(end, cards=differing, off_stage=changed), patch.order, encounters)


def patched(table: Table | None, patch: Patch) -> Table | None:
    if patch.table is None:
        return None
    if table and table.game != patch.table.game:
        raise Refused("That step can't be taken. It belongs to another game.")
    cards: dict[str, TableCard] = {card.id: card for card in table.cards} if table else {}
    cards |= {card.id: card for card in patch.table.cards}
    # A card can be missing here if it was damaged in the save and set aside.
    order = cards if patch.order is None else dict.fromkeys(patch.order)
    seated = tuple(cards[each] for each in order if each in cards)
    check_room(cards=len(seated))
    off_stage = table.off_stage if table else ()
    if patch.encounters is not None:
        known = {each.id: each for each in (*off_stage, *patch.table.off_stage)}
        off_stage = tuple(known[each] for each in dict.fromkeys(patch.encounters) if each in known)
    return evolve(patch.table, cards=seated, off_stage=off_stage)


class StepKind(StrEnum):
    ACT = "act"
    """An action, or a move of the turn or the clock."""
    OTHER = "other"
    IMPORT = "import"
    DELETE = "delete"
    HIDDEN = "hidden"
    """About what is off stage, so only the GM may read its label."""


class UndoStep(NamedTuple):
    command: str
    """Steps of several tables that share this id move together, as when a card changes tables."""
    actor: str
    label: str
    kind: StepKind
    moved: int
    """When it was last done or undone."""
    patch: Callable[[], Patch] = in_memory(Patch(None))

    def cards(self) -> set[str]:
        """The ids of the cards on stage that it changes, or that have logged it."""
        table = self.patch().table
        return {card.id for card in table.cards} if table else set()

    def lines(self, verb: str) -> list[Line]:
        """One for each of its cards, since a card shows only its own lines."""
        text, changed = f"{verb}: {self.label}.", self.patch()
        cards = changed.table.cards if changed.table and self.kind is not StepKind.DELETE else ()
        heroes = []
        if hidden := self.kind is StepKind.HIDDEN:
            # A hero's lines may reach a player, so they don't have the label.
            on_stage = [card for card in cards if not card.enemy][:PAGE_LINES]
            heroes = [Line(f"{verb}: a step of the GM’s.", each.name, each.id) for each in on_stage]
            cards = tuple(card for card in cards if card.enemy)
        if not 0 < len(cards) <= PAGE_LINES:
            return [*heroes, Line(text, card=OFF_STAGE * hidden)]
        return [*heroes, *(Line(text, card.name * (len(cards) > 1), card.id) for card in cards)]


def _off_stage_lines(verb: str, before: Table | None, after: Table | None) -> list[Line]:
    """A step's own line is hidden, but an enemy's card shows that it was mended off stage."""
    if before is None or after is None or before.off_stage is after.off_stage:
        return []
    was = {card.id: card.state for each in before.off_stage for card in each.cards}
    waiting = (card for each in after.off_stage for card in each.cards if card.enemy)
    changed = [card.id for card in waiting if was.get(card.id, card.state) != card.state]
    return [Line(f"{verb}: a change made off stage.", card=each) for each in changed[:PAGE_LINES]]


class Timeline(NamedTuple):
    table: Table | None = None
    """None once deleted, which is a step like any other."""
    undo: tuple[UndoStep, ...] = ()
    redo: tuple[UndoStep, ...] = ()
    pages: tuple[Page, ...] = ()
    written: int = 0
    """How many lines the log has ever had."""
    used: int = 0
    """When it last changed, on the same count as a step's `moved`."""
    seen: Mapping[str, tuple[str, ...]] = NO_VALUES
    """The ids of each actor's latest commands."""

    def having_seen(self, actor: str, command_id: str) -> "Timeline":
        others = [each for each in self.seen.items() if each[0] != actor]
        latest = (*newest(self.seen.get(actor, ()), MAX_SEEN - 1), command_id)
        return self._replace(seen=dict([*newest(others, MAX_ACTORS - 1), (actor, latest)]))

    def before_top(self) -> Table | None:
        """The table as Undo would leave it."""
        return patched(self.table, self.undo[-1].patch())

    def record(self, table: Table | None, step: UndoStep, told: Collection[str] = ()) -> "Timeline":
        """Move to a new present, with a step that leads back. `told` is the cards that log it."""
        if table == self.table and (table and table.past) == (self.table and self.table.past):
            return self
        back = patch_between(table, self.table, told)
        undo = (*self.undo, step._replace(patch=in_memory(back)))
        return self._replace(table=table, undo=undo[-MAX_STEPS:], redo=(), used=step.moved)

    def undone(self, now: int) -> "Timeline":
        table, back = self._take(self.undo[-1], now)
        moved = self._replace(table=table, undo=self.undo[:-1], redo=(*self.redo, back), used=now)
        return moved.logged([*_off_stage_lines("Undone", self.table, table), *back.lines("Undone")])

    def redone(self, now: int) -> "Timeline":
        table, back = self._take(self.redo[-1], now)
        moved = self._replace(table=table, undo=(*self.undo, back), redo=self.redo[:-1], used=now)
        return moved.logged([*_off_stage_lines("Redone", self.table, table), *back.lines("Redone")])

    def _take(self, step: UndoStep, now: int) -> tuple[Table | None, UndoStep]:
        table = patched(self.table, step.patch())
        back = patch_between(table, self.table, step.cards())
        return table, step._replace(moved=now, patch=in_memory(back))

    def logged(self, lines: Sequence[Line]) -> "Timeline":
        if not lines:
            return self
        pages, fresh = list(self.pages), tuple(lines[-MAX_LINES:])
        if pages and len(last := pages[-1]()) < PAGE_LINES and last is not LOST_PAGE:
            fresh = pages.pop()() + fresh
        pages += [in_memory(fresh[at : at + PAGE_LINES]) for at in range(0, len(fresh), PAGE_LINES)]
        # One more while the last is still filling, so that there are always `MAX_LINES`.
        kept = MAX_PAGES + bool(len(fresh) % PAGE_LINES)
        return self._replace(pages=tuple(pages[-kept:]), written=self.written + len(lines))

    def with_log_of(self, other: Sequence[Line]) -> "Timeline":
        """With the lines of another copy's log, oldest first, and each of its own that it lacks."""
        mine, spare = list(self.latest())[::-1], Counter(other)
        earlier, later, met = list[Line](), list[Line](), False
        for line in mine:
            if spare[line] > 0:
                spare[line] -= 1
                met = True
                # The other log runs past any hole before this line, and so fills it.
                for own in (earlier, later):
                    if own and own[-1] in LOST_PAGE:
                        own.pop()
            else:
                (later if met else earlier).append(line)
        lines = [*earlier, *other, *later] if met else [*other, *earlier]
        if not spare.total() or lines[-MAX_LINES:] == mine:
            return self
        merged = self._replace(pages=()).logged(lines)
        return merged._replace(written=self.written + spare.total())

    def trimmed(self, steps: int) -> "Timeline":
        """With only so many steps each way. A deleted table keeps the one that restores it."""
        undo = newest(self.undo, max(steps, self.table is None))
        return self._replace(undo=undo, redo=newest(self.redo, steps))

    def latest(self, most: int = MAX_LINES) -> Iterator[Line]:
        """The log, newest first. A run of lost pages is told once."""
        runs = groupby((page() for page in reversed(self.pages)), lambda page: page is LOST_PAGE)
        pages = (page for lost, run in runs for page in ([LOST_PAGE] if lost else run))
        lines = (line for page in pages for line in reversed(page))
        return islice(lines, max(0, most))
