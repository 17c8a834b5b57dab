"""Sending a command to the table on show, and keeping the view in step with what it did."""

from collections.abc import Callable, Sequence
from time import perf_counter

from woundcard.engine import Working
from woundcard.engine.words import listed
from woundcard.table import jobs, labels, waiting
from woundcard.table.apply import Outcome
from woundcard.table.commands import (
    AnswerPrompt,
    CarryOn,
    NextTurn,
    RollTheRest,
    StopSkip,
    cards_named,
)
from woundcard.table.model import Command, Line, Table
from woundcard.table.paragraphs import paragraphs
from woundcard.ui import kept_amount
from woundcard.ui.places import follow_the_turn
from woundcard.ui.session import Running, Session
from woundcard.ui.view import Dock

SLICE_SECONDS = 0.030
_DOCK_ROOM = 100
_SPOKEN_LINES = 12
_CONTINUES_A_REST = (AnswerPrompt, RollTheRest, CarryOn, StopSkip)


def play(session: Session, command: Command, then: Callable[[], None] = lambda: None) -> None:
    """Raises the command's refusal. A long skip goes on in later slices, and `then` follows it."""
    running = session.running = Running(labels.act_of(command, session.table), perf_counter())
    running.work = _playing(session, command, running, then)
    run_a_slice(session)


def run_a_slice(session: Session) -> None:
    running, session.running = session.running, None
    deadline = perf_counter() + SLICE_SECONDS
    for must_pause in running.work if running else ():
        if must_pause or perf_counter() > deadline:
            session.running = running
            return


def _playing(
    session: Session, command: Command, running: Running, then: Callable[[], None]
) -> Working[None]:
    before, view = session.table, session.view
    kept, meant_for = kept_amount.dock_after(session, command), view.card
    outcome = yield from session.workspace.sending(view.table, command, stopped=running.stopped)
    if not isinstance(command, _CONTINUES_A_REST):
        view.receipt = None
    view.just_arrived = False
    if view.selection is not None:
        view.picks = {}
    view.dock, view.news = Dock(), _news(outcome.lines, view.card)
    announce(session, outcome)
    if after := outcome.timeline.table:
        making_rolls = view.making_rolls
        _go_to_next_roll(session, after)
        if making_rolls and not view.making_rolls:
            view.made_the_rolls = command.id
        follow_the_turn(session, before, after, next_turn=isinstance(command, NextTurn))
        if kept.aside and view.card == meant_for:
            view.dock = kept
        _announce_rolls(session, before, after)
        _tell_of_deaths(session, before, after)
        _tell_what_waits(session, command, before, after)
    if outcome.failed:
        session.tell(" ".join(_worded(line, before) for line in outcome.failed[:3]), refused=True)
    then()


def announce(session: Session, outcome: Outcome) -> None:
    for line in paragraphs(outcome.lines[-8 * _SPOKEN_LINES :])[-_SPOKEN_LINES:]:
        session.reply.spoken.append(_worded(line, outcome.timeline.table))


def announce_card(session: Session) -> None:
    """Say whose card a key has opened, and what it waits on."""
    card = session.card
    asked = session.waiting_on(card)
    session.say(f"{card.name}. {_question(asked)}" if asked else card.name)


def _worded(line: Line, table: Table | None) -> str:
    return line.text if table and table.lone else str(line)


def _question(asked: jobs.Asked) -> str:
    label, needs = asked.prompt.label, asked.prompt.needs
    return label if label.endswith("?") else f"{label}: {needs}."


def _news(lines: Sequence[Line], card_id: str) -> str:
    """As many of an act's last sentences about a card as fit in the dock."""
    told = ""
    for line in reversed(lines):
        if line.card and line.card == card_id:
            if told and len(told + line.text) > _DOCK_ROOM:
                break
            told = f"{line.text} {told}"
    return told.strip()


def _go_to_next_roll(session: Session, table: Table) -> None:
    """Rolls that an act on a selection asks for are taken one card after another."""
    view, owing = session.view, [card.id for card in table.cards if card.queue]
    if view.selection and not view.selection.isdisjoint(owing):
        view.selection, view.making_rolls, view.in_row = None, True, True
        view.open_card("")
    if view.making_rolls and view.card not in owing:
        view.making_rolls = bool(owing)
        if owing:
            view.open_card(owing[0])
            view.take_up(owing[0])


def _announce_rolls(session: Session, before: Table, after: Table) -> None:
    """A roll that now waits has written nothing in the log yet, so it is said by itself."""
    card, was = after.card(session.view.card), before.card(session.view.card)
    owing = waiting.by_roll(after)
    if session.view.making_rolls:
        announce_card(session)
    elif card and was and card.queue[:1] != was.queue[:1] and (asked := session.waiting_on(card)):
        # What was last said may have been about somebody else.
        others = any(not each.startswith(f"{card.name}:") for each in session.reply.spoken[-1:])
        session.say(f"{card.name}. " * (others and not after.lone) + _question(asked))
    elif len(owing) > len(waiting.by_roll(before)):
        session.say(f"Waiting on {waiting.how_many(after, owing)}.")


def _tell_of_deaths(session: Session, before: Table, after: Table) -> None:
    """The turn may move on, and the row fold away, in the very tap that kills a hero."""
    was = {card.id: card for card in before.cards if not card.enemy}
    changed = (card for card in after.cards if was.get(card.id, card).state is not card.state)
    fell = [card for card in changed if after.fallen(card) and not before.fallen(was[card.id])]
    if any(card.id != session.view.card for card in fell):
        dead = [card.name for card in fell]
        session.tell(f"Dead: {listed(dead[:5])}{'…' if dead[5:] else '.'}")


def _tell_what_waits(session: Session, command: Command, before: Table, after: Table) -> None:
    """An act that has to wait changes no number yet, so it must not look as if it were lost."""
    named = [card for card in before.cards if card.queue and card.id in cards_named(command)]
    if any(each.id == command.id for each in after.held):
        until = waiting.end_of_time(after)
        cause = f"until {until}" if until else f"for {waiting.cause(after)}"
        session.tell(f"{labels.act_of(command, before)} waits {cause}.")
    elif named and not isinstance(command, AnswerPrompt) and waiting.is_queued(after, command):
        session.tell(f"{labels.act_of(command, before)} waits for {waiting.cause(after, named)}.")
