"""A party on a frozen pass: one hazard for all, and one healer among them."""

import pytest

from support.tables import answer, done
from woundcard import Refused, games
from woundcard.table.commands import (
    Act,
    HelperRef,
)
from woundcard.table.model import Table, TableCard

GAME = games.load("immortal-legacy")


def party(**setups):
    cards = tuple(TableCard(name, name.title(), GAME.make(setup)) for name, setup in setups.items())
    return Table(GAME.id, cards=cards)


def act(table, action, **plans):
    return done(table, Act(action, plans))


def test_exposure_skips_the_construct():
    cold = {"condition": "exposed"}
    result = act(
        party(oren={}, golem={"nature": "fabricated"}), "add_condition", oren=cold, golem=cold
    )
    assert result.waiting == {"oren"}
    assert [line.text for line in result.lines] == ["Not Exposed: Fabricated creatures are immune."]


def test_a_healer_tends_one_patient_with_their_own_bonus_and_penalties():
    table = party(oren={}, tor={}, sefa={"healing": 9})
    table = act(table, "direct_damage", oren={"amount": 20}, tor={"amount": 20}).table
    table = act(table, "fatigue", sefa={"stages": 1}).table
    tended = {"healer": HelperRef(helper="sefa")}
    with pytest.raises(Refused, match="only one patient"):
        act(table, "sleep", oren=tended, tor=tended)
    with pytest.raises(Refused, match="can't help"):
        act(table, "sleep", oren={"healer": HelperRef(helper="tor")})
    table = act(table, "sleep", oren=tended, tor={"quality": "poor"}, sefa={}).table
    table = answer(table, "oren", (8,))
    assert [card.state.hp for card in table.cards] == [10 + 3 + 5, 10 + 1, 30]
