"""Relays on loopback that a test can stop and start, each behind a site that names it."""

import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

from paho.mqtt import client as mqtt

from woundcard.site.relay import embedded_relay
from woundcard.site.server import LOOPBACK


def echoes(site_url, origin=""):
    """Whether a site's embedded relay carries a message for a page of this origin, or its own."""
    site, heard = urlsplit(site_url), []
    client = mqtt.Client(mqtt.CallbackAPIVersion.VERSION2, transport="websockets")
    client.on_message = lambda _client, _data, message: heard.append(message.payload)
    client.ws_set_options(f"{site.path}relay", {"Origin": origin or f"http://{site.netloc}"})
    with suppress(ConnectionError):
        client.connect(site.hostname, site.port)
        client.subscribe("woundcard/test")
        deadline = time.monotonic() + 5
        while not heard and time.monotonic() < deadline:
            client.publish("woundcard/test", b"hello")
            client.loop(0.1)
        client.disconnect()
    return bool(heard)


class Broker:
    def __init__(self):
        self._running = ExitStack()

    def stop(self):
        self._running.close()


class Embedded(Broker):
    def __init__(self, server):
        super().__init__()
        self._server = server

    def start(self):
        self._server.relay_port = self._running.enter_context(embedded_relay())


def free_port():
    with socket.create_server((LOOPBACK, 0)) as listener:
        return listener.getsockname()[1]


class Mosquitto(Broker):
    def __init__(self, directory):
        super().__init__()
        self.port, self._config = free_port(), directory / "mosquitto.conf"
        # Version 2.0 won't start with WebSockets alone, and heeds the address only with ipv4.
        self._config.write_text(
            f"listener {free_port()} {LOOPBACK}\n"
            f"listener {self.port} {LOOPBACK}\nprotocol websockets\nsocket_domain ipv4\n"
            "allow_anonymous true\nlog_dest none\n"
        )

    def start(self):
        program = shutil.which("mosquitto") or shutil.which("mosquitto", path="/usr/sbin")
        assert program, "This test needs Mosquitto: apt-get install mosquitto"
        process = self._running.enter_context(subprocess.Popen([program, "-c", self._config]))
        self._running.callback(process.kill)
        for _ in range(100):
            with suppress(ConnectionError), socket.create_connection((LOOPBACK, self.port)):
                return
            time.sleep(0.05)
        raise AssertionError("Mosquitto didn't start.")
