"""Changing a card by hand: corrections, its name and notes, and custom effects."""

from itertools import groupby

from woundcard.engine import number, pick, text
from woundcard.engine.records import cells_of, fields_of
from woundcard.engine.words import DAY, HOUR, MINUTE, YEAR
from woundcard.table.commands import AddEffect, Correct, EditCard, EndEffect
from woundcard.table.model import Effect, TableCard, Until, current_row, rows_of
from woundcard.ui.card import previews
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.playing import play
from woundcard.ui.session import Session

_UNITS = {"minutes": MINUTE, "hours": HOUR, "days": DAY}


def correct(session: Session, form: Form) -> Dialog:
    card = previews.as_shown(session.odds, session.table, session.card)
    cells = [
        (cell.within, cell.field._replace(default=cell.value)) for cell in cells_of(card.state)
    ]
    cells.sort(key=lambda cell: bool(cell[0]))

    def submit() -> None:
        values = form.values([field for _, field in cells if field.id in form.draft])
        play(session, Correct(card.id, values))

    # Two parts may have the same name, but never the same path.
    parts = groupby(cells, key=lambda cell: (cell[0], cell[1].id.rpartition(".")[0]))
    sections = [(name, [field for _, field in group]) for (name, _), group in parts]
    return Dialog("Correct by hand", "card/correct.html", {"sections": sections}, submit)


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


def end_effect(session: Session, *, name: str, index: int) -> None:
    play(session, EndEffect(session.card.id, name, index))
