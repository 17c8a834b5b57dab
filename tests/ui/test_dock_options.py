"""A dock option shows only where it changes what its key would do."""

import pytest

from support.headless import Tab, alone, given
from woundcard.table.commands import Correct, SetRulings


def options(tab):
    named = (each.attributes for each in tab.page.by_id("dock"))
    return {name for each in named if (name := each.get("data-field") or each.get("name"))}


def facing(*creatures):
    tab = Tab().tap("new-table", game="fifth-edition").submit(edition="2014")
    for name in creatures:
        tab.tap("add").submit(query=name).tap("add-1")
    return tab.tap("card")


@pytest.mark.parametrize(
    ("creature", "kind", "shown"),
    [
        ("Goblin", "", {"knock_out"}),
        ("Troll", "", {"type", "knock_out"}),
        ("Werewolf", "", {"type", "knock_out"}),
        ("Werewolf", "fire", {"type", "knock_out"}),
        ("Werewolf", "slashing", {"type", "magical", "silvered"}),
        ("Gargoyle", "piercing", {"type", "knock_out", "magical", "adamantine"}),
        ("Wight", "piercing", {"type", "knock_out", "magical", "silvered"}),
        ("Ghost", "piercing", {"type", "knock_out", "magical"}),
    ],
)
def test_the_weapon_is_asked_about_only_where_it_matters(creature, kind, shown):
    tab = facing(creature)
    assert options(tab.fill(type=kind) if kind else tab) == shown


def test_what_is_set_stays_in_sight_and_counts():
    tab = facing("Werewolf").fill(type="slashing").tap("tick", field="silvered")
    assert options(tab) == {"type", "knock_out", "silvered"}
    assert tab.hit(9).facts["hp"] == "49"
    assert tab.hit(9).facts["hp"] == "49"


def test_a_critical_hit_shows_once_it_could_matter():
    assert "critical" in options(facing("Zombie").hit(18))
    wren = alone("fifth-edition")
    assert options(wren) == {"knock_out"}
    assert options(wren.hit(24)) == {"critical"}


def test_any_one_target_of_a_selection_is_enough():
    tab = facing("Goblin", "Skeleton")
    goblin, skeleton = (card.id for card in tab.app.session.table.cards)
    tab.send(action="table").tap("selecting")
    assert "type" not in options(tab.tap("select", card=goblin))
    assert "type" in options(tab.tap("select", card=skeleton))


def test_an_option_shows_if_a_roll_that_waits_may_make_it_matter():
    assert "spell" not in options(alone("ilisara").hit(5).type(15))
    tab = alone("ilisara").hit(32).tap("later").type(15).think()
    assert "spell" in options(tab)


def test_a_pick_is_announced_with_what_the_hit_would_now_do():
    tab = facing("Werewolf").type(11).fill(type="slashing")
    assert tab.details["spoken"] == "11: 58 → 58"


def test_many_possible_ends_bring_no_option_that_matters_to_none():
    tab = alone("fifth-edition").hit(24).hit(3).hit("2d4+2", "heal").think()
    assert options(tab).isdisjoint({"type", "magical", "silvered", "adamantine"})


def test_a_critical_hit_is_offered_where_only_a_hit_past_a_shield_could_injure():
    tab = alone("own-game")
    given(tab, SetRulings({"second": "soaks", "injury_when": "either"}))
    given(tab, Correct(tab.app.session.card.id, {"hp": 2, "max_second": 2, "second": 2}))
    assert "critical" in options(tab.send(action="redraw"))
