"""Damaged saves, links and files end in a working table or a clear refusal, and nothing else.

WOUNDCARD_MUTATIONS sets how many each test tries.
"""

import json
import os
from functools import cache
from random import Random

import pytest
from attrs import evolve

from storage.rig import link_of, mid_skip, on_disk, party, played, put, saved, some_play
from support.random_play import answer_to
from support.tables import asked, did, done
from woundcard import Refused, games
from woundcard.storage import reader, shapes
from woundcard.storage.files import TableExport, make_file, read_file
from woundcard.storage.keyed import MemoryStorage
from woundcard.storage.links import make_link, read_link
from woundcard.storage.saves import Saves
from woundcard.table import ordering
from woundcard.table.commands import AnswerPrompt, NextRound, StopSkip
from woundcard.table.exports import for_export
from woundcard.table.model import JobKind, Line, Until
from woundcard.table.viewers import EVERYTHING

COUNT = int(os.environ.get("WOUNDCARD_MUTATIONS", "60"))
ODDITIES = [
    *(None, True, False, 0, 1, -1, 2, 5, 60, -20, 9_999, 10_000, 10**15, 10**40, 2.5, float("nan")),
    *("", " ", "a", "\ud800", "\0", "<script>", "x" * 3_000, "total:5", "passed", "wait", "camp1"),
    *([], {}, [[]], [0], ["a"], {"a": {}}, *JobKind, *Until, *games.GAMES),
]
LANDMARKS = frozenset({"game", "state", "plans", "stage", "action", "hp", "lifeblood", "name"})
"""Names by which one kind of record is told from another."""

pytestmark = pytest.mark.parametrize("game_id", games.GAMES)


@cache
def originals(game_id):
    skipping = mid_skip(game_id)
    in_play = [played(party(game_id), seed, moves=20) for seed in range(4)]
    return [skipping, evolve(skipping, skip=None), *in_play]


def places(data):
    """Every container in some raw data, with each of its keys."""
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


@cache
def vocabulary(game_id):
    """The values that each name has in real data, so that a mutant can get past the types."""
    words = {}
    for table in (*originals(game_id), *(played(party(game_id), n, 40) for n in range(4, 10))):
        for holder, key in places(json.loads(json.dumps(shapes.write(table)))):
            if isinstance(key, str):
                words.setdefault(frozenset(holder) & LANDMARKS, []).append((key, holder[key]))
    return words


def restructured(text, game_id, dice):
    data = json.loads(text)
    for _ in range(dice.choice([1, 1, 2, 3])):
        if not (found := list(places(data))):
            break
        holder, key = dice.choice(found)
        value, luck = holder[key], dice.random()
        if luck < 0.2:
            del holder[key]
        elif luck < 0.45:
            holder[key] = json.loads(json.dumps(dice.choice(ODDITIES)))
        elif isinstance(holder, list):
            holder.insert(dice.randrange(len(holder)), json.loads(json.dumps(value)))
        elif luck < 0.7 and isinstance(value, int):
            holder[key] = not value if type(value) is bool else value + dice.randint(-9, 9)
        elif known := vocabulary(game_id).get(frozenset(holder) & LANDMARKS):
            name, usual = dice.choice(known)
            holder[name] = json.loads(json.dumps(usual))
    return json.dumps(data)


def garbled(content, dice):
    at = dice.randrange(len(content))
    inserted = dice.choice([b"", dice.randbytes(1), b"7", content[at // 2 : at // 2 + 9]])
    return content[:at] + inserted + content[at + dice.choice([0, 1, 1, 1, 8, 10**6]) :]


def mutant(text, game_id, dice):
    if dice.random() < 0.75:
        return restructured(text, game_id, dice)
    return garbled(text.encode(), dice).decode(errors="replace")


def assert_clear(reason):
    assert reason.encode() and reason.endswith(".") and len(reason) < 1_000, reason


def assert_works(table, dice):
    game = table.rules
    assert not table.skip or table.skip.paused or any(card.queue for card in table.cards)
    for card in table.cards:
        assert game.sheet(card.state, table.rulings) and game.facts(card.state, table.rulings)
        assert not card.queue or asked(table, card.id)

    if table.cards:
        later, lines = evolve(table, id="again"), ()
        for card in table.cards:
            if roll := asked(later, card.id):
                later, lines = done(
                    later, AnswerPrompt(card.id, roll.id, answer_to(roll.prompt, dice))
                )
        later = some_play(did(later, *[StopSkip()] * bool(later.skip), NextRound()), dice).table
        assert on_disk(saved(later)) == {"again": later}
        assert read_file(make_file([TableExport(later, lines)]).encode()).tables


def try_all(game_id, mutate, read):
    opened = 0
    for seed in range(COUNT):
        dice = Random(seed)
        content = mutate(dice.choice(originals(game_id)), dice)
        try:
            tables = read(content)
        except Refused as refusal:
            assert_clear(str(refusal))
            continue
        opened += 1
        for table in tables:
            assert_works(table, dice)
    assert 0 < opened < COUNT


def test_links(game_id):
    def mutate(table, dice):
        sent = for_export(table, EVERYTHING)
        if dice.random() < 0.1:
            return garbled(make_link(sent).encode(), dice).decode(errors="replace")
        text = json.dumps({"woundcard": 2, "table": shapes.write(sent)})
        return link_of(mutant(text, game_id, dice))

    try_all(game_id, mutate, lambda link: [read_link(link)])


def test_files(game_id):
    def mutate(table, dice):
        text = make_file([TableExport(table, (Line("Said."),))])
        if dice.random() < 0.2:
            return garbled(text.encode(), dice)
        return restructured(text, game_id, dice).encode()

    try_all(game_id, mutate, lambda content: [each.table for each in read_file(content).tables])


def earlier_tables(timeline):
    while timeline.undo:
        try:
            timeline = timeline.undone(0)
        except Refused as refusal:
            assert_clear(str(refusal))
            return
        if timeline.table:
            yield timeline.table


def test_saves(game_id):
    other, saves_of = party(game_id, 1, "inn"), []
    for table in originals(game_id):
        storage = saved(other, originals(game_id)[0], party(game_id))
        put(Saves(storage), table, [Line("Said.")])
        saves_of.append(storage.texts)
    for seed in range(COUNT):
        dice = Random(seed)
        storage = MemoryStorage(dice.choice(saves_of))
        key = dice.choice([key for key in storage.texts if ":inn:" not in key])
        storage.set(key, text := mutant(storage.get(key), game_id, dice))
        saves = Saves(storage)
        timelines, aside = saves.timelines(), saves.set_aside()
        assert timelines["inn"].table == other
        assert "camp" in timelines or aside
        for each in aside:
            assert_clear(each.reason)
        timeline = saves.timeline("camp")
        log = tuple(timeline.latest())
        assert reader.read_lines([list(line) for line in log]) == log
        if timeline.table:
            assert_works(timeline.table, dice)
        for table in earlier_tables(timeline) if key.startswith("step") else ():
            # A step may bring back a running skip, which the next act carries on.
            assert_works(ordering.restored(table).table, dice)
        if aside:
            for each in read_file(saves.rescue_file().encode()).tables:
                assert_works(each.table, dice)
        saves.commit(timelines)
        assert not saves.trouble
        assert on_disk(storage) == {at: each.table for at, each in timelines.items() if each.table}
        assert storage.get(key) == text or not aside or key.startswith("table")
