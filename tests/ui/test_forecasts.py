"""The headline, the GM's row and the forecasts, as the page words them."""

import woundcard
from support.headless import Tab, at_a_table


def opened(card):
    return Tab(link=card.link()).tap("keep").think()


def headline(tab):
    return tab.think().page.by_id("chance").text


def test_with_help_is_the_chance_when_a_helper_tries():
    mira = woundcard.new("ilisara", "Mira", max_hp=30, stamina=3)
    tab = opened(mira.play("damage", amount=45, answers=[6]))
    assert headline(tab) == "5% to live unaided, 17% with help at +0"
    tab.tap("helpers-bonus").submit(bonus=14)
    assert headline(tab) == "5% to live unaided, 45% with help at +14"


def test_a_hero_point_is_named_and_a_typed_bonus_is_used():
    tab = opened(woundcard.new("lifeblood", "Kalan").play("damage", amount=15))
    assert headline(tab) == "0% to live unaided, 5.5% with help at +3, sure with a Hero Point"
    tab.act("stabilize").submit(bonus=12).tap("answer", answer="failed")
    # Two tries at 7 or better on 2d6.
    assert ", 82.6% with help at +12," in headline(tab)
    assert "Your helper (+12)" in tab.page.text


def test_a_typed_bonus_starts_the_roll_that_it_is_for():
    tab = opened(woundcard.new("fifth-edition", "Wren").play("damage", amount=10))
    later = tab.tap("helpers-bonus").submit(bonus=7).reopened()
    assert later.act("stabilize").field("bonus")["value"] == "7"


def test_at_a_table_the_helper_is_a_real_ally_and_the_row_has_one_figure():
    tab = at_a_table("fifth-edition").hit(10).think()
    assert "Bo (+0)" in tab.page.text
    assert not tab.controls(action="helpers-bonus")
    rows = [each.text for each in tab.page if "state" in each.attributes.get("class", "").split()]
    assert any("59.5% to live unaided" in row and "with help" not in row for row in rows)


def test_a_save_that_waits_comes_before_any_help():
    tab = opened(
        woundcard.new("fifth-edition", "Wren").play("damage", amount=10).correct(failures=2)
    )
    tab.tap("helpers-bonus").submit(bonus=9)
    assert headline(tab).endswith("100% with help at +9")
    assert headline(tab.tap("round")).endswith("55% with help at +9")


def test_the_warning_before_a_night_counts_the_waking_hours():
    tor = woundcard.new("ilisara", "Tor", max_hp=20).play("night_rest")
    tab = opened(tor.play("add_injury", injury="open_wound"))
    assert "drops Tor in the tenth hour" in tab.act("night_rest").think().dialog.text
    assert "drops Tor" in tab.fill(bed_rest=True).think().dialog.text
    assert "drops Tor" not in tab.fill(**{"@at_once": True}).think().dialog.text
