"""The rule reference of every game: its search, and the rulings that its entries name."""

import re

import pytest

from support.random_play import RandomPlayer, fresh_table, offers_of
from woundcard import games
from woundcard.engine.search import labels_of, search

every_game = pytest.mark.parametrize("game_id", games.GAMES)

HEADINGS = {
    "echelon": "Death and Mortality, Becoming Unconscious, Incapacitated, Stabilizing, "
    "While in Critical Condition, Mortality Table, Physical Wounds, Stress Wounds, Core strain, "
    "Lacerated limb, Winded, Short term memory loss, Gains the shakes or a tremor",
    "ilisara": "Injury and Death, Game Mechanics for Death, Hitting 0 HP, Dying Condition, "
    "Removing the Comatose Effect, Removing the Fading Condition, Stamina Check DCs, "
    "Modifications, About Lingering Injuries, Recovering from a Lingering Injury, Bed Rest, "
    "Determining Injuries, Lingering Injury D12 Table, Death Throes, Go Out in a Blaze of Glory, "
    "Storyteller Notes About Death, Combat Lethality, Handling the Death of NPCs",
    "immortal-legacy": "Life and Death, Death Has Consequences, Losing Consciousness, "
    "The Knockout Track, Status Penalty, Knocked-out, Death Marks, Stamina Drain, "
    "Sustaining Injury, Continual Damage, Tainted Damage, Resting and Recovery, Healers, "
    "Healing Items, Magic Points and Spirit Points, Condition, Disposition, Enamored, Nature",
    "lifeblood": "Lifeblood, Recovering lost lifeblood, Stabilizing the dying",
}


def found(game_id, query, *sheets):
    game = games.load(game_id)
    return [entry.title for entry in search(game.reference, query, labels_of(game, sheets))]


@pytest.mark.parametrize("game_id", HEADINGS)
def test_every_heading_of_the_chapter_is_found(game_id):
    assert [each for each in HEADINGS[game_id].split(", ") if not found(game_id, each)] == []


@pytest.mark.parametrize(
    ("game_id", "query", "first"),
    [
        ("immortal-legacy", "Inert", "Inert"),
        ("immortal-legacy", "hypothermia", "Exposed"),
        ("immortal-legacy", "poison", "Poison and illness"),
        ("immortal-legacy", "paralysed", "Paralyzed"),
        ("immortal-legacy", "manoeuvres", "Blinded"),
        ("echelon", "mortality save", "The Mortality roll"),
        ("lifeblood", "stabilizing", "Stabilising"),
        ("lifeblood", " STABILIZE ", "Stabilising"),
        ("fifth-edition", "defenses", "Resistance, vulnerability and immunity"),
    ],
)
def test_the_closest_entry_comes_first(game_id, query, first):
    assert found(game_id, query)[0] == first


@pytest.mark.parametrize(
    ("typed", "printed"), [("armor", "armour"), ("-4", "−4"), ("can’t", "can't")]
)
def test_either_way_of_writing_finds_the_same(typed, printed):
    assert found("immortal-legacy", typed) == found("immortal-legacy", printed) != []


def test_a_short_word_must_match_whole():
    assert sorted(found("immortal-legacy", "AP")) == ["Hampered", "Prone", "Speed and Dash"]


@every_game
def test_entries_name_only_rulings_that_exist(game_id):
    game = games.load(game_id)
    named = {ruling for entry in game.entries for ruling in entry.rulings}
    assert named <= {ruling.id for ruling in game.rulings}


@every_game
def test_every_word_on_a_card_is_found_and_every_button_is_open(game_id):
    player = RandomPlayer(game_id)
    for _ in range(12):
        for move in list(player.play(fresh_table(game_id, player.dice, 1), 20))[::4]:
            state, rulings = move.after.cards[0].state, move.after.rulings
            game = move.after.rules
            sheet = game.sheet(state, rulings)
            texts = [
                sheet.status,
                sheet.detail,
                *(f"{note.title} {note.text}" for note in sheet.notes),
            ]
            for shown in (*sheet.meters, *sheet.stats, *sheet.chips, *sheet.offers, *game.dock):
                texts.append(shown.label)
            labels, words = labels_of(game, [sheet]), re.findall(r"[\w']+", " ".join(texts))
            assert [word for word in set(words) if not search(game.reference, word, labels)] == []
            for offer in offers_of(sheet):
                assert game.action(offer.action).why_not(state, rulings) == ""
