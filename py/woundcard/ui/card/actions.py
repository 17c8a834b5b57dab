"""A game's own actions: from an offer, through a form if it needs one, to the table."""

from contextlib import suppress
from typing import Any

from attrs import evolve

from woundcard.engine import Action, Check, Choice, Refused, Standing
from woundcard.engine.fields import NO_VALUES, Field, Values
from woundcard.table import ordering, waiting
from woundcard.table.commands import Act, AnswerPrompt
from woundcard.table.model import Line, Table, TableCard
from woundcard.table.paragraphs import told_once
from woundcard.table.previews import aimed_at, preview, within
from woundcard.ui.card import effects, helper_bonuses, previews
from woundcard.ui.card.action_forms import ActionForm
from woundcard.ui.card.prompts import verdicts
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.playing import play
from woundcard.ui.session import Session
from woundcard.ui.table import fights, party

_VERDICT = "@verdict"
_MOST_PREVIEWED = 8
_QUICK_STEPS = 200


def _open_fields(action: Action, values: Values) -> list[Field]:
    return [field for field in action.fields if not field.hidden and field.id not in values]


def _act(action: Action, targets: list[TableCard], values: Values, label: str) -> Act:
    if label == action.label and "amount" in values:
        label = f"{label} {values['amount']}"
    return Act(action.id, {card.id: dict(values) for card in targets}, label=label)


def take_offer(
    session: Session,
    *,
    action: str,
    offer: str = "",
    values: Values = NO_VALUES,
    label: str = "",
    card: str = "",
    everyone: bool = False,
    quick: bool = False,
) -> None:
    """`offer` names the action where `action` is the control's own name."""
    table = session.table
    chosen = table.rules.action(offer or action)
    label, session.view.dialog = label or chosen.label, None
    values = chosen.on_the_page(values)
    if session.view.at_a_seat and chosen.moves_the_story:
        raise Refused("That is for the GM to do.")
    if session.view.at_a_seat and (longer := chosen.instead(session.card.state)):
        raise Refused(f"“{table.rules.action(longer).label}” takes time, so the GM starts it.")
    if chosen is table.rules.fight_ending and not table.lone and fights.is_on(table):
        fights.end_fight(session)
        return
    if chosen.for_party and not session.view.at_a_seat:
        party.offer(session, chosen, values, everyone=everyone, quick=quick)
        return
    if answer := _as_an_answer(session, chosen, card):
        play(session, answer)
        return
    if (named := table.card(card)) is not None:
        play(session, _act(chosen, [named], values, label))
        return
    controls = ActionForm(
        table,
        session.targets[0],
        _open_fields(chosen, values),
        Form(),
        values,
        lenders=session.own_cards,
    )
    unasked = values if controls.controls else {**values, **controls.values()}
    command = _act(chosen, session.targets, unasked, label)
    if controls.controls or (chosen.listed and not values and _surely_kills(session, command)):
        session.open("action-form", action=chosen.id, values=values, label=label)
    else:
        play(session, command)


def _once_landed(table: Table) -> Table:
    """The table as a new act will find it, behind the acts that it holds."""
    return ordering.as_things_stand(table) if table.held and not table.lone else table


def _surely_kills(session: Session, command: Act) -> bool:
    """A button that asks nothing plays at once, so this is the only chance to show a death."""
    table = _once_landed(session.table)
    card = table.card(session.targets[0].id) or session.targets[0]
    found = within(
        _QUICK_STEPS,
        preview(table, card.id, evolve(command, plans={card.id: command.plans[card.id]})),
    )
    now, *ends = (
        table.rules.standing(each, table.rulings)
        for each in (card.state, *(found.states if found else ()))
    )
    return now is not Standing.DEAD and set(ends) == {Standing.DEAD} and not card.queue


def _as_an_answer(session: Session, action: Action, card_id: str) -> AnswerPrompt | None:
    """Held behind a choice that offers the same thing, the act would come too late."""
    named = session.table.card(card_id)
    card, *others = [named] if named else session.targets
    asked = None if others else session.waiting_on(card)
    for option in asked.prompt.options if asked and isinstance(asked.prompt, Choice) else ():
        if asked and option.same_as == action.id and not option.barred:
            return AnswerPrompt(card.id, asked.id, option.id)
    return None


def _sole_pick(action: Action, controls: list[Field]) -> Field | None:
    """The form's only question, if one tap on an option can answer it and send the form."""
    if len(controls) != 1 or any(field.only_when for field in action.fields):
        return None
    (field,) = controls
    # A choice of helper isn't one of the action's own fields, and can lead to a number.
    own = any(each.id == field.id for each in action.fields)
    return field if own and field.options and not field.several else None


def action_form(session: Session, form: Form, *, action: str, values: Values, label: str) -> Dialog:
    table, targets = session.table, session.targets
    chosen, patient = table.rules.action(action), previews.as_shown(session.odds, table, targets[0])
    states = [patient.state, *(card.state for card in targets[1:])]
    fields = [
        helper_bonuses.as_last_typed(session, field).narrowed(states)
        for field in _open_fields(chosen, values)
    ]
    controls = ActionForm(table, patient, fields, form, values, lenders=session.own_cards)
    grid = _sole_pick(chosen, controls.controls)

    duration = effects.duration_for(session, form, chosen) if grid else None

    def submit() -> None:
        if grid and duration and grid.id not in form.draft:
            raise Refused(f"Tap a {grid.label.lower()}.")
        if grid and duration and not duration.unending:
            picked = {**values, **controls.values()}
            del form.draft[grid.id]
            effects.add_for_a_time(session, duration, chosen, picked)
            return
        verdict, filled = form.draft.pop(_VERDICT, None), {**values, **controls.values()}
        command = _act(
            chosen, targets, filled, f"{label}: {grid.show(form.value(grid))}" if grid else label
        )
        play(session, command, lambda: _give_verdict(session, command, str(verdict or "")))
        for field in fields:
            if field.skill and isinstance(filled.get(field.id), int):
                helper_bonuses.remember(session, field, filled[field.id])

    if grid:
        options = {"field": grid, "lasting": duration.fields if duration else []}
        return Dialog(label, "card/grid.html", options, submit, button="")
    found, said = None, list[str]()
    with suppress(Refused):
        command = _act(chosen, targets[:1], {**values, **controls.values()}, label)
        # A form that asks nothing is open only to warn of a death, which held acts may decide.
        start = table if controls.controls else _once_landed(table)
        found = previews.of(session.odds, start, start.card(targets[0].id) or targets[0], command)
        said = previews.sentences(found)[:6] if found else []
        if len(targets) > 1:
            said = _for_each_target(session, start, chosen, {**values, **controls.values()}, label)
        reached = map(table.card, aimed_at(table, targets[0].id, command))
        if busy := [card for card in reached if card and card.queue]:
            said.append(f"It lands only after {waiting.cause(table, busy)}.")
    at_once = len(targets) == 1 and not ordering.is_held_up(table) and not targets[0].queue
    context: dict[str, Any] = {
        "fields": controls.controls,
        "entry": chosen.entry,
        "preview": said,
        "verdicts": verdicts(found.asks)
        if at_once and found and isinstance(found.asks, Check)
        else (),
    }
    if session.own_cards is not None and patient.id not in session.own_cards:
        # A helper's roll opens the ally's card, and the player may not notice that it stays open.
        context["subtitle"] = f"For {patient.name}"
    return Dialog(label, "common/form.html", context, submit, button=label)


def _for_each_target(
    session: Session, table: Table, action: Action, values: Values, label: str
) -> list[str]:
    """A named line for each of the first targets, with those that are alike told once."""
    targets, lines = [table.card(card.id) or card for card in session.targets], []
    for card in targets[:_MOST_PREVIEWED]:
        found = previews.of(session.odds, table, card, _act(action, [card], values, label))
        if said := " ".join(previews.sentences(found)[:3] if found else ()):
            lines.append(Line(said, card.name))
    others = len(targets) - _MOST_PREVIEWED
    return [*map(str, told_once(lines)), *[f"And {others} more."] * (others > 0)]


def _give_verdict(session: Session, command: Act, verdict: str) -> None:
    card = session.table.card(next(iter(command.plans)))
    if (
        verdict
        and card
        and (asked := session.waiting_on(card))
        and card.queue[0].command == command.id
    ):
        play(session, AnswerPrompt(card.id, asked.id, verdict))
