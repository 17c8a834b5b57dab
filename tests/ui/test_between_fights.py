"""What a fight's start or end does to the effects that run through it."""

import pytest

from support.headless import Tab, alone, at_a_table, given, two_heroes
from woundcard.table.commands import Act


def card(tab, name):
    return next(each for each in tab.app.session.table.cards if each.name == name)


def start_fight(tab, **scores):
    numbers = {card(tab, name).id: score for name, score in scores.items()}
    return tab.tap("start-fight").submit(**numbers)


def in_a_fight(game="ilisara"):
    tab = Tab().tap("new-table", game=game).submit()
    for name in ("Ana", "Bo"):
        tab.tap("add").submit(name=name, max_hp=30)
    return start_fight(tab.tap("add").submit(kind="enemy", name="Ogre"), Ogre=20, Ana=10, Bo=5)


def effect_form(tab, name):
    if tab.app.session.view.card != card(tab, name).id:
        tab.tap("card", card=card(tab, name).id)
    return tab.tap("more").tap("effect")


def acid(name, moment, rounds):
    tab = effect_form(in_a_fight(), name).fill(name="Acid", repeat="damage")
    return tab.submit(count=rounds, amount=1, repeat_at=moment)


@pytest.mark.parametrize("moment", ["start", "end"])
@pytest.mark.parametrize("name", ["Ana", "Bo"])
@pytest.mark.parametrize(("rounds", "turns"), [(2, 0), (2, 2), (1, 2)])
@pytest.mark.parametrize("then", ["wait", "rounds", "fight"])
def test_an_effect_acts_once_for_each_of_its_rounds(moment, name, rounds, turns, then):
    tab = acid(name, moment, rounds)
    for _ in range(turns):
        tab.tap("next")
    tab.tap("end-fight").tap("close")
    if then == "wait":
        tab.tap("wait")
        if tab.dialog:
            tab.submit()
    else:
        if then == "fight":
            start_fight(tab, Bo=10, Ana=5)
        for _ in range(rounds + 1):
            tab.tap("round")
    assert (card(tab, name).state.hp, card(tab, name).effects) == (30 - rounds, ())


@pytest.mark.parametrize("moment", ["start", "end"])
def test_an_effect_still_shows_its_rounds(moment):
    assert "Acid · 3 rounds" in acid("Bo", moment, 3).tap("end-fight").tap("close").page.text


def test_the_end_of_a_fight_adds_no_round_to_an_effect():
    tab = effect_form(in_a_fight("fifth-edition"), "Ana").tap("effect", point="Rage").submit()
    assert "Rage · 100 rounds" in tab.tap("end-fight").tap("close").page.text


def test_an_amount_left_blank_is_no_part_of_a_rests_name():
    tab = alone("ilisara").hit(10).tap("night_rest").submit()
    assert tab.page.by_id("undo").text.split("“")[1].strip() == "Night's rest”"
    assert "None" not in tab.page.by_id("receipt").text


def test_end_fight_warns_of_a_death_behind_a_waiting_roll():
    tab = in_a_fight("echelon")
    tab.tap("card", card=card(tab, "Ana").id).hit(30).hit(1).tap("end-fight").think()
    told = "Ana: Dies unconscious, since this Scene is not a rest. In all: dead."
    assert told in tab.dialog.text


def test_a_party_form_gives_the_reason_for_a_death_behind_a_waiting_roll():
    tab = at_a_table("echelon")
    tab.tap("card", card=card(tab, "Ana").id).hit(30).hit(1)
    tab.app.session.open("party-form", action="scene", values={}, only="")
    assert "not a rest. In all: dead." in tab.send(action="redraw").think().dialog.text


def test_end_fight_warns_of_a_wound_that_is_yet_to_be_picked():
    tab = in_a_fight("echelon")
    tab.tap("card", card=card(tab, "Ana").id).hit(30).hit(1)
    tab.tap("answer", answer="physical").hit(2, "heal")
    told = tab.tap("end-fight").think().dialog.text
    assert "May be left with a permanent harm" in told and "First comes Ana’s choice" in told


def test_end_fight_says_that_its_rest_wakes_a_fallen_enemy():
    tab = in_a_fight("echelon")
    tab.send(action="card", card=card(tab, "Ogre").id).hit(card(tab, "Ogre").state.hp)
    assert "Ogre: Tended" in tab.tap("end-fight").fill(rest="on").think().dialog.text
    told = tab.submit().dialog.text
    assert told.count("Ogre:") == 1 and "The clock runs on" not in told


def hold(tab, name, rounds, caster="Ogre"):
    source = effect_form(tab, name).field("source")
    chosen = next(each["value"] for each in source if caster in each.text)
    return tab.submit(name="Hold", count=rounds, source=chosen)


def test_concentration_ends_when_the_spell_runs_out_on_its_last_target():
    tab = hold(hold(in_a_fight("fifth-edition"), "Ana", 1), "Bo", 2).tap("round")
    assert card(tab, "Ogre").state.concentrating and not card(tab, "Ana").effects
    assert not card(tab.tap("round"), "Ogre").state.concentrating


def test_concentration_ends_when_a_spell_on_the_caster_runs_out():
    tab = hold(in_a_fight("fifth-edition"), "Ogre", 1)
    assert card(tab, "Ogre").state.concentrating
    assert not card(tab.tap("round"), "Ogre").state.concentrating


def test_an_old_spell_that_runs_out_off_stage_leaves_the_next_one_alone():
    tab = hold(in_a_fight("fifth-edition"), "Ana", 1).tap("more").tap("send-off").tap("round")
    tab.tap("round").tap("card", card=card(tab, "Ogre").id).act("concentrate").tap("bring-on")
    assert card(tab, "Ogre").state.concentrating and not card(tab, "Ana").effects


def test_a_rests_form_warns_that_someone_who_is_left_out_loses_theirs():
    tab, ana, bo = two_heroes("lifeblood")
    given(tab, Act("damage", {each: {"amount": 4} for each in (ana, bo)}))
    given(tab, Act("wait", {ana: {"minutes": 10}}))
    tab.send(do="offer", action="rest", everyone="").fill(**{f"@{ana}": ""})
    assert "Ana: Left out, so by then it is too late for “Rest”." in tab.think().dialog.text


def test_the_header_says_whether_a_fight_is_on():
    tab = at_a_table("fifth-edition")
    assert "no fight yet" in tab.page.text and "no fight yet" not in tab.tap("next").page.text
