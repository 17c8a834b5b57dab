"""Whatever is done while rolls wait, the end is the same as if each had been answered at once."""

import os
from collections import Counter
from random import Random

import pytest
from attrs import evolve

from support.random_play import RandomPlayer, answer_to, fresh_table, random_effect
from support.tables import asked, seated
from woundcard import games
from woundcard.storage.keyed import MemoryStorage
from woundcard.storage.saves import Saves
from woundcard.table import ties
from woundcard.table.apply import apply
from woundcard.table.commands import Act, AddEffect, AnswerPrompt, CreateTable, NextTurn
from woundcard.table.transaction import Transaction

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
    player = RandomPlayer(game_id, staging=5)
    overlaps = played_both_ways(player, lambda: fresh_table(game_id, player.dice))
    assert min(overlaps["behind a roll"], overlaps["held at the table"]) >= GAMES // 4, overlaps


class Spellcaster(RandomPlayer):
    """Mostly casts spells that take concentration, hits whoever casts them, and passes turns."""

    def act(self, table):
        dice, name = self.dice, self.new_id()
        caster, target = (dice.choice(table.cards).id for _ in range(2))
        effect = evolve(random_effect(table, dice), source=caster)
        hit = {"amount": dice.randint(1, 6), "type": "fire"}
        commands = [
            AddEffect((target,), effect, id=name),
            Act("damage", {caster: hit}, id=name),
            Act("damage", {caster: hit, target: hit}, id=name),
            NextTurn(id=name),
            super().act(table),
        ]
        return dice.choices(commands, [3, 3, 1, 2, 3])[0]


def test_an_effect_ends_in_its_place_though_its_casters_save_is_put_off():
    table = seated("fifth-edition", "A", "B", "C", "D", max_hp=40)
    overlaps = played_both_ways(Spellcaster(0, staging=5), lambda: table)
    assert overlaps["a spell in doubt"] >= GAMES, overlaps
    assert overlaps["played on in doubt"] >= GAMES // 2, overlaps


def played_both_ways(player, new_table):
    """Compares the ends of each game, and counts the kinds of overlap that it met."""
    overlaps = Counter()
    for seed in range(GAMES):
        table = new_table()
        at_once, put_off, acts = Evening(table, seed), Evening(table, seed), []
        for _ in range(ACTS):
            acts.append(player.act(at_once.table))
            at_once.send(acts[-1])
            at_once.answer_all()

        luck = Random(seed)
        for command in acts:
            overlaps["behind a roll"] += bool(put_off.owing)
            in_doubt = bool(ties.in_doubt(Transaction(put_off.table)))
            put_off.send(command)
            overlaps["a spell in doubt"] += in_doubt
            overlaps["played on in doubt"] += in_doubt and not put_off.table.held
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
    return overlaps
