"""The `woundcard` command."""

import argparse
import contextlib
import signal
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from woundcard.site.build import build
from woundcard.site.errors import BuildError
from woundcard.site.relay import EMBEDDED, chosen_relay, embedded_relay
from woundcard.site.server import EVERY_INTERFACE, LOOPBACK, SiteServer, network_addresses


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="woundcard", description="Build or serve Woundcard.")
    commands = parser.add_subparsers(dest="command", required=True)
    serving = commands.add_parser("serve", help="build the site and serve it")
    serving.add_argument("--port", type=int, default=8000, help="default: %(default)s")
    serving.add_argument("--lan", action="store_true", help="let in others on the same network")
    building = commands.add_parser("build", help="write the static site to a directory")
    building.add_argument("directory", type=Path)
    options = parser.parse_args(arguments)
    try:
        if options.command == "serve":
            _serve(options.port, options.lan)
        else:
            _build(options.directory, chosen_relay())
            print(f"The site is in {options.directory}")
    except (BuildError, OSError) as error:
        sys.exit(f"woundcard: {error}")


def _build(directory: Path, relay: str) -> None:
    print("Building. The first time, this fetches and compiles the runtime.", flush=True)
    build(directory, relay=relay)


def _serve(port: int, lan: bool) -> None:
    # Being told to stop is like Ctrl+C: the built site is cleared away.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        contextlib.suppress(KeyboardInterrupt),
        tempfile.TemporaryDirectory(prefix="woundcard-") as directory,
        _listen(Path(directory), port, lan) as server,
        contextlib.ExitStack() as running,
    ):
        relay = chosen_relay(default=EMBEDDED)
        _build(Path(directory), relay)
        if relay == EMBEDDED:
            server.relay_port = running.enter_context(embedded_relay())
        addresses = network_addresses() if lan else []
        server.link_host = addresses[0] if addresses else ""
        print(f"Woundcard is at {server.url(server.link_host or LOOPBACK)}")
        for address in addresses[1:]:
            print(f"If phones can't open that, use {server.url(address)}")
        if addresses:
            print(f"Characters saved at {server.url()} are still there.")
        elif lan:
            print("This machine is on no network, so phones can't open it.")
        sys.stdout.flush()
        server.serve_forever()


def _listen(directory: Path, port: int, lan: bool) -> SiteServer:
    # Characters are saved by address, so moving to a free port would seem to lose them.
    try:
        return SiteServer(directory, EVERY_INTERFACE if lan else LOOPBACK, port)
    except (OSError, OverflowError) as error:
        raise BuildError(
            f"Can't listen on port {port} ({error}). Choose another with --port (PORT= for make)."
        ) from error
