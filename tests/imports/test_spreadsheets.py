"""Rosters from a spreadsheet, and to one."""

import csv
import io
from random import Random

import pytest
from attrs import evolve

import woundcard
from support.cards import expect
from support.random_play import fresh_table
from woundcard import Refused, games
from woundcard.storage import imports
from woundcard.storage.imports import spreadsheets
from woundcard.table import profiles


def read(text, game="fifth-edition"):
    return woundcard.read_file(text.encode(), game)


@pytest.mark.parametrize(
    "text",
    [
        "name,hp,ac\nZoë,12,15\nBo,1200,9",
        "\ufeffNAME;Health;Armour Class\r\nZoë;12;15\r\nBo;1200;9\r\n;;\r\n",
        "Character\tMax HP\tarmor_class\rZoe\u0308\t12.0\t15 (hide)\r\rBo\t1,200\t9",
        "sep=;\nOur party\nName;Friday\n\nAC ; MaxHP ; Name ;\n15;12; Zoë ;\n9;1.2E+03;Bo;\n",
        '"Player","Name","Hit Points","AC"\n"A","Zoë","１２","15"\n'
        '"B","Bo","1200","9"\nTotal,,1212,24',
        "| Name | HP | AC |\n|---|---|---|\n| Zoë | 12/12 | 15 |\n| Bo | 1200 | 9 |",
    ],
)
def test_a_roster_reads_the_same_however_it_is_saved(text):
    found = [(card.name, *map(card.facts.get, ("hp", "max_hp", "ac"))) for card in read(text)]
    assert found == [("Zoë", 12, 12, 15), ("Bo", 1200, 1200, 9)]


def test_hp_beside_a_maximum_is_what_is_left():
    expect(read("name,hp,max hp\nAsha,5,24")[0], hp=5, max_hp=24)
    expect(read("name,current hp,hp\nAsha,0,24")[0], hp=0, max_hp=24, status="dying")
    expect(read("name,hp\nAsha,5/24")[0], hp=5, max_hp=24)


@pytest.mark.parametrize("game_id", games.GAMES)
def test_every_game_takes_a_name_and_hp(game_id):
    (card,) = read("Name,HP\nAsha,17", game_id)
    assert card.sheet.meters[0][1:3] == (17, 17)


def test_an_enemy_takes_the_game_s_defaults_for_enemies():
    hero, imp = read("name,hp,side,resistances\nAsha,9,PC,\nImp,9,Enemy,Fire; cold")
    expect(hero.play("damage", amount=9), status="dying")
    expect(imp.play("damage", amount=9, type="cold").play("damage", amount=5), status="dead")


def test_a_score_is_never_taken_for_a_modifier():
    reading = imports.read(b"name,hp,constitution,initiative\nAsha,9,10,17", "fifth-edition")
    assert (reading.found[0].state.constitution, reading.found[0].state.initiative_bonus) == (0, 0)
    assert "“constitution” and “initiative”" in reading.left_out[0]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Party\n\nname,Health\nAsha,9\nBo,lots", "Row 5, column “Health”: .* not “lots”"),
        ("name,hp\nAsha,", "Row 2, column “hp”: Maximum HP is blank"),
        ("name,hp\nAsha,n/a", "not “n/a”"),
        ("name,hp\nAsha,7.5", "Row 2, column “hp”"),
        ("name;hp\nAsha;1.200", "Row 2, column “hp”"),
        ("name,hp\n,9", "Row 2, column “name”: Name is blank"),
        ("name,hp,max hp\nAsha,30,24", "Row 2, column “hp”: HP can't be above"),
        ("name,hp,side\nAsha,9,left", "Row 2, column “side”"),
        ("name,hp\nAsha, the Bold,9", "Row 2 has more cells"),
        ("name,ac\nAsha,9", "no column “HP”"),
        ("name,hp,health\nAsha,9,8", "“hp” and “health” both give"),
        ("name,hp,pet\n", "no characters"),
    ],
)
def test_nothing_is_guessed(text, reason):
    with pytest.raises(Refused, match=reason):
        read(text)


def test_a_spreadsheet_needs_its_game_and_utf_8():
    with pytest.raises(Refused, match="which game"):
        read("name,hp\nAsha,9", None)
    with pytest.raises(Refused, match="CSV UTF-8"):
        woundcard.read_file("name,hp\nZoë,9".encode("cp1252"), "ilisara")


@pytest.mark.parametrize("game_id", games.GAMES)
def test_an_exported_roster_reads_back(game_id):
    game, dice = games.load(game_id), Random(game_id)
    cards = [card for _ in range(15) for card in fresh_table(game_id, dice).cards]
    reading = imports.read(spreadsheets.write(game, cards).encode(), game_id)
    assert (reading.faults, reading.left_out) == ((), ())
    assert [profiles.card_of(game, each.profile, "") for each in reading.found] == [
        evolve(card, id="") for card in cards
    ]


@pytest.mark.parametrize("name", ["=1+1", "+A1", "-2", "@SUM(A1)", "'=x", "a;=1", "＝1", 'x",=1'])
def test_no_text_is_exported_as_a_formula(name):
    table = fresh_table("ilisara", Random(0))
    card = evolve(table.cards[0], name=name, notes=f"{name}\n {name}\t{name}", group=name)
    text = spreadsheets.write(table.rules, [card])
    for separator in ",;\t":
        cells = (cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row)
        assert not [each for each in cells if each.strip()[:1] in tuple("=+-@＝")]
    profile = imports.read(text.encode(), "ilisara").found[0].profile
    assert (profile.name, profile.notes, profile.group) == (name, card.notes, name)
