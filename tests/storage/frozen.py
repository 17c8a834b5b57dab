"""What the frozen samples are compared by."""

from pathlib import Path

import attrs
from attrs import evolve

from woundcard.engine.records import fields_of
from woundcard.table import acts, queues
from woundcard.table.model import Effect, Job, Skip, Table, TableCard

FOLDER = Path(__file__).with_name("version1")
_STORED_AS = {TableCard: "Card"}


def summary(table):
    def waiting(card):
        need = queues.waiting_on(table.rules, table.rulings, card)
        return need and [need.prompt.label, need.answered]

    return [
        {
            "who": [card.id, card.name, card.notes, card.enemy, card.group],
            "effects": [effect.name for effect in card.effects],
            "waiting": waiting(card),
            "facts": table.rules.facts(card.state, table.rulings),
        }
        for card in table.cards
    ]


def finished(table):
    """The table with every die showing 2 and every choice its first, and no time passing."""

    def answer_all(play):
        for card_id in play.cards:
            while need := queues.waiting_on(play.game, table.rulings, play.card(card_id)):
                dice = need.prompt.dice
                given = (2,) * dice.thrown if dice else next(iter(need.prompt.open_options()))
                queues.answer(play, card_id, given)

    return acts.perform(evolve(table, skip=None), answer_all).table


def _record_defaults(*kinds):
    found = {}
    for kind in kinds:
        for field in attrs.fields(kind):
            if isinstance(field.default, attrs.Factory):
                found[f"{_STORED_AS.get(kind, kind.__name__)}.{field.name}"] = (
                    field.default.factory()
                )
            elif field.default is not attrs.NOTHING:
                found[f"{_STORED_AS.get(kind, kind.__name__)}.{field.name}"] = field.default
        found |= _record_defaults(*(each.type for each in fields_of(kind) if attrs.has(each.type)))
    return found


def table_defaults():
    return _record_defaults(Table, Skip, TableCard, Effect, Job)


def defaults_of(game):
    """Every value that a game leaves out of what is stored."""
    return {
        **_record_defaults(game.state),
        **{f"ruling {ruling.id}": ruling.default for ruling in game.rulings},
        **{
            f"{action.id}({field.id})": field.default
            for action in game.actions
            for field in action.fields
            if not field.required
        },
    }
