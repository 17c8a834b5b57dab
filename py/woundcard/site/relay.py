"""The live table's relay: which one a build names, and the one that `woundcard serve` embeds."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

from woundcard.site.commands import TOOLS
from woundcard.site.errors import BuildError
from woundcard.site.registries import node_modules

PUBLIC = "wss://test.mosquitto.org:8081/mqtt"
EMBEDDED = "./relay"
OFF = "off"

_PATH = r"[\w./~%-]*"
_ELSEWHERE = re.compile(
    rf"(wss?://)(?:[\w.~%:-]+@)?([a-z0-9.-]+(?::[0-9]{{1,5}})?)(?:/{_PATH})?", re.A | re.I
)
_BESIDE_THE_SITE = re.compile(rf"\.?/(?!/){_PATH}", re.A)


def chosen_relay(default: str = PUBLIC) -> str:
    """What WOUNDCARD_RELAY names. GitHub passes a variable that isn't set as blank."""
    relay = os.environ.get("WOUNDCARD_RELAY", "").strip() or default
    if relay.lower() == OFF:
        return OFF
    if not (_ELSEWHERE.fullmatch(relay) or _BESIDE_THE_SITE.fullmatch(relay)):
        raise BuildError(
            f"WOUNDCARD_RELAY is “{relay}”. It takes a broker's WebSocket address, such as "
            "wss://broker.example.org:8084/mqtt, a path on the site's own host, or off."
        )
    return relay


def other_origin(relay: str) -> str:
    """What the Content Security Policy must allow beside the site itself, if anything."""
    found = _ELSEWHERE.fullmatch(relay)
    return (found[1] + found[2]).lower() if found else ""


@contextmanager
def embedded_relay() -> Iterator[int]:
    """Runs a broker on loopback, and yields its port. Phones reach it through the site's server."""
    modules = node_modules()
    command = [shutil.which("node") or "node", str(TOOLS / "relay.mjs"), str(modules)]
    # The broker stops when its input closes, so it can't outlive this process.
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as broker:
        port = broker.stdout.readline() if broker.stdout else b""
        if not port:
            raise BuildError("The live table's relay didn't start.")
        yield int(port)
