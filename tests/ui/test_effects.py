"""Making, saving and applying effects on the page."""

import pytest

from support.headless import Tab, alone, at_a_table, two_heroes
from woundcard import games

FIFTH = "fifth-edition"


def effects(tab, at=0):
    return tab.app.session.table.cards[at].effects


def form(tab):
    return tab.tap("more").tap("effect")


@pytest.mark.parametrize("game", games.GAMES)
def test_every_game_has_an_effect_that_hurts_and_ends_on_a_save(game):
    rules, tab = games.load(game), form(alone(game))
    tab.fill(name="Acid", count=3, repeat=rules.effect_keys[0].id, save=rules.effects.saves[0].id)
    tab.submit(amount="2d")
    assert "aria-invalid" in tab.field("amount") and "is unfinished" in tab.dialog.text
    before = tab.submit(amount=" 1 ").facts
    tab.tap("round").tap("answer", answer="failed")
    assert tab.facts != before and "Acid · 2" in tab.page.text
    tab.tap("round").tap("answer", answer="passed")
    assert not effects(tab)


def test_a_condition_takes_two_taps_and_can_be_given_a_time():
    tab = alone(FIFTH).tap("add_condition")
    tab.press(tab.controls(value="prone")[0])
    assert tab.facts["hp"] and not effects(tab) and "Prone" in tab.page.text
    tab.tap("add_condition").fill(lasts="rounds").submit(count=2)
    assert "Tap a condition" in tab.dialog.text
    tab.press(tab.controls(value="blinded")[0])
    assert "Blinded · 2 rounds" in tab.page.text
    assert "No longer blinded" in tab.tap("round").tap("round").page.text


def test_a_saved_effect_takes_two_taps_and_goes_into_a_backup():
    tab = form(at_a_table(FIFTH)).tap("effect", point="Aid")
    tab.submit(**{"amount:raised_maximum": 10, "keep": "on"})
    tab.tap("selecting").tap("select", side="enemies").tap("more").tap("saved-effect", name="Aid")
    assert [len(effects(tab, at)) for at in range(6)] == [1, 0, 1, 1, 1, 1]

    restored = Tab().open_file(tab.tap("home").tap("export-all").download)
    assert "It also adds" in restored.page.text
    restored.tap("keep")
    restored = Tab(restored.storage).tap("sample", game=FIFTH)
    assert restored.tap("more").tap("saved-effect", name="Aid").facts["max_hp"] == "34"
    assert not alone("ilisara", storage=restored.storage).tap("more").controls(name="Aid")


def test_a_saved_effect_is_concentrated_on_by_whoever_is_acting():
    tab = at_a_table(FIFTH).tap("next")
    ana, bo = (card.id for card in tab.app.session.table.cards[:2])
    form(tab.tap("card", card=bo)).submit(name="Bless", count=9, source=ana, keep="on")
    tab.tap("next").tap("card", card=ana).tap("more").tap("saved-effect", name="Bless")
    assert effects(tab)[0].source == bo
    assert "Only while Bo concentrates" in tab.tap("why-effect").dialog.text
    assert not effects(tab.tap("end-effect"))


def test_forgetting_a_saved_effect_leaves_it_in_the_form():
    tab = form(alone(FIFTH)).tap("effect", point="Poison").submit(name="Wyvern", keep="on")
    form(tab).tap("effect", kept="Wyvern").tap("forget-effect")
    assert not tab.controls(kept="Wyvern")
    first, second = effects(tab.submit())
    assert (second.name, second.repeat, second.save) == ("Wyvern", first.repeat, first.save)


def test_the_dying_show_a_chance_that_counts_a_poison():
    tab = alone(FIFTH).hit(24)
    assert tab.think().page.by_id("chance").text.startswith("59.5%")
    form(tab).tap("effect", point="Poison").submit(count=2)
    assert not tab.think().page.by_id("chance").text.startswith("59.5%")
    assert "It counts Poison" in tab.page.text and "make it certain" not in tab.page.text


def test_a_saved_effect_can_be_applied_while_a_fight_waits_for_its_initiative():
    tab = at_a_table(FIFTH)
    ana, bo = (card.id for card in tab.app.session.table.cards[:2])
    form(tab).submit(name="Bless", count=9, source=bo, keep="on")
    form(tab).tap("effect", point="Aid").submit(keep="on")
    tab.tap("new-encounter").submit(name="Crypt").tap("add").submit(name="Wight")
    tab.tap("bring-on").tap("card", card=ana)
    assert tab.app.session.table.order_open
    tab.tap("more").tap("saved-effect", name="Aid")
    assert [each.name for each in tab.app.session.card.effects] == ["Bless", "Aid", "Aid"]
    assert "Who concentrates" in tab.tap("more").tap("saved-effect", name="Bless").dialog.text


def test_no_countdown_is_promised_while_an_effect_moves_the_pool():
    tab = alone("lifeblood").hit(14)
    assert "dead within" in tab.page.text
    form(tab).fill(name="Salve", count=9, repeat="heal").submit(amount="2")
    assert "dead at −6" in tab.page.text
    assert "dead within" not in tab.page.text and "next bleed" not in tab.page.text


def test_a_drain_that_would_kill_says_so_and_leaves_a_maximum_of_0():
    tab = alone(FIFTH)
    maximum = int(tab.facts["max_hp"])
    form(tab).tap("effect", point="Life Drain")
    for amount in (maximum - 1, maximum):
        follows = tab.fill(**{"amount:drained_maximum": amount}).think().page.by_id("follows")
        assert ("dead" in follows.text) == (amount == maximum)
    assert (tab.submit().facts["status"], tab.facts["max_hp"]) == ("dead", "0")


def test_a_drained_maximum_says_that_a_long_rest_ends_it():
    tab = form(alone(FIFTH)).tap("effect", point="Life Drain").submit()
    assert "Life Drain: until a long rest" in tab.page.text


def test_a_minute_of_harm_is_ten_rounds_of_it_wherever_the_card_stands_in_the_order():
    tab, *heroes = two_heroes(FIFTH)
    for hero in heroes:
        tab.send(action="card", card=hero).tap("more").tap("correct").submit(max_hp=30, hp=30)
        form(tab).fill(name="Acid", lasts="minutes", repeat="damage").submit(count=1, amount="1")
    tab.act("wait").submit(minutes=2).settle_rolls()
    assert [card.state.hp for card in tab.app.session.table.cards] == [20, 20]


def test_an_effect_in_sequences_ends_with_its_scene_and_one_with_no_end_stays():
    tab = form(alone("echelon")).submit(name="Stun", count=3)
    form(tab).submit(name="Curse", lasts="ended")
    tab.act("scene").submit()
    assert [each.name for each in effects(tab)] == ["Curse"] and "Stun ends." in tab.page.text
