"""Matching a link or a file to the cards here, and the choices that this leaves."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple, TypeVar

from attrs import evolve

from woundcard.engine import Refused
from woundcard.engine.fields import Kind
from woundcard.table import ancestry, exports, merging
from woundcard.table.ancestry import Relation
from woundcard.table.held_acts import with_held_acts
from woundcard.table.history import Timeline, patched
from woundcard.table.model import Line, Table, TableCard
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
    """Don't count a card here as changed if it was never played, or if its changes cancel out."""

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
            # A night here would have mended what the link brings, so it is a change in itself.
            and common.nights == mine.nights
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
        if theirs != ours and ruling.field.kind is Kind.ROWS and ruling.id in applying_here:
            changes = ruling.describe_change(ours, theirs)
            yield f"{ruling.title}, from yours to the sender’s: {changes}"
        elif theirs != ours:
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
