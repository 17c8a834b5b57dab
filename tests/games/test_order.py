"""Whatever is done while rolls wait, the end is the same as if each had been answered at once."""

import os
from collections import Counter
from random import Random

import pytest

from support.random_play import RandomPlayer, answer_to, fresh_table
from support.tables import asked
from woundcard import games
from woundcard.storage.keyed import MemoryStorage
from woundcard.storage.saves import Saves
from woundcard.table.apply import apply
from woundcard.table.commands import AnswerPrompt, CreateTable

GAMES = int(os.environ.get("WOUNDCARD_EXAMPLES", "40"))
ACTS = 25


class Evening:
    """A table whose dice are fixed in advance: each card's nth roll is always the same throw."""

    def __init__(self, table, seed):
        self.storage, self.seed, self.rolls = MemoryStorage(), seed, Counter()
        self.timeline, self.sent = Saves(self.storage).timeline(table.id), []
        self.send(CreateTable(table))

    @property
    def table(self):
        return self.timeline.table

    @property
    def owing(self):
        return [card for card in self.table.cards if card.queue]

    def send(self, command):
        outcome = apply(self.timeline, command)
        self.timeline = outcome.timeline
        self.sent.append(command)

    def answer(self, card):
        roll = asked(self.table, card.id)
        if roll.prompt.id == "amount":
            which = f"{card.queue[0].label} {roll.answered}"  # One throw serves all of its targets.
        else:
            self.rolls[card.id] += 1
            which = f"{card.id} {self.rolls[card.id]}"
        self.send(
            AnswerPrompt(card.id, roll.id, answer_to(roll.prompt, Random(f"{self.seed} {which}")))
        )

    def answer_all(self):
        while self.owing:
            self.answer(self.owing[0])

    def reload(self):
        Saves(self.storage).commit({self.table.id: self.timeline})
        self.timeline = Saves(self.storage).timeline(self.table.id)


@pytest.mark.parametrize("game_id", games.GAMES)
def test_putting_rolls_off_changes_nothing_and_nor_does_repeating_a_command(game_id):
    player, overlaps = RandomPlayer(game_id, staging=5), Counter()
    for seed in range(GAMES):
        table = fresh_table(game_id, player.dice)
        at_once, put_off, acts = Evening(table, seed), Evening(table, seed), []
        for _ in range(ACTS):
            acts.append(player.act(at_once.table))
            at_once.send(acts[-1])
            at_once.answer_all()

        luck = Random(seed)
        for command in acts:
            overlaps["behind a roll"] += bool(put_off.owing)
            put_off.send(command)
            overlaps["held at the table"] += bool(put_off.table.held)
            while put_off.owing and luck.random() < 0.45:
                put_off.answer(luck.choice(put_off.owing))
            if luck.random() < 0.15:
                put_off.reload()
            again = apply(put_off.timeline, luck.choice(put_off.sent[-100:]))
            assert again.timeline is put_off.timeline and not again.lines
        put_off.answer_all()

        assert put_off.table == at_once.table, f"game {seed}"
        assert put_off.rolls == at_once.rolls
    assert min(overlaps.values()) >= GAMES // 4, overlaps
