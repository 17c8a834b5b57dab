"""A correction by hand moves the kinds of damage as play would."""

import pytest

from support.tables import act, did, seated
from woundcard.table.commands import Correct


@pytest.mark.parametrize(("amount", "fists"), [(5, 3), (7, 1), (9, 0)])
def test_raising_lifeblood_after_a_battle_clears_what_healing_would(amount, fists):
    table = act(act(seated("lifeblood", "A", "B"), "a", "damage", amount=4), "a", "end_battle")
    table = act(act(table, "a", "skip_rest"), "a", "damage", amount=3, brawl=True)
    table = act(act(table, "a", "damage", amount=5), "a", "end_battle")
    healed = act(table, "a", "heal", amount=amount).card("a").state
    corrected = did(table, Correct("a", {"lifeblood": amount - 2})).card("a").state
    assert (corrected.fresh, corrected.brawl) == (healed.fresh, healed.brawl) == (0, fists)
