"""Seeded play, and storage that misbehaves on cue."""

import base64
import json
import zlib
from random import Random

from attrs import evolve

from support.random_play import RandomPlayer
from support.tables import Played, acting, did, done
from woundcard import games
from woundcard.storage.archive import NoArchive
from woundcard.storage.keyed import MemoryStorage, StorageFullError
from woundcard.storage.links import MARK
from woundcard.storage.saves import Saves
from woundcard.table.commands import NextTurn
from woundcard.table.history import StepKind, UndoStep
from woundcard.table.model import Skip, Table, TableCard


def party(game_id="lifeblood", size=3, table_id="camp"):
    game = games.load(game_id)
    state = game.make(game.sample.setup)
    cards = tuple(TableCard(f"{table_id}{at}", f"Hero {at}", state) for at in range(size))
    return Table(game_id, table_id, "The camp", cards=cards)


def some_play(table, dice):
    """A move that changes the table."""
    player = RandomPlayer(dice.random())
    return next(
        Played(move.after, move.lines) for move in player.play(table, 1_000) if move.after != table
    )


def played(table, seed, moves):
    dice = Random(seed)
    for _ in range(moves):
        table = some_play(table, dice).table
    return table


def mid_skip(game_id):
    """A table in a skip of time, with a roll waiting and acts held behind it."""
    game, dice = games.load(game_id), Random(1)
    for _ in range(200):
        table = party(game_id)
        for _ in range(30):
            table = some_play(table, dice).table
            waiting = [card for card in table.cards if card.queue]
            if waiting and not (table.skip or table.held or table.round_over):
                plans = {card.id: {"minutes": 90} for card in table.cards}
                table = evolve(table, skip=Skip("wait", plans, 5_400, 5_400))
                return did(table, acting(waiting[0].id, game.dock[0].action, amount=1), NextTurn())
    raise AssertionError(f"{game.id} never asked for a roll")


def step(saves, now=0):
    now = now or saves.tick()
    return UndoStep(f"act{now}", "", "Act", StepKind.ACT, now)


def put(saves, table, lines=(), table_id=None):
    """Save a table as one undo step."""
    table_id = table_id or table.id
    timeline = saves.timeline(table_id).record(table, step(saves))
    saves.commit({table_id: timeline.logged(lines)})


def tap(saves, table_id="camp", by=None):
    """Make a small change that is always allowed, and return the table."""
    table = saves.timeline(table_id).table
    card = table.cards[0]
    by = by or (-1 if card.state.hero_points > 2 else 1)
    play = done(table, acting(card.id, "hero_points", by=by))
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
        return sum(map(len, self.texts)) + sum(map(len, self.texts.values()))

    def set(self, key, text):
        growth = len(text) - len(self.texts[key]) if key in self.texts else len(key) + len(text)
        if growth > 0 and self.used + growth > self.room:
            raise StorageFullError
        super().set(key, text)


class SlowArchive(NoArchive):
    """One visit's view of IndexedDB: what an earlier visit put there has to be loaded first."""

    def __init__(self, texts=None):
        self.texts = {} if texts is None else texts
        self.loaded, self.wanted = set(), set()

    def works(self):
        return True

    def at_risk(self):
        return []

    def load(self, wanted):
        self.wanted |= set(wanted) - self.loaded
        return self.loaded.issuperset(wanted)

    def finish_loading(self):
        self.loaded |= self.wanted

    def get(self, key):
        return self.texts.get(key) if key in self.loaded else None

    def set(self, key, text):
        self.texts[key] = text
        self.loaded.add(key)
