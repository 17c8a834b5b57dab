"""One ruling's controls in a form, a table's rows, and keeping a form that wasn't saved."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from woundcard.engine import Refused, Ruling
from woundcard.engine.fields import Field, Kind
from woundcard.ui import dialogs
from woundcard.ui.forms import Form
from woundcard.ui.session import Session

_FROM, _TO = "first", "last"
"""The ids of the columns that make a table one of faces."""


class RulingView(NamedTuple):
    ruling: Ruling
    field: Field
    """With the value in force as its default."""
    rows: Mapping[str, list[Field]]
    """A table's cells, by a key for each row that stays the same when another is removed."""
    usual: str = ""
    """What new characters and tables start with, if that is something else."""

    @staticmethod
    def of(ruling: Ruling, value: Any, form: Form) -> "RulingView":
        field = ruling.field._replace(default=value)
        return RulingView(ruling, field, _rows(field, form) if field.kind is Kind.ROWS else {})

    def typed(self, form: Form) -> Any:
        """The value in the form, or `Refused` with the control at fault."""
        try:
            if self.field.kind is not Kind.ROWS:
                return self.ruling.accept(form.value(self.field))
            return self._accept_rows([self._row(key, form) for key in self.rows])
        except Refused as refusal:
            raise Refused(str(refusal), refusal.field or self.field.id) from None

    def cells(self, key: str) -> dict[str, Field]:
        """One row's cells, by the id of their column."""
        return dict(zip((each.id for each in self.field.columns), self.rows[key], strict=True))

    def _row(self, key: str, form: Form) -> dict[str, Any]:
        cells = self.cells(key)
        if _TO in cells and not cells[_TO].optional and not str(form.text(cells[_TO])).strip():
            cells[_TO] = cells[_FROM]
        return {column: form.value(cell) for column, cell in cells.items()}

    def _accept_rows(self, rows: list[dict[str, Any]]) -> Any:
        try:
            return self.ruling.accept(rows)
        except Refused as refusal:
            raise Refused(str(refusal), self._cell_at_fault(rows, refusal)) from None

    def _cell_at_fault(self, rows: list[dict[str, Any]], refusal: Refused) -> str:
        """The id of the cell to mark, found by adding rows until the same refusal appears."""
        for count, key in enumerate(self.rows, 1):
            try:
                self.ruling.accept(rows[:count])
            except Refused as sooner:
                if sooner.args == refusal.args:
                    return self.cells(key).get(refusal.field, self.rows[key][0]).id
        return self.field.id

    def next_face(self, form: Form) -> int | None:
        """Where a new row starts in a table of faces. None if that can't be told."""
        first = next((each for each in self.field.columns if each.id == _FROM), None)
        if first is None or not self.rows:
            return first.low if first else None
        cells = self.cells(list(self.rows)[-1])
        with suppress(Refused):
            last: int = form.value(cells[_TO]._replace(optional=True)) or form.value(cells[_FROM])
            return last + 1 if last < first.high else None
        return None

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


def take_up_unsaved(session: Session, form: Form, about: str) -> None:
    """A form that was closed without saving comes back as it was left."""
    if (earlier := session.view.unsaved.get(about, form)) is not form:
        form.draft, form.memory["taken_up"] = earlier.draft, bool(earlier.draft)
    session.view.unsaved[about] = form


def tell_not_in_force(session: Session, what: str) -> None:
    session.tell(f"Not in force: {what}. Open Rulings to finish.", refused=True)


def on_show(session: Session, ruling: str) -> tuple[RulingView, Form]:
    """A ruling's controls and their form, from the open dialog's `rulings`."""
    if (opened := session.view.dialog) is None:
        raise Refused("That form has closed.")
    for view in dialogs.build(session, opened).context.get("rulings", ()):
        if view.ruling.id == ruling:
            return view, opened.form
    raise Refused("That ruling doesn't apply here.")


def add_row(session: Session, *, ruling: str) -> None:
    view, form = on_show(session, ruling)
    field, keys = view.field, list(view.rows)
    if len(keys) >= field.high:
        raise Refused(f"{field.label} holds at most {field.high} rows.")
    key = max([len(field.default), *(int(each) + 1 for each in keys)])
    form.draft[ruling], form.error = [*keys, str(key)], None
    if (face := view.next_face(form)) is not None:
        form.draft[f"{ruling}.{key}.{_FROM}"] = str(face)


def remove_row(session: Session, *, ruling: str, row: str) -> None:
    view, form = on_show(session, ruling)
    for cell in view.rows.get(row, ()):
        form.draft.pop(cell.id, None)
    form.draft[ruling], form.error = [key for key in view.rows if key != row], None
