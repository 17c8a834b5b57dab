"""Invites: the GM's public key and a random secret, in a link's fragment."""

import base64
import re
from typing import NamedTuple
from urllib.parse import unquote

from woundcard.engine import Refused
from woundcard.live.cipher import KEY_BYTES
from woundcard.storage.links import INVITE_MARK

SECRET_BYTES = 16

# Chat apps trim a final - or _ from a link, so a letter follows the 48 bytes.
_END = "w"
_PAYLOAD = re.compile(re.escape(INVITE_MARK) + r"([A-Za-z0-9_-]{64})" + _END)


class Invite(NamedTuple):
    gm_key: bytes
    secret: bytes

    @property
    def fragment(self) -> str:
        return INVITE_MARK + base64.urlsafe_b64encode(self.gm_key + self.secret).decode() + _END


def read_invite(text: str) -> Invite:
    """The invite in a link, whatever stands before or after it."""
    found = _PAYLOAD.search(unquote(text))
    if found is None:
        raise Refused("This invite was cut short. Scan the code again, or copy all of the link.")
    content = base64.urlsafe_b64decode(found[1])
    return Invite(content[:KEY_BYTES], content[KEY_BYTES:])
