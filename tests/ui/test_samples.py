"""Samples open at their game's best moment, whatever the player's usual rulings."""

import pytest

from support.headless import Tab
from woundcard import games
from woundcard.engine import Standing
from woundcard.ui import usual_rulings

WITH_STORIES = [each for each, listing in games.GAMES.items() if listing.story]


def sample_table(tab, game):
    return tab.tap("sample-tables").tap("sample-table", game=game)


@pytest.mark.parametrize("game", WITH_STORIES)
def test_a_sample_opens_in_danger_with_its_odds_and_nothing_to_undo(game):
    tab = Tab().tap("sample", game=game).think()
    (table,) = tab.tables.values()
    (card,) = table.cards
    assert card.state != table.rules.make(table.rules.sample.setup)
    assert table.rules.standing(card.state, table.rulings) is not Standing.DEAD
    assert not card.queue
    assert "%" in tab.page.by_id("chance").text
    assert not tab.controls(action="undo")
    assert tab.reopened().facts == tab.facts


def test_a_game_without_a_story_opens_unhurt(monkeypatch):
    monkeypatch.setitem(games.GAMES, "ilisara", games.GAMES["ilisara"]._replace(story=""))
    assert Tab().tap("sample", game="ilisara").facts["hp"] == "30"
    assert sample_table(Tab(), "ilisara").facts["hp"] == "30"


@pytest.mark.parametrize("game", games.GAMES)
def test_a_sample_table_is_in_mid_fight_with_its_hero_next(game):
    tab = sample_table(Tab(), game)
    (table,) = tab.tables.values()
    assert (table.fight.name, table.round) == ("The toll bridge", 2)
    assert {card.enemy for card in table.cards} == {True, False}
    assert not any(card.queue for card in table.cards)
    assert table.rules.sample.name in tab.page.by_id("next").text


@pytest.mark.parametrize("game", games.GAMES)
def test_samples_open_under_every_usual_ruling(game):
    rules = games.load(game)
    for ruling in rules.switches:
        for option in list(ruling.field.options)[1:]:
            tab = Tab()
            usual_rulings.remember(tab.app.session.workspace, rules, {ruling.id: option})
            sample_table(tab.tap("sample", game=game).tap("home"), game)
            assert [ruling.of(each.rulings) for each in tab.tables.values()] == [option] * 2


def test_the_first_screens_picture_is_of_a_real_card():
    tab = Tab()
    picture = next(each for each in tab.page if "class" in each and each["class"] == "picture")
    card = tab.tap("sample", game="fifth-edition").think().page.text
    for words in ("Wren", "/ 24", "Dying", "Death save", "10 or better", "56.5%"):
        assert words in picture.text
        assert words in card
    assert (tab.facts["hp"], tab.facts["successes"], tab.facts["failures"]) == ("0", "1", "1")
