"""What the preview says of a card or a table that is here already."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from attrs import evolve

from woundcard.engine import Rulings
from woundcard.engine.words import duration
from woundcard.table import changes, importing, labels, merging, rejoining
from woundcard.table.ancestry import Relation
from woundcard.table.changes import Change
from woundcard.table.commands import cards_named
from woundcard.table.held_acts import with_held_acts
from woundcard.table.history import Timeline
from woundcard.table.importing import Copy, Match
from woundcard.table.model import Table, TableCard

_ON_BOTH_SIDES = " (both have this: it may be the same event)"


class ChangeList(NamedTuple):
    id: str
    heading: str
    lines: list[str]


class Comparison(NamedTuple):
    relation: Relation
    name: str
    place: str
    """The party's table where the card is, if it is at one."""
    listings: list[ChangeList]
    remarks: list[str]


def of_table(sent: Table, timeline: Timeline, found: Relation) -> Comparison:
    here = timeline.table
    assert here is not None
    earlier = importing.earlier_tables(timeline)
    listings = _listings(found, here, sent, earlier, changes.of_table, "file")
    noted = found is not Relation.NEWER and any(card.notes for card in here.cards)
    remarks = ["Your notes on its cards stay, whichever you choose."] if noted else []
    return Comparison(found, here.title, "", listings, remarks if listings else [])


def of_card(
    match: Match, timeline: Timeline, kind: str, rulings: Rulings | None = None
) -> Comparison:
    """`kind` is what it came in: `link` or `file`. `rulings` are any that Update would take."""
    sent, found, table, mine = match
    assert table is not None and mine is not None
    if found is Relation.SEATED:
        theirs = changes.results(changes.of_card(mine, sent, table))
        listing = ChangeList("theirs", f"The {kind}’s version has:", theirs)
        leave = f"To play the {kind}’s in its place, leave that table and open the {kind} again."
        return Comparison(found, mine.name, "", [listing], [leave])
    earlier = importing.earlier_cards(timeline, mine.id)
    ruled = table if rulings is None else evolve(table, rulings=dict(rulings))
    listings = _listings(found, mine, sent, earlier, partial(changes.of_card, table=ruled), kind)
    remarks = [] if table.card(mine.id) else ["It waits off stage."]
    notice = rejoining.notice(table, merging.updated(mine, sent, table))
    if notice and found not in (Relation.SAME, Relation.OLDER):
        remarks.append(notice)
    if found is Relation.BOTH_CHANGED and not changes.of_card(mine, sent, table):
        remarks.append(
            "They read alike, but each was changed by itself. "
            "If different things happened to them, keep yours and enter what it lacks."
        )
    if match.adds_notes and found is not Relation.OLDER:
        remarks.append(f"The {kind} has notes to add." + " Yours stay." * bool(mine.notes))
    elif set(sent.notes.splitlines()) - set(mine.notes.splitlines()) and not match.adds_notes:
        remarks.append(f"The {kind}’s notes are too long to add to yours, which stay.")
    elif mine.notes and listings:
        remarks.append("Your notes stay, whichever you choose.")
    if table.lone and table.skip and table.skip.to_go and changes.of_card(mine, sent, table):
        skip = f"{duration(table.skip.to_go)} of {table.rules.action(table.skip.action).label}"
        remarks.append(f"Taking the {kind}’s card drops the {skip} that yours has to go.")
    held = with_held_acts(table).held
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
) -> list[ChangeList]:
    """Arrows only ever run from earlier to later, or damage would read as healing."""
    if found is Relation.SAME:
        return []
    if found is Relation.NEWER:
        return [ChangeList("gained", "Updating brings:", changes.events(between(mine, sent)))]
    if found is Relation.OLDER:
        return [
            ChangeList(
                "mine", "What has happened to yours since:", changes.events(between(sent, mine))
            )
        ]
    if common := importing.last_in_common(sent, earlier):
        sides = [between(common, each) for each in (mine, sent)]
        # What has happened on both sides is lost by neither choice, but two like hits are two.
        both = {each for each in sides[0] if each in sides[1]}
        ours, theirs = (
            [e.event + _ON_BOTH_SIDES * (e in both) for e in side if e.counts or e not in both]
            for side in sides
        )
        for lines, side, other in ((ours, mine, sent), (theirs, sent, mine)):
            lines += ["A night’s rest"] * (not lines and _has_slept_more(side, other, common))
        cards = common.cards if isinstance(common, Table) else (common,)
        if any(card.queue for card in cards):
            # If a side only answered the same roll, what it would lose is how that came out.
            if sides[0] and both.issuperset(sides[0]):
                ours += changes.results(between(sent, mine))
            if sides[1] and both.issuperset(sides[1]):
                theirs += changes.results(between(mine, sent))
        from_mine, from_theirs = "this, from yours", f"this, from the {kind}’s"
    else:
        ours, theirs = changes.results(between(sent, mine)), changes.results(between(mine, sent))
        from_mine, from_theirs = "your version, which has", f"the {kind}’s version, which has"
    listings = [
        ChangeList("mine", f"“Use the {kind}’s” loses {from_mine}:", ours),
        ChangeList("theirs", f"“Keep mine” loses {from_theirs}:", theirs),
    ]
    return listings if ours or theirs else []


def _has_slept_more(copy: Copy, *others: Copy) -> bool:
    nights = [each.nights for each in (copy, *others) if isinstance(each, TableCard)]
    return bool(nights) and nights[0] > max(nights[1:])
