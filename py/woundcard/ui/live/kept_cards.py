"""A seat's heroes are also saved as lone cards, so that they outlast the live table."""

from collections.abc import Sequence
from textwrap import shorten

from attrs import evolve

from woundcard.engine.words import MINUTE, duration
from woundcard.table import ancestry, merging
from woundcard.table.commands import CreateTable, Receive
from woundcard.table.model import Line, Table, new_id
from woundcard.table.transaction import on_this_clock
from woundcard.ui.going_live import LIVE
from woundcard.ui.session import Session

_SOURCE = "the live table"
_STEP = "An update from the live table"
_LONGEST_STEP = 50


def keep(
    session: Session,
    seat_id: str,
    sent: Table,
    clock: int,
    news: Sequence[Line] | None = None,
    *,
    was_away: bool = False,
) -> str:
    """Bring this device's copy of a card up to date, and return the id of its table.

    With `news` of what has happened, the card comes from a scene, which holds only part of its
    past. Without, it is a parting link, and the log lists what differs. It takes the live table's
    `clock`. A seat that `was_away` has missed the news.
    """
    workspace, (card,) = session.workspace, sent.cards
    entry = workspace.document(LIVE).get(seat_id, {})
    home, as_sent = _home_of(session, sent, entry.get("tables", ())), card
    if news is not None:
        card = ancestry.as_seen_from(seat_id, card)
    if home is None:
        card = evolve(card, next_night=on_this_clock(card, clock))
        table = evolve(sent, id=new_id(), cards=(card,), seconds=clock)
        arrives = Line(f"Arrives from {_SOURCE}.", heading=table.heading)
        workspace.send(table.id, CreateTable(table, (arrives,)))
        return table.id
    (mine,), passed = home.cards, clock - home.seconds
    same = ancestry.contents(mine) == ancestry.contents(card)
    if ancestry.changed_at(mine, home) and not (same or ancestry.has_taken_in(as_sent, mine)):
        copy = merging.named_copy_of(home, [each.title for each in workspace.tables().values()])
        why = Line("Kept as a copy: it was played here, and the live table has another version.")
        workspace.send(copy.id, CreateTable(copy, (why,)))
        session.tell(f"Your card as you last played it alone is under Cards, as {copy.title}.")
    if card.past != mine.past or not same or home.rulings != sent.rulings or passed:
        own = None if news is None else tuple(each for each in news if each.card == card.id)
        sheets = (sent.rules.sheet(each.state, sent.rulings) for each in (mine, card))
        if own == () and (was_away or len({sheet.meters[0].value for sheet in sheets}) > 1):
            own = None  # Players aren't told of everything, such as an update from a link.
        rulings = {each.id: each.of(sent.rulings) for each in sent.rules.rulings}
        step = _step(own[0].text) if own and len(own) == 1 and passed >= 0 else _STEP
        if passed >= MINUTE:
            step = _step(f"all of the last {duration(passed)}")
        workspace.send(
            home.id,
            Receive(_SOURCE, (card,), rulings, news=own, label=step, live=True, passed=passed),
        )
    return home.id


def _step(what: str) -> str:
    """What Undo calls it, once the card is played alone again."""
    return shorten(f"Live: {what.rstrip('.')}", _LONGEST_STEP, placeholder="…")


def keep_as_own(session: Session, seen: Table, known: tuple[str, ...], taps: str) -> None:
    """The seat has gone with no word from the GM. Unconfirmed taps become this device's play."""
    if home := _home_of(session, seen, known):
        card = evolve(seen.cards[0], past=home.cards[0].past)
        why = f"Left the live table, which never confirmed: {taps}."
        tapped = bool(taps) and ancestry.contents(card) != ancestry.contents(home.cards[0])
        news = (Line(why, card.name, card.id),) * bool(taps)
        label = _step(taps) if tapped else _STEP
        session.workspace.send(
            home.id, Receive(_SOURCE, (card,), news=news, label=label, live=True)
        )


def log(session: Session, table_id: str, sentence: str) -> None:
    """A message goes at the next tap, so what the player may have to enter again is logged too."""
    session.workspace.send(table_id, Receive(_SOURCE, news=(Line(sentence),), live=True))


def _home_of(session: Session, sent: Table, known: tuple[str, ...]) -> Table | None:
    def holds_it(table: Table | None) -> bool:
        return bool(
            table and table.lone and table.game == sent.game and table.card(sent.cards[0].id)
        )

    # The tables that are known come first, since to look through all of them opens each.
    likely = (session.workspace.timeline(each).table for each in known)
    return next(filter(holds_it, likely), None) or next(
        filter(holds_it, session.workspace.tables().values()), None
    )
