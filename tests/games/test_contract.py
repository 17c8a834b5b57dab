"""What every registered game must hold to, whatever is played.

WOUNDCARD_EXAMPLES sets how many games are played.
"""

import json
import os
from fractions import Fraction
from functools import cache
from itertools import count
from random import Random

import pytest
from attrs import evolve, fields

import woundcard
from support.random_play import filled, games_played, offers_of, standings
from support.tables import act, answer, prompt
from woundcard import games
from woundcard.engine import Referee, Refused, Standing, Tone
from woundcard.engine.fields import accept_all, parameters_of
from woundcard.engine.odds import UNDECIDED, finish
from woundcard.engine.records import fields_of
from woundcard.storage import reader, shapes
from woundcard.storage.files import TableExport, make_file, read_file
from woundcard.storage.keyed import MemoryStorage
from woundcard.storage.links import make_link, read_link
from woundcard.storage.saves import Saves
from woundcard.table import ordering
from woundcard.table.allies import Allies
from woundcard.table.apply import apply
from woundcard.table.commands import CreateTable, Redo, Undo
from woundcard.table.exports import for_export
from woundcard.table.history import Timeline
from woundcard.table.model import JobKind
from woundcard.table.viewers import EVERYTHING

GAMES = int(os.environ.get("WOUNDCARD_EXAMPLES", "40"))
MOVES = 50

pytestmark = pytest.mark.parametrize("game_id", games.GAMES)


@cache
def _played(game):
    return games_played(game.id, GAMES, MOVES)


def played(game_id):
    return _played(games.load(game_id))


def moves(game_id):
    return [move for game in played(game_id) for move in game]


def through_json(command):
    return json.loads(json.dumps(shapes.write(command)))


def some_tables(game_id):
    """One moment from each game."""
    dice = Random(0)
    return [dice.choice(game).after for game in played(game_id)]


def test_the_record_is_complete(game_id):
    game = games.load(game_id)
    assert game.id == game_id
    assert len(fields_of(game.state)) == len(fields(game.state))
    assert not any(field.required for field in game.setup)
    assert "minutes" in [field.id for field in game.action("wait").fields]
    titles = [entry.title for entry in (*game.entries, *game.rulings)]
    assert len(set(titles)) == len(titles)
    assert len({action.id for action in game.actions}) == len(game.actions)
    assert {Tone.BAD, Tone.GOOD} <= {key.tone for key in game.dock}
    for key in game.dock:
        declared = {field.id for field in game.action(key.action).fields}
        assert {"amount", *key.options, *key.values} <= declared
    for sample in (game.sample, *game.enemies):
        assert woundcard.new(game_id, sample.name, **sample.setup).name == sample.name


def test_random_play_carries_out_every_action(game_id):
    runs = (run for move in moves(game_id) for run in move.runs)
    carried_out = {run.job.action for run in runs if run.job.stage is JobKind.ACTION}
    assert {action.id for action in games.load(game_id).actions} - carried_out == set()


def test_random_play_reaches_dying_and_death_by_the_rules(game_id):
    game = games.load(game_id)
    runs = (
        run for move in moves(game_id) for run in move.runs if run.job.stage is not JobKind.CORRECT
    )
    falls = {
        after
        for run in runs
        if (after := game.standing(run.after, run.rulings)) > game.standing(run.before, run.rulings)
    }
    assert {Standing.DYING, Standing.DEAD} <= falls


def test_every_state_has_a_sound_sheet(game_id):
    for move in moves(game_id):
        game = move.after.rules
        reference = set(game.reference)
        for card in (each for each in move.after.cards if each not in move.before.cards):
            hash(card.state)
            sheet = game.sheet(card.state, move.after.rulings)
            facts = game.facts(card.state, move.after.rulings)
            assert all(type(fact) in (int, bool, str, list) for fact in facts.values())
            assert not any(letter.isdigit() for letter in sheet.status)
            shown = (*sheet.meters, *sheet.counters, *sheet.tracks, *sheet.stats, *sheet.chips)
            for element in (*shown, *sheet.notes):
                assert element.why.entry in reference
                assert not element.fact or element.fact in facts
            for offer in offers_of(sheet):
                declared = {field.id: field for field in game.action(offer.action).fields}
                accept_all([declared[name] for name in offer.values], offer.values)


def test_each_change_has_a_log_line(game_id):
    """Checked for each rule that runs, so neither a waiting roll nor another's line excuses it."""
    game = games.load(game_id)
    for move in moves(game_id):
        logged = {line.text for line in move.lines if line.card}
        # A tick only runs timers down. What that brings due is a rule of its own.
        for run in (each for each in move.runs if each.job.stage is not JobKind.TICK):
            if game.facts(run.before, run.rulings) != game.facts(run.after, run.rulings):
                assert run.said, run
        for card in move.before.cards:
            ran = [run for run in move.runs if run.before is card.state and run.after != run.before]
            if move.after.card(card.id).state != card.state:
                assert any(run.after != run.before for run in move.runs)
                assert not ran or any(set(run.said) <= logged for run in ran)
        assert all(line.text.endswith((".", "…", "”")) for line in move.lines)


def test_a_reload_at_any_moment_changes_nothing(game_id):
    for game in played(game_id)[: GAMES // 2]:
        storage, table = MemoryStorage(), game[0].before
        Saves(storage).commit({table.id: apply(Timeline(), CreateTable(table)).timeline})
        for move in game:
            saves = Saves(storage)
            timeline = saves.timeline(table.id)
            assert timeline.table == move.before
            # An enum equals its own text, so only the repr shows that it came back as an enum.
            assert [repr(each.state) for each in timeline.table.cards] == [
                repr(each.state) for each in move.before.cards
            ]
            outcome = apply(timeline, move.command, now=saves.tick())
            assert (outcome.timeline.table, outcome.lines) == (move.after, move.lines)
            saves.commit({table.id: outcome.timeline})
        assert not saves.set_aside()


def test_every_command_can_be_written_and_read_back(game_id):
    game = games.load(game_id)
    for move in moves(game_id):
        assert reader.read_command(game, through_json(move.command)) == ordering.checked(
            game, move.command
        )


def test_undo_then_redo_is_the_identity(game_id):
    for game in played(game_id):
        timeline = Timeline(game[0].before)
        for move in game:
            timeline = apply(timeline, move.command).timeline
        changes = [move for move in game if move.after != move.before]
        for move in reversed(changes):
            timeline = apply(timeline, Undo()).timeline
            assert timeline.table == move.before
        for move in changes:
            timeline = apply(timeline, Redo()).timeline
            assert timeline.table == move.after


def test_links_and_files_round_trip(game_id):
    held = [move.after for move in moves(game_id) if move.after.held]
    for table in some_tables(game_id) + held[:20]:
        assert read_file(make_file([TableExport(table)]).encode()).tables == (TableExport(table),)
        sent = for_export(table, EVERYTHING)
        assert read_link(make_link(sent)) == sent
        assert make_link(read_link(make_link(sent))) == make_link(sent)


def wait(table, minutes, faces):
    """The table after a wait in which each card's dice follow its own fixed sequence."""
    table = act(table, " ".join(card.id for card in table.cards), "wait", minutes=minutes)
    while owing := [card.id for card in table.cards if card.queue]:
        asked, sequence = prompt(table, owing[0]), faces[owing[0]]
        given = (
            asked.dice.throw(lambda sides, sequence=sequence: next(sequence) % sides + 1)
            if asked.dice
            else next(iter(asked.open_options()))
        )
        table = answer(table, owing[0], given)
    return table


def test_one_long_wait_equals_several_short_ones(game_id):
    dice = Random(0)
    for table in some_tables(game_id):
        cards = tuple(evolve(card, queue=()) for card in table.cards)
        table = evolve(table, skip=None, held=(), round_over=False, cards=cards)
        spans, stride = (
            dice.choices([1, 7, 30, 60, 200], k=dice.randint(2, 4)),
            dice.choice([1, 7, 11]),
        )
        stepwise, faces = table, {card.id: count(3, stride) for card in cards}
        for minutes in spans:
            before, stepwise = stepwise, wait(stepwise, minutes, faces)
            fell = any(
                table.rules.standing(now.state, table.rulings)
                > table.rules.standing(was.state, table.rulings)
                for was, now in zip(before.cards, stepwise.cards, strict=True)
            )
            if stepwise.skip or fell:
                break
        at_once = wait(table, sum(spans), {card.id: count(3, stride) for card in cards})
        assert at_once.seconds == stepwise.seconds
        assert at_once.cards == stepwise.cards


def test_rounds_do_nothing_unless_the_game_says_that_they_are_needed(game_id):
    clock = games.load(game_id).clock
    for table in (move.after for move in moves(game_id)):
        for card in table.cards:
            if not clock.needs_rounds(card.state, table.rulings):
                for rule in (clock.end_turn, clock.end_round, clock.start_turn):
                    assert rule(card.state, Referee(table.rulings)) == card.state


def with_the_dying(game_id):
    dying = [move.after for move in moves(game_id) if Standing.DYING in standings(move.after)]
    return some_tables(game_id) + Random(0).sample(dying, min(len(dying), GAMES // 4))


def test_outcomes_add_up_to_exactly_one(game_id):
    game, dice, answered = games.load(game_id), Random(0), 0
    declared = parameters_of(game.odds)
    for table in with_the_dying(game_id):
        card = max(
            table.cards, key=lambda each: game.standing(each.state, table.rulings) % Standing.DEAD
        )
        try:
            odds = finish(
                game.odds(card.state, table.rulings, **accept_all(declared, filled(declared, dice)))
            )
        except Refused as refusal:
            assert str(refusal)
            continue
        answered += 1
        assert UNDECIDED not in odds
        assert sum(odds.values()) == 1
        assert "dead" in odds
        assert all(type(share) is Fraction and share >= 0 for share in odds.values())
    assert answered >= GAMES // 10


def test_every_forecast_can_be_worked_out(game_id):
    answered = 0
    for table in with_the_dying(game_id):
        card = table.cards[0]
        for question in table.rules.questions(card.state, table.rulings, Allies(table).of(card)):
            assert question.assumes
            try:
                forecast = finish(question.work())
            except Refused as refusal:
                assert str(refusal)
                continue
            answered += 1
            assert forecast.lines or forecast.curve
            assert all(0 <= point.conscious <= point.alive <= 1 for point in forecast.curve)
    assert answered
