"""Helpers: one card lends its own number to an action that is played on another."""

from collections.abc import Iterator, Mapping
from typing import Any

from woundcard.engine import Action, Helper, Refused
from woundcard.engine.fields import Field, Values
from woundcard.engine.words import figure
from woundcard.table.model import Table, TableCard
from woundcard.table.transaction import Transaction


def helper_in(value: object) -> str:
    """The helper's id, if the value is a `HelperRef`."""
    helper = value.get("helper") if isinstance(value, dict) and len(value) == 1 else None
    return helper if isinstance(helper, str) else ""


def helpers_for(table: Table, patient: TableCard, field: Field) -> Iterator[tuple[TableCard, int]]:
    """Who could lend this field its number, and what that would be."""
    for card in table.cards:
        if (number := _lent_by(table, card, patient, field)) is not None:
            yield card, number


def _lent_by(table: Table, helper: TableCard, patient: TableCard, field: Field) -> int | None:
    if helper.enemy != patient.enemy or (helper.id == patient.id and not field.self_help):
        return None
    return table.rules.skills(helper.state, table.rulings).get(field.skill)


def with_help(
    tx: Transaction, action: Action, plans: Mapping[str, Values]
) -> Iterator[tuple[str, dict[str, Any]]]:
    """The plans, with each `HelperRef` turned into that helper's own number."""
    busy: set[str] = set()
    for card_id, planned in plans.items():
        patient, values = tx.card(card_id), dict(planned)
        for field in action.fields:
            if not (helper_id := helper_in(values.get(field.id))):
                continue
            helper = tx.card(helper_id)
            number = _lent_by(tx.header, helper, patient, field)
            if number is None:
                raise Refused(f"{helper.name} can't help {patient.name} now.")
            if field.one_patient:
                if helper.id in busy:
                    raise Refused(f"{helper.name} can tend only one patient.")
                busy.add(helper.id)
            values[field.id] = number
            tx.say(f"Helped by {helper.name}, at {figure(number)}.", patient)
        yield card_id, values


class Allies:
    """Who at a table is fit to help, for its forecasts. One pass serves all of its cards."""

    def __init__(self, table: Table) -> None:
        alike: dict[object, list[tuple[TableCard, Helper]]] = {}
        for card in table.cards:
            if skills := table.rules.skills(card.state, table.rulings):
                helper = Helper(card.name, skills)
                alike.setdefault((card.enemy, *skills.items()), []).append((card, helper))
        # Of a crowd with the same skills, two are enough: one of them isn't the patient.
        self._able = [each for crowd in alike.values() for each in crowd[:2]]

    def of(self, patient: TableCard) -> tuple[Helper, ...]:
        return tuple(
            helper
            for card, helper in self._able
            if card.enemy == patient.enemy and card.id != patient.id
        )
