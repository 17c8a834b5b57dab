"""A table of this device's that is live."""

from typing import Any

from woundcard.engine import Refused
from woundcard.live import seating
from woundcard.live.envelopes import Envelopes, Packet
from woundcard.live.gm import GmEnd
from woundcard.live.messages import SeatStage
from woundcard.live.room import Room, write_room
from woundcard.storage import shapes
from woundcard.table.apply import Outcome
from woundcard.table.history import Timeline
from woundcard.table.model import Table
from woundcard.table.progress import Progress
from woundcard.ui import playing
from woundcard.ui.host import Relay
from woundcard.ui.live.connections import Connection
from woundcard.ui.session import Session
from woundcard.ui.view import Screen


def read_room(raw: object) -> Room:
    return shapes.read(raw, Room, "The live table")


class Hosting(Connection[Room]):
    def __init__(
        self, session: Session, relay: Relay, table_id: str, room: Room, envelopes: Envelopes
    ) -> None:
        self.end = GmEnd(room, envelopes)
        self._told: Table | None = None
        """The table as the seats last heard of it."""
        super().__init__(session, relay, table_id, self.end.channel)

    @property
    def record(self) -> Room:
        return self.end.room

    @property
    def timeline(self) -> Timeline:
        return self.session.workspace.timeline(self.id)

    @property
    def wakes_at(self) -> float:
        return self.end.wakes_at if self._told is self.timeline.table else 0

    @property
    def touched(self) -> bool:
        return super().touched or self.id in self.session.workspace.staged

    def adopt(self, raw: object) -> None:
        room = read_room(raw)
        if room.secret_key != self.record.secret_key:
            raise Refused("Another tab has gone live anew.")
        self.end.room = room

    def written(self) -> Any:
        return shapes.as_read_back(write_room(self.record))

    def start_afresh(self) -> None:
        self.end.connected()
        self._told = None

    def change(self, room: Room, timeline: Timeline) -> None:
        self.end.room = room
        if timeline.table is not self.timeline.table or timeline != self.timeline:
            self.session.workspace.staged[self.id] = timeline

    def receive(self, topic: str, payload: bytes) -> None:
        session, asking, before = self.session, self._asking(), self.timeline.table
        received = self.end.receive(payload, self.timeline, self.relay.now(), session.saves.tick)
        self.change(self.end.room, received.timeline)
        if session.view.table == self.id:
            for outcome in received.played:
                playing.announce(session, self._fit_to_announce(outcome))
                session.view.news = ""
                session.overtaken([line.card for line in outcome.lines])
            self._announce_the_turn(before)
            if self._asking() - asking:
                session.say("A player asks to join.")

    def _announce_the_turn(self, before: Table | None) -> None:
        """A player's End turn may write nothing in the log."""
        table = self.timeline.table
        moved = before and table and (before.turn, before.round) != (table.turn, table.round)
        if table and moved and table.turn and (acting := Progress(table).acting):
            self.session.say(f"{acting[0].row_name}’s turn.")

    def outgoing(self) -> list[Packet]:
        for played in self.session.workspace.played:
            if played.table_id == self.id and played.before:
                self.end.witness(played.before, played.command, played.outcome)
        if self.timeline.table is None and not self.record.ended:
            self.change(*seating.end(self.record, self.timeline))
        packets = self.end.outgoing(self.timeline, self.relay.now())
        self._told = self.timeline.table
        # Those who are here take their cards and go. The relay keeps the cards of the others.
        waited_for = any(seat.present for seat in self.record.seats.values())
        self.closed = self.record.ended and bool(self.up) and not waited_for
        return packets

    def appearance(self) -> object:
        seats = [
            (key, seat.stage, seat.cards, seat.wish, seat.present, seat.behind)
            for key, seat in self.record.seats.items()
            if seat.stage is SeatStage.SEATED or seat.wish
        ]
        timeline = self.timeline
        return seats, self.up, self.end.other_release, self.record.ended, timeline.used

    def _fit_to_announce(self, outcome: Outcome) -> Outcome:
        """The player view faces the room, and a player's End turn can play an enemy's turn."""
        table = outcome.timeline.table
        if table is None or self.session.view.screen is not Screen.PLAYERS:
            return outcome
        heroes = {card.id for card in table.cards if not card.enemy}
        return outcome._replace(lines=tuple(each for each in outcome.lines if each.card in heroes))

    def _asking(self) -> set[str]:
        return {seat.wish.id for seat in self.record.seats.values() if seat.wish}
