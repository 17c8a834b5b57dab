"""A live table without a browser: real NaCl, both ends, and a relay that can misbehave."""

import hashlib
import json
from itertools import count
from random import Random

from attrs import evolve
from nacl import bindings, exceptions

from woundcard.live import seating
from woundcard.live.envelopes import Envelopes, Packet, Sender
from woundcard.live.gm import GmEnd
from woundcard.live.membership import Membership, new_membership
from woundcard.live.messages import Wish
from woundcard.live.room import Room, new_room, write_room
from woundcard.live.seat import SeatEnd
from woundcard.storage import shapes
from woundcard.storage.keyed import MemoryStorage
from woundcard.storage.saves import Saves
from woundcard.table.apply import apply
from woundcard.table.history import Timeline
from woundcard.table.model import new_id


class Nacl:
    public_key = staticmethod(bindings.crypto_scalarmult_base)
    shared_key = staticmethod(bindings.crypto_box_beforenm)
    box = staticmethod(bindings.crypto_box_afternm)

    def unbox(self, sealed, nonce, shared_key):
        try:
            return bindings.crypto_box_open_afternm(sealed, nonce, shared_key)
        except exceptions.CryptoError:
            return None

    def hash(self, message):
        return hashlib.sha512(message).digest()


ENVELOPES = Envelopes(Nacl(), "build")


def through_json(record, kind):
    return shapes.read(json.loads(json.dumps(shapes.write(record))), kind, "The record")


class Relay:
    """Delivers at once and in order, until `trouble` is set to the chance of each misdeed."""

    def __init__(self, seed=0):
        self.now = 1_000_000.0
        self.dice = Random(seed)
        self.trouble = 0
        self.ends, self.retained, self.published = [], {}, []
        self._in_flight = []

    def connect(self, end):
        if end not in self.ends:
            self.ends.append(end)
            end.connected()
            for topic in end.channel.topics:
                if topic in self.retained:
                    self._send(end, self.retained[topic])

    def drop(self, end):
        if end in self.ends:
            self.ends.remove(end)
            self.publish(end.channel.will)

    def restart(self):
        ends, self.ends, self.retained, self._in_flight = self.ends, [], {}, []
        for end in ends:
            self.connect(end)

    def publish(self, packet):
        self.published.append(packet)
        if packet.retain:
            self.retained.pop(packet.topic, None)
            self.retained |= {packet.topic: packet} if packet.payload else {}
        replayed = [self.dice.choice(self.published)] if self._goes_wrong() else []
        for each in (packet, *replayed):
            for end in self.ends:
                if each.topic in end.channel.topics:
                    self._send(end, each)

    def _goes_wrong(self):
        return self.dice.random() < self.trouble

    def _send(self, end, packet):
        for _ in range(0 if self._goes_wrong() else 1 + self._goes_wrong()):
            delay = self.dice.expovariate(1 / 3) if self._goes_wrong() else 0
            self._in_flight.append((self.now + delay, end, packet))

    def run(self, seconds=0.0):
        """Let time pass, waking each end only when it asks to be woken."""
        until = self.now + seconds
        while True:
            for end in list(self.ends):
                if end.wakes_at <= self.now:
                    end.flush()
            due = [each for each in self._in_flight if each[0] <= self.now]
            self._in_flight = [each for each in self._in_flight if each[0] > self.now]
            for _, end, packet in due:
                if end in self.ends:
                    end.receive(packet)
            coming = [each[0] for each in self._in_flight] + [end.wakes_at for end in self.ends]
            if min(coming, default=until + 1) > until:
                self.now = until
                return
            self.now = max(self.now, min(coming))


class Device:
    def __init__(self, relay):
        self.relay = relay

    channel = property(lambda self: self.end.channel)
    wakes_at = property(lambda self: self.end.wakes_at)

    def connected(self):
        self.end.connected()
        self.flush()

    def _publish(self, packets):
        for packet in packets if self in self.relay.ends else ():
            self.relay.publish(packet)


class Gm(Device):
    def __init__(self, relay, table, room=None):
        super().__init__(relay)
        self.timeline, self.tick = Timeline(table), count(1).__next__
        self.end = GmEnd(room or new_room(), ENVELOPES)
        self.landed = []
        """The commands of seats that the table has accepted, each time that it did."""
        self._watch()
        relay.connect(self)

    table = property(lambda self: self.timeline.table)
    room = property(lambda self: self.end.room)

    def _watch(self):
        witness = self.end.witness

        def watched(before, command, outcome):
            self.landed.append(command)
            witness(before, command, outcome)

        self.end.witness, self._witness = watched, witness

    def receive(self, packet):
        received = self.end.receive(packet.payload, self.timeline, self.relay.now, self.tick)
        self.timeline = received.timeline
        self.flush()

    def flush(self):
        self._publish(self.end.outgoing(self.timeline, self.relay.now))

    def play(self, command):
        before, outcome = self.table, apply(self.timeline, command, now=self.tick())
        self.timeline = outcome.timeline
        self._witness(before, command, outcome)
        self.flush()
        return outcome

    def decide(self, decision, *arguments):
        self.end.room, self.timeline = decision(self.room, self.timeline, *arguments)
        self.flush()
        self.relay.run()

    def admit_all(self):
        for key, seat in self.room.seats.items():
            if seat.wish:
                self.decide(seating.admit, key, seat.wish.id, self.tick())

    def reload(self):
        """Only what a save holds is left."""
        self.relay.drop(self)
        storage, table_id = MemoryStorage(), self.table.id
        Saves(storage).commit({table_id: self.timeline})
        self.timeline = Saves(storage).timeline(table_id)
        self.end = GmEnd(through_json(write_room(self.room), Room), ENVELOPES)
        self._watch()
        self.relay.connect(self)


class Phone(Device):
    def __init__(self, relay, invite, envelopes=ENVELOPES, membership=None):
        super().__init__(relay)
        self.end = SeatEnd(membership or new_membership(invite), envelopes)
        self.refusals = []
        relay.connect(self)

    table = property(lambda self: self.end.timeline.table)
    update = property(lambda self: self.end.latest.update)
    shown = property(lambda self: self.end.latest.shown)
    key = property(lambda self: self.channel.will.payload.hex())
    unconfirmed = property(lambda self: self.end.membership.taps)

    @property
    def shared_key(self):
        secret_key = bytes.fromhex(self.end.membership.secret_key)
        return Nacl.shared_key(self.end._gm_key, secret_key)

    def receive(self, packet):
        self.end.receive(packet.topic, packet.payload, self.relay.now)
        self.refusals += self.end.membership.refusals
        self.end.membership = evolve(self.end.membership, refusals=())
        self.flush()

    def flush(self):
        self._publish(self.end.outgoing(self.relay.now))
        if self.end.over and self in self.relay.ends:
            self.relay.ends.remove(self)

    def tap(self, command):
        outcome = self.end.tap(command)
        self.flush()
        return outcome

    def wish(self, **wish):
        self.end.wish(Wish(new_id(), **wish))
        self.flush()
        self.relay.run()

    def reload(self):
        self.relay.drop(self)
        self.end = SeatEnd(through_json(self.end.membership, Membership), ENVELOPES)
        self.relay.connect(self)

    def sealed(self, message):
        """Any bytes, as a phone that runs other code could send them."""
        key = bytes.fromhex(self.key)
        sealed = ENVELOPES.seal(Sender.SEAT, message, self.shared_key)
        return Packet(self.channel.will.topic, key + bytes(16) + sealed)

    def heard(self):
        """All that the GM has sent it, decrypted."""
        own = (each for each in self.relay.published if each.topic == self.channel.topics[0])
        opened = (ENVELOPES.open(Sender.GM, each.payload, self.shared_key) for each in own)
        return [each.message for each in opened if each]


def seat(gm, **wish):
    phone = Phone(gm.relay, gm.end.invite)
    gm.relay.run()
    phone.wish(**wish)
    gm.admit_all()
    gm.relay.run(1)
    return phone
