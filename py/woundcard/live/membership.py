"""What a player's device keeps of a live table."""

import os

from attrs import frozen

from woundcard.live.cipher import KEY_BYTES
from woundcard.live.invites import Invite
from woundcard.live.messages import Tap, Verdict, Wish


@frozen
class Unconfirmed:
    tap: Tap
    label: str
    verdict: Verdict = ""
    """As this device showed it."""


@frozen
class Membership:
    invite: str
    secret_key: str
    latest: str = ""
    """The GM's latest update as it came, in Base64."""
    taps: tuple[Unconfirmed, ...] = ()
    wish: Wish | None = None
    refusals: tuple[str, ...] = ()
    """Sentences that the player has yet to put away."""
    old_refusals: tuple[str, ...] = ()
    """Those under which play has gone on. They have left the card, and are only under More."""
    labels: tuple[tuple[str, str], ...] = ()
    """The ids and labels of the latest taps that were accepted."""
    leaving: bool = False


def new_membership(invite: Invite) -> Membership:
    return Membership(invite.fragment, os.urandom(KEY_BYTES).hex())
