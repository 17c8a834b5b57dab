"""An unexpected exception leaves the state as it was, and shows a plain message."""

import pytest

from support.headless import alone
from woundcard.storage import saves
from woundcard.storage.files import read_file
from woundcard.ui import screens
from woundcard.ui.card import dock, previews
from woundcard.ui.card import view as cards
from woundcard.ui.events import Control, DialogRoute
from woundcard.ui.routes import ROUTES


def fail_to_draw(monkeypatch, unlucky):
    made = cards.CardView
    monkeypatch.setattr(
        cards, "CardView", lambda card, *rest: boom() if unlucky(card) else made(card, *rest)
    )


def boom(*_args, **_options):
    raise ZeroDivisionError("<boom>")


@pytest.fixture
def tab():
    tab = alone("ilisara").hit(4).think()
    tab.expects_faults = True
    return tab


def state_of(tab):
    return tab.tables, dict(tab.storage.texts)


def shows_the_fault(tab):
    return (
        "Your characters are as they were" in tab.front.text
        and "ZeroDivisionError: <boom>" in tab.fault
        and any(each.attributes.get("data-copy") == "fault-details" for each in tab.front)
    )


def test_a_handler_that_fails_halfway_changes_nothing(tab, monkeypatch):
    before = state_of(tab)
    halfway = Control("dock", lambda session: (dock.press_key(session, action="damage"), boom()))
    monkeypatch.setitem(ROUTES, "dock", halfway)

    assert shows_the_fault(tab.hit(5))
    assert state_of(tab) == before
    assert tab.details["spoken"] == ""

    monkeypatch.undo()
    assert tab.tap("close").hit(1).facts["hp"] == "25"
    assert tab.tap("undo").facts["hp"] == "26"


def test_a_state_that_cannot_be_drawn_is_not_kept(tab, monkeypatch):
    before = state_of(tab)
    fail_to_draw(monkeypatch, lambda card: card.state.hp == 21)

    assert shows_the_fault(tab.hit(5))
    assert state_of(tab) == before
    assert tab.tap("close").facts["hp"] == "26"


def test_a_state_that_cannot_be_written_is_not_kept(tab, monkeypatch):
    before = state_of(tab)
    monkeypatch.setattr(saves, "encode", boom)

    assert shows_the_fault(tab.hit(5))
    assert state_of(tab) == before


def test_a_dialog_that_fails_gives_way_to_the_message(tab, monkeypatch):
    monkeypatch.setitem(ROUTES, "more", DialogRoute("more", boom))

    assert shows_the_fault(tab.tap("more"))
    assert tab.tap("close").dialog is None


def test_a_preview_that_fails_does_not_jam_the_dock(tab, monkeypatch):
    monkeypatch.setattr(previews, "of", boom)

    assert shows_the_fault(tab.tap("digit", digit="5"))
    assert not tab.tap("close").fault


def test_when_no_screen_can_be_drawn_the_save_is_still_offered(tab, monkeypatch):
    tables = tab.tables
    monkeypatch.setattr(screens.Screens, "render", boom)

    assert shows_the_fault(tab.send(action="redraw"))
    assert tab.details["stamp"] is None, "the next visit would paint the fault"
    rescued = read_file(tab.tap("export-raw").download.encode())
    assert [each.table for each in rescued.tables] == list(tables.values())


def test_a_card_that_cannot_be_drawn_does_not_bar_the_way_to_the_others(tab, monkeypatch):
    tab.tap("home").healthy("lifeblood")
    fail_to_draw(monkeypatch, lambda card: card.name == "Kalan")

    assert shows_the_fault(tab.send(action="redraw"))
    assert "Mira Voss" in tab.tap("home").page.text


def test_a_forecast_that_fails_is_reported_once_and_play_goes_on(tab, monkeypatch):
    def failing_work():
        yield
        boom()

    odds = tab.app.session.odds
    answer = odds.answer
    before = state_of(tab.hit(26).settle_rolls())
    monkeypatch.setattr(odds, "answer", lambda key, _work: answer(key, failing_work))
    tab.send(action="redraw")

    assert shows_the_fault(tab.think())
    assert state_of(tab) == before
    assert not tab.tap("close").think().fault
    assert "can't be worked out" in tab.page.text
