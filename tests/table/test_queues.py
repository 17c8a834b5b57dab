"""Waiting rolls, actions on many cards, helpers, and the undo steps that they make."""

import pytest
from attrs import evolve

from table.seats import act, answer, did, done, fact, fading, prompt, said, seated
from woundcard import Refused
from woundcard.table import acts, model, queues, roster, turns
from woundcard.table.acts import HelperRef
from woundcard.table.history import MAX_LINES, MAX_STEPS, Timeline
from woundcard.table.model import Line

FALLING = act(seated("ilisara", "A", "B"), "a", "damage", amount=20)


def test_an_action_goes_ahead_of_a_roll_that_has_had_no_answer():
    table = act(FALLING, "a", "damage", amount=3)
    assert (fact(table, "hp"), len(table.card("a").queue)) == ([17, 20], 1)


def test_an_action_waits_behind_a_roll_in_progress():
    table = act(answer(FALLING, "a", "maimed"), "a", "heal", amount=3)
    assert (fact(table, "hp"), len(table.card("a").queue)) == ([20, 20], 2)
    table = did(table, queues.drop, "a")
    assert (fact(table, "injuries"), table.card("a").queue) == ([[], []], ())


@pytest.mark.parametrize(
    "stale", [lambda label: ("Another roll", (6,)), lambda label: (label, (13,))]
)
def test_an_answer_that_no_longer_fits_is_asked_again(stale):
    card, asked = FALLING.card("a"), prompt(FALLING, "a")
    job = evolve(card.queue[0], answers=(stale(asked.label),))
    table = evolve(FALLING, cards=(evolve(card, queue=(job,)),))
    assert prompt(table, "a") == asked
    assert fact(answer(table, "a", 6), "injuries") == [["broken_arm"]]


def test_a_bad_answer_is_refused():
    with pytest.raises(Refused, match="1 to 12, not 13"):
        answer(FALLING, "a", 13)
    with pytest.raises(Refused, match="no roll waiting"):
        answer(FALLING, "b", 1)


def test_a_correction_settles_a_roll_that_is_no_longer_needed():
    table = did(FALLING, roster.correct, "a", {"max_hp": 50, "hp": 50})
    assert (fact(table, "hp"), table.card("a").queue) == ([30, 20], ())


def test_roll_the_rest_throws_for_everyone():
    table = did(did(fading("A", "B"), turns.next_round), acts.roll_the_rest, lambda _sides: 2)
    assert (fact(table, "hp"), [card.queue for card in table.cards]) == ([-5, -5], [(), ()])


def test_waiting_rolls_stop_piling_up_at_the_limits(monkeypatch):
    table = fading("A")
    with pytest.raises(Refused, match="too many rolls waiting"):
        for _ in range(model.MAX_JOBS):
            table = did(table, turns.next_round)
    monkeypatch.setattr(model, "MAX_TABLE_JOBS", 5)
    with pytest.raises(Refused, match="at most 5 waiting rolls"):
        did(fading("A", "B"), turns.next_round)


def test_of_several_targets_one_that_refuses_is_logged_and_the_rest_go_on():
    table = act(
        act(seated("fifth-edition", "A", "B"), "a", "damage", amount=999), "b", "damage", amount=5
    )
    play = done(table, acts.act, "heal", {"a": {"amount": 2}, "b": {"amount": 2}})
    assert fact(play.table, "hp") == [0, fact(table, "hp")[1] + 2]
    assert [line.who for line in play.lines] == ["A", "B"]
    with pytest.raises(Refused):
        act(table, "a", "heal", amount=2)


def test_a_helper_lends_their_own_number():
    table = answer(FALLING, "a", "none")
    table = did(table, roster.correct, "b", {"first_aid": 4})
    assert prompt(act(table, "a", "first_aid", bonus=HelperRef("b")), "a").bonus == 4
    enemy = did(table, roster.relabel, "b", enemy=True)
    for unable, helper in ((table, "a"), (enemy, "b"), (fading("A", "B"), "b")):
        with pytest.raises(Refused, match="can't help A"):
            act(unable, "a", "first_aid", bonus=HelperRef(helper))


def test_a_healer_tends_one_patient_a_night():
    table = seated("immortal-legacy", "A", "B", "C", healing=5)
    table = act(table, "a b", "direct_damage", amount=15)
    with pytest.raises(Refused, match="C can tend only one patient"):
        act(table, "a b", "sleep", healer=HelperRef("c"))
    play = done(table, acts.act, "sleep", {"a": {"healer": HelperRef("c")}, "b": {}})
    assert "A: Helped by C, at 5." in said(play)
    assert (prompt(play.table, "a").bonus, prompt(play.table, "b")) == (5, None)


def test_a_message_to_a_card_elsewhere_becomes_a_reminder():
    throe = {"throe": "empathic_farewell", "target": "gone"}
    assert any(
        "own card" in line
        for line in said(done(fading("A"), acts.act, "death_throe", {"a": throe}))
    )


def test_one_action_is_one_step_which_holds_only_the_cards_that_changed():
    table = seated("lifeblood", "A", "B", "C")
    timeline = Timeline(table).record(act(table, "a c", "damage", amount=2), "Hit", 1)
    (step,) = timeline.undo
    assert [card.id for card in step.patch().table.cards] == ["a", "c"]
    assert timeline.undone(2).table == table


def test_an_answer_joins_its_actions_step_while_that_is_on_top():
    start = seated("ilisara", "A", "B")
    hit = acts.perform(start, lambda play: acts.act(play, "damage", {"a": {"amount": 23}}), 7).table
    assert hit.card("a").queue[0].step == 7
    timeline = Timeline(start).record(hit, "Hit", 7)
    injured = answer(hit, "a", 6)
    joined = timeline.record(injured, "Injury", 7)
    assert [step.label for step in joined.undo] == ["Hit"]
    assert (joined.undone(8).table, joined.undone(8).redone(9).table) == (start, injured)
    assert not timeline.record(act(hit, "b", "damage", amount=1), "Other", 8).on_top(7)


def test_a_new_step_ends_redo_and_no_change_is_no_step():
    table = seated("lifeblood", "A")
    undone = Timeline(table).record(evolve(table, round=2), "Next", 1).undone(2)
    assert undone.record(table, "Nothing", 3) is undone
    assert undone.record(evolve(table, round=3), "Other", 3).redo == ()


def test_steps_and_lines_are_capped_and_the_newest_kept():
    timeline = Timeline(seated("lifeblood", "A"))
    for step in range(2, MAX_STEPS + 10):
        timeline = timeline.record(evolve(timeline.table, round=step), "Next", step)
        timeline = timeline.logged([Line(f"{step}.{line}") for line in range(20)])
    log = [line.text for line in timeline.latest()]
    assert (len(timeline.undo), len(log), log[0]) == (MAX_STEPS, MAX_LINES, f"{step}.19")
