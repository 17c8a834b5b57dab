"""Which relay a build names, and the embedded one. A site built here is read, and never opened."""

import re
import threading

import pytest

from support.brokers import echoes
from woundcard.site.build import build
from woundcard.site.errors import BuildError
from woundcard.site.relay import PUBLIC, chosen_relay, embedded_relay, other_origin
from woundcard.site.server import SiteServer


@pytest.mark.parametrize(
    ("given", "relay", "origin"),
    [
        ("", PUBLIC, "wss://test.mosquitto.org:8081"),
        (" OFF\n", "off", ""),
        ("/mqtt", "/mqtt", ""),
        ("ws://10.0.0.2:9001", "ws://10.0.0.2:9001", "ws://10.0.0.2:9001"),
        ("wss://a:b@Broker.example/mqtt", "wss://a:b@Broker.example/mqtt", "wss://broker.example"),
    ],
)
def test_the_variable_names_the_relay_and_its_origin(monkeypatch, given, relay, origin):
    monkeypatch.setenv("WOUNDCARD_RELAY", given)
    assert (chosen_relay(), other_origin(relay)) == (relay, origin)


@pytest.mark.parametrize(
    "given",
    [
        "broker.example",
        "mqtt://broker.example",
        "//broker.example",
        "wss://*",
        "wss://a; b *",
    ],
)
def test_anything_else_stops_the_build(monkeypatch, given):
    monkeypatch.setenv("WOUNDCARD_RELAY", given)
    with pytest.raises(BuildError, match="WOUNDCARD_RELAY"):
        chosen_relay()


def test_the_relay_is_all_that_the_policy_adds_and_off_removes_the_feature(monkeypatch, tmp_path):
    def built(relay):
        monkeypatch.setenv("WOUNDCARD_RELAY", relay)
        build(tmp_path)
        page = (tmp_path / "index.html").read_text("utf-8")
        policy = re.search(r'Security-Policy" content="([^"]*)"', page)[1].split("; ")
        return re.search(r'data-relay="([^"]*)"', page)[1], policy, list(tmp_path.rglob("*-live-*"))

    relay, policy, files = built("")
    assert (relay, len(files)) == ("wss://test.mosquitto.org:8081/mqtt", 2)
    policy.remove("connect-src 'self' wss://test.mosquitto.org:8081")
    assert built("off") == ("", policy, [])


def test_the_embedded_relay_serves_only_the_sites_own_pages(tmp_path):
    with SiteServer(tmp_path, base_path="/cards/") as server, embedded_relay() as port:
        server.relay_port = port
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            assert echoes(server.url())
            assert not echoes(server.url(), origin="https://elsewhere.example")
        finally:
            server.shutdown()
