"""Tables to test with, and one-line ways to play at them."""

from typing import NamedTuple

from woundcard import games
from woundcard.table import jobs
from woundcard.table.apply import apply
from woundcard.table.commands import Act, AnswerPrompt
from woundcard.table.history import Timeline
from woundcard.table.model import Table, TableCard


class Played(NamedTuple):
    table: Table
    lines: tuple

    @property
    def waiting(self):
        return {card.id for card in self.table.cards if card.queue}


def seated(game_id, *names, **setup):
    state = games.load(game_id).make(setup)
    return Table(game_id, "t", cards=tuple(TableCard(name.lower(), name, state) for name in names))


def done(table, *commands):
    """The table after these commands, with their lines. Raises the first refusal."""
    lines = ()
    for command in commands:
        outcome = apply(Timeline(table), command)
        if outcome.refusal:
            raise outcome.refusal
        table, lines = outcome.timeline.table, lines + outcome.lines
    return Played(table, lines)


def did(table, *commands):
    return done(table, *commands).table


def acting(who, action, **values):
    """`who` is card ids, parted by spaces."""
    return Act(action, dict.fromkeys(who.split(), values))


def act(table, who, action, **values):
    return did(table, acting(who, action, **values))


def asked(table, who):
    return jobs.waiting_on(table.rules, table.rulings, table.card(who))


def answering(table, who, given):
    roll = asked(table, who)
    return AnswerPrompt(who, roll.id if roll else "", (given,) if isinstance(given, int) else given)


def answer(table, who, *answers):
    for given in answers:
        table = did(table, answering(table, who, given))
    return table


def fact(table, name):
    """One fact of every card."""
    return [table.rules.facts(card.state, table.rulings)[name] for card in table.cards]


def prompt(table, who):
    roll = asked(table, who)
    return roll and roll.prompt


def said(played):
    return [str(line) for line in played.lines]


def fading(*names):
    """Ilisara characters at 0 HP, who each owe a check at the end of their turn."""
    table = seated("ilisara", *names)
    for card in table.cards:
        table = answer(act(table, card.id, "damage", amount=20), card.id, "none")
    return table
