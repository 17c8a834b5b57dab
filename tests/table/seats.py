"""Tables to test with, and one-line ways to play at them."""

from woundcard import games
from woundcard.table import acts, queues
from woundcard.table.model import Table, TableCard


def seated(game_id, *names, **setup):
    state = games.load(game_id).make(setup)
    return Table(game_id, "t", cards=tuple(TableCard(name.lower(), name, state) for name in names))


def done(table, deed, *args, **details):
    """The finished `Transaction` of a function that takes one first."""
    return acts.perform(table, lambda play: deed(play, *args, **details))


def did(table, deed, *args, **details):
    return done(table, deed, *args, **details).table


def act(table, who, action, **values):
    """`who` is card ids, parted by spaces."""
    return did(table, acts.act, action, dict.fromkeys(who.split(), values))


def answer(table, who, *answers):
    for given in answers:
        table = did(table, queues.answer, who, (given,) if isinstance(given, int) else given)
    return table


def fact(table, name):
    """One fact of every card."""
    return [table.rules.facts(card.state, table.rulings)[name] for card in table.cards]


def prompt(table, who):
    need = queues.waiting_on(table.rules, table.rulings, table.card(who))
    return need and need.prompt


def said(play):
    return [str(line) for line in play.lines]


def fading(*names):
    """Ilisara characters at 0 HP, who each owe a check at the end of their turn."""
    table = seated("ilisara", *names)
    for card in table.cards:
        table = answer(act(table, card.id, "damage", amount=20), card.id, "none")
    return table
