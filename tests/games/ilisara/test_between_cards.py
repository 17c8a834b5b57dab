"""Death Throes that reach other cards, and helpers who lend their own numbers."""

from fractions import Fraction

import pytest
from attrs import evolve

from support.tables import answer, done, prompt
from woundcard import Refused
from woundcard.engine.odds import finish
from woundcard.games.ilisara import GAME
from woundcard.games.ilisara.character import Character, Injury, Kind, Throe
from woundcard.table import jobs
from woundcard.table.allies import Allies
from woundcard.table.commands import (
    Act,
    HelperRef,
    NextTurn,
)
from woundcard.table.model import Table, TableCard

DYING = Character(0, 30, comatose=True, fading=True)
WELL = Character(30, 30)


def table_of(**states):
    cards = tuple(TableCard(name, name.title(), state) for name, state in states.items())
    return Table("ilisara", cards=cards)


def played(table, who, action, **values):
    return done(table, Act(action, {who: values})).table


def next_turn(table):
    return done(table, NextTurn()).table


def facts(table, who):
    return GAME.facts(table.card(who).state, table.rulings)


def test_a_farewell_heals_and_cures_but_ends_neither_effect():
    ally = Character(-10, 30, comatose=True, fading=True, injuries=(Injury(Kind.BROKEN_LEG),))
    table = table_of(mira=DYING, tor=ally)
    table = played(table, "mira", "death_throe", throe="empathic_farewell", target="tor")
    assert table.card("tor").state == Character(5, 30, comatose=True, fading=True)
    assert facts(table, "mira")["dead"]


@pytest.mark.parametrize(("before", "after"), [(0, 2), (5, 6)])
def test_a_curse_adds_two_levels_up_to_six(before, after):
    table = table_of(mira=DYING, foe=Character(7, 7, npc=True, exhaustion=before))
    table = played(table, "mira", "death_throe", throe="curse", target="foe")
    assert facts(table, "foe")["exhaustion"] == after


def test_a_guardian_spirit_stops_damage_for_a_round():
    table = table_of(mira=DYING, tor=WELL, foe=WELL)
    table = played(table, "mira", "death_throe", throe="guardian_spirit", target="tor")
    seen = []
    for _ in range(3):
        table = played(next_turn(table), "tor", "damage", amount=4)
        seen.append(facts(table, "tor")["hp"])
    assert seen == [30, 30, 26]


def test_a_guardian_spirit_lasts_a_whole_round_for_someone_earlier_in_the_order():
    table = next_turn(next_turn(table_of(tor=WELL, foe=WELL, mira=DYING)))
    table = played(table, "mira", "death_throe", throe="guardian_spirit", target="tor")
    seen = []
    for _ in range(3):
        table = next_turn(table)
        seen.append(facts(table, "tor")["shielded"])
    assert seen == [True, True, False]


def test_a_guardian_spirit_does_not_stop_fading():
    table = played(table_of(tor=DYING), "tor", "shield")
    table = answer(next_turn(table), "tor", "failed")
    assert facts(table, "tor")["hp"] == -5


def test_a_wail_frightens_each_enemy_through_their_next_turn():
    table = table_of(killer=WELL, mira=DYING, other=WELL)
    table = played(table, "mira", "death_throe", throe="death_wail", enemies=["killer", "other"])
    seen = []
    for _ in range(3):
        table = next_turn(table)
        seen.append([name for name in ("killer", "other") if facts(table, name)["frightened"]])
    assert seen == [["killer", "other"], ["killer"], []]


@pytest.mark.parametrize("throe", Throe)
def test_every_throe_is_offered_and_kills_with_nobody_else_here(throe):
    note = next(note for note in GAME.sheet(DYING, {}).notes if note.fact == "throes")
    offer = next(offer for offer in note.why.offers if offer.values["throe"] == throe)
    table = played(table_of(mira=DYING), "mira", offer.action, **offer.values)
    assert table.card("mira").state == Character(0, 30, dead=True, throe=throe)


def test_a_helper_lends_first_aid_less_their_own_penalty():
    shaken = Character(30, 30, first_aid=6, injuries=(Injury(Kind.MENTAL_TRAUMA),))
    table = played(
        table_of(mira=DYING, tor=shaken), "mira", "first_aid", bonus=HelperRef(helper="tor")
    )
    assert jobs.waiting_on(GAME, {}, table.card("mira")).prompt.bonus == 4


def test_the_comatose_help_nobody_and_the_awake_dress_their_own_wounds():
    maimed = Character(9, 30, first_aid=2, injuries=(Injury(Kind.MAIMED),))
    table = table_of(mira=DYING, tor=maimed)
    for patient, action in {"mira": "first_aid", "tor": "dress"}.items():
        with pytest.raises(Refused, match="can't help"):
            played(table, patient, action, bonus=HelperRef(helper="mira"))
    table = played(table, "tor", "dress", bonus=HelperRef(helper="tor"))
    assert jobs.waiting_on(GAME, {}, table.card("tor")).prompt.bonus == 2


DAZED = Character(30, 30, stamina=2, first_aid=6, injuries=(Injury(Kind.HEAD_TRAUMA),))


def in_a_fight(table):
    return evolve(table, cards=(*table.cards, TableCard("foe", "Foe", WELL, enemy=True)))


@pytest.mark.parametrize("action", ["first_aid", "dress"])
def test_a_helper_with_head_trauma_must_pass_its_check_first_in_a_fight(action):
    table = table_of(mira=evolve(DYING, injuries=(Injury(Kind.MAIMED),)), tor=DAZED)
    assert prompt(played(table, "mira", action, bonus=HelperRef(helper="tor")), "mira").bonus == 6
    trying = played(in_a_fight(table), "mira", action, bonus=HelperRef(helper="tor"))
    assert (prompt(trying, "mira").bonus, prompt(trying, "mira").against) == (2, 10)
    assert prompt(answer(trying, "mira", 8), "mira").bonus == 6
    lost = answer(trying, "mira", 7).card("mira")
    assert (lost.state, lost.queue) == (table.card("mira").state, ())


def test_the_odds_count_a_helpers_head_trauma_and_pick_the_likeliest_helper():
    def helped(table):
        mira = table.card("mira")
        (question,) = GAME.questions(mira.state, {}, Allies(table).of(mira))
        return finish(question.work()).lines[1]

    # One check is left: a 20 if Comatose, or 12 or more once awake.
    mira = Character(-15, 30, 3, comatose=True, fading=True)
    wakes = Fraction(13, 20) * Fraction(12, 20)
    line = helped(in_a_fight(table_of(mira=mira, tor=DAZED)))
    assert line.label == "Tor tries First Aid (+6, Head Trauma)"
    steady = evolve(WELL, first_aid=3)
    assert helped(table_of(mira=mira, tor=DAZED, bo=steady)).label.startswith("Tor")
    assert helped(in_a_fight(table_of(mira=mira, tor=DAZED, bo=steady))).label.startswith("Bo")
    alone = evolve(table_of(tor=DAZED, mira=mira), turn="tor")
    expected = wakes * Fraction(9, 20) + (1 - wakes) * Fraction(1, 20)
    assert helped(in_a_fight(alone)).share == expected
