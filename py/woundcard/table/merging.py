"""Taking in cards from a link or a file. It only ever adds or updates."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from attrs import evolve

from woundcard.engine.fields import MAX_NAME
from woundcard.engine.records import differences
from woundcard.engine.words import listed
from woundcard.table import effects, roster
from woundcard.table.model import Table, TableCard, new_id
from woundcard.table.transaction import Transaction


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
        return evolve(self.sent, enemy=self.mine.enemy, group=self.mine.group, notes=notes)

    def differences(self) -> list[str]:
        if self.mine is None:
            return []
        mine, sent = (effects.standing_alone(card, ()) for card in (self.mine, self.updated))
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

    def follow(card_id: str) -> str:
        return renamed.get(card_id, "")

    cards = tuple(
        evolve(
            card,
            id=renamed[card.id],
            effects=tuple(evolve(each, anchor=follow(each.anchor)) for each in card.effects),
        )
        for card in table.cards
    )
    skip = table.skip
    if skip:
        plans = {renamed[each]: plan for each, plan in skip.plans.items() if each in renamed}
        skip = evolve(skip, plans=plans)
    ended = tuple(renamed[each] for each in table.ended if each in renamed)
    return evolve(table, id=new_id(), cards=cards, turn=follow(table.turn), ended=ended, skip=skip)


def named_as_copy(name: str) -> str:
    return f"{name[: MAX_NAME - 7]} (copy)"


def named_copy_of(table: Table) -> Table:
    """A copy that can be told from the original in a list."""
    copy, name = copy_of(table), named_as_copy(table.title)
    if copy.lone:
        return evolve(copy, cards=(evolve(copy.cards[0], name=name),))
    return evolve(copy, name=name)


class Merge:
    """The tables as they would be with some arrivals taken in."""

    def __init__(self, tables: Mapping[str, Table], source: str, *, keep_both: bool) -> None:
        self.plays: dict[str, Transaction] = {}
        self.last: tuple[str, str] = ("", "")
        """The ids of the table and the card that were taken in last."""
        self.vacated: list[str] = []
        """Lone cards' tables, whose card has moved to the destination."""
        self._tables = tables
        self._source = source
        self._keep_both = keep_both

    def take(self, sent: Table, destination: str = "", *, their_rulings: bool = False) -> None:
        """Update the cards that are here already, and seat the rest at `destination`.

        Without one they go to the table that they were sent from, which is made if need be.
        """
        newcomers = []
        for match in matches(sent, self._tables):
            if match.table is None:
                newcomers.append(match.sent)
            elif self._keep_both and match.differences():
                newcomers.append(
                    evolve(match.sent, id=new_id(), name=named_as_copy(match.sent.name))
                )
            elif destination and match.table.lone:
                newcomers.append(match.updated)
                self.vacated.append(match.table.id)
            else:
                self._update(match, match.table, sent if their_rulings else None)
        home = self._tables.get(destination or sent.id)
        if home and home.game == sent.game and not (home.lone and self._keep_both):
            self._seat(self._play(home), newcomers, sent if their_rulings else None)
        elif newcomers or not sent.cards:
            table_id = sent.id if sent.id and home is None else new_id()
            self._seat(self._play(evolve(sent, id=table_id, cards=())), newcomers, None)

    def _play(self, table: Table) -> Transaction:
        if table.id not in self.plays:
            self.plays[table.id] = Transaction(table)
        return self.plays[table.id]

    def _update(self, match: Match, table: Table, rulings_from: Table | None) -> None:
        tx = self._play(table)
        self._adopt(tx, rulings_from)
        if changes := match.differences():
            tx.say(f"Updated from {self._source}: {'; '.join(changes)}.", match.updated)
            roster.seat(tx, [match.updated])
        self.last = (table.id, match.sent.id)

    def _seat(self, tx: Transaction, cards: list[TableCard], rulings_from: Table | None) -> None:
        self._adopt(tx, rulings_from)
        if len(cards) == 1:
            tx.say(f"Arrives from {self._source}.", cards[0])
        elif cards:
            tx.say(f"{len(cards)} cards arrive from {self._source}.")
        roster.seat(tx, cards)
        if cards or not tx.cards:
            self.last = (tx.header.id, cards[-1].id if cards else "")

    def _adopt(self, tx: Transaction, sent: Table | None) -> None:
        if sent:
            roster.set_rulings(tx, {each.id: each.of(sent.rulings) for each in tx.game.rulings})
