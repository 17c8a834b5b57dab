"""The GM's end: it takes in requests, and works out which seats need an update.

After any call, save the timeline and `room` together, and only then send what `outgoing` gave.
"""

import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from math import inf
from typing import NamedTuple

from attrs import Factory, define, evolve

from woundcard.engine import Refused
from woundcard.live import messages, news, scenes, seating, taps
from woundcard.live.cipher import KEY_BYTES
from woundcard.live.envelopes import (
    LARGEST_REQUEST,
    Channel,
    Envelopes,
    Packet,
    Sender,
    addressed,
)
from woundcard.live.invites import Invite
from woundcard.live.messages import Request, SeatStage, TapResult, Update, refused, verdict_on
from woundcard.live.rates import Rate
from woundcard.live.room import Room, Seat
from woundcard.storage import shapes
from woundcard.storage.formats import Raw
from woundcard.table.apply import Outcome
from woundcard.table.commands import Undo
from woundcard.table.history import Timeline
from woundcard.table.model import Command, Table, new_id
from woundcard.table.waiting import commands_waiting

RETRY_SECONDS = 2
TRIES = 3
SILENCE_SECONDS = 120
"""A seat asks for an update more often than this, so one that is silent for so long is away."""


@define
class _Link:
    """What the GM's page knows of a seat's connection. None of it is saved."""

    heard: int
    present: bool = False
    heard_at: float = 0
    due: bool = True
    told: object = None
    """What the last update said, apart from its sequence numbers."""
    unconfirmed: int = 0
    """The number of the update that the seat should confirm."""
    tries_left: int = 0
    retry_at: float = inf
    leaving: bool = False
    requests: Rate = Factory(lambda: Rate(20, burst=60))
    taps: Rate = Factory(lambda: Rate(10, burst=60))
    doubtful: Rate = Factory(lambda: Rate(0.5, burst=3))
    """Limits replies to what anyone could have sent: an MQTT will, or a replayed message."""


class _Public(NamedTuple):
    table: Table | None = None
    scene: Raw | None = None
    checksum: int = 0


class Received(NamedTuple):
    timeline: Timeline
    played: tuple[Outcome, ...] = ()


class GmEnd:
    def __init__(self, room: Room, envelopes: Envelopes) -> None:
        self.room = room
        self.other_release = False
        """Whether a phone on another release has tried to join, since the last that could."""
        self._envelopes = envelopes
        secret_key = bytes.fromhex(room.secret_key)
        self._key = envelopes.cipher.public_key(secret_key)
        self._shared_key = lru_cache(maxsize=64)(
            lambda key: envelopes.cipher.shared_key(bytes.fromhex(key), secret_key)
        )
        self._bell = Packet(envelopes.bell_topic(self._key), b"?")
        self._links: dict[str, _Link] = {}
        self._strangers = Rate(2, burst=20)
        self._replies: list[Packet] = []
        self._public = _Public()

    @property
    def channel(self) -> Channel:
        return Channel((self._envelopes.gm_topic(self._key),), self._bell)

    @property
    def invite(self) -> Invite:
        return Invite(self._key, bytes.fromhex(self.room.invite_secret))

    @property
    def wakes_at(self) -> float:
        """When `outgoing` next has something to do, if nothing happens first."""
        present = (link for link in self._links.values() if link.present)
        return min(
            (min(link.retry_at, link.heard_at + SILENCE_SECONDS) for link in present), default=inf
        )

    def connected(self) -> None:
        """The relay may have forgotten everything, and the seats have heard nothing for a while."""
        self._links = {key: _Link(link.heard) for key, link in self._links.items()}
        self._replies = [self._bell]

    def witness(self, before: Table, command: Command, outcome: Outcome) -> None:
        """Call this for each of the GM's own commands."""
        self.room = news.after(self.room, before, command, outcome)

    def receive(
        self, payload: bytes, timeline: Timeline, now: float, tick: Callable[[], int]
    ) -> Received:
        """Anything at all may arrive. `tick` gives each command its place among undo steps."""
        key = payload[:KEY_BYTES].hex()
        if len(payload) == KEY_BYTES and key in self.room.seats:
            self._doubt(self._link(key), now)
        request = self._open(key, payload, now)
        if request is None or (request.leaving and key not in self.room.seats):
            return Received(timeline)
        if key not in self.room.seats:
            self.room = seating.with_visitor(self.room, key, Seat(new_id()))
            self.other_release = False
        link, seat = self._link(key), self.room.seats[key]
        if request.number <= link.heard:
            # The request is a replay, or the seat's clock has gone back. The reply tells such a
            # seat which number to carry on from.
            link.due |= request.asking and link.doubtful.allows(now)
            return Received(timeline)
        if not link.requests.allows(now):
            return Received(timeline)
        link.heard, link.heard_at, link.present = request.number, now, True
        link.due |= request.asking
        if request.have > seat.sent:
            self._change(key, sent=request.have)
        if request.have >= link.unconfirmed:
            link.unconfirmed, link.retry_at = 0, inf
        elif link.retry_at == inf:
            link.due, link.tries_left, link.retry_at = True, TRIES, now + RETRY_SECONDS
        if request.actor != seat.actor:
            return Received(timeline)
        received = self._take(key, request, timeline, now, tick)
        if request.leaving:
            link.leaving = True
            self.room, timeline = seating.part_with(self.room, received.timeline, key, seating.LEFT)
            return received._replace(timeline=timeline)
        return received

    def outgoing(self, timeline: Timeline, now: float) -> list[Packet]:
        packets, self._replies = self._replies, []
        attachments = self._attachments(timeline.table)
        for key in list(self.room.seats):
            link = self._link(key)
            self._keep_time(link, now)
            if link.leaving:
                packets += self._see_off(key, timeline, attachments)
                continue
            packets += self._update(key, link, timeline, attachments, now)
            # While an update is on its way for the first time, the seat isn't yet behind.
            behind = bool(link.unconfirmed) and (link.tries_left < TRIES or not link.present)
            self._change(key, present=link.present, behind=behind)
        self._links = {key: self._links[key] for key in self.room.seats}
        return packets

    def _link(self, key: str) -> _Link:
        if key not in self._links:
            self._links[key] = _Link(self.room.seats[key].heard)
        return self._links[key]

    def _change(self, key: str, **changes: object) -> None:
        seat = self.room.seats[key]
        if any(getattr(seat, name) != value for name, value in changes.items()):
            self.room = seating.changed(self.room, key, **changes)

    def _doubt(self, link: _Link, now: float) -> None:
        """Handle a seat's MQTT will: the seat counts as away unless it confirms one more update."""
        if link.present and link.doubtful.allows(now):
            link.due, link.tries_left, link.retry_at = True, 0, now + RETRY_SECONDS

    def _keep_time(self, link: _Link, now: float) -> None:
        if link.present and now >= link.retry_at and link.tries_left:
            link.due, link.retry_at = True, now + RETRY_SECONDS
            link.tries_left -= 1
        elif link.present and now >= min(link.retry_at, link.heard_at + SILENCE_SECONDS):
            link.present, link.retry_at = False, inf

    def _open(self, key: str, payload: bytes, now: float) -> Request | None:
        seat_key, ticket, sealed = addressed(payload)
        if not sealed or len(payload) > LARGEST_REQUEST:
            return None
        # The ticket is checked first, since agreeing a key is slow enough to be a way to attack.
        if key not in self.room.seats and not (
            ticket == self._envelopes.ticket(self.invite, seat_key) and self._strangers.allows(now)
        ):
            return None
        opened = self._envelopes.open(Sender.SEAT, sealed, self._shared_key(key))
        if opened and opened.same_release:
            with suppress(Refused):
                return messages.read(opened.message, Request)[0]
        elif opened and self._strangers.allows(now):
            self.other_release = True
            self._replies.append(self._packet(key, b"", retain=False))
        return None

    def _take(
        self, key: str, request: Request, timeline: Timeline, now: float, tick: Callable[[], int]
    ) -> Received:
        link, played = self._link(key), []
        known = {result.id: result for result in self.room.seats[key].results}
        results = {}
        for tap in request.taps:
            command, before = tap.command, timeline.table
            if command.id not in known:
                if not link.taps.allows(now):
                    break
                outcome = taps.play(timeline, self.room.seats[key], tap, tick())
                known[command.id] = refused(command.id, outcome.refusal or "")
                if before and outcome.timeline is not timeline:
                    timeline = outcome.timeline
                    known[command.id] = TapResult(command.id, "", verdict_on(command, before))
                    played.append(outcome)
                    self.witness(before, command, outcome)
                    self._offer_undo(key, command, timeline)
            results[command.id] = known[command.id]
        wish, standing = request.wish, self.room.seats[key].wish
        if wish and wish.id not in known and wish != standing:
            wish = wish if link.taps.allows(now) else None
            if wish and (refusal := self._why_not(key, wish, timeline.table)):
                known[wish.id] = refusal
        if wish and wish.id in known:
            results[wish.id], wish = known[wish.id], None
        if results or wish != standing:
            self._change(key, results=tuple(results.values()), wish=wish)
        return Received(timeline, tuple(played))

    def _why_not(self, key: str, wish: messages.Wish, table: Table | None) -> TapResult | None:
        try:
            if table is None or self.room.seats[key].stage is SeatStage.GONE:
                raise Refused("You have no seat at this table.")
            seating.wished_card(wish, table)
        except Refused as refusal:
            return refused(wish.id, refusal)
        return None

    def _offer_undo(self, key: str, command: Command, timeline: Timeline) -> None:
        on_top = timeline.undo and timeline.undo[-1].command == command.id
        undo = command.id if on_top and not isinstance(command, Undo) else ""
        self._change(key, undo=undo, undo_checksum=self._public_of(timeline.table).checksum)

    def _public_of(self, table: Table | None) -> _Public:
        if table is not self._public.table:
            scene = scenes.write_scene(scenes.scene_of(table)) if table else None
            same = scene == self._public.scene
            checksum = self._public.checksum if same else zlib.crc32(messages.dump(scene))
            self._public = _Public(table, scene, checksum)
        return self._public

    def _attachments(self, table: Table | None) -> Callable[[SeatStage], bytes]:
        """What goes with an update.

        It is the same for all seats at one stage, so is packed once.
        """

        @lru_cache
        def packed(stage: SeatStage) -> bytes:
            shown: Raw = {}
            if table:
                shown["lobby"] = shapes.write(scenes.lobby_of(table, seating.taken(self.room)))
            if table and stage is SeatStage.SEATED:
                shown |= {"scene": self._public_of(table).scene, "news": self.room.news}
                shown["table_id"] = table.id
            return messages.pack(shown)

        return packed

    def _contents(
        self, seat: Seat, timeline: Timeline, attachments: Callable[[SeatStage], bytes]
    ) -> tuple[Update, bytes]:
        update = Update(0, seat.actor, seat.stage, results=seat.results, failures=seat.failures)
        if seat.stage is SeatStage.GONE:
            parting = {"parting": seat.parting, "parted_at": seat.parted_at}
            return evolve(update, farewell=seat.farewell), messages.pack(parting)
        update, table = evolve(update, wish=seat.wish.id if seat.wish else ""), timeline.table
        if table and seat.stage is SeatStage.SEATED:
            waiting = commands_waiting(table)
            update = evolve(
                update,
                cards=tuple(card.id for card in seating.heroes_of(seat, table)),
                own_acts=tuple(sorted(waiting.intersection(timeline.seen.get(seat.actor, ())))),
                # Undo stays on offer after a hidden act, as withdrawing it would reveal that act.
                undo=seat.undo if seat.undo_checksum == self._public_of(table).checksum else "",
            )
        return update, attachments(seat.stage)

    def _update(
        self,
        key: str,
        link: _Link,
        timeline: Timeline,
        attachments: Callable[[SeatStage], bytes],
        now: float,
    ) -> Iterator[Packet]:
        seat = self.room.seats[key]
        # For a phone that is asleep, the relay keeps the latest update, or at the end the farewell.
        kept = seat.stage is SeatStage.SEATED or seat.was_seated
        if not (link.present or link.due) and seat.stage is SeatStage.VISITING:
            return
        contents = self._contents(seat, timeline, attachments)
        if contents != link.told and link.present and link.retry_at == inf:
            link.tries_left, link.retry_at = TRIES, now + RETRY_SECONDS
        if contents != link.told or (link.due and link.retry_at < inf and not link.unconfirmed):
            link.unconfirmed = seat.sent + 1
        elif not link.due:
            return
        link.due, link.told = False, contents
        self._change(key, sent=seat.sent + 1, heard=link.heard)
        confirm = bool(link.unconfirmed)
        update = evolve(contents[0], number=seat.sent + 1, heard=link.heard, confirm=confirm)
        packet = self._packet(key, messages.write(update, contents[1]), retain=kept)
        yield packet
        if seat.stage is SeatStage.GONE and not kept:
            yield Packet(packet.topic, b"", retain=True)

    def _see_off(
        self, key: str, timeline: Timeline, attachments: Callable[[SeatStage], bytes]
    ) -> list[Packet]:
        seat = self.room.seats[key]
        update, attached = self._contents(seat, timeline, attachments)
        update = evolve(update, number=seat.sent + 1, heard=self._link(key).heard)
        farewell = self._packet(key, messages.write(update, attached), retain=False)
        self.room = seating.forget(self.room, key)
        return [farewell, Packet(farewell.topic, b"", retain=True)]

    def _packet(self, key: str, message: bytes, *, retain: bool) -> Packet:
        shared_key = self._shared_key(key)
        sealed = self._envelopes.seal(Sender.GM, message, shared_key)
        return Packet(self._envelopes.seat_topic(shared_key), sealed, retain)
