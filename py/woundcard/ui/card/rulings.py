"""The Rulings dialog. An option applies as it is picked; what is typed waits for Save."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from woundcard import games
from woundcard.engine import Refused, Ruling, flag
from woundcard.engine.fields import Field, Kind
from woundcard.table.commands import SetRulings
from woundcard.ui import usual_rulings
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.playing import play
from woundcard.ui.session import Session

_REMEMBER = flag("Use changes for new characters and tables too", id="@remember", default=True)


class RulingView(NamedTuple):
    ruling: Ruling
    field: Field
    """With the value in force as its default."""
    rows: Mapping[str, list[Field]]
    """A table's cells, by a key for each row that stays the same when another is removed."""
    usual: str
    """What new characters and tables start with, if that is something else."""

    def typed(self, form: Form) -> Any:
        """The value in the form, or `Refused`."""
        if self.field.kind is not Kind.ROWS:
            return self.ruling.accept(form.value(self.field))
        rows = [[form.value(cell) for cell in row] for row in self.rows.values()]
        return self.ruling.accept(rows)

    def edited(self, form: Form) -> bool:
        try:
            return bool(self.typed(form) != self.field.default)
        except Refused:
            return True


def _row_keys(field: Field, form: Form) -> list[str]:
    return list(form.draft.get(field.id, map(str, range(len(field.default)))))


def _rows(field: Field, form: Form) -> dict[str, list[Field]]:
    held = {str(at): row for at, row in enumerate(field.default)}
    return {
        key: [
            column._replace(
                id=f"{field.id}.{key}.{column.id}",
                label=f"{column.label} in row {number}",
                default=getattr(held[key], column.id) if key in held else column.default,
            )
            for column in field.columns
        ]
        for number, key in enumerate(_row_keys(field, form), 1)
    }


def _views(session: Session, form: Form) -> dict[str, RulingView]:
    table, views = session.table, {}
    usual = usual_rulings.read(session.workspace, table.rules)
    for ruling in table.rules.rulings_shown(table.rulings):
        field = ruling.field._replace(default=ruling.of(table.rulings))
        rows = _rows(field, form) if field.kind is Kind.ROWS else {}
        other = "" if ruling.of(usual) == field.default else ruling.describe(ruling.of(usual))
        views[ruling.id] = RulingView(ruling, field, rows, other)
    return views


def rulings(session: Session, form: Form) -> Dialog:
    table, views = session.table, _views(session, form).values()
    edited = [view for view in views if view.edited(form)]

    def save() -> None:
        if edited:
            _change(session, {view.ruling.id: view.typed(form) for view in edited})

    context = {
        "rulings": views,
        "remember": _REMEMBER,
        "this": table.title if table.lone else f"everyone at {table.title}",
        "game_title": games.GAMES[table.game].title,
    }
    return Dialog("Rulings", "card/rulings.html", context, save, "Save" if edited else "")


def _form(session: Session) -> Form:
    opened = session.view.dialog
    if opened is None or opened.name != "rulings":
        raise Refused("That form has closed.")
    return opened.form


def _view(session: Session, ruling: str) -> RulingView:
    if (view := _views(session, _form(session)).get(ruling)) is None:
        raise Refused("That ruling doesn't apply here.")
    return view


def _change(session: Session, changes: dict[str, Any]) -> None:
    game, wanted = session.table.rules, _form(session).value(_REMEMBER)
    play(session, SetRulings(changes))
    if wanted:
        usual_rulings.remember(session.workspace, game, changes)


def switch_ruling(session: Session, *, ruling: str, value: str) -> None:
    _change(session, {ruling: _view(session, ruling).field.parse(value)})


def make_usual(session: Session, *, ruling: str) -> None:
    value = _view(session, ruling).field.default
    usual_rulings.remember(session.workspace, session.table.rules, {ruling: value})


def add_row(session: Session, *, ruling: str) -> None:
    field, form = _view(session, ruling).field, _form(session)
    keys = _row_keys(field, form)
    if len(keys) >= field.high:
        raise Refused(f"{field.label} holds at most {field.high} rows.")
    key = max([len(field.default), *(int(each) + 1 for each in keys)])
    form.draft[ruling], form.error = [*keys, str(key)], None


def remove_row(session: Session, *, ruling: str, row: str) -> None:
    view, form = _view(session, ruling), _form(session)
    for cell in view.rows.get(row, ()):
        form.draft.pop(cell.id, None)
    form.draft[ruling], form.error = [key for key in view.rows if key != row], None
