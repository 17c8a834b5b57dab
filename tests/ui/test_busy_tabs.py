"""On a slow device even a plain hit takes several slices, and another tab may write between."""

import pytest

from support.headless import Tab, alone


@pytest.fixture
def tabs(monkeypatch):
    first = alone("ilisara")
    second = Tab(first.storage, place=first.details["place"])
    monkeypatch.setattr("woundcard.ui.playing.SLICE_SECONDS", -1)
    return first, second


def begin_a_hit(tab):
    tab.app.dispatch({"do": "type", "text": "1"})
    return tab.app.dispatch({"do": "dock", "action": "damage"})


@pytest.mark.parametrize("slices", range(4))
def test_a_hit_in_another_tab_between_any_two_slices_is_kept(tabs, slices):
    first, second = tabs
    begin_a_hit(first)
    for _ in range(slices):
        first.app.dispatch({"action": "continue"})
    second.hit(10)
    assert first.send(action="continue").reopened().facts["hp"] == "19"


def test_a_redraw_plays_no_tap_that_was_waiting(tabs):
    first, _ = tabs
    frame = begin_a_hit(first)
    first.app.dispatch({"do": "type", "text": "7"})
    while frame.details["overlay"]:
        frame = first.app.dispatch({"action": "continue"})
    first.app.dispatch({"action": "redraw"})
    assert first.app.session.view.dock.typed == ""
    assert first.send(action="continue").app.session.view.dock.typed == "7"
