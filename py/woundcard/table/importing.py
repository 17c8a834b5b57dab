"""Taking in a link or a file: matching it to the cards here, and the commands for each choice."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from attrs import evolve

from woundcard.engine import Refused
from woundcard.table import ancestry, exports, merging, previews
from woundcard.table.ancestry import Relation
from woundcard.table.commands import CloseTable, CreateTable, Receive, ReplaceTable
from woundcard.table.held_acts import with_held_acts
from woundcard.table.history import Timeline, patched
from woundcard.table.model import Command, Line, Table, TableCard, new_id
from woundcard.table.transaction import Transaction
from woundcard.table.viewers import EVERYTHING

Copy = TypeVar("Copy", Table, TableCard)

CONTESTED = frozenset(each for each in Relation if each.contested)


class Match(NamedTuple):
    """A card that has arrived, and the same character as one table here has it."""

    sent: TableCard
    relation: Relation = Relation.NEW
    table: Table | None = None
    mine: TableCard | None = None

    @property
    def adds_notes(self) -> bool:
        mine = self.mine
        return mine is not None and merging.both_notes(mine.notes, self.sent.notes) != mine.notes


class Plan(NamedTuple):
    """One table of a link or a file, beside what is here."""

    sent: Table
    log: tuple[Line, ...]
    home: Table | None
    """The table that takes it in. Without one, a table is made."""
    matches: tuple[Match, ...] = ()
    whole: Relation | None = None
    """Set where a file holds `home` itself. It is then taken or left whole, with no matches."""
    moves: bool = False
    """A lone card here is to leave its own table for `home`."""
    seated: bool = False
    """`home` follows a live table, and takes its rulings from there."""

    @property
    def relations(self) -> set[Relation]:
        return {self.whole} if self.whole else {each.relation for each in self.matches}

    @property
    def followers(self) -> list[Table]:
        """The lone cards' tables that this updates. By default they take the sender's rulings."""
        newer = (each.table for each in self.matches if each.relation is Relation.NEWER)
        return [table for table in newer if table and table.lone and not self.moves]


class ImportPolicy(NamedTuple):
    """What becomes of a copy that has arrived, by how it stands to the one here."""

    replacing: Collection[Relation] = (Relation.NEWER,)
    copying: Collection[Relation] = ()


LOSING_NOTHING = ImportPolicy()
"""Adds what is new, updates what is newer, and leaves all else as it is here."""


def taking_theirs(found: Collection[Relation]) -> ImportPolicy:
    """Older copies are taken only where nothing else is in question."""
    contested = CONTESTED.intersection(found)
    return ImportPolicy({Relation.NEWER, *(contested or [Relation.OLDER])})


def keeping_both(found: Collection[Relation]) -> ImportPolicy:
    if CONTESTED.intersection(found):
        return ImportPolicy(copying={*CONTESTED, Relation.SEATED})
    return ImportPolicy((), (Relation.NEWER, Relation.OLDER, Relation.SEATED))


def plan_for(
    sent: Table, tables: Mapping[str, Table], destination: str = "", log: tuple[Line, ...] = ()
) -> Plan:
    """`destination` is a party's table for the cards, or blank for a table of their own."""
    same_game = {each: table for each, table in tables.items() if table.game == sent.game}
    cards = exports.for_export(sent, EVERYTHING).cards
    if here := same_game.get(sent.id):
        found = ancestry.relation(sent, here)
        # A lone card may have gone to and fro by link since, which only its own past tells.
        if not (found.contested and sent.lone and here.lone and here.card(cards[0].id)):
            return Plan(sent, log, here, whole=found)
        return Plan(sent, log, here, (_match(cards[0], here),))
    if sent.id and not sent.lone:
        return Plan(sent, log, None, tuple(map(Match, cards)))
    home = same_game.get(destination)
    own = {table.cards[0].id: table for table in same_game.values() if table.lone}
    if sent.lone and (alone := own.get(cards[0].id)):
        if home is None:
            return Plan(sent, log, alone, (_match(cards[0], alone),))
        if _match(cards[0], home).relation is Relation.NEW:
            return Plan(sent, log, home, (_match(cards[0], alone),), moves=True)
    # A player's own card stays theirs beside the party's table, and is kept up to date too.
    matches = [_match(card, home) for card in cards]
    matches += [_match(card, own[card.id]) for card in cards if card.id in own]
    return Plan(sent, log, home, tuple(matches))


def _match(sent: TableCard, table: Table | None) -> Match:
    here = ancestry.every_card(with_held_acts(table)) if table else ()
    mine = next((card for card in here if card.id == sent.id), None)
    return Match(sent, ancestry.relation(sent, mine), table, mine) if mine else Match(sent)


def ignoring_cancelled_changes(plan: Plan, timelines: Mapping[str, Timeline]) -> Plan:
    """Treat a card here as unchanged if its changes cancel out, as after a hit that did no harm."""

    def checked(match: Match) -> Match:
        sent, found, table, mine = match
        if found.contested and mine and ancestry.has_no_past(mine):
            # It has never been played here, but may have come from a later copy than the link's.
            if ancestry.contents(sent) != ancestry.contents(mine):
                return match._replace(relation=Relation.UNKNOWN)
            return match._replace(sent=evolve(sent, past=mine.past), relation=Relation.SAME)
        if found is not Relation.BOTH_CHANGED or table is None or mine is None or mine.queue:
            return match
        common = last_in_common(sent, earlier_cards(timelines[table.id], mine.id))
        unchanged = (
            common
            and ancestry.contents(common) == ancestry.contents(mine)
            and ancestry.played_elsewhere(common, table) == ancestry.played_elsewhere(mine, table)
        )
        return match._replace(relation=Relation.NEWER) if unchanged else match

    return plan._replace(matches=tuple(map(checked, plan.matches)))


def sparing_seats(plan: Plan, seated: Collection[str]) -> Plan:
    """The lone cards of the `seated` tables follow a live table, so nothing else replaces them."""

    def checked(match: Match) -> Match:
        spared = match.table and match.table.id in seated and match.relation is not Relation.SAME
        return match._replace(relation=Relation.SEATED) if spared else match

    plan = plan._replace(seated=bool(plan.home and plan.home.id in seated))
    if plan.moves and (alone := plan.matches[0].table) and alone.id in seated:
        return plan._replace(matches=(Match(plan.matches[0].sent),), moves=False)
    if plan.home and plan.seated and plan.whole not in (None, Relation.SAME):
        cards = exports.for_export(plan.sent, EVERYTHING).cards
        matches = (Match(each, Relation.SEATED, plan.home, plan.home.cards[0]) for each in cards)
        return plan._replace(whole=None, matches=tuple(matches))
    return plan._replace(matches=tuple(map(checked, plan.matches)))


def ruling_differences(sent: Table, receiving: Table) -> Iterator[str]:
    """A line for each of the sender's rulings that differs here.

    One that applies only here needs no line, since the ruling that it depends on has one.
    """
    applying_here = {each.id for each in receiving.rules.rulings_shown(receiving.rulings)}
    for ruling in sent.rules.rulings_shown(sent.rulings):
        theirs, ours = ruling.of(sent.rulings), ruling.of(receiving.rulings)
        if theirs != ours:
            here, there = (ruling.describe(each).strip("“”") for each in (ours, theirs))
            beside = f"“{here}” here, " if ruling.id in applying_here else ""
            yield f"{ruling.title}: {beside}“{there}” there"


def last_in_common(sent: Copy, earlier: Iterable[Copy]) -> Copy | None:
    return next((each for each in earlier if ancestry.comes_from(sent, each)), None)


def earlier_tables(timeline: Timeline) -> Iterator[Table]:
    """The versions that undo still reaches, the latest first."""
    table = timeline.table
    with suppress(Refused):
        for step in reversed(timeline.undo):
            if (table := patched(table, step.patch())) is None:
                return
            yield table


def earlier_cards(timeline: Timeline, card_id: str) -> Iterator[TableCard]:
    with suppress(Refused):
        for step in reversed(timeline.undo):
            if changed := step.patch().table:
                yield from (card for card in ancestry.every_card(changed) if card.id == card_id)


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
            self.commands.append((table_id, Receive(self._source, tuple(cards), taken, log)))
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
        card = exports.travelling(exports.on_a_new_clock(mine, alone))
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
        log = (*log, *merging.arrival(Transaction(table), table.cards, self._source))
        self.commands.append((table.id, CreateTable(table, log, self._source)))
        self.last = (table.id, table.cards[0].id if len(table.cards) == 1 else "")
