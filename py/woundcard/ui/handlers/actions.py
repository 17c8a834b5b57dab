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


@dialog("action-form")
def action_form(session: Session, popup: Popup) -> Panel:
    table, targets = session.table, session.targets
    action, fixed = table.rules.action(popup.args["action"]), popup.args["values"]
    form = ActionForm(table, targets[0], _open_fields(action, fixed), popup.form, fixed)
    first = form.controls[0] if form.controls else None
    one_tap = len(form.controls) == 1 and first and first.kind is Kind.PICK and not first.several

    def submit() -> None:
        values, label = fixed | form.values(), popup.args["label"]
        if one_tap and first:
            label += f": {first.show(popup.form.value(first))}"
        _play(session, action, targets, values, label)

    preview = []
    with suppress(Refused):
        preview = rehearse(table, targets[0], action, fixed | form.values())
    context = {"fields": form.controls, "entry": action.entry, "preview": preview[:6]}
    title = popup.args["label"]
    if one_tap:
        return Panel(title, "grid", {"field": first}, submit, button="")
    return Panel(title, "form", context, submit, button=title)
