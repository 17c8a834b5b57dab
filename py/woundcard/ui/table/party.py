"""Actions of the whole table: played at once where that is safe, or else through their form."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from attrs import evolve

from woundcard.engine import Action, Refused, Tone
from woundcard.engine.fields import Values
from woundcard.engine.words import DAY, HOUR, MINUTE
from woundcard.table import acts, labels, off_stage, ordering, previews, waiting
from woundcard.table.model import Line, Table, TableCard
from woundcard.table.paragraphs import told_once
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.home import backups
from woundcard.ui.places import fold_the_fallen, turn_to
from woundcard.ui.playing import play
from woundcard.ui.session import Session
from woundcard.ui.table import look_ahead
from woundcard.ui.table.party_forms import LISTED_ROWS, PartyForm
from woundcard.ui.view import Receipt

SPANS = (MINUTE, 10 * MINUTE, HOUR, 4 * HOUR, 8 * HOUR, DAY, 3 * DAY, 7 * DAY)
_QUICK_STEPS = 500
_WARNINGS = 12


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
    only = "" if action.moves_the_story or everyone else session.view.card
    open_fields = [each for each in action.fields if not each.hidden and each.id not in values]
    exceptions = not table.lone and (action.lasts or any(not each.shared for each in action.fields))
    party = PartyForm(table, action, values, Form(), only)
    # A button on one card must not move everyone's story on unasked.
    exceptions = exceptions or (action.moves_the_story and not (table.lone or everyone))
    asks = action.repeats or open_fields or exceptions or party.waking_hours
    if (quick or not asks) and _is_safe(party):
        _play(session, party)
    else:
        session.open("party-form", action=action.id, values=values, only=only)


def wait_so_long(session: Session, *, minutes: int) -> None:
    """One tap on a span waits that long, unless there is something to warn of first."""
    if (opened := session.view.dialog) and opened.name == "party-form":
        days, rest = divmod(minutes * MINUTE, DAY)
        spans = {"@days": days, "@hours": rest // HOUR, "minutes": rest % HOUR // MINUTE}
        opened.form.draft |= {name: str(count or "") for name, count in spans.items()}
        opened.form.error = None
        if _is_safe(party := _party_form(session, opened.form, **opened.args)):
            _play(session, party)
            session.view.dialog = None


def _seated(session: Session) -> Table:
    if not session.table.cards:
        raise Refused("There is nobody at this table yet.")
    return session.table


def _party_form(session: Session, form: Form, action: str, values: Values, only: str) -> PartyForm:
    table = _seated(session)
    return PartyForm(table, table.rules.action(action), values, form, only)


def _is_safe(party: PartyForm) -> bool:
    """Whether it is known, at little cost, that nobody comes to harm by it."""
    table, command = party.table, party.command()
    # The warnings cover all that a plain wait does, but for what it may forfeit.
    played_on = {
        card.id
        for card in table.cards
        if command.action != "wait" or look_ahead.may_forfeit(table, card)
    }
    warnings = previews.within(_QUICK_STEPS, look_ahead.risks(party))
    results = previews.within(_QUICK_STEPS, look_ahead.results(table, command, played_on))
    if not command.plans or warnings != {} or results is None:
        return False
    return all(result.tone is Tone.PLAIN for result in results.values())


def _play(session: Session, party: PartyForm) -> None:
    command, since = party.command(), session.timeline.written
    label, plain = labels.act_of(command, party.table), command.action == "wait"

    def show_a_receipt() -> None:
        session.view.fight_ended = None  # Its offer of a rest has been overtaken.
        fold_the_fallen(session)
        _open_the_only_roll(session)
        # If the open card owes a roll, answering it leads on to the next that does.
        session.view.making_rolls = any(
            card.queue for card in session.table.cards if card.id == session.view.card
        )
        session.view.receipt = Receipt(
            label,
            since,
            plain,
            not plain and backups.offer_now(session),
            party.table,
            takes_time=party.played.lasts is not None,
        )

    play(session, command, show_a_receipt)


def _open_the_only_roll(session: Session) -> None:
    """Real dice are entered in the dock, which needs the card."""
    owing = [card for card in session.table.cards if card.queue]
    asked = session.waiting_on(owing[0]) if len(owing) == 1 else None
    if asked and asked.prompt.dice:
        turn_to(session.view, owing[0].id)


def party_form(session: Session, form: Form, *, action: str, values: Values, only: str) -> Dialog:
    party = _party_form(session, form, action, values, only)
    warnings: list[tuple[str, Tone]] = []
    told: dict[str, list[Line]] = {}
    length = 0
    with suppress(Refused):
        # A length that the GM types needs no repeating, and may be cut short.
        typed = action == "wait" or party.action.repeats or any(f.suggested for f in party.fields)
        length = 0 if typed else acts.length_of(party.played, party.plans())
        warnings, told = _look_ahead(session, party)
    context = {
        "party": party,
        "spans": SPANS if action == "wait" else (),
        "previews": told,
        "warnings": warnings[:_WARNINGS],
        "more_warnings": len(warnings[_WARNINGS:]),
        "may_stop": party.played.lasts and told and any(tone is Tone.BAD for _, tone in warnings),
        "length": length,
        "held_for": not party.table.lone
        and ordering.is_held_up(party.table)
        and waiting.cause(party.table),
        "checking": session.odds.busy,
        "page_size": LISTED_ROWS,
    }
    label = party.action.label
    return Dialog(label, "table/party-form.html", context, partial(_play, session, party), label)


def _look_ahead(
    session: Session, party: PartyForm
) -> tuple[list[tuple[str, Tone]], dict[str, list[Line]]]:
    """The form's warnings, and the other previews by the id of their row's tick."""
    table, command, odds = party.table, party.command(), session.odds
    listed = party.members[: party.listed]
    # Of a plain wait, the warnings tell all that matters about those who aren't listed.
    members = listed if command.action == "wait" else party.members
    ids = {card.id for member in members for card in member.cards}
    # Each is one question for the whole table, so that the form isn't redrawn for every card.
    key = (table.id, session.timeline.used, len(ids), repr(evolve(command, id="")))
    # A crowd's answers are never quick, so its form opens first.
    ask = odds.answer if len(party.members) > LISTED_ROWS else odds.answer_now_if_quick
    risks = ask(("risks", key), partial(look_ahead.risks, party))
    found = ask(("results", key), partial(look_ahead.results, table, command, ids))
    results: dict[str, look_ahead.RowPreview] = found if isinstance(found, dict) else {}
    # Without an answer, the reason stands in for everyone's warning.
    at_risk: dict[str, str] = risks if isinstance(risks, dict) else {"": str(risks or "")}
    results = look_ahead.doubting_helpers(party, command, results, at_risk)
    # One warning for a card is enough. The rest of its preview stays under its row.
    results = {
        card_id: result._replace(tone=Tone.PLAIN) if card_id in at_risk else result
        for card_id, result in results.items()
    }

    def lines(cards: Iterable[TableCard], tone: Tone) -> list[Line]:
        told = ((card, results[card.id]) for card in cards if card.id in results)
        return told_once(
            Line(each.text, card.name) for card, each in told if each.text and each.tone is tone
        )

    warnings = [
        (str(line), tone) for tone in (Tone.BAD, Tone.WARN) for line in lines(table.cards, tone)
    ]
    plan = next(iter(command.plans.values()), {})
    away = off_stage.warning_of_missing(table, party.played, plan)
    risky = [(sentence, Tone.BAD) for sentence in (*at_risk.values(), away) if sentence]
    return risky + warnings, {each.joins.id: lines(each.cards, Tone.PLAIN) for each in listed}


def time_menu(session: Session, _form: Form) -> Dialog:
    return Dialog("Rest and time", "table/time.html", {"actions": on_offer(_seated(session))})
