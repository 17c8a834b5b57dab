"""A game's own actions: from an offer, through a form if it needs one, to the table."""

import json
from contextlib import suppress

from woundcard.engine import Action, Check, Refused
from woundcard.engine.fields import Field, Kind, Values
from woundcard.table import acts
from woundcard.table.model import TableCard
from woundcard.ui.card.action_forms import ActionForm, Rehearsal, rehearse
from woundcard.ui.card.view import verdicts
from woundcard.ui.session import Dialog, Event, Session, dialog, on
from woundcard.ui.table import party
from woundcard.ui.view import Form, OpenDialog

_VERDICT = "@verdict"


def _open_fields(action: Action, values: Values) -> list[Field]:
    return [field for field in action.fields if not field.hidden and field.id not in values]


def _play(
    session: Session, action: Action, targets: list[TableCard], values: Values, label: str
) -> None:
    plans = {card.id: values for card in targets}
    session.perform(label, lambda play: acts.act(play, action.id, plans), on=targets)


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
        party.offer(session, action, values, event)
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
def action_form(session: Session, popup: OpenDialog) -> Dialog:
    table, targets, view = session.table, session.targets, session.view
    action, fixed, title = (
        table.rules.action(popup.args["action"]),
        popup.args["values"],
        popup.args["label"],
    )
    # The same friend usually tries again, so a helper's typed number is remembered.
    fields = [
        field._replace(default=view.bonuses.get((action.id, field.id), field.default))
        for field in _open_fields(action, fixed)
    ]
    form = ActionForm(table, targets[0], fields, popup.form, fixed)
    grid = _sole_pick(action, form.controls)
    rehearsal = Rehearsal([])
    with suppress(Refused):
        rehearsal = rehearse(table, targets[0], action, fixed | form.values())
    check = rehearsal.stops_at if len(targets) == 1 and not targets[0].queue else None

    def submit() -> None:
        verdict, values = popup.form.draft.pop(_VERDICT, None), fixed | form.values()
        label = f"{title}: {grid.show(popup.form.value(grid))}" if grid else title
        _play(session, action, targets, values, label)
        if verdict:
            session.answer(session.table.card(targets[0].id) or targets[0], str(verdict))
        view.bonuses = view.bonuses | {
            (action.id, field.id): values[field.id]
            for field in fields
            if field.skill and isinstance(values.get(field.id), int)
        }

    if grid:
        return Dialog(title, "card/grid.html", {"field": grid}, submit, button="")
    context = {
        "fields": form.controls,
        "entry": action.entry,
        "preview": rehearsal.said[:6],
        "verdicts": verdicts(check) if isinstance(check, Check) else (),
    }
    return Dialog(title, "common/form.html", context, submit, button=title)
