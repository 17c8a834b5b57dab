"""Who helps: what the forms offer and say, against what the table then does."""

import pytest

from support.headless import Tab, given
from woundcard.engine.effects import Save
from woundcard.table.commands import Act, AddEffect, Correct
from woundcard.table.model import Effect, Until


def party(game):
    tab = Tab().tap("new-table", game=game).submit()
    for name in ("Ana", "Bo", "Cy"):
        tab.tap("add").submit(name=name)
    return tab, [card.id for card in tab.app.session.table.cards]


def words(element):
    return " ".join(element.text.split())


def offered(tab, name):
    return [each.text for each in tab.field(name) if each.tag == "option"]


def choose(tab, name, value):
    return tab.enter(tab.field(name), value).think()


def asked_of(tab, card_id):
    session = tab.app.session
    asked = session.waiting_on(session.table.card(card_id))
    return asked and asked.prompt


def two_patients():
    tab, (ana, bo, cy) = party("immortal-legacy")
    given(tab, Correct(cy, {"healing": 8}))
    given(tab, Act("direct_damage", {ana: {"amount": 15}, bo: {"amount": 15}}))
    return tab, (ana, bo, cy)


def test_the_form_names_a_check_that_the_helper_must_pass_first():
    tab, (ana, bo, cy) = party("ilisara")
    given(tab, Correct(ana, {"comatose": True}))
    given(tab, Correct(bo, {"first_aid": 2, "stamina": 1}))
    given(tab, Act("add_injury", {bo: {"injury": "head_trauma"}}))
    tab.send(action="card", card=ana).act("first_aid").think()
    assert offered(tab, "bonus@helper")[1:] == ["Bo (+2)", "Cy (+0)"]
    assert "Then asks: First Aid" in words(tab.dialog)

    tab.tap("close").tap("add").submit(kind="enemy0")
    tab.send(action="card", card=ana).act("first_aid")
    assert offered(tab, "bonus@helper")[1:] == ["Cy (+0)", "Bo (+2, Head Trauma check first)"]
    assert "Then asks: Helper's Head Trauma" in words(choose(tab, "bonus@helper", bo).dialog)
    assert "Then asks: First Aid" in words(choose(tab, "bonus@helper", cy).dialog)
    assert asked_of(choose(tab, "bonus@helper", bo).submit(), ana).bonus == 1


def test_a_second_patient_is_objected_to_as_they_are_chosen():
    tab, (ana, bo, cy) = two_patients()
    choose(tab.act("sleep"), f"{ana}:healer@helper", cy)
    assert "only one patient" not in words(tab.dialog)
    choose(tab, f"{bo}:healer@helper", cy)
    objection = "Cy can tend only one patient. That is Ana."
    assert tab.dialog.by_id(f"field-{bo}:healer@helper-hint").text == objection
    assert f"Bo: {objection}" in words(tab.dialog)
    assert "only one patient" not in words(choose(tab, f"@{ana}", "").dialog)


@pytest.mark.parametrize(
    ("lasts", "fit"),
    [
        ({"left": 3}, True),
        ({"until": Until.SECONDS, "left": 3600}, True),
        ({"until": Until.ENDED, "save": Save("stamina", 8)}, True),
        ({"until": Until.SECONDS, "left": 9 * 3600}, False),
        ({"until": Until.ENDED}, False),
    ],
)
def test_a_healer_is_offered_for_a_night_if_they_will_be_fit_by_its_end(lasts, fit):
    tab, (ana, _, cy) = two_patients()
    given(tab, AddEffect((cy,), Effect("Held", carries={"paralyzed": 1}, **lasts)))
    assert ("Cy (+8, once fit)" in words(tab.act("sleep").dialog)) == fit
    if fit:
        choose(tab, f"{ana}:healer@helper", cy)
        assert "That counts on Cy being fit to help by the end." in words(tab.dialog)
        tab.submit()
        while asked_of(tab, cy):
            tab.press(tab.controls(action="roll")[0])
        assert asked_of(tab, ana).bonus == 8


def test_a_knocked_out_healer_tends_the_days_that_follow():
    tab, (ana, _, cy) = party("lifeblood")
    given(tab, Correct(cy, {"healer_rank": 2, "mind": 1}))
    given(tab, Act("damage", {ana: {"amount": 6}, cy: {"amount": 12, "brawl": True}}))
    assert "Cy (+3, once fit)" in offered(tab.act("day"), "healer@helper")
    assert asked_of(choose(tab, "healer@helper", cy).submit(), ana).bonus == 3


def test_a_healer_whom_only_the_days_wake_must_take_part_in_them():
    tab, (ana, _, cy) = party("lifeblood")
    given(tab, Correct(cy, {"healer_rank": 2, "lifeblood": 0, "status": "passed_out"}))
    given(tab, Act("damage", {ana: {"amount": 6}}))
    objection = "Cy will be fit to help only if ticked too."
    assert objection not in words(choose(tab.act("day"), "healer@helper", cy).dialog)
    assert objection in words(choose(tab, f"@{cy}", "").dialog)
    assert asked_of(choose(tab, f"@{cy}", "on").submit(), ana)


def test_a_healer_who_is_fit_comes_before_a_better_one_who_is_not_yet():
    tab, (ana, bo, cy) = party("lifeblood")
    given(tab, Correct(bo, {"healer_rank": 1}))
    given(tab, Correct(cy, {"healer_rank": 3}))
    given(tab, Act("damage", {ana: {"amount": 8}, cy: {"amount": 12, "brawl": True}}))
    given(tab, Act("end_battle", {ana: {}, bo: {}, cy: {}}))
    names = offered(tab.act("rest_and_treat").think(), "rank@helper")
    assert names == ["Someone else", "Bo (+1)", "Cy (+3, once fit)"]
