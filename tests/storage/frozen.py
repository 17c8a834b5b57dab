"""What the frozen samples are compared by."""

import json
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


def whole(table):
    """All that a player would miss, as JSON holds it."""
    settled = table
    while any(card.queue for card in settled.cards):
        settled = finished(settled)
    rulings = {each.id: each.of(table.rulings) for each in table.rules.rulings}
    found = {
        "cards": summary(table),
        "rulings": {name: rulings[name] for name in table.rulings},
        "queued": [len(card.queue) for card in table.cards],
        "initiative": [card.initiative for card in table.cards],
        "effects": [
            [
                each.name,
                each.left,
                each.carries,
                attrs.astuple(each.repeat),
                attrs.astuple(each.save),
            ]
            for card in table.cards
            for each in card.effects
        ],
        "held": [type(each).__name__ for each in table.held],
        "fight": table.fight and [table.fight.name, table.round, table.seconds],
        "off_stage": {
            each.name: summary(evolve(table, cards=each.cards)) for each in table.off_stage
        },
        "finished": summary(settled),
    }
    return json.loads(json.dumps(found))


def assert_unchanged(defaults, frozen):
    """A default is left out of what is stored, so changing one changes every saved character.

    New fields are welcome: nothing that was saved before them can disagree with them.
    """
    now = json.loads(json.dumps(defaults))
    assert {name: now.get(name, "gone") for name in frozen} == frozen, "Add a migration."


def record_defaults(*kinds):
    found = {}
    for kind in kinds:
        for field in attrs.fields(kind):
            if isinstance(field.default, attrs.Factory):
                found[f"{_STORED_AS.get(kind, kind.__name__)}.{field.name}"] = (
                    field.default.factory()
                )
            elif field.default is not attrs.NOTHING:
                found[f"{_STORED_AS.get(kind, kind.__name__)}.{field.name}"] = field.default
        found |= record_defaults(*(each.type for each in fields_of(kind) if attrs.has(each.type)))
    return found


def table_defaults():
    return record_defaults(Table, Skip, TableCard, Effect, Job)


def defaults_of(game):
    """Every value that a game leaves out of what is stored."""
    return {
        **record_defaults(game.state),
        **{f"ruling {ruling.id}": ruling.default for ruling in game.rulings},
        **{f"ruling {each.id} follows": each.follows[1] for each in game.rulings if each.follows},
        **{
            f"{action.id}({field.id})": field.default
            for action in game.actions
            for field in action.fields
            if not field.required
        },
    }
