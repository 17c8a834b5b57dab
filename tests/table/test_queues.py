"""Waiting rolls, actions on many cards, and helpers."""

import pytest
from attrs import evolve

from support.tables import (
    act,
    acting,
    answer,
    answering,
    did,
    done,
    fact,
    fading,
    prompt,
    said,
    seated,
)
from woundcard import Refused
from woundcard.table import model, waiting
from woundcard.table.apply import apply
from woundcard.table.commands import (
    Act,
    Correct,
    EditCard,
    HelperRef,
    NextRound,
    RollTheRest,
    TakeBack,
)
from woundcard.table.history import Timeline

FALLING = act(seated("ilisara", "A", "B"), "a", "damage", amount=20)


def test_acts_wait_their_turn_behind_a_roll():
    table = act(act(FALLING, "a", "heal", amount=3), "a", "damage", amount=1)
    assert (fact(table, "hp"), [each.name for each in waiting.held_on(table, table.card("a"))]) == (
        [20, 20],
        ["Heal 3", "Damage 1"],
    )
    assert fact(answer(table, "a", "none"), "hp") == [2, 20]


def test_a_roll_holds_up_nobody_else():
    assert fact(act(FALLING, "b", "damage", amount=3), "hp") == [20, 17]


def test_taking_an_act_back_names_it_and_leaves_the_rest():
    table = act(answer(FALLING, "a", "maimed"), "a", "damage", amount=3)
    play = done(table, TakeBack(table.card("a").queue[0].id, "a"))
    assert (said(play)[0], fact(play.table, "hp")) == ("A: Taken back: Damage 20.", [17, 20])
    assert (fact(play.table, "injuries"), play.waiting) == ([[], []], set())


def test_a_roll_that_the_clock_calls_for_cannot_be_dropped():
    table = did(fading("A"), NextRound())
    with pytest.raises(Refused, match="can't be dropped"):
        did(table, TakeBack(table.card("a").queue[0].id, "a"))


def test_an_act_that_is_refused_when_its_turn_comes_is_named():
    table = act(act(FALLING, "a", "damage", amount=99), "a", "heal", amount=3)
    outcome = apply(Timeline(table), answering(table, "a", "none"))
    assert [line.text.partition(":")[0] for line in outcome.failed] == ["Heal 3 didn't land"]


def test_an_answer_lands_only_on_the_roll_that_it_names():
    table = act(fading("A"), "a", "wait", minutes=1)
    first = answering(table, "a", "failed")
    table = did(table, first)
    assert prompt(table, "a").id == "stamina"
    with pytest.raises(Refused, match="no longer waiting"):
        did(table, evolve(first, id="another"))


def test_dice_for_several_targets_are_thrown_once():
    table = did(seated("ilisara", "A", "B"), Act("damage", {"a": {}, "b": {}}, dice="2d6+3"))
    assert (str(prompt(table, "a").dice), prompt(table, "a").bonus) == ("2d6", 3)
    assert fact(answer(table, "b", (2, 4)), "hp") == [11, 11]


@pytest.mark.parametrize("stale", [lambda _id: ("another_roll", (6,)), lambda id: (id, (13,))])
def test_an_answer_that_no_longer_fits_is_asked_again(stale):
    card, asks = FALLING.card("a"), prompt(FALLING, "a")
    job = evolve(card.queue[0], answers=(stale(asks.id),))
    table = evolve(FALLING, cards=(evolve(card, queue=(job,)),))
    assert prompt(table, "a") == asks
    assert fact(answer(table, "a", 6), "injuries") == [["broken_arm"]]


def test_a_bad_answer_is_refused():
    with pytest.raises(Refused, match="1 to 12, not 13"):
        answer(FALLING, "a", 13)
    with pytest.raises(Refused, match="no longer waiting"):
        answer(FALLING, "b", 1)


def test_a_correction_comes_after_the_hit_that_was_entered_before_it():
    table = answer(did(FALLING, Correct("a", {"max_hp": 50, "hp": 7})), "a", 6)
    assert (fact(table, "hp"), fact(table, "injuries")) == ([7, 20], [["broken_arm"], []])


def test_roll_the_rest_throws_for_everyone_and_the_same_seed_gives_the_same_dice():
    table = did(fading("A", "B"), NextRound())
    play = done(table, RollTheRest(seed=1))
    assert (play.waiting, play.table.round) == (set(), 2)
    assert did(table, RollTheRest(seed=1)) == play.table


def test_waiting_acts_stop_piling_up_at_the_limits(monkeypatch):
    with pytest.raises(Refused, match="too many rolls waiting"):
        did(FALLING, *(acting("a", "heal", amount=1) for _ in range(model.MAX_JOBS)))
    with pytest.raises(Refused, match="Too many acts are waiting"):
        did(fading("A"), *(NextRound() for _ in range(model.MAX_HELD + 2)))
    monkeypatch.setattr(model, "MAX_TABLE_JOBS", 5)
    with pytest.raises(Refused, match="at most 5 waiting rolls"):
        did(fading("A", "B"), NextRound())


def test_of_several_targets_one_that_refuses_is_logged_and_the_rest_go_on():
    table = act(
        act(seated("fifth-edition", "A", "B"), "a", "damage", amount=999), "b", "damage", amount=5
    )
    play = done(table, Act("heal", {"a": {"amount": 2}, "b": {"amount": 2}}))
    assert fact(play.table, "hp") == [0, fact(table, "hp")[1] + 2]
    assert [line.who for line in play.lines] == ["A", "B"]
    with pytest.raises(Refused):
        act(table, "a", "heal", amount=2)


def test_a_helper_lends_their_own_number():
    table = answer(FALLING, "a", "none")
    table = did(table, Correct("b", {"first_aid": 4}))
    assert prompt(act(table, "a", "first_aid", bonus=HelperRef(helper="b")), "a").bonus == 4
    enemy = did(table, EditCard("b", {"enemy": True}))
    for unable, helper in ((table, "a"), (enemy, "b"), (fading("A", "B"), "b")):
        with pytest.raises(Refused, match="can't help A"):
            act(unable, "a", "first_aid", bonus=HelperRef(helper=helper))


def test_a_healer_tends_one_patient_a_night():
    table = seated("immortal-legacy", "A", "B", "C", healing=5)
    table = act(table, "a b", "direct_damage", amount=15)
    with pytest.raises(Refused, match="C can tend only one patient"):
        act(table, "a b", "sleep", healer=HelperRef(helper="c"))
    play = done(table, Act("sleep", {"a": {"healer": HelperRef(helper="c")}, "b": {}}))
    assert "A: C helps (+5)." in said(play)
    assert (prompt(play.table, "a").bonus, prompt(play.table, "b")) == (5, None)


def test_a_message_to_a_card_elsewhere_becomes_a_reminder():
    throe = {"throe": "empathic_farewell", "target": "gone"}
    assert any(
        "own card" in line for line in said(done(fading("A"), Act("death_throe", {"a": throe})))
    )
