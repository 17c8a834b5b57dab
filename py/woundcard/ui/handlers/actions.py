"""A game's own actions: from an offer, through a form if it needs one, to the table."""

import json
from contextlib import suppress

from woundcard.engine import Action, Refused
from woundcard.engine.fields import Field, Kind, Values
from woundcard.table import acts
from woundcard.table.model import Card
from woundcard.ui.action_forms import ActionForm, rehearse
from woundcard.ui.dock import on_whom
from woundcard.ui.handlers import party
from woundcard.ui.session import Event, Panel, Session, dialog, on
from woundcard.ui.view import Form, Popup


def _open_fields(action: Action, values: Values) -> list[Field]:
    return [field for field in action.fields if not field.hidden and field.id not in values]


def _play(
    session: Session, action: Action, targets: list[Card], values: Values, label: str
) -> None:
    plans = {card.id: values for card in targets}
    label += on_whom(session.table, targets)
    session.perform(label, lambda play: acts.act(play, action.id, plans))


@on("offer")
def take_offer(session: Session, event: Event) -> None:
    table = session.table
    action, values = (
        table.rules.action(event.get("offer") or event["action"]),
        json.loads(event.get("values", "{}")),
    )
    label = event.get("label") or action.label
    session.view.popup = None
    if action.for_party:
        party.offer(session, action, values, at_once="atOnce" in event)
        return
    if (card := table.card(event.get("card", ""))) is not None:
        _play(session, action, [card], values, label)
        return
    controls = ActionForm(table, session.targets[0], _open_fields(action, values), Form(), values)
    if controls.controls:
        session.open("action-form", action=action.id, values=values, label=label)
    else:
        _play(session, action, session.targets, values | controls.values(), label)


def _sole_pick(action: Action, controls: list[Field]) -> Field | None:
    """The form's only question, if one tap on an option can answer it and send the form."""
    if len(controls) != 1 or any(field.only_when for field in action.fields):
        return None
    (field,) = controls
    # A choice of helper isn't one of the action's own fields, and can lead to a number.
    own = any(each.id == field.id for each in action.fields)
    return field if own and field.kind is Kind.PICK and not field.several else None


@dialog("action-form")
def action_form(session: Session, popup: Popup) -> Panel:
    table, targets = session.table, session.targets
    action, fixed = table.rules.action(popup.args["action"]), popup.args["values"]
    form = ActionForm(table, targets[0], _open_fields(action, fixed), popup.form, fixed)
    grid = _sole_pick(action, form.controls)

    def submit() -> None:
        values, label = fixed | form.values(), popup.args["label"]
        if grid:
            label += f": {grid.show(popup.form.value(grid))}"
        _play(session, action, targets, values, label)

    preview = []
    with suppress(Refused):
        preview = rehearse(table, targets[0], action, fixed | form.values())
    context = {"fields": form.controls, "entry": action.entry, "preview": preview[:6]}
    title = popup.args["label"]
    if grid:
        return Panel(title, "grid", {"field": grid}, submit, button="")
    return Panel(title, "form", context, submit, button=title)
