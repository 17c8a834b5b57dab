"""What a newcomer mustn't have to guess: their roll, their card in a party, and what a key does."""

import pytest

from support.headless import Tab, alone, at_a_table


def roll_button(tab):
    button = tab.page.by_id("next-roll")
    return " ".join(button.text.split()) if button else None


def asked(tab):
    return tab.page.by_id("prompt-title").text


def keys(tab):
    return [each["data-action"] for each in tab.controls(do="dock")]


def sample_table(game):
    return Tab().tap("sample-tables").tap("sample-table", game=game)


@pytest.mark.parametrize(
    ("game", "roll"),
    [("fifth-edition", "Death save against 10"), ("ilisara", "Stamina against 20")],
)
def test_the_dying_have_a_button_that_names_their_roll(game, roll):
    assert roll_button(alone(game)) is None
    tab = Tab().tap("sample", game=game)
    assert roll_button(tab) == f"{roll} Next round"
    assert len(tab.controls(action="round")) == 1
    assert asked(tab.press(tab.page.by_id("next-roll"))) == roll
    assert roll_button(tab) is None


def test_a_roll_on_the_clock_is_named_on_the_wait_that_leads_to_it():
    tab = Tab().tap("sample", game="immortal-legacy").hit(25).hit(3, "rolled")
    assert roll_button(tab) == "Stamina (Cold) against 13 Wait 1 hour"
    assert asked(tab.press(tab.page.by_id("next-roll"))) == "Stamina (Cold) against 13"


def test_no_roll_is_promised_where_a_round_asks_for_none():
    assert roll_button(Tab().tap("sample", game="lifeblood")) is None


def test_in_a_fight_the_roll_is_named_on_the_control_that_brings_it():
    tab = sample_table("fifth-edition")
    assert roll_button(tab) == "Death save against 10 Next turn"
    assert asked(tab.press(tab.page.by_id("next-roll"))) == "Death save against 10"
    assert roll_button(tab.tap("answer", answer="passed")) is None

    tab = sample_table("ilisara")
    assert roll_button(tab) is None
    assert roll_button(tab.tap("next")) == "Stamina against 25 End turn"
    assert asked(tab.press(tab.page.by_id("next-roll"))) == "Stamina against 25"


def test_the_dock_shows_only_keys_that_the_card_would_take():
    tab = alone("fifth-edition").hit(99)
    assert (keys(tab), tab.controls(action="digit")) == ([], [])
    assert keys(tab.tap("undo")) == ["damage", "heal", "temp_hp"]
    assert keys(alone("immortal-legacy")) == ["damage", "heal", "mp", "sp"]
    tab = Tab().tap("new-character", game="immortal-legacy").submit(max_mp=0)
    assert keys(tab) == ["damage", "heal", "sp"]


def test_more_leaves_out_what_the_card_offers_and_folds_what_is_rare():
    tab = Tab().tap("sample", game="lifeblood")
    assert tab.controls(action="stabilize")
    assert not tab.tap("more").controls(action="stabilize")
    unfolded = tab.dialog.text.partition("Copy, export or delete")[0]
    names = "Rule reference, Rulings, Correct by hand, Custom effect, Name and notes, Log"
    names += ", Print the card, Make this a table, Keep the screen awake, Manual"
    assert [name for name in names.split(", ") if name not in unfolded] == []
    assert "Make a copy" not in unfolded

    menu = alone("immortal-legacy").tap("more")
    (sway,) = menu.controls(action="sway")
    assert "Disposition" in sway.parent.parent.text
    assert sway.parent.parent.tag == "details"


def party_link(gm):
    link = gm.tap("share").fill(what="party").page.by_id("link")["value"]
    gm.tap("close")
    return link


def heroes(tab):
    return [" ".join(each.text.split()) for each in tab.controls(action="keep-one")]


def test_a_party_link_asks_which_one_you_are_and_remembers():
    gm = at_a_table("fifth-edition")
    player = Tab(link=party_link(gm))
    assert "Woundcard is a living character card" in player.page.text
    assert "Which one are you?" in player.page.text
    assert heroes(player) == ["Ana", "Bo"]
    player.press(player.controls(action="keep-one")[0])
    (table,) = player.tables.values()
    assert (table.lone, table.title) == (True, "Ana")

    player.send(action="link", text=party_link(gm.hit(3)))
    assert heroes(player) == ["Ana yours", "Bo"]
    main = [each for each in player.controls() if "primary" in each.attributes.get("class", "")]
    assert [each["data-action"] for each in main] == ["keep-one"]
    assert "Or also take the whole party, as a table" in player.page.text
    assert player.tap("keep-one").facts["hp"] == gm.facts["hp"]
    assert len(player.tables) == 1
    assert heroes(gm.send(action="link", text=party_link(gm))) == []


def test_choosing_a_hero_never_overwrites_the_players_own_changes():
    gm = at_a_table("fifth-edition")
    player = Tab(link=party_link(gm)).tap("keep-one").hit(1)
    mine = player.facts["hp"]
    player.send(action="link", text=party_link(gm.hit(3))).tap("keep-one")
    assert player.controls(action="keep-both")
    assert player.tap("keep-mine").facts["hp"] == mine
