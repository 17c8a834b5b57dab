"""An action's fields as a form: with the table's cards as targets, and as helpers."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from woundcard.engine import Action, Edge, Refused, Standing, pick
from woundcard.engine.fields import NO_VALUES, Field, Kind, Values
from woundcard.engine.words import listed
from woundcard.table.allies import helpers_for
from woundcard.table.certain import certain_state
from woundcard.table.commands import HelperRef
from woundcard.table.helpers import Lent, checks_first, helper_in
from woundcard.table.model import Table, TableCard
from woundcard.table.progress import Progress
from woundcard.ui.forms import Form

_HELPER = "@helper"
_ELSEWHERE = "@elsewhere"
# For listing the best helper first: having to pass a check costs about as much as disadvantage.
_CHECK_COSTS = 5


def _is_dead(table: Table, card: TableCard) -> bool:
    """Not if an act that still waits for its roll has brought them back."""
    states = (card.state, certain_state(table, card))
    return all(table.rules.standing(each, table.rulings) is Standing.DEAD for each in states)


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
        lenders: Collection[str] | None = None,
        timed: Action | None = None,
    ) -> None:
        """`lenders` limits the choice of helper to these cards.

        With the `timed` action that the fields belong to, a helper need only be fit by its end.
        """
        self._lenders, self._timed, self._fields = lenders, timed, list(fields)
        self._table, self._patient, self._form = table, patient, form
        self._initial, self._prefix = initial, prefix
        self._unasked: dict[str, Any] = {}
        self.chosen: dict[Field, tuple[str, Lent]] = {}
        """For each field whose number a card lends: that card's id, and what it brings."""
        self.controls: list[Field] = []
        for field in filter(self._applies, self._fields):
            self.controls += self._controls(field)

    def suggest(self, states: Sequence[Any]) -> None:
        """Start each number that follows the others at the most that any of these needs."""
        for at, control in enumerate(self.controls):
            if control.suggested and states and control.id not in self._initial:
                with suppress(Refused):
                    values = self.values()
                    most = max(control.suggested(state, values) for state in states)
                    self.controls[at] = control._replace(default=max(control.low, most))

    def remark_on_helper(self, field: Field, remark: str) -> None:
        name = self._prefix + field.id + _HELPER
        self.controls = [e._replace(hint=remark) if e.id == name else e for e in self.controls]

    def values(self) -> dict[str, Any]:
        values = dict(self._unasked)
        for control in self.controls:
            name, value = control.id.removeprefix(self._prefix), self._form.value(control)
            if control.kind is Kind.TARGET and not control.several:
                if not value:
                    raise Refused(f"{control.label} isn't chosen yet.", control.id)
                values[name] = "" if value == _ELSEWHERE else value
            elif not name.endswith(_HELPER):
                values[name] = value
            elif value:
                values[name.removesuffix(_HELPER)] = HelperRef(helper=value)
        return values

    def _applies(self, field: Field) -> bool:
        if field.only_when is None:
            return True
        name, wanted = field.only_when
        picks = {control.id: self._form.text(control) for control in self.controls}
        return picks.get(self._prefix + name, self._initial.get(name)) in wanted

    def _controls(self, field: Field) -> Iterator[Field]:
        start = self._initial.get(field.id, field.ticked or field.default)
        control = field._replace(id=self._prefix + field.id, default=start)
        if field.kind is Kind.TARGET:
            yield from self._targets(field, control)
            return
        if field.kind is Kind.NUMBER and any(each.id == field.edge_of for each in self.chosen):
            return
        if field.skill and (able := self._able(field)):
            yield (helper := self._helpers(field, start, able))
            if picked := str(self._form.text(helper)):
                if picked in able:
                    self._choose(field, picked, able[picked])
                return
        elif field.skill and self._lenders is not None:
            control = self._with_allies_numbers(field, control)
        elif field.skill and not self._table.lone:
            nobody = "Nobody on their side is both fit to help and has this number on their card."
            control = control._replace(hint=f"{nobody} {field.hint}".strip())
            if field.default and not field.optional and field.id not in self._initial:
                # A skill that nobody here has must be typed, or one tap would invent a healer.
                control = control._replace(default=None)
        yield (control._replace(default=field.default) if helper_in(start) else control)

    def _with_allies_numbers(self, field: Field, control: Field) -> Field:
        """A player can't spend an ally's turn, but may roll for one with their number."""
        found = helpers_for(self._table, self._patient, field, self._timed)
        allies = sorted(
            (lent.helper for _, lent in found), key=lambda each: -each.worth(field.skill)
        )
        if not allies:
            return control
        told = listed(f"{each.name} {each.in_words(field.skill)}" for each in allies[:4])
        best = allies[0]
        # A number alone would leave out a helper's disadvantage, or a check that they must pass.
        plain = best.edge is Edge.NEITHER and not checks_first(self._fields, field, best)
        if plain and not field.optional and field.id not in self._initial:
            control = control._replace(default=best.skills[field.skill])
        return control._replace(hint=f"At this table: {told}. {field.hint}".strip())

    def _targets(self, field: Field, control: Field) -> Iterator[Field]:
        table = self._table
        others = {
            card.id: card.name
            for card in table.cards
            if card.id != self._patient.id and not _is_dead(table, card)
        }
        if not others:
            self._unasked[field.id] = () if field.several else ""
        elif field.several:
            # An act on many is aimed at the other side, so those come first, ticked.
            own_side = {card.id for card in table.cards if card.enemy == self._patient.enemy}
            ids = sorted(others, key=own_side.__contains__)
            spared = own_side | {card.id for card in table.cards if table.fallen(card)}
            ticked = self._initial.get(field.id, [each for each in ids if each not in spared])
            yield control._replace(options={each: others[each] for each in ids}, default=ticked)
        else:
            # The act changes the target's card, so the target is never guessed.
            options = {"": "Choose…", **others, _ELSEWHERE: "Someone who isn't at this table"}
            yield control._replace(options=options)

    def _able(self, field: Field) -> dict[str, Lent]:
        found = helpers_for(self._table, self._patient, field, self._timed)
        able = {card.id: each for card, each in found}
        if self._lenders is None:
            return able
        return {each: able[each] for each in self._lenders if each in able}

    def _choose(self, field: Field, card_id: str, lent: Lent) -> None:
        self.chosen[field] = card_id, lent
        # A preview sees too little of the table to know of a fight, so the command carries these.
        checks = checks_first(self._fields, field, lent.helper)
        self._unasked |= {each.id: bonus for each, bonus in checks.items()}

    def _helpers(self, field: Field, start: object, able: dict[str, Lent]) -> Field:
        names, rank = {}, {}
        for card_id, (helper, once_fit) in able.items():
            checks = checks_first(self._fields, field, helper)
            terms = [helper.in_words(field.skill), *(f"{each.label} first" for each in checks)]
            names[card_id] = f"{helper.name} ({', '.join(terms + ['once fit'] * once_fit)})"
            rank[card_id] = once_fit, _CHECK_COSTS * len(checks) - helper.worth(field.skill)
        names = {each: names[each] for each in sorted(names, key=rank.__getitem__)}
        if helper_in(start) in names:
            default = helper_in(start)
        elif field.optional or field.id in self._initial:
            default = ""
        else:
            table = self._table
            acting = {card.id for card in Progress(table).acting if table.taking_turns}
            # In a round, help costs a turn, so it is likeliest to come from whoever has one.
            default = min(names, key=lambda each: each not in acting or each == self._patient.id)
        options = {"": "Nobody" if field.optional else "Someone else", **names}
        name = self._prefix + field.id + _HELPER
        return pick("Who helps", options, id=name, default=default, advanced=field.advanced)
