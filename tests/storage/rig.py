"""Seeded play, and storage that misbehaves on cue."""

import base64
import json
import zlib
from contextlib import suppress
from random import Random

from woundcard import games
from woundcard.engine import Refused
from woundcard.engine.fields import Kind
from woundcard.storage.keyed import MemoryStorage, StorageFullError
from woundcard.storage.links import MARK
from woundcard.storage.saves import Saves
from woundcard.table import acts, effects, queues, turns
from woundcard.table.model import Effect, Table, TableCard, Until


def party(game_id="lifeblood", size=3, table_id="camp"):
    game = games.load(game_id)
    state = game.make(game.sample.setup)
    cards = tuple(TableCard(f"{table_id}{at}", f"Hero {at}", state) for at in range(size))
    return Table(game_id, table_id, "The camp", cards=cards)


def _value(field, dice):
    if field.several:
        return []
    match field.kind:
        case Kind.NUMBER:
            return dice.randint(max(field.low, 1), max(field.low, min(field.high, 14)))
        case Kind.FLAG:
            return dice.random() < 0.3
        case Kind.PICK:
            return dice.choice(list(field.options))
    return "Zoë"


def answer_to(prompt, dice):
    if prompt.dice:
        return prompt.dice.throw(lambda sides: dice.randint(1, sides))
    return dice.choice(list(prompt.open_options()))


def some_deed(table, dice):
    game, card, luck = table.rules, dice.choice(table.cards), dice.random()
    if luck < 0.8 and (need := queues.waiting_on(game, table.rulings, card)):
        return lambda play: queues.answer(play, card.id, answer_to(need.prompt, dice))
    if luck < 0.15:
        return turns.next_turn
    if luck < 0.2:
        effect = Effect("Blessed", dice.choice(list(Until)), 3, card.id)
        return lambda play: effects.add(play, [card.id], effect)
    key = dice.choice(game.dock)
    action = game.action(key.action) if luck < 0.6 else dice.choice(game.actions)
    values = {field.id: _value(field, dice) for field in action.fields if field.required}
    players = table.cards if action.for_party else [card]
    return lambda play: acts.act(play, action.id, {each.id: values for each in players})


def some_play(table, dice, step=0):
    """A play that changes the table."""
    while True:
        with suppress(Refused):
            play = acts.perform(table, some_deed(table, dice), step)
            if play.table != table:
                return play


def played(table, seed, moves):
    dice = Random(seed)
    for _ in range(moves):
        table = some_play(table, dice).table
    return table


def mid_skip(game_id):
    """A table in a skip of time, with a roll waiting."""
    game, dice = games.load(game_id), Random(1)
    for _ in range(200):
        table = party(game_id)
        for _ in range(30):
            table = some_play(table, dice).table
            waiting = [card for card in table.cards if card.queue]
            if waiting and not table.skip:
                plans = {card.id: {"minutes": 90} for card in table.cards}
                return acts.perform(table, lambda play, p=plans: acts.act(play, "wait", p)).table
    raise AssertionError(f"{game.id} never asked for a roll")


def put(saves, table, lines=(), table_id=None):
    """Save a table as one undo step."""
    table_id = table_id or table.id
    timeline = saves.timeline(table_id).record(table, "Act", saves.tick())
    saves.commit({table_id: timeline.logged(lines)})


def tap(saves, table_id="camp", by=None):
    """Make a small change that is always allowed, and return the table."""
    table = saves.timeline(table_id).table
    card = table.cards[0]
    by = by or (-1 if card.state.hero_points > 2 else 1)
    play = acts.perform(table, lambda play: acts.act(play, "hero_points", {card.id: {"by": by}}))
    put(saves, play.table, play.lines)
    return play.table


def saved(*tables, taps=0, storage=None):
    storage = MemoryStorage() if storage is None else storage
    saves = Saves(storage)
    for table in tables:
        put(saves, table)
    for _ in range(taps):
        tap(saves, tables[0].id)
    return storage


def on_disk(storage):
    """Every table as a new visit would find it."""
    timelines = Saves(MemoryStorage(storage.texts)).timelines()
    return {table_id: each.table for table_id, each in timelines.items() if each.table}


def keys_of(storage, prefix):
    return [key for key in storage.texts if key.startswith(prefix)]


def link_of(content):
    """A link around any data or text, as a stranger could make it."""
    text = content if isinstance(content, str) else json.dumps(content)
    return MARK + base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")


class Quota(MemoryStorage):
    """Storage that holds only so many characters."""

    room = float("inf")

    @property
    def used(self):
        return sum(len(key) + len(text) for key, text in self.texts.items())

    def set(self, key, text):
        growth = len(text) - len(self.texts[key]) if key in self.texts else len(key) + len(text)
        if self.used + growth > self.room:
            raise StorageFullError
        super().set(key, text)
