"""What the preview says of a card or a table that is here already."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple, TypeVar

from woundcard.table import ancestry, changes, exports, importing, labels
from woundcard.table.ancestry import Relation
from woundcard.table.changes import Change
from woundcard.table.commands import cards_named
from woundcard.table.history import Timeline
from woundcard.table.importing import Match
from woundcard.table.model import Table, TableCard

Copy = TypeVar("Copy", Table, TableCard)


class Listing(NamedTuple):
    id: str
    heading: str
    lines: list[str]


class Comparison(NamedTuple):
    relation: Relation
    name: str
    place: str
    """The party's table where the card is, if it is at one."""
    listings: list[Listing]
    remarks: list[str]


def of_table(sent: Table, timeline: Timeline, found: Relation) -> Comparison:
    here = timeline.table
    assert here is not None
    earlier = importing.earlier_tables(timeline)
    listings = _listings(found, here, sent, earlier, changes.of_table, "file")
    noted = found is not Relation.NEWER and any(card.notes for card in here.cards)
    remarks = ["Your notes on its cards stay, whichever you choose."] if noted else []
    return Comparison(found, here.title, "", listings, remarks if listings else [])


def of_card(match: Match, timeline: Timeline, kind: str) -> Comparison:
    """`kind` is what it came in: `link` or `file`."""
    sent, found, table, mine = match
    assert table is not None and mine is not None
    earlier = importing.earlier_cards(timeline, mine.id)
    listings = _listings(found, mine, sent, earlier, partial(changes.of_card, table=table), kind)
    remarks = [] if table.card(mine.id) else ["It waits off stage."]
    if match.adds_notes and found is not Relation.OLDER:
        remarks.append(f"The {kind} has notes to add." + " Yours stay." * bool(mine.notes))
    elif set(sent.notes.splitlines()) - set(mine.notes.splitlines()) and not match.adds_notes:
        remarks.append(f"The {kind}’s notes are too long to add to yours, which stay.")
    elif mine.notes and listings:
        remarks.append("Your notes stay, whichever you choose.")
    held = exports.with_held_acts(table).held
    remarks += [
        f"{labels.act_of(command, table)} is held here, and will still land."
        for command in held
        if listings and (table.lone or mine.id in cards_named(command))
    ]
    return Comparison(found, mine.name, "" if table.lone else table.title, listings, remarks)


def _listings(
    found: Relation,
    mine: Copy,
    sent: Copy,
    earlier: Iterable[Copy],
    between: Callable[[Copy, Copy], list[Change]],
    kind: str,
) -> list[Listing]:
    """Arrows only ever run from earlier to later, or damage would read as healing."""
    if found is Relation.SAME:
        return []
    if found is Relation.NEWER:
        return [Listing("gained", "Updating brings:", changes.events(between(mine, sent)))]
    if found is Relation.OLDER:
        return [
            Listing(
                "mine", "What has happened to yours since:", changes.events(between(sent, mine))
            )
        ]
    if common := next((each for each in earlier if ancestry.comes_from(sent, each)), None):
        ours, theirs = (changes.events(between(common, each)) for each in (mine, sent))
    else:
        ours, theirs = changes.results(between(sent, mine)), changes.results(between(mine, sent))
    if not between(mine, sent):
        # Two failed saves, one on each side, leave two cards that read alike.
        ours, theirs = (each or ["Whatever happened to it alone"] for each in (ours, theirs))
    return [
        Listing("mine", f"Use the {kind}’s, and you lose from yours:", ours),
        Listing("theirs", f"Keep yours, and you lose from the {kind}’s:", theirs),
    ]
