"""One table in storage: an index, and the cards, undo steps and pages of log that it names.

No key is ever rewritten. A change writes new parts and a new index, so a tap costs the same
however large the table or its history.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from attrs import evolve

from woundcard.engine import Refused
from woundcard.storage import reader
from woundcard.storage.formats import Raw, seal, unseal
from woundcard.storage.keyed import Storage, StorageError
from woundcard.table.history import MAX_PAGES, MAX_STEPS, Page, Patch, Step, Timeline
from woundcard.table.model import Card, Line, Table, new_id

INDEX = "table:"
PARTS = (INDEX, "card:", "step:", "log:")
MAX_HISTORY = 1_500_000
"""Characters of undo steps that one table may keep."""


class Stored(NamedTuple):
    key: str
    size: int


class Unread(NamedTuple):
    """A card that can't be read. It stays in the index, and is tried again at each opening."""

    key: str
    name: str
    reason: str


class Index(NamedTuple):
    id: str
    revision: int
    table: Any
    cards: tuple[tuple[str, str], ...]
    """Each card's key and name."""
    undo: tuple[tuple[str, int, int, str, int], ...]
    """Each step's key and size, then its id, label and `moved`."""
    redo: tuple[tuple[str, int, int, str, int], ...]
    log: tuple[str, ...]
    written: int

    def history(self, keep: int) -> Iterator[str]:
        """The keys of all but the newest `keep` steps, and of the log in proportion."""
        for steps in (self.undo, self.redo):
            yield from (step[0] for step in steps[: max(0, len(steps) - keep)])
        yield from self.log[: max(0, len(self.log) - _pages_kept(keep))]

    def parts(self) -> set[str]:
        return {key for key, _ in self.cards} | set(self.history(keep=0))


def _pages_kept(steps_kept: int) -> int:
    return -(-steps_kept * MAX_PAGES // MAX_STEPS)


class Shelf:
    """Reads a table from its index, and remembers which part holds what."""

    def __init__(self, storage: Storage, table_id: str, key: str = "") -> None:
        self.id = table_id
        self.key = key
        self.index = Index(table_id, 0, None, (), (), (), (), 0)
        self.unread: list[Unread] = []
        self.migrated: set[str] = set()
        """Keys that were in an older format, which are to be kept as a copy."""
        self._storage = storage
        self._stored: dict[int, tuple[object, Stored]] = {}
        if key:
            self.index = self._read_index()

    def _read_index(self) -> Index:
        data = reader.only(self._open(self.key, "Its index"), *Index._fields)
        index = reader.structure([data.get(name) for name in Index._fields], Index)
        if index.id != self.id or not all(key.startswith(PARTS[1:]) for key in index.parts()):
            raise Refused("Its index doesn't belong to it.")
        reader.check_count(len(index.cards))
        reader.check_id(index.id)
        for label in (*(name for _, name in index.cards), *(s[3] for s in index.undo + index.redo)):
            reader.check_label(label)
        return index

    def _open(self, key: str, what: str) -> Raw:
        text = self._storage.get(key)
        if text is None:
            raise Refused(f"{what} is missing from this browser's storage.")
        opened = unseal(text, what)
        if opened.migrated:
            self.migrated.add(key)
        return opened.data

    def read(self) -> Timeline:
        index, present = self.index, set(self._storage.names())
        table = None if index.table is None else self._read_table(index)
        pages = [self._remember(self._page(key), key) for key in _unbroken(index.log, present)]
        undo, redo = (self._steps(steps, present) for steps in (index.undo, index.redo))
        return Timeline(table, undo, redo, tuple(pages), index.written)

    def _read_table(self, index: Index) -> Table:
        table = evolve(reader.read_table(index.table), id=self.id)
        cards: dict[str, Card] = {}
        self.unread = []
        for key, name in index.cards:
            try:
                raw = reader.only(self._open(key, "Its text"), "card").get("card")
                card = reader.read_card(table.rules, raw)
                if card.id in cards:
                    raise Refused("It has the same id as another card.")
                cards[card.id] = self._remember(card, key)
            except Refused as refusal:
                reason = str(refusal).removeprefix(f"{name}: ")
                self.unread.append(Unread(key, name, reason))
        return evolve(table, cards=tuple(cards.values()))

    def _steps(self, entries: Sequence[Any], present: set[str]) -> tuple[Step, ...]:
        kept = entries[len(entries) - len(_unbroken([each[0] for each in entries], present)) :]
        return tuple(
            Step(step_id, label, moved, self._remember(self._patch(key), key, size))
            for key, size, step_id, label, moved in kept
        )

    def _patch(self, key: str) -> Callable[[], Patch]:
        @cache
        def read() -> Patch:
            data = reader.only(self._open(key, "That step"), "table", "order")
            order = data.get("order")
            if data.get("table") is None:
                return Patch(None)
            table = reader.read_table(data["table"])
            if table.id != self.id or (self.index.table or data["table"])["game"] != table.game:
                raise Refused("That step belongs to another table.")
            return Patch(table, None if order is None else reader.structure(order, tuple[str, ...]))

        return read

    def _page(self, key: str) -> Page:
        @cache
        def read() -> tuple[Line, ...]:
            try:
                return reader.read_lines(self._open(key, "It").get("lines"))
            except (Refused, StorageError):
                return (Line("Part of the log can't be read."),)

        return read

    def _remember(self, value: Any, key: str, size: int = 0) -> Any:
        self._stored[id(value)] = (value, Stored(key, size))
        return value

    def plan(self, timeline: Timeline, revision: int, keep: int) -> tuple["Shelf", dict[str, str]]:
        """The shelf as it would be with this timeline on it, and the texts to write first."""
        shelf, texts = Shelf(self._storage, self.id), {}

        def store(kind: str, value: Any, data: Callable[[Any], Raw]) -> Stored:
            known = self._stored.get(id(value))
            if known is None:
                key = f"{kind}:{new_id()}"
                texts[key] = seal(data(value))
                known = (value, Stored(key, len(texts[key])))
            shelf._stored[id(value)] = known
            return known[1]

        def steps(stack: tuple[Step, ...]) -> tuple[tuple[str, int, int, str, int], ...]:
            entries, room = [], MAX_HISTORY
            for step in stack[: -keep - 1 : -1]:
                if room <= 0:
                    break
                key, size = store("step", step.patch, _patch_data)
                entries.append((key, size, step.id, step.label, step.moved))
                room -= size
            return tuple(reversed(entries))

        table = timeline.table
        seated = table.cards if table else ()
        cards = [(store("card", card, _card_data).key, card.name) for card in seated]
        pages = timeline.pages[max(0, len(timeline.pages) - _pages_kept(keep)) :]
        shelf.index = Index(
            self.id,
            revision,
            table and reader.write(evolve(table, cards=())),
            (*cards, *((each.key, each.name) for each in self.unread)),
            steps(timeline.undo),
            steps(timeline.redo),
            tuple(store("log", page, _page_data).key for page in pages),
            timeline.written,
        )
        shelf.key = INDEX + new_id()
        shelf.unread, shelf.migrated = self.unread, self.migrated
        texts[shelf.key] = seal(shelf.index._asdict())
        return shelf, texts

    def forget(self, keys: set[str]) -> None:
        """These parts are gone from storage."""
        self._stored = {at: known for at, known in self._stored.items() if known[1].key not in keys}


def _unbroken(keys: Sequence[str], present: set[str]) -> Sequence[str]:
    """The newest keys, back to the first that was dropped to make room."""
    start = max((at + 1 for at, key in enumerate(keys) if key not in present), default=0)
    return keys[start:]


def _card_data(card: Card) -> Raw:
    return {"card": reader.write(card)}


def _patch_data(patch: Callable[[], Patch]) -> Raw:
    return {"table": patch().table and reader.write(patch().table), "order": patch().order}


def _page_data(page: Page) -> Raw:
    return {"lines": page()}
