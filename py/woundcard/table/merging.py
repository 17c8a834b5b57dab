"""Taking in cards from a link or a file. It only ever adds or updates."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import attrs
from attrs import evolve

from woundcard.engine.fields import MAX_NAME
from woundcard.engine.records import differences
from woundcard.engine.words import listed
from woundcard.table import exports, queues, roster
from woundcard.table.commands import CloseTable, CreateTable, Receive
from woundcard.table.model import Command, Line, Table, TableCard, new_id
from woundcard.table.transaction import Transaction

_NOT_IDS = {"game", "name", "notes", "group", "label", "state", "rulings", "action", "answers"}


class Match(NamedTuple):
    """A card that has arrived, and the same character as a table here has it."""

    sent: TableCard
    table: Table | None = None
    mine: TableCard | None = None

    @property
    def updated(self) -> TableCard:
        """The card after an update. Its seat here is kept, and so are notes that weren't sent."""
        if self.mine is None or self.table is None:
            return self.sent
        notes = self.sent.notes or self.mine.notes
        return evolve(
            self.sent,
            enemy=self.mine.enemy,
            group=self.mine.group,
            notes=notes,
            initiative=self.mine.initiative,
        )

    def differences(self) -> list[str]:
        if self.mine is None or self.table is None:
            return []
        here = exports.with_held_acts(self.table).cards[0] if self.table.lone else self.mine
        mine, sent = (exports.travelling(card) for card in (here, self.updated))
        found = list(differences(mine.state, sent.state))
        if mine.name != sent.name:
            found.insert(0, f"Name {mine.name} → {sent.name}")
        if mine.effects != sent.effects:
            was, now = (
                listed(each.name for each in card.effects) or "none" for card in (mine, sent)
            )
            found.append(
                f"Effects {was} → {now}" if was != now else f"The time left on {now} differs"
            )
        for part, label in (("queue", "Waiting rolls"), ("notes", "Notes")):
            if getattr(mine, part) != getattr(sent, part):
                found.append(f"{label} differ")
        return found


def matches(sent: Table, tables: Mapping[str, Table]) -> list[Match]:
    # Undo can seat one character at two tables. The one that was sent from comes last, and wins.
    here = {
        card.id: (table, card)
        for table in sorted(tables.values(), key=lambda table: table.id == sent.id)
        if table.game == sent.game
        for card in table.cards
    }
    return [Match(card, *here.get(card.id, (None, None))) for card in sent.cards]


def ruling_differences(sent: Table, receiving: Table) -> Iterator[str]:
    for ruling in sent.rules.rulings:
        theirs, ours = ruling.of(sent.rulings), ruling.of(receiving.rulings)
        if theirs != ours:
            here, there = ruling.describe(ours), ruling.describe(theirs)
            yield f"{ruling.title}: “{here}” here, “{there}” there"


def copy_of(table: Table) -> Table:
    """The same table with new ids throughout, so that its cards are new characters."""
    renamed = {card.id: new_id() for card in table.cards}
    renamed |= {card.id: new_id() for each in table.off_stage for card in each.cards}

    def follow(value: Any) -> Any:
        """Ids stand in turns, effects, targets, helpers and held commands alike."""
        if isinstance(value, tuple):
            return tuple(map(follow, value))
        if isinstance(value, dict):
            return {follow(name): follow(each) for name, each in value.items()}
        if attrs.has(type(value)):
            named = attrs.asdict(value, recurse=False)
            return evolve(value, **{name: follow(named[name]) for name in named.keys() - _NOT_IDS})
        return renamed.get(value, value) if isinstance(value, str) else value

    copy: Table = follow(table)
    return evolve(copy, id=new_id())


def named_as_copy(name: str) -> str:
    return f"{name[: MAX_NAME - 7]} (copy)"


def named_copy_of(table: Table) -> Table:
    """A copy that can be told from the original in a list."""
    copy, name = copy_of(table), named_as_copy(table.title)
    if copy.lone:
        return evolve(copy, cards=(evolve(copy.cards[0], name=name),))
    return evolve(copy, name=name)


class Merge:
    """Works out the commands that take some arrivals in."""

    def __init__(self, tables: Mapping[str, Table], source: str, *, keep_both: bool) -> None:
        self.commands: list[tuple[str, Command]] = []
        """Each after the id of the table that it is for."""
        self.last: tuple[str, str] = ("", "")
        """The ids of the table and the card that were taken in last."""
        self._tables = tables
        self._source = source
        self._keep_both = keep_both

    def take(
        self,
        sent: Table,
        destination: str = "",
        log: tuple[Line, ...] = (),
        *,
        their_rulings: bool = False,
    ) -> None:
        """Update the cards that are here already, and seat the rest at `destination`.

        Without one they go to the table that they were sent from, which is made if need be.
        """
        # One id for all of these commands makes them one undo step.
        command_id, newcomers = new_id(), []
        arriving: dict[str, list[TableCard]] = {}
        for match in matches(sent, self._tables):
            if match.table is None:
                newcomers.append(match.sent)
            elif self._keep_both and match.differences():
                newcomers.append(
                    evolve(match.sent, id=new_id(), name=named_as_copy(match.sent.name))
                )
            elif destination and match.table.lone:
                newcomers.append(match.updated)
                self.commands.append((match.table.id, CloseTable(self._source, id=command_id)))
            else:
                arriving.setdefault(match.table.id, []).append(match.sent)
                self.last = (match.table.id, match.sent.id)
        home = self._tables.get(destination or sent.id)
        if home and home.game == sent.game and not (home.lone and self._keep_both):
            arriving.setdefault(home.id, []).extend(newcomers)
            if newcomers or not home.cards:
                self.last = (home.id, newcomers[-1].id if newcomers else "")
        elif newcomers or not sent.cards:
            table = evolve(
                sent, id=sent.id if sent.id and home is None else new_id(), cards=tuple(newcomers)
            )
            log = (*log, *_arrival(Transaction(table), newcomers, self._source))
            self.commands.append((table.id, CreateTable(table, log, self._source, id=command_id)))
            self.last = (table.id, newcomers[-1].id if newcomers else "")
        rulings = {each.id: each.of(sent.rulings) for each in sent.rules.rulings if their_rulings}
        self.commands += [
            (
                table_id,
                Receive(
                    self._source,
                    tuple(exports.on_a_new_clock(each, sent) for each in cards),
                    rulings,
                    id=command_id,
                ),
            )
            for table_id, cards in arriving.items()
        ]


def receive(tx: Transaction, command: Receive) -> None:
    roster.set_rulings(tx, command.rulings)
    newcomers = [card for card in command.cards if card.id not in tx.cards]
    for card in command.cards:
        match = Match(card, tx.table, tx.cards[card.id]) if card.id in tx.cards else Match(card)
        if changes := match.differences():
            tx.say(f"Updated from {command.source}: {'; '.join(changes)}.", match.updated)
            if tx.table.lone:
                # A lone card's link holds the rest of its round and its held acts.
                tx.set(round_over=False, held=())
        if changes or match.mine is None:
            tx.seat(match.updated, tx.header.seconds)
    tx.lines += _arrival(tx, newcomers, command.source)
    queues.settle_all(tx)


def _arrival(tx: Transaction, cards: list[TableCard], source: str) -> list[Line]:
    if len(cards) == 1:
        return [tx.line(f"Arrives from {source}.", cards[0])]
    return [tx.line(f"{len(cards)} cards arrive from {source}.")] if cards else []
