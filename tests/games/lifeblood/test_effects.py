"""What the card forecasts while an effect is doing harm."""

from support.headless import alone, given
from woundcard.engine.effects import Repeat
from woundcard.table.commands import AddEffect, Correct
from woundcard.table.model import Effect


def burning(points):
    tab = alone("lifeblood")
    card = tab.app.session.card.id
    given(tab, Correct(card, {"hero_points": points}))
    given(tab, AddEffect((card,), Effect("Fire", left=3, repeat=Repeat("damage", "7"))))
    return tab.send(action="redraw").think()


def words(tab):
    return " ".join(tab.page.text.split())


def test_a_deadly_effects_forecast_counts_a_hero_point_that_then_does_save():
    tab = burning(points=1)
    assert "nothing spent 0% Spend a Hero Point once it is over 100%" in words(tab)
    while tab.app.session.card.effects:
        tab.tap("round")
    assert tab.facts["status"] == "dead"
    assert tab.tap("hero_point").tap("round").facts["status"] == "stable"


def test_with_no_hero_point_none_is_promised():
    assert "Lives through it 0% Is up" in words(burning(points=0))
