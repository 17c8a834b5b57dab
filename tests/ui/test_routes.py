"""The routing table, and the types of events."""

import re
from pathlib import Path

import pytest

from woundcard import ui
from woundcard.engine.fields import Values
from woundcard.ui.events import Control, DialogRoute, call, routing_table
from woundcard.ui.live.routes import ROUTES as LIVE_ROUTES
from woundcard.ui.routes import ROUTES


def test_two_routes_cannot_share_a_name():
    with pytest.raises(ValueError, match="“log”"):
        routing_table([Control("log", print)], [DialogRoute("log", print)])


def test_a_handler_gets_what_it_declares_in_the_declared_types():
    def handler(leading, *, by: int, values: Values, quick: bool = False, all: bool = False):
        return leading, by, values, quick, all

    sent = {"by": "-1", "values": '{"a": 1}', "quick": "", "keys": "k"}
    assert call(handler, sent, "first") == ("first", -1, {"a": 1}, True, False)


def test_every_control_in_a_template_has_a_route():
    routes = routing_table(ROUTES.values(), LIVE_ROUTES)
    tags = (
        tag
        for page in Path(ui.__file__).parent.rglob("*.html")
        for tag in page.read_text("utf-8").split("<")
    )
    named = (
        re.search(r'data-do="([^"]*)"', tag) or re.search(r'data-action="([^"]*)"', tag)
        for tag in tags
        if "call key(" not in tag
    )
    assert {each[1] for each in named if each and "{" not in each[1]} <= routes.keys()
