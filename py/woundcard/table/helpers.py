"""Helpers: one card lends its own number to an action that is played on another."""

from collections.abc import Iterator, Mapping
from typing import Any

from woundcard.engine import Action, Edge, Helper, Refused
from woundcard.engine.fields import Field, Kind, Values
from woundcard.engine.modifiers import net_edge
from woundcard.table.model import Table, TableCard
from woundcard.table.transaction import Transaction


def helper_in(value: object) -> str:
    """The helper's id, if the value is a `HelperRef`."""
    helper = value.get("helper") if isinstance(value, dict) and len(value) == 1 else None
    return helper if isinstance(helper, str) else ""


def as_helper(table: Table, card: TableCard, patient: TableCard, field: Field) -> Helper | None:
    if card.enemy != patient.enemy or (card.id == patient.id and not field.self_help):
        return None
    helper = table.rules.helper(card.name, card.state, table.rulings)
    return helper if helper and field.skill in helper.skills else None


def _helpers_values(action: Action, field: Field, helper: Helper, values: Values) -> dict[str, Any]:
    """The helper's number, and their own edge on top of any that the GM has given."""
    from_helper: dict[str, Any] = {field.id: helper.skills[field.skill]}
    for each in action.fields:
        if each.edge_of == field.id:
            given = each.accept(values.get(each.id, each.default))
            if each.kind is Kind.FLAG:
                from_helper[each.id] = given or helper.edge is Edge.DISADVANTAGE
            else:
                from_helper[each.id] = net_edge((given, helper.edge))
    return from_helper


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
            card = tx.card(helper_id)
            helper = as_helper(tx.header, card, patient, field)
            if helper is None:
                raise Refused(f"{card.name} can't help {patient.name} now.")
            if field.one_patient:
                if card.id in busy:
                    raise Refused(f"{card.name} can tend only one patient.")
                busy.add(card.id)
            values |= _helpers_values(action, field, helper, values)
            tx.say(f"{card.name} helps ({helper.in_words(field.skill)}).", patient)
        yield card_id, values


def with_present_help(
    tx: Transaction, action: Action, patient: TableCard, planned: Values, at_first: Values
) -> dict[str, Any]:
    """A plan after time has passed, in which its helpers may have tired, fallen or left."""
    values = dict(planned)
    for field in action.fields:
        if not (helper_id := helper_in(values.get(field.id))):
            continue
        card = tx.cards.get(helper_id)
        if card and (helper := as_helper(tx.header, card, patient, field)):
            values |= _helpers_values(action, field, helper, values)
            if values[field.id] != at_first.get(field.id, field.default):
                tx.say(f"By now {card.name} helps at {helper.in_words(field.skill)}.", patient)
        else:
            del values[field.id]
            tx.say(f"{card.name if card else 'The helper'} can no longer help.", patient)
    return values
