"""Several cards on one clock."""

import pytest

from support.tables import answer, done
from woundcard import Refused
from woundcard.games.fifth_edition import GAME
from woundcard.table import jobs, roster
from woundcard.table.commands import (
    Act,
    HelperRef,
    NextTurn,
)
from woundcard.table.model import Table


def act(table, action, **plans):
    return done(table, Act(action, plans)).table


def facts(table, at):
    return GAME.facts(table.cards[at].state, table.rulings)


@pytest.fixture
def table():
    """Ash is up, and to act. Wren is dying."""
    setups = {"ash": {"medicine": 5}, "wren": {}}
    cards = (
        roster.TableCard(name, name.title(), GAME.make(setup)) for name, setup in setups.items()
    )
    return act(Table("fifth-edition", cards=tuple(cards)), "damage", wren={"amount": 10})


def test_the_death_save_comes_as_the_turn_starts(table):
    result = done(table, NextTurn())
    assert (result.table.turn, result.table.round) == ("wren", 1)
    assert jobs.waiting_on(GAME, {}, result.table.card("wren")).prompt.label == "Death save"
    assert not done(answer(result.table, "wren", 12), NextTurn()).waiting


def test_first_aid_uses_the_helpers_medicine_less_their_exhaustion(table):
    table = act(table, "exhaustion", ash={"levels": 1})
    table = act(table, "stabilize", wren={"bonus": HelperRef(helper="ash")})
    assert jobs.waiting_on(GAME, {}, table.cards[1]).prompt.bonus == 3


def test_the_incapacitated_cannot_help(table):
    table = act(table, "add_condition", ash={"condition": "stunned"})
    with pytest.raises(Refused, match="can't help"):
        act(table, "stabilize", wren={"bonus": HelperRef(helper="ash")})


def test_the_stable_miss_the_partys_long_rest_but_wake_during_it(table):
    table = act(act(table, "spare", wren={}), "damage", ash={"amount": 4})
    table = act(table, "long_rest", ash={}, wren={})
    table = answer(table, "wren", (3,))
    assert (facts(table, 0)["hp"], facts(table, 1)["hp"], table.seconds) == (10, 1, 8 * 3600)
