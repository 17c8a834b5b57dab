"""An action's fields as a form: with the table's cards as targets, and as helpers."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from woundcard.engine import Action, Referee, Refused, pick
from woundcard.engine.fields import NO_VALUES, Field, Kind, Values
from woundcard.engine.prompts import Prompt
from woundcard.engine.referee import NeedsAnswer
from woundcard.engine.words import figure
from woundcard.table import acts, queues
from woundcard.table.model import Job, JobKind, Table, TableCard
from woundcard.ui.view import Form

_HELPER = "@helper"


class ActionForm:
    """The controls for some of an action's fields, for one patient."""

    def __init__(
        self,
        table: Table,
        patient: TableCard,
        fields: Iterable[Field],
        form: Form,
        initial: Values = NO_VALUES,
        prefix: str = "",
    ) -> None:
        self._table, self._patient, self._form = table, patient, form
        self._initial, self._prefix = initial, prefix
        self._nobody: dict[str, Any] = {}
        self.controls: list[Field] = []
        for field in filter(self._applies, fields):
            self.controls += self._controls(field)

    def values(self) -> dict[str, Any]:
        values = dict(self._nobody)
        for control in self.controls:
            name, value = control.id.removeprefix(self._prefix), self._form.value(control)
            if not name.endswith(_HELPER):
                values[name] = value
            elif value:
                values[name.removesuffix(_HELPER)] = acts.HelperRef(value)
        return values

    def _applies(self, field: Field) -> bool:
        if field.only_when is None:
            return True
        name, wanted = field.only_when
        picks = {control.id: self._form.text(control) for control in self.controls}
        return picks.get(self._prefix + name, self._initial.get(name)) in wanted

    def _controls(self, field: Field) -> Iterator[Field]:
        start = self._initial.get(field.id, field.default)
        control = field._replace(id=self._prefix + field.id, default=start)
        if field.kind is Kind.TARGET:
            yield from self._targets(field, control)
            return
        if field.skill and (helper := self._helpers(field, start)):
            yield helper
            if self._form.text(helper):
                return
        yield (
            control._replace(default=field.default)
            if isinstance(start, acts.HelperRef)
            else control
        )

    def _targets(self, field: Field, control: Field) -> Iterator[Field]:
        table = self._table
        others = {
            card.id: card.name
            for card in table.cards
            if card is not self._patient and not table.fallen(card)
        }
        if not others:
            self._nobody[field.id] = () if field.several else ""
        else:
            elsewhere = {} if field.several else {"": "Someone who isn't at this table"}
            yield control._replace(options=elsewhere | others)

    def _helpers(self, field: Field, start: object) -> Field | None:
        able = sorted(acts.helpers_for(self._table, self._patient, field), key=lambda x: -x[1])
        if not able:
            return None
        names = {card.id: f"{card.name} ({figure(number)})" for card, number in able}
        if isinstance(start, acts.HelperRef) and start.helper in names:
            default = start.helper
        else:
            default = "" if field.optional or field.id in self._initial else able[0][0].id
        options = {"": "Nobody here" if field.optional else "Someone else", **names}
        name = self._prefix + field.id + _HELPER
        return pick("Who helps", options, id=name, default=default, advanced=field.advanced)


class Rehearsal(NamedTuple):
    said: list[str]
    worse: bool = False
    """Whether the character falls or dies of it."""
    stops_at: Prompt | None = None


def rehearse(table: Table, card: TableCard, action: Action, values: Values) -> Rehearsal:
    """What an action would write in the log, up to its first roll. No time passes."""
    lent = {
        field.id: dict(_lendable(table, card, field)).get(value.helper, 0)
        for field in action.fields
        if isinstance(value := values.get(field.id), acts.HelperRef)
    }
    referee, state = Referee(table.rulings), card.state
    try:
        for stage in (JobKind.BEGIN, JobKind.ACTION) if action.begin else (JobKind.ACTION,):
            state = queues.run(
                table.rules, state, Job(stage, action.id, {**values, **lent}), referee
            )
    except NeedsAnswer as need:
        needs = f", {need.prompt.needs}" if need.prompt.dice else ""
        return Rehearsal(
            [*referee.said, f"Then asks: {need.prompt.label}{needs}."], stops_at=need.prompt
        )
    except Refused as refusal:
        return Rehearsal([str(refusal)])
    before, after = (table.rules.standing(each, table.rulings) for each in (card.state, state))
    return Rehearsal(referee.said, after > before)


def _lendable(table: Table, card: TableCard, field: Field) -> Iterator[tuple[str, int]]:
    return ((helper.id, number) for helper, number in acts.helpers_for(table, card, field))
