"""Helpers: one card lends its own number to an action that is played on another."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from woundcard.engine import Action, Edge, Helper, Refused
from woundcard.engine.fields import Field, Kind, Values
from woundcard.engine.modifiers import net_edge
from woundcard.engine.situation import Situation
from woundcard.table.coming_round import helper_by_the_end
from woundcard.table.model import Table, TableCard
from woundcard.table.progress import Progress
from woundcard.table.transaction import Transaction


def helper_in(value: object) -> str:
    """The helper's id, if the value is a `HelperRef`."""
    helper = value.get("helper") if isinstance(value, dict) and len(value) == 1 else None
    return helper if isinstance(helper, str) else ""


class Lent(NamedTuple):
    """What a card brings to one field."""

    helper: Helper
    once_fit: bool = False
    """They are out of action now, and this is how they should be when the action's time is up."""


def for_helpers(table: Table) -> Situation:
    """The table's rulings, as `Game.helper` takes them."""
    return Situation(table.rulings, in_fight=table.fight is not None or table.has_foes)


def lent_by(
    table: Table,
    situation: Situation,
    card: TableCard,
    patient: TableCard,
    field: Field,
    action: Action | None = None,
) -> Lent | None:
    """Given an `action` that takes time, the card need only be fit by its end."""
    if card.enemy != patient.enemy or (card.id == patient.id and not field.self_help):
        return None
    helper = table.rules.helper(card.name, card.state, situation)
    fit = helper is not None
    if action and not fit:
        later = (helper_by_the_end(table, card, action, taking_part=each) for each in (False, True))
        helper = next(filter(None, later), None)
    return Lent(helper, not fit) if helper and field.skill in helper.skills else None


def checks_first(fields: Iterable[Field], field: Field, helper: Helper) -> dict[Field, int]:
    """The checks that a helper must pass before they can help, each with their bonus.

    Such a check is a number that is the `edge_of` their field, and that `skills` gives by its id.
    """
    return {
        each: helper.skills[each.id]
        for each in fields
        if each.edge_of == field.id and each.kind is Kind.NUMBER and each.id in helper.skills
    }


def too_many_patients(name: str) -> str:
    return f"{name} can tend only one patient."


def _helpers_values(action: Action, field: Field, helper: Helper, values: Values) -> dict[str, Any]:
    """The helper's number, and their own edge on top of any that the GM has given."""
    from_helper: dict[str, Any] = {field.id: helper.skills[field.skill]}
    for each in action.fields:
        if each.edge_of == field.id and each.kind is not Kind.NUMBER:
            given = each.accept(values.get(each.id, each.default))
            if each.kind is Kind.FLAG:
                from_helper[each.id] = given or helper.edge is Edge.DISADVANTAGE
            else:
                from_helper[each.id] = net_edge((given, helper.edge))
    checks = checks_first(action.fields, field, helper)
    return from_helper | {each.id: bonus for each, bonus in checks.items()}


def with_help(
    tx: Transaction, action: Action, plans: Mapping[str, Values]
) -> Iterator[tuple[str, dict[str, Any]]]:
    """The plans, with each `HelperRef` turned into that helper's own number."""
    busy: set[str] = set()
    situation = for_helpers(tx.table)
    for card_id, planned in plans.items():
        patient, values = tx.card(card_id), dict(planned)
        for field in action.fields:
            if not (helper_id := helper_in(values.get(field.id))):
                continue
            card = tx.card(helper_id)
            lent = lent_by(tx.header, situation, card, patient, field, action)
            if lent is None:
                raise Refused(f"{card.name} can't help {patient.name} now.")
            if field.one_patient:
                if card.id in busy:
                    raise Refused(too_many_patients(card.name))
                busy.add(card.id)
            values |= _helpers_values(action, field, lent.helper, values)
            if not action.lasts:
                _spend_the_turn(tx, card)
            helps = "is to help once fit" if lent.once_fit else "helps"
            tx.say(f"{card.name} {helps} ({lent.helper.in_words(field.skill)}).", patient)
        yield card_id, values


def _spend_the_turn(tx: Transaction, helper: TableCard) -> None:
    """Forecasts give a helper one try in a turn. An enemy's isn't marked, as players would see."""
    table = tx.table
    if table.taking_turns and not helper.enemy and Progress(table).place(helper.id) == 0:
        tx.set(helped={helper.id: tx.command_id} | table.helped)


def with_present_help(
    tx: Transaction, action: Action, patient: TableCard, planned: Values, at_first: Values
) -> dict[str, Any]:
    """A plan after time has passed, in which its helpers may have tired, fallen or left."""
    values, at_rest = dict(planned), Situation(tx.header.rulings)
    for field in action.fields:
        if not (helper_id := helper_in(values.get(field.id))):
            continue
        card = tx.cards.get(helper_id)
        if card and (lent := lent_by(tx.header, at_rest, card, patient, field)):
            helper = lent.helper
            values |= _helpers_values(action, field, helper, values)
            if values[field.id] != at_first.get(field.id, field.default):
                tx.say(f"By now {card.name} helps at {helper.in_words(field.skill)}.", patient)
        else:
            del values[field.id]
            absent = f"{card.name} isn't fit to help." if card else "The helper has left."
            tx.say(absent, patient)
    return values
