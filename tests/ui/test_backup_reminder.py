"""Where the browser may clear its storage, the page says so, and offers a backup sparingly."""

from datetime import timedelta

import pytest

from support.headless import Tab, alone, at_a_table
from woundcard.storage.files import read_file

FIGHT_ENDS = {
    "lifeblood": "end_battle",
    "ilisara": "end_encounter",
    "immortal-legacy": "sleep",
    "echelon": "scene",
    "fifth-edition": "short_rest",
}


def unpromised(tab):
    return tab.send(action="persistence", granted=False)


def offers_after_a_fight(tab, game="lifeblood"):
    if not tab.page.by_id("any-key"):
        tab.tap("card")
    tab.hit(1).settle_rolls().act(FIGHT_ENDS[game])
    if tab.page.by_id("dialog-party-form") or tab.page.by_id("dialog-ending"):
        tab.submit()
    return "Back up now" in tab.settle_rolls().front.text


def later(tab, days):
    tab.today += timedelta(days)
    return unpromised(tab.reopened())


def test_where_storage_is_promised_nothing_is_said():
    tab = alone("lifeblood").send(action="persistence", granted=True)

    assert not offers_after_a_fight(tab)
    assert "may clear its storage" not in tab.tap("home").page.text


def test_with_nothing_to_lose_nothing_is_said():
    assert "may clear its storage" not in unpromised(Tab()).page.text


def test_the_first_screen_says_when_the_last_backup_was_made():
    tab = unpromised(alone("lifeblood")).tap("home")
    assert "No backup yet." in tab.page.text

    backup = read_file(tab.tap("export-all").download.encode())
    assert [each.table for each in backup.tables] == list(tab.tables.values())
    assert "Last backup: today." in tab.tap("download-arrived").page.text
    assert "Last backup: 3 days ago." in later(tab, 3).page.text


@pytest.mark.parametrize("start", [alone, at_a_table])
@pytest.mark.parametrize("game", FIGHT_ENDS)
def test_the_end_of_a_fight_offers_a_backup_once_a_visit(game, start):
    tab = unpromised(start(game))
    assert offers_after_a_fight(tab, game)

    tab.tap("close" if tab.dialog else "dismiss-receipt")
    assert not offers_after_a_fight(tab, game)


def test_a_fight_that_ends_with_nothing_to_tell_still_gets_the_offer():
    tab = unpromised(alone("ilisara")).act("end_encounter")

    assert "Back up now" in tab.page.text


def test_a_wait_in_mid_fight_offers_nothing():
    tab = unpromised(alone("lifeblood")).hit(1).act("wait").submit(minutes=1)

    assert "Back up now" not in tab.page.text
    assert offers_after_a_fight(tab)


@pytest.mark.parametrize(("days", "offered"), [(0, False), (4, False), (5, True)])
def test_a_recent_backup_stops_the_offers(days, offered):
    tab = unpromised(alone("lifeblood"))
    assert offers_after_a_fight(tab)
    assert "Back up now" not in tab.tap("export-all").page.text
    tab.tap("download-arrived")

    assert offers_after_a_fight(later(tab, days)) is offered
