"""Actions of the whole table: who takes part, exceptions, warnings, and the receipt."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from woundcard.engine import Action, Refused, Standing, flag, number
from woundcard.engine.fields import Field, Values
from woundcard.engine.odds import finish
from woundcard.engine.words import DAY, HOUR, MINUTE, duration
from woundcard.table import acts, queues, warnings
from woundcard.table.model import MAX_REPEATS, Card, Line, Row, Table, rows_of
from woundcard.table.play import Play
from woundcard.ui.action_forms import ActionForm, rehearse
from woundcard.ui.handlers import backups
from woundcard.ui.session import Panel, Session, dialog
from woundcard.ui.view import Form, Popup, Receipt

SPANS = (MINUTE, 10 * MINUTE, HOUR, 4 * HOUR, 8 * HOUR, DAY)
_QUICK_LOOK = 300
_LONGEST_RECEIPT = 200


class Member(NamedTuple):
    """One row of the table in the form."""

    cards: Row
    joins: Field
    exceptions: ActionForm


class PartyForm:
    def __init__(self, table: Table, action: Action, initial: Values, form: Form) -> None:
        self.table, self.action, self.form = table, action, form
        self._initial = initial
        shown = [field for field in action.fields if not field.hidden]
        able = [card for card in table.cards if action.when(card.state, table.rulings)]
        # Allies lend their numbers, so the common fields are those of someone on the heroes' side.
        typical = min(able or table.cards, key=lambda card: card.enemy)
        common = [field for field in shown if table.lone or not field.one_patient]
        self.common = ActionForm(table, typical, common, form, initial)
        self.times = number(action.repeats, 1, MAX_REPEATS, id="@times", default=1)
        own = [] if table.lone else [field for field in shown if not field.shared]
        self.members = list(self._members({card.id for card in able}, own))

    def _members(self, able: set[str], own: list[Field]) -> Iterator[Member]:
        usual = dict(self._initial)
        with suppress(Refused):
            usual |= self.common.values()
        for row in rows_of(_living(self.table)):
            fit = tuple(card for card in row if card.id in able)
            cards, lead = fit or row, (fit or row)[0]
            name = lead.group or lead.name
            joins = flag(name, id=f"@{row[0].id}", default=bool(fit) or self.table.lone)
            yield Member(
                cards, joins, ActionForm(self.table, lead, own, self.form, usual, f"{row[0].id}:")
            )

    def plans(self) -> dict[str, Values]:
        usual = {**self._initial, **self.common.values()}
        return {
            card.id: usual | member.exceptions.values()
            for member in self.members
            if self.form.value(member.joins)
            for card in member.cards
        }

    def repeats(self) -> int:
        return int(self.form.value(self.times)) if self.action.repeats else 1


def _living(table: Table) -> tuple[Card, ...]:
    standing = table.rules.standing
    living = (each for each in table.cards if standing(each.state, table.rulings) < Standing.DEAD)
    return tuple(living) or table.cards


def _at_risk(table: Table, action: Action, plans: acts.Plans, times: int) -> Iterator[Any]:
    """The arguments of a warning, for each card that has something on the clock."""
    own = {card_id: _numbers_only(values) for card_id, values in plans.items()}
    seconds = acts.length_of(action, own) * times
    for card in table.cards if seconds else ():
        activity = queues.activity_of(
            table.rules, action.id if card.id in own else "", own.get(card.id, {})
        )
        if warnings.on_the_clock(table.rules, table.rulings, card.state, activity, seconds):
            yield (table.rules, table.rulings, card.name, card.state, activity, seconds)


def _numbers_only(values: Values) -> Values:
    return {name: 0 if isinstance(value, acts.Lent) else value for name, value in values.items()}


def offer(session: Session, action: Action, values: Values, *, at_once: bool) -> None:
    """Play it straight away if there is nothing to ask and nothing to warn of."""
    table = session.table
    if not table.cards:
        raise Refused("There is nobody at this table yet.")
    asks = action.repeats or any(not field.hidden for field in action.fields)
    if at_once or not (asks or (action.lasts and not table.lone)):
        plans = PartyForm(table, action, values, Form()).plans()
        risks = _at_risk(table, action, plans, 1)
        if plans and not any(finish(warnings.warning(*risk, budget=_QUICK_LOOK)) for risk in risks):
            _play(session, action, plans, 1)
            return
    session.open("party-form", action=action.id, values=values)


def _play(session: Session, action: Action, plans: acts.Plans, times: int) -> None:
    since, label = session.timeline().written, action.label
    if action.id == "wait":
        label += f" {duration(acts.length_of(action, plans))}"

    def deed(play: Play) -> None:
        acts.act(play, action.id, plans, times)
        if not play.lines and not play.waiting:
            play.say(f"{action.label}: nothing changes for anyone.")

    session.perform(label, deed)
    session.fold_the_fallen()
    session.view.receipt = Receipt(label, since, action.id != "wait" and backups.offer_now(session))


@dialog("party-form")
def party_form(session: Session, popup: Popup) -> Panel:
    table = session.table
    if not table.cards:
        raise Refused("There is nobody at this table any more.")
    action = table.rules.action(popup.args["action"])
    party = PartyForm(table, action, popup.args["values"], popup.form)
    previews: dict[str, list[str]] = {}
    risks = []
    with suppress(Refused):
        plans = party.plans()
        for member in party.members:
            if (lead := member.cards[0]).id in plans:
                previews[lead.id] = _preview(table, member.cards, action, plans[lead.id])
        risks = [
            _warning(session, risk) for risk in _at_risk(table, action, plans, party.repeats())
        ]
    context = {
        "party": party,
        "fields": [party.times] * bool(action.repeats) + party.common.controls,
        "spans": SPANS if action.id == "wait" else (),
        "previews": previews,
        "warnings": [str(risk) for risk in risks if risk],
        "checking": None in risks,
        "entry": action.entry,
    }

    def submit() -> None:
        _play(session, action, party.plans(), party.repeats())

    return Panel(action.label, "party", context, submit, button=action.label)


def _preview(table: Table, cards: tuple[Card, ...], action: Action, values: Values) -> list[str]:
    if len(cards) == 1:
        return rehearse(table, cards[0], action, values)
    told = ((card, " ".join(rehearse(table, card, action, values))) for card in cards[:24])
    return [f"{card.name}: {said}" for card, said in told if said]


def _warning(session: Session, risk: Any) -> Any:
    game, rulings, name, state, activity, seconds = risk
    key = (game.id, tuple(rulings.items()), name, state, repr(activity), seconds)
    return session.thinker.answer(key, partial(warnings.warning, *risk))


def receipt(session: Session) -> dict[str, Any] | None:
    """The receipt of the last party action, once the clock has stopped and no roll waits."""
    owed, timeline, table = session.view.receipt, session.timeline(), session.timeline().table
    if owed is None or table is None or any(card.queue for card in table.cards):
        return None
    lines: list[Line] = list(timeline.latest(min(_LONGEST_RECEIPT, timeline.written - owed.since)))
    by_card: dict[str, tuple[str, list[str]]] = {}
    for line in reversed(lines):
        if line.card:
            by_card.setdefault(line.card, (line.who, []))[1].append(line.text)
    backup = owed.offers_backup and backups.overdue(session)
    if not (by_card or backup):
        return None
    return {"label": owed.label, "entries": list(by_card.values()), "backup": backup}


def show_receipt(session: Session) -> None:
    """A party's receipt is a dialog. A lone card's stands on the card."""
    view, table = session.view, session.timeline().table
    all_rolled = table and not table.skip and not any(card.queue for card in table.cards)
    if all_rolled and view.popup and view.popup.name == "waiting":
        view.popup = None
    if view.receipt and table and not table.lone and (ready := receipt(session)):
        if view.popup is None or view.popup.name == "waiting":
            session.open("receipt", **ready)
        view.receipt = None


@dialog("receipt")
def receipt_dialog(_session: Session, popup: Popup) -> Panel:
    return Panel(popup.args["label"], "receipt", {"receipt": popup.args})


@dialog("time")
def time_menu(session: Session, _popup: Popup) -> Panel:
    actions = [each for each in session.table.rules.actions if each.for_party and each.listed]
    return Panel("Rest and time", "actions", {"actions": actions})
