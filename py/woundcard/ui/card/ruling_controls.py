"""One ruling's controls in a form, and adding and removing the rows of a table."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from woundcard.engine import Refused, Ruling
from woundcard.engine.fields import Field, Kind
from woundcard.ui import dialogs
from woundcard.ui.forms import Form
from woundcard.ui.session import Session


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
            rows = [[form.value(cell) for cell in row] for row in self.rows.values()]
            return self.ruling.accept(rows)
        except Refused as refusal:
            raise Refused(str(refusal), refusal.field or self.field.id) from None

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


def remove_row(session: Session, *, ruling: str, row: str) -> None:
    view, form = on_show(session, ruling)
    for cell in view.rows.get(row, ()):
        form.draft.pop(cell.id, None)
    form.draft[ruling], form.error = [key for key in view.rows if key != row], None
