"""Changing a card by hand: corrections, its name and notes, and custom effects."""

from contextlib import suppress
from itertools import groupby
from typing import Any

from woundcard.engine import Referee, Refused, number, pick, text
from woundcard.engine.fields import Values
from woundcard.engine.records import cells_of, corrected, differences, fields_of
from woundcard.engine.words import DAY, HOUR, MINUTE, YEAR
from woundcard.table import corrections
from woundcard.table.commands import AddEffect, Correct, EditCard, EndEffect
from woundcard.table.model import Effect, Table, TableCard, Until, current_row, rows_of
from woundcard.ui.card import previews
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.playing import play
from woundcard.ui.session import Session

_UNITS = {"minutes": MINUTE, "hours": HOUR, "days": DAY}


def correct(session: Session, form: Form) -> Dialog:
    card = previews.as_shown(session.odds, session.table, session.card)
    cells = sorted(cells_of(card.state), key=lambda cell: bool(cell.within))

    def typed() -> dict[str, Any]:
        return form.values([cell.field for cell in cells if cell.field.id in form.draft])

    after, follows = card.state, list[str]()
    with suppress(Refused):
        after, follows = _what_follows(session.table, card.state, typed())
    # A removal renumbers the parts, so only the card's own values are filled in as they follow.
    followed = {cell.field.id: cell.value for cell in cells_of(after) if not cell.within}
    # Two parts may have the same name, but never the same path.
    parts = groupby(cells, key=lambda cell: (cell.within, cell.field.id.rpartition(".")[0]))
    sections = [
        (
            name,
            [
                cell.field._replace(default=followed.get(cell.field.id, cell.value))
                for cell in group
            ],
        )
        for (name, _), group in parts
    ]

    def submit() -> None:
        play(session, Correct(card.id, typed()))

    context = {"sections": sections}
    return Dialog("Correct by hand", "card/correct.html", context, submit, follows=follows)


def _what_follows(table: Table, state: Any, values: Values) -> tuple[Any, list[str]]:
    """The state after a correction, and each change that it brings beyond those typed."""
    game = table.rules
    after = corrections.correct(game, state, Referee(table.rulings), values)
    follows = list(differences(corrected(state, values), after))
    was, now = (game.sheet(each, table.rulings).status for each in (state, after))
    return after, follows + [f"the card will read {now}"] * (now != was)


def name_and_notes(session: Session, form: Form) -> Dialog:
    card = session.card
    wanted = ("name", "notes") if session.table.lone else ("name", "notes", "enemy", "group")
    declared = {field.id: field for field in fields_of(TableCard)}
    fields = [declared[name]._replace(default=getattr(card, name)) for name in wanted]

    def submit() -> None:
        changed = {
            name: value
            for name, value in form.values(fields).items()
            if value != getattr(card, name)
        }
        play(session, EditCard(card.id, changed))

    return Dialog("Name and notes", "common/form.html", {"fields": fields}, submit)


def custom_effect(session: Session, form: Form) -> Dialog:
    table, targets = session.table, session.targets
    rows = rows_of(table.cards)
    name = text("Effect", blank=False, id="name", hint="Such as Blessed, or Poisoned")
    spans = {
        "rounds": f"{table.rules.round_word.capitalize()}s",
        **{unit: unit.capitalize() for unit in _UNITS},
        "turn_start": "Until the start of a turn",
        "turn_end": "Until the end of a turn",
    }
    lasts = pick("Lasts", spans, id="lasts", default="rounds")
    unit = str(form.text(lasts))
    by_turn = unit in (Until.TURN_START, Until.TURN_END)
    if by_turn:
        owners = {row[0].id: row[0].row_name for row in rows}
        acting = rows[current_row(rows, table.turn)][0].id
        extent = pick("Whose next turn", owners, id="anchor", default=acting)
    else:
        extent = number(
            "How many", 1, min(9_999, YEAR // _UNITS.get(unit, 1)), id="count", default=1
        )

    def submit() -> None:
        if by_turn:
            effect = Effect(form.value(name), Until(unit), anchor=form.value(extent))
        elif unit in _UNITS:
            effect = Effect(form.value(name), Until.SECONDS, form.value(extent) * _UNITS[unit])
        else:
            effect = Effect(form.value(name), Until.ROUNDS, form.value(extent))
        play(session, AddEffect(tuple(card.id for card in targets), effect))

    context = {"fields": [name, lasts, extent]}
    return Dialog("Custom effect", "common/form.html", context, submit, "Add")


def end_effect(session: Session, *, name: str, index: int, effect: str = "") -> None:
    play(session, EndEffect(session.card.id, name, index, effect))
