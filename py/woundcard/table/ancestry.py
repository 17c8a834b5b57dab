"""Which of two copies of a card, or of a table, came from the other.

Each has a `past`: a version vector, written as marks with the latest first. A mark names a table
that has changed it, and when that last was, on that table's own count. So a past grows with the
number of tables that a card has been played at, and not with how long it has been played.

Undo puts back the earlier past with the earlier card. The count never goes back, so what is done
next can't be mistaken for what was undone.

A copy with no past, from version 1 or the Python API, is known by a mark made from its contents.
"""

import re
import zlib
from collections.abc import Callable
from enum import StrEnum
from functools import lru_cache
from operator import is_
from typing import NamedTuple

from attrs import evolve

from woundcard.engine import Refused
from woundcard.table.model import Table, TableCard, Until

MAX_MARKS = 16
_NAME_LENGTH = 5
_LAST_COUNT = 16**12 - 1
_CUT = "+"
"""Ends a past whose oldest marks have been dropped."""
_PAST = re.compile(rf"([0-9a-f]{{6,17}}( [0-9a-f]{{6,17}}){{0,{MAX_MARKS - 1}}}\+?)?")
_HOLDER = re.compile(r"([0-9a-f]{5})?")


class Relation(StrEnum):
    """How a copy that has arrived stands to the one here."""

    NEW = "new"
    """There is none here."""
    SAME = "same"
    NEWER = "newer"
    OLDER = "older"
    BOTH_CHANGED = "both-changed"
    UNKNOWN = "unknown"
    """They share no past, so either may hold what the other lacks."""
    SEATED = "seated"
    """They differ, and the one here follows a live table."""

    @property
    def contested(self) -> bool:
        return self in (Relation.BOTH_CHANGED, Relation.UNKNOWN)


class _Past(NamedTuple):
    marks: dict[str, int]
    """Counts by name, the latest first. A mark made from contents counts 0."""
    cut: bool = False

    def written(self, most: int = MAX_MARKS) -> str:
        marks = [f"{name}{count:x}" for name, count in self.marks.items()]
        return " ".join(marks[:most]) + _CUT * (self.cut or len(marks) > most)

    @property
    def latest(self) -> tuple[str, int]:
        return next(iter(self.marks.items()))

    def includes(self, other: "_Past") -> bool:
        return self.marks.get(other.latest[0], -1) >= other.latest[1] and all(
            self.marks.get(name, count if self.cut else 0) >= count
            for name, count in other.marks.items()
        )

    def may_have_dropped(self, other: "_Past") -> bool:
        """Marks are dropped oldest first, so if both hold one mark, nothing newer was dropped."""
        shares_one = not self.marks.items().isdisjoint(other.marks.items())
        return self.cut and other.latest[0] not in self.marks and not shares_one


def _read(past: str) -> _Past:
    marks = past.removesuffix(_CUT).split()
    counts = {mark[:_NAME_LENGTH]: int(mark[_NAME_LENGTH:], 16) for mark in marks}
    return _Past(counts, past.endswith(_CUT))


def _past_of(copy: TableCard | Table) -> _Past:
    return _read(copy.past) if copy.past else _Past({name_from(repr(contents(copy))): 0})


def name_from(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"[:_NAME_LENGTH]


def check(past: str, holder: str = "") -> None:
    if not _PAST.fullmatch(past) or not _HOLDER.fullmatch(holder):
        raise Refused("The record of its past is damaged.")


def contents(copy: TableCard | Table) -> object:
    """What makes one version differ from another. A card's seat and notes belong to its table."""
    if isinstance(copy, Table):
        return copy
    return (
        copy.name,
        copy.state,
        # An effect may pass to another turn, when a card leaves, and still end at the same moment.
        [(each.name, each.left, each.until is Until.SECONDS, each.key) for each in copy.effects],
        [evolve(job, id="", turn="") for job in copy.queue],
    )


def relation(sent: TableCard | Table, mine: TableCard | Table) -> Relation:
    theirs, ours = _past_of(sent), _past_of(mine)
    if theirs.latest == ours.latest:
        return Relation.SAME if contents(sent) == contents(mine) else Relation.BOTH_CHANGED
    if theirs.includes(ours):
        return Relation.NEWER
    if ours.includes(theirs):
        return Relation.OLDER
    forgotten = theirs.may_have_dropped(ours) or ours.may_have_dropped(theirs)
    if forgotten or theirs.marks.keys().isdisjoint(ours.marks):
        return Relation.UNKNOWN
    return Relation.BOTH_CHANGED


def comes_from(later: TableCard | Table, earlier: TableCard | Table) -> bool:
    return _past_of(later).includes(_past_of(earlier))


def shortened(past: str, most: int) -> str:
    return past and _read(past).written(most)


def parted(card: TableCard, name: str) -> tuple[str, str]:
    """Pasts for a card that stays, and for a copy that leaves knowing nothing of the table's count.

    They share one new mark, by which each can later tell whether the other has been played.
    """
    mark, (marks, cut) = {name_from(name): 1}, _past_of(card)
    return _Past(mark | marks, cut).written(), _Past(mark, cut=True).written()


def as_seen_from(seat_id: str, card: TableCard) -> TableCard:
    """A seat's copy of its hero, which isn't told the table's count.

    Its mark is like no other, or a hero who is whole again would pass for the one first made.
    """
    mark = name_from(f"{seat_id} {contents(card)!r}")
    return evolve(card, past=_Past({mark: 0}, cut=True).written())


def is_a_seats_copy(card: TableCard) -> bool:
    """Whether it came from `as_seen_from`, and hasn't been played since."""
    return has_no_past(card) and card.past.endswith(_CUT)


def has_no_past(card: TableCard) -> bool:
    """Whether it is known only by its contents, as is a seat's copy of its hero."""
    return not _past_of(card).latest[1]


def changed_at(card: TableCard, table: Table) -> bool:
    """Whether this table was the last to change the card."""
    return _past_of(card).latest[0] == table.holder


def played_elsewhere(card: TableCard, table: Table) -> str:
    """The marks of other tables only, which tell nothing of what this one has done."""
    return _without_mark(card.past, table.holder)


@lru_cache(maxsize=64)
def _without_mark(past: str, holder: str) -> str:
    marks = _read(past).marks.items()
    return _Past({name: count for name, count in marks if count and name != holder}).written()


def has_taken_in(card: TableCard, other: TableCard) -> bool:
    """Whether the card's past holds the other's latest change."""
    name, count = _past_of(other).latest
    return _read(card.past).marks.get(name, -1) >= count


def on_replacing(sent: TableCard | Table, mine: TableCard | Table) -> str:
    """The past of `sent` once it has taken the place of `mine`."""
    theirs, ours, found = _past_of(sent), _past_of(mine), relation(sent, mine)
    # A link carries only its latest marks, and one from the API none: remember the others here.
    remembered = {
        name: count
        for name, count in ours.marks.items()
        if name not in theirs.marks
        and (
            found in (Relation.NEWER, Relation.SAME)
            or (found.contested and not (count or theirs.cut))
        )
    }
    return _Past(theirs.marks | remembered, theirs.cut).written()


def marked(before: Table, after: Table, command_id: str, now: int) -> Table:
    """`after`, with a new mark on the table and on each card that a command has changed."""
    if not after.id:
        return after  # A card of the Python API is at no table, and keeps no past.
    holder = before.holder or name_from(command_id)

    def mark(was: TableCard | Table) -> str:
        marks, cut = _past_of(was)
        count = min(_LAST_COUNT, max(now, marks.pop(holder, 0) + 1))
        return _Past({holder: count, **marks}, cut).written()

    # A lone card's link also holds the acts that wait at its table.
    held = before.lone and (before.held, before.round_over) != (after.held, after.round_over)
    # Most taps leave what is off stage alone, and must not pay for looking through it.
    off_stage = before.off_stage is not after.off_stage
    earlier = {card.id: card for card in (every_card(before) if off_stage else before.cards)}
    arrived = False

    def card_marked(card: TableCard) -> TableCard:
        nonlocal arrived
        was = earlier.get(card.id)
        if was is None or (was is card and not held):
            return card
        if was.past != card.past:
            arrived = True
        elif held or contents(was) != contents(card):
            return evolve(card, past=mark(was))
        return card

    if off_stage:
        table = with_each_card(after, card_marked)
    else:
        table = evolve(after, cards=tuple(map(card_marked, after.cards)))
    if after == before and not arrived:
        return after
    return evolve(table, past=mark(before), holder=holder)


def every_card(table: Table) -> list[TableCard]:
    """On stage and off."""
    return [*table.cards, *(card for each in table.off_stage for card in each.cards)]


def with_each_card(table: Table, change: Callable[[TableCard], TableCard]) -> Table:
    """An encounter in which nothing changes stays the same object, so that it isn't saved again."""
    off_stage = []
    for encounter in table.off_stage:
        cards = tuple(map(change, encounter.cards))
        same = all(map(is_, cards, encounter.cards))
        off_stage.append(encounter if same else evolve(encounter, cards=cards))
    return evolve(table, cards=tuple(map(change, table.cards)), off_stage=tuple(off_stage))
