"""The GM's side: the invite, who asks to join, who is here, and ending it all."""

from contextlib import suppress
from typing import NamedTuple

from woundcard.engine import Refused
from woundcard.engine.words import listed
from woundcard.live import seating
from woundcard.live.messages import SeatStage
from woundcard.live.room import Room, Seat
from woundcard.table import ancestry, changes
from woundcard.table.model import Table
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.going_live import relay_name
from woundcard.ui.live.hosting import Hosting
from woundcard.ui.session import Session
from woundcard.ui.sharing.share import qr_for


class Knock(NamedTuple):
    key: str
    wish: str
    asks: str
    note: str


class SeatRow(NamedTuple):
    key: str
    name: str
    present: bool
    behind: bool


class LiveStatus(NamedTuple):
    up: bool | None
    relay: str
    seats: list[SeatRow]
    knocks: list[Knock]
    other_release: bool

    @property
    def present(self) -> int:
        return sum(seat.present for seat in self.seats)


def status(hosting: Hosting) -> LiveStatus | None:
    room, table, up = hosting.record, hosting.timeline.table, hosting.up
    if room.ended or table is None:
        return None
    seats = [
        SeatRow(key, _name_of(seat, table), seat.present and bool(up), seat.behind)
        for key, seat in room.seats.items()
        if seat.stage is SeatStage.SEATED
    ]
    knocks = [each for key in room.seats if (each := _knock(room, key, table))]
    return LiveStatus(up, relay_name(hosting.session), seats, knocks, hosting.end.other_release)


def _name_of(seat: Seat, table: Table) -> str:
    names = (card.name for card in ancestry.every_card(table) if card.id in seat.cards)
    return listed(names) or "Watching"


def _knock(room: Room, key: str, table: Table) -> Knock | None:
    seat = room.seats[key]
    if seat.wish is None or not seat.present:
        return None
    who = f"{_name_of(seat, table)}’s player" if seat.cards else "Someone"
    asks, notes = "A player asks for a hero who is no longer here", []
    with suppress(Refused):
        card = seating.wished_card(seat.wish, table)
        verb = "bring" if seat.wish.brought else "play"
        asks = f"{who} asks to {verb} {card.name}" if card else f"{who} asks to watch"
        here = table.card(card.id) if card else None
        if card and card.id in seating.taken(room):
            notes.append("Another phone has that hero, and would lose it.")
        if card and here and seat.wish.brought and not ancestry.comes_from(here, card):
            differences = "; ".join(changes.events(changes.of_card(here, card, table)))
            fate = f"It replaces your {here.name}. From yours to theirs:"
            if not seating.replaces(card, here):
                differences = "; ".join(changes.results(changes.of_card(here, card, table)))
                fate = f"Your {here.name} stays. Theirs is as a live table last showed it, and has"
            notes += [f"{fate} {differences}."] * bool(differences)
    return Knock(key, seat.wish.id, asks, " ".join(notes))


def _hosting(session: Session) -> Hosting:
    hosting = session.live and session.live.on_show()
    if not isinstance(hosting, Hosting) or hosting.record.ended:
        raise Refused("This table is no longer live.")
    return hosting


def live_table(session: Session, _form: Form) -> Dialog:
    hosting = _hosting(session)
    link = session.host.address() + hosting.end.invite.fragment
    context = {"live": status(hosting), "link": link, **qr_for(session, link)}
    return Dialog("Live table", "live/table.html", context)


def admit(session: Session, *, seat: str, wish: str) -> None:
    hosting, now = _hosting(session), session.saves.tick()
    hosting.change(*seating.admit(hosting.record, hosting.timeline, seat, wish, now))
    session.say(f"Let in: {_name_of(hosting.record.seats[seat], session.table)}.")


def turn_away(session: Session, *, seat: str, wish: str) -> None:
    hosting = _hosting(session)
    hosting.change(seating.decline(hosting.record, seat, wish), hosting.timeline)


def remove_seat(session: Session, *, seat: str) -> None:
    hosting = _hosting(session)
    hosting.change(*seating.part_with(hosting.record, hosting.timeline, seat, seating.REMOVED))
    session.say("Removed.")


def new_invite(session: Session) -> None:
    hosting = _hosting(session)
    hosting.change(seating.with_new_invite(hosting.record), hosting.timeline)
    session.say("This is a new invite. The old one lets nobody in.")


def end_live(session: Session) -> None:
    hosting = _hosting(session)
    hosting.change(*seating.end(hosting.record, hosting.timeline))
    session.view.dialog = None
    session.tell("The live table has ended. Each player keeps their card.")


def put_notice_away(session: Session) -> None:
    _hosting(session).end.other_release = False
