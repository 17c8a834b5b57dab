"""The public Python API."""

from fractions import Fraction

import pytest

import woundcard
from support.cards import asked
from support.tables import done
from woundcard import NeedsAnswer, Refused, games
from woundcard.storage.links import make_link, read_link
from woundcard.table.commands import (
    Act,
)

MIRA = woundcard.new("ilisara", "Mira", max_hp=30, stamina=3)
FADING = MIRA.play("damage", amount=30, answers=[6])


def test_play_gives_a_new_card_and_leaves_the_old_one():
    mira = FADING.play("round", answers=[9])
    assert (mira.facts["hp"], mira.odds()["dead"]) == (-5, Fraction(33, 250))
    assert (MIRA.facts["hp"], FADING.facts["hp"]) == (30, 0)
    with pytest.raises(AttributeError):
        mira.name = "Other"


@pytest.mark.parametrize("game_id", games.GAMES)
def test_every_game_has_defaults_a_round_a_wait_odds_and_a_link(game_id):
    card = woundcard.new(game_id, "Anyone")
    assert card.play("round") == card.play("wait", minutes=5) == card
    assert card.play("wait", minutes=5).elapsed == 300
    (reopened,) = woundcard.from_link(card.link())
    assert (reopened, hash(reopened), reopened.link()) == (card, hash(card), card.link())
    assert (card.game, card.prompt, card.link()[0]) == (game_id, None, "#")


def test_a_link_depends_only_on_the_card():
    assert MIRA.play("damage", amount=2).play("round").play("heal", amount=2).link() == MIRA.link()


def test_rulings_travel_with_the_card():
    card = woundcard.new("echelon", "Mira", rulings={"round_seconds": "10"})
    assert woundcard.from_link(card.link())[0].rulings["round_seconds"] == "10"


def test_too_few_answers_raise_the_prompt():
    with pytest.raises(NeedsAnswer, match="a natural 20") as need:
        FADING.play("round")
    assert need.value.prompt.against == 25


def test_answers_are_faces_tuples_totals_or_ids():
    ways = [13, (13,), [13], woundcard.total(15), "passed"]
    assert len({FADING.play("first_aid", bonus=2, answers=[way]) for way in ways}) == 1


def test_a_die_is_asked_even_when_no_face_could_change_the_result():
    assert asked(woundcard.new("immortal-legacy", "Oren", guard=20), "damage", amount=1).dice


def test_healing_stopped_by_a_cap_is_no_error():
    healed = MIRA.play("heal", amount=5)
    assert healed == MIRA and healed.log


def test_a_fall_cuts_a_wait_short():
    tor = MIRA.correct(hp=4).play("add_injury", injury="open_wound")
    assert tor.play("wait", minutes=480, answers=["none"]).elapsed == 7_200


def test_a_card_from_a_link_finishes_its_waiting_roll():
    table = read_link(MIRA.link())
    plans = {table.cards[0].id: {"amount": 30}}
    falling = done(table, Act("damage", plans)).table
    (card,) = woundcard.from_link(make_link(falling))
    assert card.prompt.dice.sides == 12
    assert card.answer(6) == FADING


@pytest.mark.parametrize(
    ("misuse", "cause"),
    [
        (lambda: woundcard.new("chess", "A"), "no game “chess”"),
        (lambda: woundcard.new("ilisara", ""), "Name is blank"),
        (lambda: woundcard.new("ilisara", None), "Name takes text"),
        (lambda: woundcard.new("ilisara", "A", luck=1), "“luck” is unknown"),
        (lambda: woundcard.new("ilisara", "A", rulings={"x": "y"}), "no ruling “x”"),
        (lambda: woundcard.new("ilisara", "A", rulings=["gritty"]), "as a dict"),
        (lambda: MIRA.play("fly"), "no action “fly”"),
        (lambda: MIRA.play("damage"), "is missing"),
        (lambda: MIRA.play("damage", amount=10_000), "to 9,999"),
        (lambda: MIRA.play("damage", amount="3"), "whole number"),
        (lambda: MIRA.play("round", amount=1), "unknown"),
        (lambda: MIRA.play("round", answers=[1]), "1 answer more"),
        (lambda: MIRA.play("first_aid"), "Comatose"),
        (lambda: MIRA.correct(luck=1), "no value “luck”"),
        (lambda: MIRA.odds(luck=1), "unknown"),
        (lambda: FADING.play("round", answers=9), "as a list"),
        (lambda: FADING.play("round", answers=[21]), "1 to 20"),
        (lambda: FADING.play("round", answers=[True]), "face of a die"),
        (lambda: FADING.play("round", answers=[[[9]]]), "face of a die"),
        (lambda: FADING.play("round", answers=[10**5_000]), "face of a die"),
        (lambda: woundcard.from_link("hello"), "isn't a link"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_misuse_is_refused_with_the_reason(misuse, cause):
    with pytest.raises(Refused, match=cause):
        misuse()


def test_the_length_of_a_round_may_be_given_as_a_number():
    card = woundcard.new("ilisara", "Mira", rulings={"round_seconds": 10})
    assert card.rulings["round_seconds"] == "10"
