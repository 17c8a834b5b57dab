"""The card's warnings follow the rulings."""

import pytest

from support.tables import did, seated
from woundcard.table.commands import Correct, SetRulings


@pytest.mark.parametrize(
    ("ruled", "until"), [("recovery", "until Recovery"), ("scene", "Bonuses return as this Scene")]
)
def test_the_critical_note_says_when_bonuses_return(ruled, until):
    table = seated("echelon", "Mira")
    table = did(table, Correct("mira", {"critical": True}), SetRulings({"critical_ends": ruled}))
    (note,) = table.rules.sheet(table.card("mira").state, table.rulings).notes
    assert (note.aside + note.text).startswith(until)
