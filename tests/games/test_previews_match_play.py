"""Every preview is a result that its act can have, and the only one where no die is thrown."""

from collections import Counter
from random import Random

import pytest
from attrs import evolve

from support.random_play import RandomPlayer, games_played
from support.tables import asked, did, seated
from woundcard import games
from woundcard.engine import Choice, Repeat, Save
from woundcard.engine.odds import finish
from woundcard.table import ordering, previews
from woundcard.table.apply import apply
from woundcard.table.commands import Act, AddEffect, AnswerPrompt, NextTurn
from woundcard.table.history import Timeline
from woundcard.table.model import Effect, Until

SAMPLES = 120
MOST_TABLES = 150


def every_answer(prompt):
    """Real throws, one for each sum, and every option that a player could pick."""
    if isinstance(prompt, Choice):
        return [(face,) for face in range(1, len(prompt.faces) + 1)] or list(prompt.open_options())
    return [f"sum:{thrown}" for thrown in prompt.dice.sums()]


def real_ends(table, card_id):
    """The card's state at the end of every way of answering, or None if they are too many."""
    ends, seen, tables = set(), set(), [table]
    while tables:
        table = tables.pop()
        if (roll := asked(table, card_id)) is None:
            ends.add(table.card(card_id).state)
            continue
        for given in every_answer(roll.prompt):
            after = apply(
                Timeline(table), AnswerPrompt(card_id, roll.id, given, id="a")
            ).timeline.table
            if (key := repr((after.card(card_id), after.skip, after.held))) not in seen:
                seen.add(key)
                tables.append(after)
        if len(seen) > MOST_TABLES:
            return None
    return ends


def with_quiet_company(table, card_id):
    """The others keep their places, but have no roll that could stop the clock first."""
    well = table.rules.make({})
    cards = (
        each if each.id == card_id else evolve(each, state=well, queue=(), effects=())
        for each in table.cards
    )
    return evolve(table, cards=tuple(cards))


def enough(met):
    return all(
        met[kind] >= 3 for kind in ("refused", "no dice", "rolls", "takes time", "under an effect")
    )


@pytest.mark.parametrize("game_id", games.GAMES)
def test_a_preview_holds_exactly_the_ends_of_real_play(game_id):
    player, met = RandomPlayer(game_id), Counter()
    tables = [move.after for game in games_played(game_id, 12, 40) for move in game]
    tables = [table for table in tables if not ordering.is_held_up(table)]
    for number, table in enumerate(Random(0).choices(tables, k=10 * SAMPLES)):
        if number >= SAMPLES and enough(met):
            break
        while not isinstance(command := player.act(table), Act):
            pass
        card_id = next(iter(command.plans))
        command, table = (
            evolve(
                command,
                plans={card_id: command.plans[card_id]},
                halved=(card_id,) * (card_id in command.halved),
            ),
            with_quiet_company(table, card_id),
        )
        outcome = apply(Timeline(table), command)
        if outcome.refusal:
            assert finish(previews.preview(table, card_id, command)).states == ()
            met["refused"] += 1
        elif ends := real_ends(outcome.timeline.table, card_id):
            assert set(finish(previews.preview(table, card_id, command)).states) == ends, command
            rolls = bool(outcome.timeline.table.card(card_id).queue)
            assert rolls or len(ends) == 1
            met["rolls" if rolls else "no dice"] += 1
            met["takes time"] += bool(table.rules.action(command.action).lasts)
            met["under an effect"] += any(each.id for each in table.card(card_id).effects)
    assert enough(met), met


@pytest.mark.parametrize("anchor", ["a", "b", "c", "d"])
@pytest.mark.parametrize("until", [Until.TURN_START, Until.TURN_END])
def test_a_preview_of_a_wait_counts_each_effect_by_its_own_turn(until, anchor):
    table = did(seated("fifth-edition", "A", "B", "C", "D"), NextTurn())
    ward = Effect("Ward", until, anchor=anchor, carries={"immune_fire": 1})
    fire = Repeat("damage", "d2", values={"type": "fire"})
    burn = Effect("Burn", left=2, repeat=fire, save=Save("dexterity", 15))
    table = did(table, AddEffect(("c",), ward), AddEffect(("c",), burn))
    command = Act("wait", {"c": {"minutes": 1}})
    ends = real_ends(did(table, command), "c")
    assert len(ends) > 1 and set(finish(previews.preview(table, "c", command)).states) == ends
