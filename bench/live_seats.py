"""Seats without a browser, so that eight of them fit beside the pages that are measured."""

import hashlib
import time
from urllib.parse import urlsplit

from nacl import bindings, exceptions
from paho.mqtt import client as mqtt

from woundcard.live.envelopes import Envelopes
from woundcard.live.invites import read_invite
from woundcard.live.membership import new_membership
from woundcard.live.messages import Wish
from woundcard.live.seat import SeatEnd
from woundcard.table.model import new_id


class Nacl:
    public_key = staticmethod(bindings.crypto_scalarmult_base)
    shared_key = staticmethod(bindings.crypto_box_beforenm)
    box = staticmethod(bindings.crypto_box_afternm)

    def unbox(self, sealed: bytes, nonce: bytes, shared_key: bytes) -> bytes | None:
        try:
            return bindings.crypto_box_open_afternm(sealed, nonce, shared_key)
        except exceptions.CryptoError:
            return None

    def hash(self, message: bytes) -> bytes:
        return hashlib.sha512(message).digest()


class LightSeat:
    """Runs the real protocol, but only when it is polled, so it takes no time from a tap."""

    def __init__(self, invite: str, build: str, hero: str) -> None:
        self.end = SeatEnd(new_membership(read_invite(invite)), Envelopes(Nacl(), build))
        self.end.wish(Wish(new_id(), hero))
        self.received: list[int] = []
        self.sent: list[int] = []
        self._client = mqtt.Client(mqtt.CallbackAPIVersion.VERSION2, transport="websockets")
        self._client.on_message = self._on_message
        site = urlsplit(invite)
        self._client.ws_set_options("/relay", {"Origin": f"http://{site.netloc}"})
        self._client.connect(site.hostname, site.port)
        self._client.subscribe([(topic, 0) for topic in self.end.channel.topics])

    def _on_message(self, _client: object, _data: object, message: mqtt.MQTTMessage) -> None:
        self.received.append(len(message.payload))
        self.end.receive(message.topic, message.payload, time.time())

    def poll(self) -> None:
        for _ in range(6):
            self._client.loop(timeout=0)
        # It confirms every update, as a phone does when taps are seconds apart.
        for packet in self.end.outgoing(time.time() + 0.3):
            self.sent.append(len(packet.payload))
            self._client.publish(packet.topic, packet.payload, retain=packet.retain)

    def close(self) -> None:
        self._client.disconnect()
