"""What the frozen samples are compared by."""

from pathlib import Path

import attrs
from attrs import evolve

from support.tables import answer, asked, prompt
from woundcard.engine.records import fields_of
from woundcard.table.model import Effect, Job, Skip, Table, TableCard

FOLDER = Path(__file__).with_name("version1")
_STORED_AS = {TableCard: "Card"}


def summary(table):
    def waiting(card):
        need = asked(table, card.id)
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
    table = evolve(table, skip=None)
    for card in table.cards:
        while asks := prompt(table, card.id):
            table = answer(
                table,
                card.id,
                (2,) * asks.dice.thrown if asks.dice else next(iter(asks.open_options())),
            )
    return table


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
