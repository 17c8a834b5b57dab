"""The strict reader: each limit at its edge, and values that would break the rules."""

import json

import pytest

from storage.rig import link_of, on_disk, saved
from support.tables import did
from woundcard import Refused
from woundcard.engine.words import DAY, YEAR
from woundcard.storage.files import read_file
from woundcard.storage.links import read_link
from woundcard.table.commands import CarryOn, NextRound
from woundcard.table.model import FOREVER

STATE = {"hp": 20, "max_hp": 20}
FALLING = {"action": "damage", "values": {"amount": 20}}
WAIT = {"action": "wait", "plans": {"a": {"minutes": 1}}, "length": 60, "left": 60}


def card(**changes):
    return {"id": "a", "name": "Mira", "state": STATE} | changes


def table(only=None, **changes):
    return {"game": "ilisara", "id": "t", "cards": [only or card()]} | changes


def crowd(size, **changes):
    return table(cards=[card(id=f"c{number}", **changes) for number in range(size)])


def legacy(**state):
    return table(card(state=STATE | state), game="immortal-legacy")


def from_file(raw):
    content = json.dumps({"woundcard": 2, "tables": [{"table": raw}]}).encode()
    return read_file(content).tables[0].table


def from_link(raw):
    return read_link(link_of({"woundcard": 2, "table": raw}))


def hit(amount):
    return table(card(queue=[FALLING, {"action": "damage", "values": {"amount": amount}}]))


EDGES = {
    "500 cards": (crowd, 500),
    "80 characters": (lambda size: table(card(name="x" * size)), 80),
    "2,000 characters": (lambda size: table(card(notes="x" * size)), 2_000),
    "9,999": (hit, 9_999),
    "skip's length": (lambda size: table(skip=WAIT | {"length": size}), YEAR),
    "at most 50": (lambda size: table(card(effects=[{"name": "Hexed"}] * size)), 50),
    "at most 400": (lambda size: table(card(queue=[FALLING] * size)), 400),
}


@pytest.mark.parametrize("read", [from_file, from_link])
@pytest.mark.parametrize("words", EDGES)
def test_a_limit_is_allowed_and_one_more_is_refused(words, read):
    make, limit = EDGES[words]
    assert read(make(limit)).cards
    with pytest.raises(Refused, match=words):
        read(make(limit + 1))


DRAIN = {"name": "Cold", "every": 0, "unit": "hours", "left": 1, "dl": 15}
DAYS = {"action": "day", "plans": {}, "length": 2 * DAY, "left": 0, "times": 365}
HOSTILE = {
    "Mira: .* should be a whole number, not a decimal": table(card(state=STATE | {"hp": 2.0})),
    "should be a whole number, not true or false": table(card(state=STATE | {"hp": True})),
    "should be true or false, not text": table(card(enemy="no")),
    "should be a list, not text": table(ended="abc"),
    "should be text, not nothing": table(card(name=None)),
    "far too large": table(card(queue=[FALLING | {"seconds": 10**30}])),
    "has no “max_hp”": table(card(state={"hp": 1})),
    "has “__class__”, which Woundcard doesn't store": table(card(__class__="x")),
    "has “\\?”": table(card(**{"\ud800": 1})),
    "Name holds a control character": table(card(name="a\ud800")),
    "Name is blank": table(card(name=" ")),
    "An id takes": table(card(id='"><script>')),
    "Two cards have the same id": table(cards=[card(), card()]),
    "no game “os”": table(game="os"),
    "no ruling “x”": table(rulings={"x": "y"}),
    "Lasts until takes rounds, .* not “never”": table(
        card(effects=[{"name": "Hexed", "until": "never"}])
    ),
    "at most 6": legacy(marks=[{"cause": "Drowning"}] * 9),
    "from 1 to .* not 0": legacy(drains=[DRAIN]),
    "no action “fly”": table(card(queue=[{"action": "fly"}])),
    "Amount is missing": table(card(queue=[{"action": "damage"}])),
    "Mira: A waiting roll makes no sense": table(card(queue=[{}])),
    "waiting roll makes no sense": table(card(queue=[FALLING | {"stage": "begin"}])),
    "roll makes no sense": table(card(queue=[FALLING | {"stage": "tick"}])),
    "1,000 answers": table(card(queue=[FALLING | {"answers": [["d", [1]]] * 1_001}])),
    "10,000 waiting rolls": crowd(26, queue=[{"stage": "due"}] * 400),
    "skip of time in progress makes no sense": table(skip=WAIT | {"action": "damage"}),
    "progress makes no sense": table(skip=WAIT | {"left": 61}),
    "makes no sense": table(skip=WAIT | {"times": 2}),
    "a year at most": table(game="lifeblood", cards=[], skip=DAYS),
    "more than the 500 cards": table(ended=["a"] * 501),
}


@pytest.mark.parametrize("read", [from_file, from_link])
@pytest.mark.parametrize("words", HOSTILE)
def test_what_would_break_the_page_is_refused_in_plain_words(words, read):
    with pytest.raises(Refused, match=words):
        read(HOSTILE[words])


def test_a_queue_that_needs_no_answer_is_refused_in_a_link_and_played_on_in_a_file():
    stalled = table(card(queue=[{"action": "damage", "values": {"amount": 1}}]))
    with pytest.raises(Refused, match="Mira waits for a roll that the rules don't ask for"):
        from_link(stalled)
    (played,) = from_file(stalled).cards
    assert (played.queue, played.state.hp) == ((), 19)


def test_a_skip_with_nothing_to_wait_for_arrives_paused():
    arrived = from_file(table(skip=WAIT))
    assert (arrived.skip.paused, arrived.seconds) == (True, 0)
    assert did(arrived, CarryOn()).seconds == 60


def test_a_clock_at_its_limit_still_plays_and_saves():
    late = did(from_file(table(seconds=FOREVER, round=FOREVER)), NextRound())
    assert on_disk(saved(late)) == {"t": late}


@pytest.mark.parametrize(
    ("held", "cause"),
    [
        ({"do": "fly", "id": "a"}, "no command “fly”"),
        ({"do": "next_turn"}, "has no “id”"),
        ({"do": "undo", "id": "a"}, "make no sense"),
        (
            {"do": "act", "id": "a", "action": "damage", "plans": {"a": {"amount": "7"}}},
            "whole number",
        ),
        (
            {"do": "act", "id": "a", "action": "damage", "plans": {"a": {}}, "dice": "9d99"},
            "too many dice",
        ),
        ({"do": "correct", "id": "a", "card": "a", "values": {"hp": {}}}, "takes text"),
        (
            {"do": "edit_card", "id": "a", "card": "a", "details": {"group": "", "id": "b"}},
            "no “id” to edit",
        ),
    ],
)
def test_a_held_act_passes_the_same_reader(held, cause):
    with pytest.raises(Refused, match=cause):
        from_file(table(card(queue=[FALLING]), held=[held]))
