"""A correction by hand moves the kinds of damage as play would."""

from support.tables import act, did, seated
from woundcard.table.commands import Correct


def test_raising_lifeblood_after_a_battle_clears_what_healing_would():
    table = act(act(seated("lifeblood", "A", "B"), "a", "damage", amount=4), "a", "end_battle")
    table = act(act(table, "a", "skip_rest"), "a", "damage", amount=3, brawl=True)
    table = act(act(table, "a", "damage", amount=5), "a", "end_battle")
    healed = act(table, "a", "heal", amount=5).card("a").state
    corrected = did(table, Correct("a", {"lifeblood": 3})).card("a").state
    assert (corrected.fresh, corrected.brawl) == (healed.fresh, healed.brawl) == (0, 3)
