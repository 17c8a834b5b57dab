"""The commands that take in a link or a file, once the player has chosen what to keep."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import evolve

from woundcard.engine import Refused
from woundcard.table import exports, merging, previews, retiming
from woundcard.table.ancestry import Relation
from woundcard.table.commands import CloseTable, CreateTable, Receive, ReplaceTable
from woundcard.table.held_acts import with_held_acts
from woundcard.table.history import Timeline
from woundcard.table.importing import LOSING_NOTHING, ImportPolicy, Match, Plan
from woundcard.table.model import Command, Line, Table, TableCard, new_id
from woundcard.table.transaction import Transaction


def _refuse_deaths(sent: Table, cards: Sequence[TableCard], here: Table) -> None:
    """Other rulings must not turn an act that waits in a link into a sure death."""
    ruled = evolve(sent, rulings=here.rulings)
    for card in (card for card in cards if card.queue and here.rulings != sent.rulings):
        if previews.is_sure_to_die(ruled, card) and not previews.is_sure_to_die(sent, card):
            raise Refused(
                f"Under the rulings here, what is still waiting would kill {card.name}. "
                "Have that roll answered and the card sent again, or use the sender's rulings."
            )


class Import:
    """Works out the commands that take some plans in."""

    def __init__(
        self, timelines: Mapping[str, Timeline], source: str, choice: ImportPolicy = LOSING_NOTHING
    ) -> None:
        self.commands: list[tuple[str, Command]] = []
        """The commands, each paired with the id of the table that it is for."""
        self.last: tuple[str, str] = ("", "")
        """The table to show afterwards, and the card if only one came."""
        self._timelines = timelines
        self._source = source
        self._choice = choice

    def take(self, plan: Plan, *, their_rulings: bool = False, following: bool = False) -> None:
        """Add the commands for one plan.

        With `following`, the plan's `followers` take the sender's rulings. With `their_rulings`,
        every other table does.
        """
        first = len(self.commands)
        if plan.whole and plan.home:
            self._take_whole(plan, plan.whole, plan.home)
        else:
            theirs = {each.id: each.of(plan.sent.rulings) for each in plan.sent.rules.rulings}
            # With "Keep both" the card here stays as it was, under its own rules.
            follow = following and Relation.NEWER in self._choice.replacing
            own = {table.id: theirs if follow else {} for table in plan.followers}
            self._take_cards(plan, theirs if their_rulings else {}, own)
        # One id for all of these commands makes them one undo step.
        shared = new_id()
        self.commands[first:] = [
            (table_id, evolve(command, id=shared)) for table_id, command in self.commands[first:]
        ]

    def _take_whole(self, plan: Plan, found: Relation, here: Table) -> None:
        self.last = (here.id, "")
        if found in self._choice.copying:
            self._create_copy(plan.sent, plan.log)
        elif found in self._choice.replacing:
            table = plan.sent if found is Relation.NEWER else merging.with_notes_of(here, plan.sent)
            self.commands.append((here.id, ReplaceTable(self._source, table, plan.log)))
        elif not found.contested:
            self.commands.append((here.id, Receive(self._source, log=plan.log)))

    def _take_cards(
        self, plan: Plan, rulings: dict[str, Any], by_table: Mapping[str, dict[str, Any]]
    ) -> None:
        sent, home = plan.sent, plan.home
        if plan.moves and home:
            self._move(plan.matches[0], home, rulings)
            return
        if home is None:
            timeline = self._timelines.get(sent.id)
            free = sent.id and not (timeline and timeline.table)
            self._create(evolve(sent, id=sent.id if free else new_id()), plan.log)
        else:
            self.last = (home.id, sent.cards[0].id if len(sent.cards) == 1 else "")
        arriving: dict[str, list[TableCard]] = {home.id: []} if home else {}
        for match in plan.matches:
            if (table := match.table or home) and self._takes(match):
                arriving.setdefault(table.id, []).append(match.sent)
        same_story = sent.lone and all(
            self._takes(each) or each.relation is Relation.OLDER for each in plan.matches
        )
        for table_id, cards in arriving.items():
            log = plan.log if same_story and home and home.lone else ()
            taken = by_table.get(table_id, rulings)
            if not taken and (here := self._timelines[table_id].table):
                _refuse_deaths(sent, cards, here)
            sent_at = sent.sent_at if cards else 0
            receive = Receive(self._source, tuple(cards), taken, log, sent_at=sent_at)
            self.commands.append((table_id, receive))
        copying = self._choice.copying
        if copies := {each.sent.id: each.sent for each in plan.matches if each.relation in copying}:
            self._copy(plan, tuple(copies.values()))

    def _takes(self, match: Match) -> bool:
        return match.relation in (Relation.NEW, Relation.SAME, *self._choice.replacing)

    def _copy(self, plan: Plan, cards: Sequence[TableCard]) -> None:
        """Copies get a table of their own, so that nobody has two turns in a fight."""
        sent, shown = plan.sent, self.last
        if not sent.lone:
            name = sent.title if len(cards) > 1 else ""
            sent = Table(sent.game, name=name, rulings=sent.rulings, cards=tuple(cards))
            sent = evolve(sent, sent_at=plan.sent.sent_at)
        self._create_copy(sent, plan.log)
        if not plan.sent.lone:
            self.last = shown

    def _move(self, match: Match, home: Table, rulings: dict[str, Any]) -> None:
        alone, mine = match.table, match.mine
        assert alone is not None and mine is not None
        self.last = (home.id, mine.id)
        if match.relation in self._choice.copying:
            self.commands.append((home.id, Receive(self._source, (match.sent,), rulings)))
            return
        timed = evolve(mine, effects=retiming.for_travel(alone).cards[0].effects)
        card = exports.travelling(exports.on_a_new_clock(timed, alone))
        card = merging.updated(card, match.sent, home) if self._takes(match) else card
        log = tuple(line for line in self._timelines[alone.id].latest() if line.card)[::-1]
        self.commands.append((home.id, Receive(self._source, (card,), rulings, log)))
        # A rest in progress can't move with the card, so then its own table stays too.
        if not alone.skip and not with_held_acts(alone).held:
            self.commands.append((alone.id, CloseTable(self._source)))

    def _create_copy(self, table: Table, log: tuple[Line, ...]) -> None:
        titles = {each.table.title for each in self._timelines.values() if each.table}
        self._create(merging.named_copy_of(table, titles), log)

    def _create(self, table: Table, log: tuple[Line, ...]) -> None:
        table = exports.on_the_senders_clock(table)
        log = (*log, *merging.arrival(Transaction(table), table.cards, self._source))
        self.commands.append((table.id, CreateTable(table, log, self._source)))
        self.last = (table.id, table.cards[0].id if len(table.cards) == 1 else "")
