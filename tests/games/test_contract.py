"""What every registered game must hold to, whatever is played."""

from fractions import Fraction
from itertools import count

import pytest
from attrs import evolve, fields
from hypothesis import given
from hypothesis import strategies as st

import woundcard
from support import random_play
from support.random_play import attempt, fresh_tables, offers_of, play_at_random
from woundcard import games
from woundcard.engine import Referee, Refused, Tone
from woundcard.engine.fields import accept_all, parameters_of
from woundcard.engine.odds import finish
from woundcard.engine.records import fields_of
from woundcard.storage.files import TableExport, make_file, read_file
from woundcard.storage.keyed import MemoryStorage
from woundcard.storage.links import for_export, make_link, read_link
from woundcard.storage.saves import Saves
from woundcard.table import acts, queues
from woundcard.table.history import Timeline

MOVES = 25

pytestmark = pytest.mark.parametrize("game_id", games.GAMES)


def somewhere_in_a_game(data, game_id, most_cards=3):
    table = data.draw(fresh_tables(game_id, most_cards))
    for _, _, play in play_at_random(data, table, data.draw(st.integers(1, MOVES))):
        table = play.table
    return table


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


@given(st.data())
def test_every_state_has_a_sound_sheet(game_id, data):
    game = games.load(game_id)
    reference = {*game.entries, *(ruling.entry for ruling in game.rulings)}
    for _, _, play in play_at_random(data, data.draw(fresh_tables(game_id)), MOVES):
        for card in play.cards.values():
            hash(card.state)
            sheet = game.sheet(card.state, play.header.rulings)
            facts = game.facts(card.state, play.header.rulings)
            assert all(type(fact) in (int, bool, str, list) for fact in facts.values())
            assert not any(letter.isdigit() for letter in sheet.status)
            shown = (*sheet.meters, *sheet.counters, *sheet.tracks, *sheet.stats, *sheet.chips)
            for element in (*shown, *sheet.notes):
                assert element.why.entry in reference
                assert not element.fact or element.fact in facts
            for offer in offers_of(sheet):
                declared = {field.id: field for field in game.action(offer.action).fields}
                accept_all([declared[name] for name in offer.values], offer.values)


@given(st.data())
def test_each_change_has_a_log_line(game_id, data):
    game = games.load(game_id)
    for before, _, play in play_at_random(data, data.draw(fresh_tables(game_id)), MOVES):
        for card in before.cards:
            if play.cards[card.id].state != card.state:
                assert play.lines or card.queue
            if play.header.rulings == before.rulings and play.header.seconds == before.seconds:
                was, now = (
                    game.facts(each.state, before.rulings) for each in (card, play.cards[card.id])
                )
                assert was == now or card.queue or any(line.card == card.id for line in play.lines)
        assert all(line.text.endswith((".", "…", "”")) for line in play.lines)


@given(st.data())
def test_a_reload_at_any_moment_changes_nothing(game_id, data):
    storage = MemoryStorage()
    table = data.draw(fresh_tables(game_id))
    saves = Saves(storage)
    saves.commit({table.id: Timeline().record(table, "New", saves.tick())})
    for _, deed, play in play_at_random(data, table, MOVES):
        saves = Saves(storage)
        timeline = saves.timeline(table.id)
        replayed = attempt(timeline.table, deed)
        assert (replayed.table, replayed.lines) == (play.table, play.lines)
        saves.commit(
            {table.id: timeline.record(play.table, "Act", saves.tick()).logged(play.lines)}
        )
        reopened = Saves(storage).timeline(table.id).table
        assert reopened == play.table
        # An enum equals its own text, so only the repr shows that it came back as an enum.
        assert [repr(each.state) for each in reopened.cards] == [
            repr(each.state) for each in play.table.cards
        ]
    assert not saves.set_aside()


@given(st.data())
def test_undo_then_redo_is_the_identity(game_id, data):
    steps = count(1)
    tables = [data.draw(fresh_tables(game_id))]
    timeline = Timeline(tables[0])
    for before, _, play in play_at_random(data, tables[0], MOVES):
        timeline = timeline.record(play.table, "Act", next(steps))
        tables += [play.table] * (play.table != before)
    for table in reversed(tables[:-1]):
        timeline = timeline.undone(next(steps))
        assert timeline.table == table
    for table in tables[1:]:
        timeline = timeline.redone(next(steps))
        assert timeline.table == table


@given(st.data())
def test_links_and_files_round_trip(game_id, data):
    table = somewhere_in_a_game(data, game_id)
    assert read_file(make_file([TableExport(table)]).encode()).tables == (TableExport(table),)
    sent = for_export(table, [card.id for card in table.cards], notes=True)
    assert read_link(make_link(sent)) == sent
    assert make_link(read_link(make_link(sent))) == make_link(sent)


def wait(table, minutes, faces):
    """The table after a wait in which each card's dice follow its own fixed sequence."""
    plans = {card.id: {"minutes": minutes} for card in table.cards}
    play = attempt(table, lambda play: acts.act(play, "wait", plans))
    while play.waiting:
        card = play.cards[min(play.waiting)]
        prompt = queues.waiting_on(play.game, play.header.rulings, card).prompt
        given = (
            prompt.dice.throw(lambda sides, card=card: next(faces[card.id]) % sides + 1)
            if prompt.dice
            else next(iter(prompt.open_options()))
        )
        play = attempt(play.table, lambda play, c=card, g=given: queues.answer(play, c.id, g))
    return play.table


@given(st.data())
def test_one_long_wait_equals_several_short_ones(game_id, data):
    table = somewhere_in_a_game(data, game_id)
    table = evolve(table, skip=None, cards=tuple(evolve(card, queue=()) for card in table.cards))
    spans = data.draw(st.lists(st.sampled_from([1, 7, 30, 60, 200]), min_size=2, max_size=4))
    stride = data.draw(st.sampled_from([1, 7, 11]))

    def dice():
        return {card.id: count(3, stride) for card in table.cards}

    stepwise, faces = table, dice()
    for minutes in spans:
        before = stepwise
        stepwise = wait(stepwise, minutes, faces)
        fell = any(
            table.rules.standing(now.state, table.rulings)
            > table.rules.standing(was.state, table.rulings)
            for was, now in zip(before.cards, stepwise.cards, strict=True)
        )
        if stepwise.skip or fell:
            break
    at_once = wait(table, sum(spans), dice())
    assert at_once.seconds == stepwise.seconds
    assert at_once.cards == stepwise.cards


@given(st.data())
def test_rounds_do_nothing_unless_the_game_says_that_they_are_needed(game_id, data):
    table = somewhere_in_a_game(data, game_id)
    clock = table.rules.clock
    for card in table.cards:
        if not clock.needs_rounds(card.state, table.rulings):
            for rule in (clock.end_turn, clock.end_round, clock.start_turn):
                assert rule(card.state, Referee(table.rulings)) == card.state


@given(st.data())
def test_outcomes_add_up_to_exactly_one(game_id, data):
    table = somewhere_in_a_game(data, game_id, most_cards=1)
    game, state = table.rules, table.cards[0].state
    declared = parameters_of(game.odds)
    values = accept_all(declared, data.draw(random_play.filled(declared)))
    try:
        odds = finish(game.odds(state, table.rulings, **values))
    except Refused as refusal:
        assert str(refusal)
    else:
        assert sum(odds.values()) == 1
        assert "dead" in odds
        assert all(type(share) is Fraction and share >= 0 for share in odds.values())


@given(st.data())
def test_every_forecast_can_be_worked_out(game_id, data):
    table = somewhere_in_a_game(data, game_id, most_cards=2)
    card = table.cards[0]
    for question in table.rules.questions(card.state, table.rulings, acts.Allies(table).of(card)):
        assert question.assumes
        try:
            figure = finish(question.work())
        except Refused as refusal:
            assert str(refusal)
        else:
            assert figure.lines or figure.curve
            assert all(0 <= point.conscious <= point.alive <= 1 for point in figure.curve)
