"""Bytes on the relay: topics, and the box around every message.

    to the GM:  the seat's public key, its ticket, a nonce, the box
    to a seat:  a nonce, the box
    in a box:   who sent it, their release, the message

This layout must never change: it is how two releases find out that they differ.
"""

import os
from enum import Enum
from typing import NamedTuple

from woundcard.live.cipher import KEY_BYTES, NONCE_BYTES, Cipher
from woundcard.live.invites import Invite

PROTOCOL = 1
LARGEST_REQUEST = 100_000
LARGEST_UPDATE = 500_000

_TICKET_BYTES = 16
_RELEASE_BYTES = 8


class Packet(NamedTuple):
    topic: str
    payload: bytes
    retain: bool = False


class Channel(NamedTuple):
    """What one end asks of its connection to the relay."""

    topics: tuple[str, ...]
    will: Packet
    """The relay sends this when the connection is lost. Anyone could, so it is only a hint."""


class Sender(Enum):
    """Both directions use one key, so this stops a message being passed back to its sender."""

    GM = b"G"
    SEAT = b"S"


class Decrypted(NamedTuple):
    message: bytes
    same_release: bool


class Addressed(NamedTuple):
    seat_key: bytes
    ticket: bytes
    sealed: bytes


def addressed(payload: bytes) -> Addressed:
    box_at = KEY_BYTES + _TICKET_BYTES
    return Addressed(payload[:KEY_BYTES], payload[KEY_BYTES:box_at], payload[box_at:])


class Envelopes:
    def __init__(self, cipher: Cipher, build: str) -> None:
        """The GM and a seat must run the same `build` of the site, as both play the rules."""
        self.cipher = cipher
        self._release = cipher.hash(f"{PROTOCOL} {build}".encode())[:_RELEASE_BYTES]

    def gm_topic(self, gm_key: bytes) -> str:
        return self._topic(b"gm", gm_key)

    def bell_topic(self, gm_key: bytes) -> str:
        """A message here says only that the GM may have come or gone, so seats should ask."""
        return self._topic(b"bell", gm_key)

    def seat_topic(self, shared_key: bytes) -> str:
        return self._topic(b"seat", shared_key)

    def ticket(self, invite: Invite, seat_key: bytes) -> bytes:
        """Shows that a key's owner has the invite, and is of no use to any other key."""
        return self.cipher.hash(b"ticket" + invite.secret + seat_key)[:_TICKET_BYTES]

    def seal(self, sender: Sender, message: bytes, shared_key: bytes) -> bytes:
        nonce = os.urandom(NONCE_BYTES)
        return nonce + self.cipher.box(sender.value + self._release + message, nonce, shared_key)

    def open(self, sender: Sender, sealed: bytes, shared_key: bytes) -> Decrypted | None:
        if len(sealed) <= NONCE_BYTES:
            return None
        content = self.cipher.unbox(sealed[NONCE_BYTES:], sealed[:NONCE_BYTES], shared_key)
        if content is None or not content.startswith(sender.value):
            return None
        release, message = content[1 : 1 + _RELEASE_BYTES], content[1 + _RELEASE_BYTES :]
        return Decrypted(message, release == self._release)

    def _topic(self, purpose: bytes, key: bytes) -> str:
        return "woundcard/" + self.cipher.hash(purpose + key)[:16].hex()
