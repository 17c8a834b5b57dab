"""The controls that say how long an effect or a condition lasts."""

from attrs import evolve

from woundcard.engine import number, pick
from woundcard.engine.words import DAY, HOUR, MINUTE, YEAR
from woundcard.table.model import ITS_OWN, Effect, Table, Until, current_row, rows_of
from woundcard.ui.forms import Form

_UNITS = {"days": DAY, "hours": HOUR, "minutes": MINUTE}
_BY_TURN = (Until.TURN_START, Until.TURN_END)


class Duration:
    """`start` gives what the controls hold at first. `several` is for many targets."""

    def __init__(self, table: Table, form: Form, start: Effect, *, several: bool) -> None:
        self._form = form
        spans = {
            "rounds": f"{table.rules.round_word.capitalize()}s",
            **{unit: unit.capitalize() for unit in reversed(_UNITS)},
            "turn_start": "Until the start of a turn",
            "turn_end": "Until the end of a turn",
            "ended": "Until it is ended",
        }
        first, count = start.until.value, start.left
        if start.until is Until.SECONDS:
            first = next((unit for unit in _UNITS if start.left % _UNITS[unit] == 0), "minutes")
            count = max(1, start.left // _UNITS[first])
        self.fields = [pick("Lasts", spans, id="lasts", default=first)]
        self._unit = unit = str(form.text(self.fields[0]))
        if unit in _BY_TURN:
            rows = rows_of(table.cards)
            owners = {row[0].id: row[0].row_name for row in rows}
            if several or start.anchor == ITS_OWN:
                owners[ITS_OWN] = "Their own"
            acting = rows[current_row(rows, table.turn)][0].id
            whose = start.anchor if start.anchor in owners else acting
            self.fields.append(pick("Whose next turn", owners, id="anchor", default=whose))
        elif unit != Until.ENDED:
            most = min(9_999, YEAR // _UNITS.get(unit, 1))
            self.fields.append(number("How many", 1, most, id="count", default=count))

    @property
    def unending(self) -> bool:
        return self._unit == Until.ENDED

    def given_to(self, effect: Effect) -> Effect:
        unit, *extent = map(self._form.value, self.fields)
        if unit in _UNITS:
            return evolve(effect, until=Until.SECONDS, left=extent[0] * _UNITS[unit])
        if unit in _BY_TURN:
            return evolve(effect, until=Until(unit), anchor=extent[0])
        return evolve(effect, until=Until(unit), left=extent[0] if extent else 1)
