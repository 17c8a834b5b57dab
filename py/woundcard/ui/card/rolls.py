"""Turns, and the rolls that wait: answering, rolling, cancelling, and the GM's list of them."""

from typing import Any

from attrs import evolve

from woundcard.engine import Choice, Refused
from woundcard.table import acts, queues, roster, skips, turns
from woundcard.table.history import Timeline
from woundcard.table.model import TableCard
from woundcard.ui.card import view as cards
from woundcard.ui.session import Dialog, Event, Session, dialog, on
from woundcard.ui.view import Dock, OpenDialog, Screen

_LISTED_ROLLS = 30


@on("round")
def next_round(session: Session, _event: Event) -> None:
    session.perform(session.table.rules.round_button, turns.next_round)
    session.fold_the_fallen()


@on("next")
def next_turn(session: Session, _event: Event) -> None:
    session.perform("Next turn", turns.next_turn)
    session.fold_the_fallen()


@on("end-turn")
def end_turn(session: Session, _event: Event) -> None:
    card = session.card
    session.perform(f"End turn, {card.name}", lambda play: turns.end_turn(play, card.id))


def _waiting_card(session: Session, event: Event) -> TableCard:
    card = session.table.card(event.get("card") or session.view.card)
    if card is None or not card.queue:
        raise Refused("No roll is waiting any more.")
    return card


@on("answer")
def answer(session: Session, event: Event) -> None:
    session.answer(_waiting_card(session, event), event["answer"])


@on("always")
def answer_for_good(session: Session, event: Event) -> None:
    """Give a choice a standing answer, which settles it for everyone who waits on it."""
    card = _waiting_card(session, event)
    need = session.waiting_on(card)
    if need and isinstance(need.prompt, Choice) and (ruling := need.prompt.standing):
        changes = {ruling.id: event["answer"]}
        session.perform(
            ruling.title, lambda play: roster.set_rulings(play, changes), card.queue[0].step
        )


@on("roll")
def roll_for_me(session: Session, event: Event) -> None:
    card = _waiting_card(session, event)
    need = session.waiting_on(card)
    if need and need.prompt.dice:
        session.answer(card, need.prompt.dice.throw(session.host.die))


@on("roll-rest")
def roll_the_rest(session: Session, _event: Event) -> None:
    steps = {card.queue[0].step for card in session.table.cards if card.queue}
    joining = steps.pop() if len(steps) == 1 else 0
    session.perform(
        "Roll the rest", lambda play: acts.roll_the_rest(play, session.host.die), joining
    )


@on("cancel")
def cancel(session: Session, event: Event) -> None:
    """Take back the act that asked for a roll. If it did more than that, drop just the roll."""
    card, timeline = _waiting_card(session, event), session.timeline()
    if _only_asked_for_this(timeline, card):
        session.staged[session.view.table] = timeline.undone(session.saves.tick())
        session.view.dock, session.view.news = Dock(), ""
        session.tell(f"Cancelled: {timeline.undo[-1].label}.")
    else:
        session.perform("Cancel a roll", lambda play: queues.drop(play, card.id), on=[card])


def _only_asked_for_this(timeline: Timeline, card: TableCard) -> bool:
    table = timeline.table
    if table is None or table.skip or not timeline.on_top(card.queue[0].step):
        return False
    before = timeline.before_top()
    was = before.card(card.id) if before else None
    if before is None or was is None or len(was.queue) >= len(card.queue):
        return False
    others_as_before = tuple(card if each is was else each for each in before.cards)
    return table.lone or evolve(before, cards=others_as_before) == table


@on("carry-on")
def carry_on(session: Session, _event: Event) -> None:
    session.perform("Carry on", skips.resume)


@on("stop-skip")
def stop_skip(session: Session, _event: Event) -> None:
    session.perform("Stop the clock", skips.abandon)


@on("next-roll")
def open_next_roll(session: Session, _event: Event) -> None:
    waiting = [card.id for card in session.table.cards if card.queue]
    if not waiting:
        raise Refused("No roll is waiting.")
    view = session.view
    at = waiting.index(view.card) + 1 if view.card in waiting else 0
    view.selection = None
    session.go(Screen.TABLE, view.table, waiting[at % len(waiting)])
    view.making_rolls = True
    session.announce_card()


def waiting_list(session: Session) -> dict[str, Any]:
    queued = [card for card in session.table.cards if card.queue]
    needs = ((card, session.waiting_on(card)) for card in queued[:_LISTED_ROLLS])
    return {
        "waiting": [(card, cards.asking(need)) for card, need in needs if need],
        "waiting_count": len(queued),
    }


@dialog("waiting")
def waiting(session: Session, _popup: OpenDialog) -> Dialog:
    return Dialog(
        "Waiting rolls", "table/waiting.html", waiting_list(session) | {"table": session.table}
    )
