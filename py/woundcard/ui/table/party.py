"""Actions of the whole table: played at once where that is safe, or else through their form."""

from contextlib import suppress
from functools import partial

from woundcard.engine import Action, Refused
from woundcard.engine.fields import Values
from woundcard.engine.odds import finish
from woundcard.engine.words import DAY, HOUR, MINUTE, duration
from woundcard.table import acts
from woundcard.table.model import Line, Table
from woundcard.table.transaction import Transaction
from woundcard.ui.home import backups
from woundcard.ui.paragraphs import told_once
from woundcard.ui.session import Dialog, Event, Session, dialog, on
from woundcard.ui.table.party_forms import PartyForm, Risk
from woundcard.ui.view import Form, OpenDialog, Receipt

SPANS = (MINUTE, 10 * MINUTE, HOUR, 4 * HOUR, 8 * HOUR, DAY)
_QUICK_LOOK = 300


def on_offer(table: Table) -> list[Action]:
    """The party actions that anyone here could take now."""
    return [
        action
        for action in table.rules.actions
        if action.for_party
        and action.listed
        and any(action.when(card.state, table.rulings) for card in table.cards)
    ]


def offer(session: Session, action: Action, values: Values, event: Event) -> None:
    table = _seated(session)
    # Resting or sleeping is for everyone. A treatment offered on one card is for that card.
    personal = not (action.lasts or action.ends_fight or "everyone" in event)
    only = session.view.card if personal else ""
    open_fields = [each for each in action.fields if not each.hidden and each.id not in values]
    exceptions = not table.lone and (action.lasts or any(not each.shared for each in action.fields))
    asks = action.repeats or open_fields or exceptions
    party = PartyForm(table, action, values, Form(), only)
    if ("atOnce" in event or not asks) and _is_safe(party):
        _play(session, party)
    else:
        session.open("party-form", action=action.id, values=values, only=only)


@on("span")
def wait_so_long(session: Session, event: Event) -> None:
    """One tap on a span waits that long, unless there is something to warn of first."""
    if popup := session.view.popup:
        popup.form.draft["minutes"] = event["minutes"]
        if _is_safe(party := _form_in(session, popup)):
            _play(session, party)
            session.view.popup = None


def _seated(session: Session) -> Table:
    if not session.table.cards:
        raise Refused("There is nobody at this table yet.")
    return session.table


def _form_in(session: Session, popup: OpenDialog) -> PartyForm:
    table, args = _seated(session), popup.args
    return PartyForm(
        table, table.rules.action(args["action"]), args["values"], popup.form, args["only"]
    )


def _is_safe(party: PartyForm) -> bool:
    return (
        bool(party.plans())
        and not any(rehearsal.worse for rehearsal in party.rehearsals().values())
        and not any(finish(risk.warning(party.table, _QUICK_LOOK)) for risk in party.risks())
    )


def _play(session: Session, party: PartyForm) -> None:
    action, plans, times = party.action, party.plans(), party.repeats()
    since, label, waiting = session.timeline().written, action.label, action.id == "wait"
    if waiting:
        label += f" {duration(acts.length_of(action, plans))}"

    def deed(play: Transaction) -> None:
        acts.act(play, action.id, plans, times)
        if not play.lines and not play.waiting:
            play.say(f"{action.label}: nothing changes for anyone.")

    session.perform(label, deed)
    session.fold_the_fallen()
    session.view.receipt = Receipt(
        label, since, waiting, not waiting and backups.offer_now(session)
    )


@dialog("party-form")
def party_form(session: Session, popup: OpenDialog) -> Dialog:
    party = _form_in(session, popup)
    table, action = party.table, party.action
    previews: dict[str, list[Line]] = {}
    warnings: list[object] = []
    with suppress(Refused):
        rehearsals = party.rehearsals()
        for member in party.members:
            told = ((card, rehearsals[card.id]) for card in member.cards if card.id in rehearsals)
            lines = [(Line(" ".join(each.said), card.name), each.worse) for card, each in told]
            previews[member.joins.id] = told_once(
                line for line, bad in lines if line.text and not bad
            )
            warnings += told_once(line for line, bad in lines if bad)
        warnings += [_warning(session, risk) for risk in party.risks()]
    context = {
        "party": party,
        "fields": [party.times] * bool(action.repeats) + party.common.controls,
        "spans": SPANS if action.id == "wait" else (),
        "previews": previews,
        "warnings": [str(warning) for warning in warnings if warning],
        "checking": None in warnings,
        "entry": action.entry,
        "lone": table.lone,
    }
    return Dialog(
        action.label, "table/party-form.html", context, partial(_play, session, party), action.label
    )


def _warning(session: Session, risk: Risk) -> object:
    table, card = session.table, risk.card
    key = (table.game, *table.rulings.items(), card.name, card.state, repr(risk[1:]))
    return session.odds.answer(key, partial(risk.warning, table))


@dialog("time")
def time_menu(session: Session, _popup: OpenDialog) -> Dialog:
    return Dialog("Rest and time", "table/time.html", {"actions": on_offer(_seated(session))})
