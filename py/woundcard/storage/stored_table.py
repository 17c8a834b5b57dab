"""One table in storage: an index, and the cards, undo steps and pages of log that it names.

A part is never rewritten. A change writes new parts and a new index, so a tap never writes out
the cards that it left alone, or the history.
"""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any, NamedTuple

from attrs import evolve

from woundcard import games
from woundcard.engine import Refused
from woundcard.storage import keys, reader, shapes
from woundcard.storage.archive import ArchivedStorage, NotLoadedYet
from woundcard.storage.formats import Raw, decode, encode
from woundcard.storage.keyed import Storage, StorageError
from woundcard.table import ordering, queues
from woundcard.table.history import (
    LOST_PAGE,
    Page,
    Patch,
    StepKind,
    Timeline,
    UndoStep,
    newest,
)
from woundcard.table.model import Encounter, Line, Table, TableCard, check_room
from woundcard.table.transaction import Transaction

MAX_HISTORY = 1_500_000
"""Characters of undo steps that one table may keep."""

StepEntry = tuple[str, int, str, str, str, StepKind, int]
"""A step's key and size, then its command, actor, label, kind and `moved`."""


class Index(NamedTuple):
    revision: int = 0
    table: Any = None
    """The table without its cards, raw, or None once it is deleted."""
    cards: tuple[tuple[str, str], ...] = ()
    """Each card's key and name."""
    undo: tuple[StepEntry, ...] = ()
    redo: tuple[StepEntry, ...] = ()
    log: tuple[str, ...] = ()
    written: int = 0
    used: int = 0
    seen: tuple[tuple[str, str], ...] = ()
    """Each actor, and the ids of their latest commands with a space between."""
    off_stage: tuple[tuple[str, str], ...] = ()
    """Each encounter's key and name. Its cards are stored as one part, so they slow no tap."""

    def steps(self) -> list[str]:
        return [step[0] for step in (*self.undo, *self.redo)]

    def parts(self) -> list[str]:
        return [*[key for key, _ in self.cards + self.off_stage], *self.steps(), *self.log]

    def with_steps(self, steps: int) -> "Index":
        """With only so many each way. A deleted table keeps the one that restores it."""
        undo = newest(self.undo, max(steps, self.table is None))
        return self._replace(undo=undo, redo=newest(self.redo, steps))


class Unread(NamedTuple):
    """A card or an encounter that can't be read.

    It stays in the index, and is tried again at each opening.
    """

    key: str
    name: str
    reason: str
    is_encounter: bool = False

    def in_words(self) -> str:
        what = "The encounter" if self.is_encounter else "The card of"
        return f"{what} {self.name} can't be read. {self.reason}"


def read_index(storage: Storage, key: str) -> Index:
    index = shapes.read_named(_open(storage, key, "Its index"), Index, "Its index")
    parts, table_id = index.parts(), keys.owner(key)
    own = tuple(keys.prefix(kind, table_id) for kind in (keys.CARD, keys.STEP, keys.LOG))
    if len(set(parts)) < len(parts) or not all(part.startswith(own) for part in parts):
        raise Refused("Its index is damaged.")
    names = [name for _, name in index.cards + index.off_stage]
    steps = ("".join(step[2:5]) for step in index.undo + index.redo)
    for label in (*parts, *names, *steps):
        reader.check_label(label)
    if not all((actor + ids).isascii() for actor, ids in index.seen):
        raise Refused("Its index is damaged.")
    return index


def read_card(storage: Storage, key: str) -> tuple[str, TableCard]:
    """A card with its game's id. It holds that itself, so that it can outlive its index."""
    data = shapes.only(_open(storage, key, "It"), "game", "card", what="It")
    return data["game"], reader.read_card(games.load(data["game"]), data["card"])


def read_encounter(storage: Storage, key: str) -> tuple[str, Encounter]:
    """An encounter with its game's id, as `read_card` gives a card."""
    data = shapes.only(_open(storage, key, "It"), "game", "encounter", what="It")
    return data["game"], reader.read_encounter(games.load(data["game"]), data["encounter"])


class StoredTable:
    """A table's index, and which part holds each card, step and page that is in memory."""

    def __init__(self, table_id: str) -> None:
        self.id = table_id
        self.key = ""
        self.index = Index()
        self.unread: list[Unread] = []
        # By identity, as hashing a whole table would cost more than a tap may. The value is held
        # too, so that its id can't be reused.
        self._parts: dict[int, tuple[str, int, object]] = {}

    def read(self, storage: ArchivedStorage, key: str, names: Collection[str]) -> Timeline:
        """The table under an index. Its steps and log are left unread until they are wanted."""
        self.key, self.index = key, read_index(storage, key)
        timeline = Timeline(
            self._read_table(storage),
            self._steps(storage, self.index.undo, names),
            self._steps(storage, self.index.redo, names),
            tuple(self._page(storage, page) for page in self.index.log),
            self.index.written,
            self.index.used,
            {actor: tuple(ids.split()) for actor, ids in self.index.seen},
        )
        if timeline.table is None:
            return timeline
        tx = ordering.restored(timeline.table)
        return timeline._replace(table=tx.table).logged(tx.lines)

    def _read_table(self, storage: Storage) -> Table | None:
        if self.index.table is None:
            # Deleting a table leaves in its index only what couldn't be read at the time.
            reason = "Its table is deleted."
            self.unread = [Unread(*each, reason) for each in self.index.cards]
            self.unread += [Unread(*each, reason, True) for each in self.index.off_stage]
            return None
        table = evolve(reader.read_table(self.index.table), id=self.id)
        cards: dict[str, TableCard] = {}
        for key, name in self.index.cards:
            try:
                check_room(cards=len(cards) + 1)
                game, card = read_card(storage, key)
                if game != table.game:
                    raise Refused("It belongs to another game.")
                if card.id in cards:
                    raise Refused("It has the same id as another card.")
                cards[card.id] = self._remember(card, key)
            except Refused as refusal:
                reason = reader.printable(str(refusal).removeprefix(f"{name}: "))
                self.unread.append(Unread(key, name, reason))
        return evolve(table, cards=tuple(cards.values()), off_stage=self._off_stage(storage, table))

    def _off_stage(self, storage: Storage, table: Table) -> tuple[Encounter, ...]:
        encounters = []
        for key, name in self.index.off_stage:
            try:
                game, encounter = read_encounter(storage, key)
                if game != table.game:
                    raise Refused("It belongs to another game.")
                encounters.append(self._remember(encounter, key))
            except Refused as refusal:
                self.unread.append(Unread(key, name, reader.printable(str(refusal)), True))
        return tuple(encounters)

    def _steps(
        self, storage: ArchivedStorage, entries: Sequence[StepEntry], names: Collection[str]
    ) -> tuple[UndoStep, ...]:
        present: Sequence[str] = [entry[0] for entry in entries]
        if not storage.archive.works():
            present = _unbroken(present, names)
        return tuple(
            UndoStep(*entry[2:], self._remember(_lazy(_read_patch, storage, entry[0]), *entry[:2]))
            for entry in newest(entries, len(present))
        )

    def _page(self, storage: ArchivedStorage, key: str) -> Page:
        read, log = _lazy(_read_page, storage, key), self.index.log

        def page() -> tuple[Line, ...]:
            try:
                return tuple(read())
            except Refused:
                return LOST_PAGE
            except NotLoadedYet:
                storage.archive.load(log)  # Whoever wants one page will want the next.
                raise

        self._remember(page, key)
        return page

    def _remember(self, value: Any, key: str, size: int = 0) -> Any:
        self._parts[id(value)] = (key, size, value)
        return value

    def plan(self, timeline: Timeline, revision: int) -> tuple["StoredTable", dict[str, str]]:
        """The stored table as it would be with this timeline, and the texts to write, in order."""
        stored, texts = StoredTable(self.id), {}

        def store(kind: str, value: Any, data: Callable[[Any], Raw]) -> tuple[str, int, object]:
            known = self._parts.get(id(value))
            if known is None:
                key, text = keys.new_part(kind, self.id), encode(data(value))
                known, texts[key] = (key, len(text), value), text
            stored._parts[id(value)] = known
            return known

        def steps(stack: tuple[UndoStep, ...]) -> tuple[StepEntry, ...]:
            entries, room = [], MAX_HISTORY
            for step in reversed(stack):
                try:
                    key, size, _ = store(keys.STEP, step.patch, _patch_data)
                except Refused:
                    break  # Its part is gone, and no older step can be reached without it.
                entries.append((key, size, *step[:5]))
                if (room := room - size) <= 0:
                    break
            return tuple(reversed(entries))

        table = timeline.table
        seated, game = (table.cards, table.game) if table else ((), "")
        card_data = partial(_card_data, game)
        cards = [(store(keys.CARD, card, card_data)[0], card.name) for card in seated]
        encounter_data = partial(_encounter_data, game)
        waiting = table.off_stage if table else ()
        encounters = [(store(keys.CARD, each, encounter_data)[0], each.name) for each in waiting]
        for unread in self.unread:
            (encounters if unread.is_encounter else cards).append((unread.key, unread.name))
        stored.index = Index(
            revision,
            table and shapes.write(evolve(table, id="", cards=(), off_stage=())),
            tuple(cards),
            steps(timeline.undo),
            steps(timeline.redo),
            tuple(store(keys.LOG, page, _page_data)[0] for page in timeline.pages),
            timeline.written,
            timeline.used,
            tuple((actor, " ".join(ids)) for actor, ids in timeline.seen.items()),
            tuple(encounters),
        )
        stored.key, stored.unread = keys.new_part(keys.INDEX, self.id), self.unread
        texts[stored.key] = encode(stored.index._asdict())
        return stored, texts


def _open(storage: Storage, key: str, what: str) -> Raw:
    text = storage.get(key)
    if text is None:
        raise Refused(f"{what} is missing from this browser's storage.")
    return decode(text, what).data


def _unbroken(parts: Sequence[str], names: Collection[str]) -> Sequence[str]:
    """The newest parts, back to the first that was dropped to make room."""
    return parts[max((at + 1 for at, key in enumerate(parts) if key not in names), default=0) :]


def _lazy(read: Callable[[Raw, str], Any], storage: Storage, key: str) -> Callable[[], Any]:
    found: list[Any] = []

    def part() -> Any:
        if not found:
            with reader.refusing("That step can't be taken. "):
                try:
                    found.append(read(_open(storage, key, "It"), keys.owner(key)))
                except StorageError:
                    raise Refused("This browser won't let Woundcard read it.") from None
        return found[0]

    return part


def _read_patch(data: Raw, table_id: str) -> Patch:
    shapes.only(data, "table", "order", "encounters", what="It")
    if data["table"] is None:
        return Patch(None)
    table = evolve(reader.read_table(data["table"]), id=table_id)
    # A patch holds only some cards, so it can't tell whether the table has a roll to wait for.
    tx = Transaction(table, "opened")
    queues.settle_all(tx)
    table = evolve(table, cards=tx.table.cards)
    order, encounters = (
        None if ids is None else shapes.read(ids, tuple[str, ...], "Its order")
        for ids in (data["order"], data["encounters"])
    )
    return Patch(table, order, encounters)


def _read_page(data: Raw, _table_id: str) -> tuple[Line, ...]:
    return reader.read_lines(shapes.only(data, "lines", what="It")["lines"])


def _card_data(game: str, card: TableCard) -> Raw:
    return {"game": game, "card": shapes.write(card)}


def _patch_data(patch: Callable[[], Patch]) -> Raw:
    table, order, encounters = patch()
    return {"table": shapes.write(table), "order": order, "encounters": encounters}


def _encounter_data(game: str, encounter: Encounter) -> Raw:
    return {"game": game, "encounter": shapes.write(encounter)}


def _page_data(page: Page) -> Raw:
    return {"lines": page()}
