"""The game in the "Add a game" guide, registered as the guide says and then played."""

import re
import sys
from fractions import Fraction
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

import pytest

import woundcard
from support.cards import expect
from woundcard import games

HERE = Path(__file__).parent
GUIDE = HERE.parents[1] / "docs" / "add-a-game.md"


def block(language):
    (code,) = re.findall(rf"^```{language}\n(.*?)^```", GUIDE.read_text("utf-8"), re.S | re.M)
    return code


def contract_checks():
    """The contract's tests. They are loaded by path, since test folders are not packages."""
    spec = spec_from_file_location("contract", HERE / "test_contract.py")
    contract = module_from_spec(spec)
    spec.loader.exec_module(contract)
    checks = {name: each for name, each in vars(contract).items() if name.startswith("test_")}
    assert checks
    return checks


CHECKS = contract_checks()


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    entry = eval("{" + block("diff").removeprefix("+") + "}", {"Listing": games.Listing})
    package = ModuleType(entry["candle"].package)
    monkeypatch.setitem(sys.modules, package.__name__, package)
    monkeypatch.setitem(games.GAMES, "candle", entry["candle"])
    exec(compile(block("python"), GUIDE, "exec"), vars(package))


@pytest.fixture
def dying():
    return woundcard.new("candle", "Wick").play("damage", amount=9)


def test_damage_and_healing(dying):
    assert expect(dying, flame=0, status="dying").log == ("Hit for 9: 6 → 0.",)
    expect(dying.play("heal", amount=9), flame=6, status="up")


def test_the_clock_asks_the_dying_for_their_roll(dying):
    missed = expect(dying.play("round", answers=[3]), misses=1)
    expect(missed.play("round", answers=[4]), flame=1, misses=0, status="up")
    dead = expect(missed.play("wait", minutes=1, answers=[1, 2]), status="dead")
    with pytest.raises(woundcard.Refused, match="dead"):
        dead.play("heal", amount=1)


def test_death_is_three_misses_at_even_odds(dying):
    assert dying.odds() == {"dead": Fraction(1, 8), "up": Fraction(7, 8)}


def test_a_link_round_trips(dying):
    assert woundcard.from_link(dying.link()) == [dying]


@pytest.mark.parametrize("name", CHECKS)
def test_the_contract_holds(name):
    CHECKS[name](game_id="candle")
