"""Programs written from the first release's manual keep working. Never edit its examples."""

import sys
from pathlib import Path
from types import ModuleType

import pytest

import woundcard
from support.tables import answer, did, seated
from woundcard import games
from woundcard.engine import Repeat, Save
from woundcard.table.commands import AddEffect, NextTurn
from woundcard.table.model import Effect

EXAMPLES = Path(__file__).with_name("released")


def run(path, monkeypatch):
    module = ModuleType("example")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    exec(compile(path.read_text("utf-8"), path, "exec"), vars(module))


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.txt")), ids=lambda path: path.stem)
def test_a_pages_examples_still_run(path, monkeypatch):
    run(path, monkeypatch)


def test_the_guides_game_still_plays(monkeypatch):
    run(EXAMPLES / "add-a-game.txt", monkeypatch)
    monkeypatch.setitem(games.GAMES, "candle", games.Listing("Candle", "Six flame.", "example"))
    dying = woundcard.new("candle", "Wick").play("damage", amount=9).play("round", answers=[3])
    assert (dying.facts["misses"], str(dying.odds()["dead"])) == (1, "1/4")
    assert woundcard.from_link(dying.link()) == [dying]

    # It declares nothing for effects, and still has those that hurt, heal and end on a save.
    draught = Effect("Draught", left=2, repeat=Repeat("damage", "2"), save=Save("d20", 11))
    wax = Effect("Wax", repeat=Repeat("heal", "1"))
    table = did(seated("candle", "A"), AddEffect(("a",), draught), AddEffect(("a",), wax))
    table = answer(did(answer(did(table, NextTurn()), "a", 10), NextTurn()), "a", 11)
    assert table.rules.sheet(table.card("a").state, {}).meters[0].value == 4
    assert not table.card("a").effects
