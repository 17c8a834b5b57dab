"""The GM's hand on a card: corrections, names and notes, custom effects, and rulings."""

from itertools import groupby

from woundcard.engine import Refused, number, pick, text
from woundcard.engine.records import cells_of, fields_of
from woundcard.engine.words import DAY, HOUR, MINUTE, YEAR
from woundcard.table import effects, roster
from woundcard.table.model import Effect, TableCard, Until, current_row, rows_of
from woundcard.ui.session import Dialog, Event, Session, dialog, on
from woundcard.ui.view import OpenDialog

_UNITS = {"minutes": MINUTE, "hours": HOUR, "days": DAY}


@dialog("correct")
def correct(session: Session, popup: OpenDialog) -> Dialog:
    card = session.card
    cells = [
        (cell.within, cell.field._replace(default=cell.value)) for cell in cells_of(card.state)
    ]
    cells.sort(key=lambda cell: bool(cell[0]))

    def submit() -> None:
        values = popup.form.values([field for _, field in cells if field.id in popup.form.draft])
        session.perform(
            "Correct by hand", lambda play: roster.correct(play, card.id, values), on=[card]
        )

    # Two parts may have the same name, but never the same path.
    parts = groupby(cells, key=lambda cell: (cell[0], cell[1].id.rpartition(".")[0]))
    sections = [(name, [field for _, field in group]) for (name, _), group in parts]
    return Dialog("Correct by hand", "card/correct.html", {"sections": sections}, submit)


@dialog("notes")
def name_and_notes(session: Session, popup: OpenDialog) -> Dialog:
    card = session.card
    wanted = ("name", "notes") if session.table.lone else ("name", "notes", "enemy", "group")
    declared = {field.id: field for field in fields_of(TableCard)}
    fields = [declared[name]._replace(default=getattr(card, name)) for name in wanted]

    def submit() -> None:
        details = popup.form.values(fields)
        session.perform(
            "Edit name and notes", lambda play: roster.relabel(play, card.id, **details), on=[card]
        )

    return Dialog("Name and notes", "common/form.html", {"fields": fields}, submit)


@dialog("effect")
def custom_effect(session: Session, popup: OpenDialog) -> Dialog:
    table, form, targets = session.table, popup.form, session.targets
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
        session.perform(
            effect.name,
            lambda play: effects.add(play, [card.id for card in targets], effect),
            on=targets,
        )

    context = {"fields": [name, lasts, extent]}
    return Dialog("Custom effect", "common/form.html", context, submit, "Add")


@on("end-effect")
def end_effect(session: Session, event: Event) -> None:
    card = session.card
    session.perform(
        "End an effect", lambda play: effects.remove(play, card.id, int(event["index"])), on=[card]
    )


@dialog("rulings")
def rulings(session: Session, _popup: OpenDialog) -> Dialog:
    table = session.table
    in_force = {ruling.id: ruling.of(table.rulings) for ruling in table.rules.rulings}
    shown = [
        (ruling, in_force[ruling.id].split(","))
        for ruling in table.rules.rulings
        if ruling.only_when is None or in_force[ruling.only_when[0]] == ruling.only_when[1]
    ]
    return Dialog("Rulings", "card/rulings.html", {"rulings": shown})


@on("ruling")
def switch_ruling(session: Session, event: Event) -> None:
    table = session.table
    ruling = next((each for each in table.rules.rulings if each.id == event["ruling"]), None)
    if ruling is None:
        raise Refused("That ruling belongs to another game.")
    picks = ruling.of(table.rulings).split(",")
    picks[int(event.get("slot", 0))] = event["value"]
    changes = {ruling.id: ",".join(picks)}
    session.perform(f"Ruling: {ruling.title}", lambda play: roster.set_rulings(play, changes))
