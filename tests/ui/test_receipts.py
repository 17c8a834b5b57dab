"""A rest's receipt covers all of it, however it was broken up."""

import pytest

from support.headless import alone, at_a_table, given
from woundcard.engine.effects import Repeat
from woundcard.table.commands import AddEffect
from woundcard.table.model import Effect


def stopped_by_a_death(action):
    tab = at_a_table("immortal-legacy")
    tab.act("start_continual", amount=9, unit="hours").submit().settle_rolls()
    return tab.act(action).submit()


def receipt_of(tab):
    return tab.app.session.view.dialog.args["ready"]


@pytest.mark.parametrize("decision", ["carry-on", "stop-skip"])
def test_a_reload_leaves_a_rests_receipt_as_it_would_have_been(decision):
    tab = stopped_by_a_death("sleep")
    first = receipt_of(tab)
    reloaded = receipt_of(tab.reopened().send(action=decision))
    assert (reloaded.title, reloaded.falls) == ("Sleep", first.falls)
    assert first.entries[0].who == "Ana" and first.entries[0] in reloaded.entries
    assert reloaded[:4] == receipt_of(tab.tap(decision))[:4]


def test_a_lone_cards_wait_keeps_its_name_and_its_start_but_nothing_earlier():
    tab = alone("immortal-legacy")
    tab.act("start_continual", amount=10, unit="hours").submit().settle_rolls()
    tab.act("wait").submit(hours=8)
    assert tab.app.session.table.skip.paused
    told = tab.page.by_id("receipt")
    whole = tab.reopened().tap("stop-skip").page.by_id("receipt")
    assert "Wait 8 hours" in whole.text and "continued" not in whole.text
    sentences = [[each.text for each in receipt if each.tag == "p"] for receipt in (told, whole)]
    assert sentences[0] and sentences[0] == sentences[1]


def test_a_wait_that_a_reload_interrupts_has_its_receipt_after_its_last_roll():
    tab = alone("ilisara").hit(30).tap("answer", answer="none")
    tab = tab.act("wait").submit(minutes=1).reopened()
    while tab.page.by_id("prompt"):
        tab.hit(1, "rolled")
    assert "Wait 1 min" in tab.page.by_id("receipt").text


def test_a_roll_made_while_a_rest_has_stopped_does_not_bring_its_receipt_back():
    tab = stopped_by_a_death("sleep").tap("close")
    tab.send(action="card", card=tab.app.session.table.cards[1].id)
    for character in "d4":
        tab.send(action="type", text=character)
    assert tab.tap("damage").reopened().tap("roll").dialog is None


def test_a_receipt_leaves_out_what_was_undone():
    tab = alone("ilisara").hit(30).tap("answer", answer="none").act("wait").submit(minutes=1)
    tab.hit(1, "rolled").tap("undo")
    while tab.page.by_id("prompt"):
        tab.hit(2, "rolled")
    told = tab.page.by_id("receipt").text
    assert "Undone" not in told and told.count("0 → −5") == 1


def test_an_act_played_while_a_wait_stands_stopped_is_not_told_as_stopped():
    tab = at_a_table("echelon").tap("end-fight").submit().send(action="close")
    ana = tab.app.session.table.cards[0].id
    given(tab, AddEffect((ana,), Effect("Acid", repeat=Repeat("damage", "99"))))
    assert receipt_of(tab.act("wait").submit(minutes=10)).stopped
    assert receipt_of(tab.tap("close").act("scene").submit()).title == "Next Scene"
