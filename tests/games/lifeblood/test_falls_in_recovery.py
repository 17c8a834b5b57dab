"""A hero whom an effect fells during days of recovery comes round as at any other time."""

import pytest

from support.tables import act, did, seated
from woundcard.engine.effects import Repeat
from woundcard.table.commands import Act, AddEffect, CarryOn, Correct
from woundcard.table.model import Effect


@pytest.mark.parametrize(("brawl", "amount", "ends_on"), [(False, 3, 5 + 2), (True, 6, 3 + 2)])
def test_they_are_up_before_the_days_healing(brawl, amount, ends_on):
    table = act(act(seated("lifeblood", "A", "B"), "a", "damage", amount=7), "a", "end_battle")
    table = did(act(table, "a", "skip_rest"), Correct("a", {"hero_points": 0}))
    hit = Repeat("brawl" if brawl else "damage", str(amount))
    table = did(table, AddEffect(("a",), Effect("Venom", left=1, repeat=hit)))
    table = did(table, Act("day", {"a": {}}, times=2), CarryOn())
    assert table.card("a").state.lifeblood == ends_on
