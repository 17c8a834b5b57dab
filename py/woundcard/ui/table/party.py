"""Actions of the whole table: played at once where that is safe, or else through their form."""

from contextlib import suppress
from functools import partial

from attrs import evolve

from woundcard.engine import Action, Refused
from woundcard.engine.fields import Values
from woundcard.engine.odds import finish
from woundcard.engine.words import DAY, HOUR, MINUTE
from woundcard.table import labels
from woundcard.table.commands import Act
from woundcard.table.model import Line, Table, TableCard
from woundcard.table.paragraphs import told_once
from woundcard.table.previews import Preview
from woundcard.ui.card import previews
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.home import backups
from woundcard.ui.places import fold_the_fallen
from woundcard.ui.playing import play
from woundcard.ui.session import Session
from woundcard.ui.table.party_forms import PartyForm, Risk
from woundcard.ui.view import Receipt

SPANS = (MINUTE, 10 * MINUTE, HOUR, 4 * HOUR, 8 * HOUR, DAY)
_QUICK_LOOK = 300
_SENTENCES = 4


def on_offer(table: Table) -> list[Action]:
    """The party actions that anyone here could take now."""
    return [
        action
        for action in table.rules.actions
        if action.for_party
        and action.listed
        and any(action.when(card.state, table.rulings) for card in table.cards)
    ]


def offer(session: Session, action: Action, values: Values, *, everyone: bool, quick: bool) -> None:
    """A `quick` button, such as +10 min, opens no form unless there is something to warn of."""
    table = _seated(session)
    # Resting or sleeping is for everyone. A treatment offered on one card is for that card.
    only = "" if action.lasts or action.ends_fight or everyone else session.view.card
    open_fields = [each for each in action.fields if not each.hidden and each.id not in values]
    exceptions = not table.lone and (action.lasts or any(not each.shared for each in action.fields))
    party = PartyForm(table, action, values, Form(), only)
    asks = action.repeats or open_fields or exceptions or party.waking_hours
    if (quick or not asks) and _is_safe(session, party):
        _play(session, party)
    else:
        session.open("party-form", action=action.id, values=values, only=only)


def wait_so_long(session: Session, *, minutes: str) -> None:
    """One tap on a span waits that long, unless there is something to warn of first."""
    if (opened := session.view.dialog) and opened.name == "party-form":
        opened.form.draft["minutes"] = minutes
        if _is_safe(session, party := _party_form(session, opened.form, **opened.args)):
            _play(session, party)
            session.view.dialog = None


def _seated(session: Session) -> Table:
    if not session.table.cards:
        raise Refused("There is nobody at this table yet.")
    return session.table


def _party_form(session: Session, form: Form, action: str, values: Values, only: str) -> PartyForm:
    table = _seated(session)
    return PartyForm(table, table.rules.action(action), values, form, only)


def _preview(session: Session, card: TableCard, command: Act) -> Preview | None:
    return previews.of(
        session.odds, session.table, card, evolve(command, plans={card.id: command.plans[card.id]})
    )


def _is_safe(session: Session, party: PartyForm) -> bool:
    """Whether it is known, at little cost, that nobody falls or dies of it."""
    table, command = party.table, party.command()
    if not command.plans or any(finish(each.warning(table, _QUICK_LOOK)) for each in party.risks()):
        return False
    # A plain wait does nothing but pass the time, which the warnings have covered.
    for card in (
        each for each in table.cards if each.id in command.plans and command.action != "wait"
    ):
        found = _preview(session, card, command)
        if found is None or previews.change(table, card.state, found).worse:
            return False
    return True


def _play(session: Session, party: PartyForm) -> None:
    command, since = party.command(), session.timeline.written
    label, waiting = labels.act_of(command, party.table), command.action == "wait"

    def show_a_receipt() -> None:
        fold_the_fallen(session)
        session.view.receipt = Receipt(
            label, since, waiting, not waiting and backups.offer_now(session)
        )

    play(session, command, show_a_receipt)


def party_form(session: Session, form: Form, *, action: str, values: Values, only: str) -> Dialog:
    party = _party_form(session, form, action, values, only)
    table, chosen = party.table, party.action
    told: dict[str, list[Line]] = {}
    warnings: list[object] = []
    with suppress(Refused):
        command = party.command()
        for member in party.members:
            taking_part = (card for card in member.cards if card.id in command.plans)
            results = [_result(session, card, command) for card in taking_part]
            told[member.joins.id] = told_once(
                line for line, bad in results if line.text and not bad
            )
            warnings += told_once(line for line, bad in results if bad)
        warnings += [_warning(session, risk) for risk in party.risks()]
    context = {
        "party": party,
        "fields": [party.times] * bool(chosen.repeats)
        + party.common.controls
        + [party.waive] * bool(party.waking_hours),
        "spans": SPANS if action == "wait" else (),
        "previews": told,
        "warnings": [str(warning) for warning in warnings if warning],
        "checking": session.odds.busy,
        "entry": chosen.entry,
        "lone": table.lone,
    }
    return Dialog(
        chosen.label, "table/party-form.html", context, partial(_play, session, party), chosen.label
    )


def _result(session: Session, card: TableCard, command: Act) -> tuple[Line, bool]:
    """What the action does to one card, time and all, and whether they may fall or die of it."""
    table, found = session.table, _preview(session, card, command)
    if found is None:
        return Line("", card.name), False
    change = previews.change(table, card.state, found)
    said = previews.sentences(found)
    # Only the sentences of a short act with no dice tell the whole story by themselves.
    if (
        change.text
        and (found.asks or len(said) > 1 or change.worse)
        and found.states != (card.state,)
    ):
        said = [
            *(said if len(said) <= _SENTENCES else (said[0], "…", said[-1])),
            f"In all: {change.text}.",
        ]
    return Line(" ".join(said), card.name), change.worse


def _warning(session: Session, risk: Risk) -> object:
    table, card = session.table, risk.card
    key = (table.game, risk.situation.key, card.name, card.state, repr(risk.stretches))
    return session.odds.answer(key, partial(risk.warning, table))


def time_menu(session: Session, _form: Form) -> Dialog:
    return Dialog("Rest and time", "table/time.html", {"actions": on_offer(_seated(session))})
