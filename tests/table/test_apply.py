"""The one way in: repeats, undo steps, and who may ask for what."""

import json

import pytest
from attrs import evolve

from support.tables import act, acting, answering, did, fact, fading, seated
from woundcard.engine import Profile
from woundcard.storage import reader, shapes
from woundcard.table import commands as c
from woundcard.table.actors import Actor
from woundcard.table.apply import apply
from woundcard.table.history import MAX_LINES, MAX_STEPS, Timeline
from woundcard.table.model import Command, Effect, Line
from woundcard.table.viewers import PLAYERS, Viewer, view_for

PARTY = evolve(
    did(seated("ilisara", "A", "B", "Foe"), c.EditCard("foe", {"enemy": True})), name="Camp"
)
PLAYER = Actor("phone", frozenset("a"))


def after(timeline, *commands):
    for command in commands:
        timeline = apply(timeline, command).timeline
    return timeline


def test_one_action_is_one_step_which_holds_only_the_cards_that_changed():
    table = seated("lifeblood", "A", "B", "C")
    timeline = after(Timeline(table), acting("a c", "damage", amount=2))
    (step,) = timeline.undo
    assert (step.label, [card.id for card in step.patch().table.cards]) == (
        "Damage 2, 2 characters",
        ["a", "c"],
    )
    assert after(timeline, c.Undo()).table == table


def test_each_answer_is_a_step_of_its_own():
    hit = after(Timeline(PARTY), acting("a", "damage", amount=23))
    injured = after(hit, answering(hit.table, "a", 6))
    assert [step.label for step in injured.undo] == ["Damage 23, A", "Lingering Injury, A"]
    assert after(injured, c.Undo()).table == hit.table


def test_a_command_lands_once_even_after_it_is_undone_or_refused():
    hit, heal = acting("a", "damage", amount=2), acting("a", "first_aid")
    assert fact(after(Timeline(PARTY), hit, hit).table, "hp")[0] == 18
    assert after(Timeline(PARTY), hit, undo := c.Undo(), hit, undo).table == PARTY
    refused = after(Timeline(PARTY), heal)._replace(table=fading("A"))
    assert after(refused, heal) is refused


def test_making_a_table_is_no_step():
    made = after(Timeline(), c.CreateTable(PARTY))
    assert "nothing to undo" in str(apply(made, c.Undo()).refusal)
    assert after(Timeline(), c.CreateTable(PARTY, source="a link"), c.Undo()).table is None


def test_a_new_step_ends_redo_and_no_change_is_no_step():
    undone = after(Timeline(PARTY), c.NextTurn(), c.Undo())
    assert after(undone, acting("a", "heal", amount=1)).redo == undone.redo
    assert after(undone, c.NextRound()).redo == ()


def test_steps_and_lines_are_capped_and_the_newest_kept():
    timeline = Timeline(seated("lifeblood", "A"))
    for step in range(MAX_STEPS + 10):
        timeline = after(timeline, c.NextRound()).logged([Line(f"{step}.{n}") for n in range(19)])
    log = [line.text for line in timeline.latest()]
    assert (len(timeline.undo), log[0]) == (MAX_STEPS, f"{step}.18")
    assert MAX_LINES - 40 < len(log) <= MAX_LINES


EVERY_KIND = [
    c.Act("first_aid", {"a": {"bonus": c.HelperRef(helper="b")}}, label="Help"),
    c.Correct("a", {"hp": 3}),
    c.AddEffect(("a",), Effect("Hex")),
    c.EndEffect("a", "Hex"),
    c.AnswerPrompt("a", "x.1/0/stamina", (3,)),
    c.RollTheRest(7),
    c.TakeBack("x.1", "a"),
    *(
        kind()
        for kind in (c.NextTurn, c.NextRound, c.CarryOn, c.StopSkip, c.DeleteTable, c.Undo, c.Redo)
    ),
    c.EndTurn("a"),
    c.GiveTurn("a"),
    c.Reorder(("b", "a")),
    c.AddCards("Wolf", {"max_hp": 5}, 3, enemy=True),
    c.ImportCards("a file", (Profile("Ana", {"max_hp": 9}, current={"hp": 4}),)),
    c.RemoveCards(("a",)),
    c.EditCard("a", {"notes": "Owes a debt."}),
    c.StartFight("Ambush", {"a": "16.5"}, 7),
    c.SetInitiative({"a": "3"}),
    c.EndFight(),
    c.AddEncounter("The crypt", PARTY.cards),
    c.RenameEncounter("crypt", "The ford"),
    c.EditOffStage("crypt", "a", {"name": "Wight"}, {"hp": 3}),
    c.Mend("crypt"),
    c.Discard("crypt", ("a",)),
    c.SendOff(("a",), "crypt"),
    c.BringOn("crypt", seed=7),
    c.RenameTable("Inn"),
    c.SetRulings({"round_seconds": "10"}),
    c.Receive("a link", PARTY.cards),
    c.CreateTable(PARTY, (Line("Made."),)),
    c.ReplaceTable("a file", PARTY, (Line("Made."),)),
    c.CloseTable("a link"),
]


def test_every_kind_of_command_is_data():
    assert {type(each).__name__ for each in EVERY_KIND} == {
        each.__name__ for each in Command.__subclasses__()
    }
    for command in EVERY_KIND:
        assert (
            reader.read_command(PARTY.rules, json.loads(json.dumps(shapes.write(command))))
            == command
        )


def test_the_same_command_makes_the_same_cards_on_any_copy():
    add = c.AddCards("Wolf", count=3)
    assert did(PARTY, add) == did(PARTY, add)


@pytest.mark.parametrize(
    ("command", "allowed"),
    [
        (acting("a", "damage", amount=1), True),
        (acting("b", "heal", amount=1), True),
        (c.EndTurn("a"), True),
        (acting("b", "damage", amount=1), False),
        (acting("foe", "heal", amount=1), False),
        (acting("a", "wait", minutes=1), False),
        (c.Correct("b", {"hp": 1}), False),
        (c.NextTurn(), False),
        (c.DeleteTable(), False),
    ],
)
def test_a_player_acts_on_their_own_cards_and_helps_allies(command, allowed):
    refusal = apply(Timeline(PARTY), command, PLAYER).refusal
    assert str(refusal) == ("None" if allowed else "That is for the GM to do.")


def test_a_player_takes_back_only_their_own_last_act():
    own = apply(Timeline(PARTY), acting("a", "damage", amount=1), PLAYER).timeline
    assert apply(own, c.Undo(), PLAYER).timeline.table == PARTY
    assert apply(after(own, c.NextTurn()), c.Undo(), PLAYER).refusal


def test_players_see_enemies_in_words_and_no_notes():
    table = did(act(PARTY, "foe", "damage", amount=3), c.EditCard("a", {"notes": "Secret"}))
    seen = view_for(table, PLAYERS)
    assert [(card.name, card.notes) for card in seen.table.cards] == [("A", ""), ("B", "")]
    assert [(each.name, each.look) for each in seen.others] == [("Foe", "Hurt")]
    assert view_for(act(table, "foe", "damage", amount=1), PLAYERS) == seen
    assert view_for(table, Viewer(enemies=True, notes=True)).table == table


def test_players_see_no_held_act_on_an_enemy():
    table = did(
        did(act(PARTY, "a", "damage", amount=20), c.NextRound()), acting("foe", "damage", amount=7)
    )
    assert (len(table.held), view_for(table, PLAYERS).table.held) == (1, ())
