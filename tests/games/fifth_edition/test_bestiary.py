"""The creatures of both editions."""

import os
from functools import cache

import pytest

import woundcard
from support.cards import asked, expect
from support.random_play import RandomPlayer
from woundcard import games
from woundcard.storage.links import make_link, read_link
from woundcard.table import profiles
from woundcard.table.model import Table

GAME = games.load("fifth-edition")
MOVES = int(os.environ.get("WOUNDCARD_EXAMPLES", "40")) // 4


@cache
def bestiary(edition):
    return woundcard.bestiary("fifth-edition", {"edition": edition})


def test_each_edition_has_its_own_creatures():
    assert (len(bestiary("2014")), len(bestiary("2024"))) == (322, 330)
    expect(bestiary("2014")["Goblin"], hp=7, ac=15, challenge="1/4")
    expect(woundcard.bestiary("fifth-edition")["Goblin Warrior"], hp=10, ac=15)
    assert bestiary("2014")["Troll"].rulings["edition"] == "2014"
    assert woundcard.bestiary("ilisara") == {}


@pytest.mark.parametrize("edition", ["2014", "2024"])
def test_every_creature_s_hp_are_the_average_of_its_dice(edition):
    creatures = GAME.bestiary({"edition": edition})
    assert [each.name for each in creatures if not GAME.pool_roll(GAME.make(each.setup))] == []


@pytest.mark.parametrize("edition", ["2014", "2024"])
def test_every_creature_survives_random_play(edition):
    rulings = GAME.accept_rulings({"edition": edition})
    for seed, profile in enumerate(GAME.bestiary(rulings)):
        table = Table(GAME.id, "t", rulings=rulings, cards=(profiles.card_of(GAME, profile, "it"),))
        for move in RandomPlayer(seed).play(table, MOVES):
            table = move.after
        for card in read_link(make_link(table)).cards:
            sheet = GAME.sheet(card.state, table.rulings)
            shown = (*sheet.chips, *sheet.counters, *sheet.notes)
            assert {each.why.entry for each in shown} <= set(GAME.reference)
            assert {each.fact for each in shown} <= {"", *GAME.facts(card.state, table.rulings)}


def test_traits_reach_the_card():
    old, new = bestiary("2014"), bestiary("2024")
    expect(old["Troll"].play("damage", amount=84).play("round"), hp=10)
    expect(new["Troll"].play("damage", amount=94).play("round"), hp=15)
    expect(new["Troll"].play("damage", amount=94, type="acid").play("round"), status="dead")
    expect(old["Vampire"].play("damage", amount=30, type="radiant").play("round"), hp=114)
    assert asked(new["Zombie"], "damage", amount=15).against == 20
    expect(old["Boar"].play("damage", amount=5).play("damage", amount=7), hp=1)
    expect(old["Werewolf"].play("damage", amount=9, type="slashing"), hp=58)
    expect(old["Werewolf"].play("damage", amount=9, type="slashing", silvered=True), hp=49)
    expect(new["Werewolf"].play("damage", amount=9, type="slashing"), hp=62)
    expect(old["Xorn"].play("damage", amount=10, type="bludgeoning"), hp=63)
    expect(old["Iron Golem"].correct(hp=100).play("damage", amount=9, type="fire"), hp=109)
    expect(new["Swarm of Rats"].correct(hp=5).play("heal", amount=5), hp=5)
    expect(new["Tarrasque"], legendary_resistance=6)
    assert "25 damage in a turn" in old["Hydra"].notes


def test_figures_that_ready_made_data_sets_get_wrong():
    old = {each.name: GAME.make(each.setup) for each in GAME.bestiary({"edition": "2014"})}
    armour = {name: old[name].ac for name in ("Azer", "Basilisk", "Giant Elk", "Lizardfolk")}
    assert armour == {"Azer": 17, "Basilisk": 15, "Giant Elk": 14, "Lizardfolk": 15}
    assert (old["Chain Devil"].challenge, old["Cult Fanatic"].max_hp) == ("8", 33)
    assert old["Mummy Lord"].vulnerabilities == ("fire",)
    assert (old["Wight"].resistances, old["Wight"].immunities) == (("necrotic",), ("poison",))
    assert "deafened" in old["Shrieker"].condition_immunities
