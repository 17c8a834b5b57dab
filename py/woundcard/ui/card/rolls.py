"""The rolls that wait: answering them, rolling them, and taking back what asked for them."""

from collections.abc import Callable
from typing import NamedTuple

from woundcard.engine import Choice, Refused
from woundcard.engine.prompts import DECLINED
from woundcard.table import jobs, waiting
from woundcard.table.commands import (
    AnswerPrompt,
    CarryOn,
    RollTheRest,
    SetRulings,
    StopSkip,
    TakeBack,
    Undo,
)
from woundcard.table.history import StepKind, Timeline
from woundcard.table.model import Table, TableCard
from woundcard.ui.playing import play
from woundcard.ui.session import Session
from woundcard.ui.table import receipts


class WayOut(NamedTuple):
    """The button beside a roll that does without it, and that says what it drops."""

    label: str
    event: str
    value: str


def way_out(timeline: Timeline, card: TableCard, asked: jobs.Asked) -> WayOut | None:
    """None for a roll that the clock calls for, unless the last act alone brought it due."""
    job, table = card.queue[0], timeline.table
    assert table is not None
    if asked.prompt.decline:
        return WayOut(asked.prompt.decline, "answer", DECLINED)
    if jobs.can_take_back(table.rules, job):
        return WayOut(f"Take back {jobs.name_of(table.rules, job)}", "take-back", job.id)
    last = timeline.undo[-1] if timeline.undo else None
    if last and last.command == job.command and last.kind is StepKind.ACT:
        return WayOut(f"Take back {last.label}", "undo-act", last.command)
    return None


def _asked(session: Session, card_id: str, prompt: str) -> jobs.Asked:
    card = session.table.card(card_id)
    asked = session.waiting_on(card) if card else None
    if asked is None or asked.id != prompt:
        raise Refused("That roll is no longer waiting.")
    return asked


def answer(session: Session, *, card: str, prompt: str, answer: str) -> None:
    play_answer(session, AnswerPrompt(card, prompt, answer))


def answer_for_all(session: Session, *, card: str, prompt: str, answer: str) -> None:
    play_answer(session, AnswerPrompt(card, prompt, answer, for_all=True))


def is_asked_of_others(table: Table, card: TableCard) -> bool:
    return any(waiting.with_the_same_choice(table, card))


def play_answer(session: Session, command: AnswerPrompt | RollTheRest) -> None:
    """It may be the last roll of a rest whose receipt a reload or another act has dropped."""
    view, table = session.view, session.table
    fronts = (card.queue[0] for card in table.cards if card.queue)
    unseen = view.just_arrived and not all(jobs.is_an_act(table.rules, job) for job in fronts)
    if (unseen or table.skipping) and not (view.receipt or view.at_a_seat):
        play(session, command, _owing_a_receipt(session))
    else:
        play(session, command)


def answer_for_good(session: Session, *, card: str, prompt: str, answer: str) -> None:
    """Give a choice a standing answer, which settles it for everyone who waits on it."""
    choice = _asked(session, card, prompt).prompt
    if isinstance(choice, Choice) and choice.standing:
        play(session, SetRulings({choice.standing.id: answer}))


def roll_for_me(session: Session, *, card: str, prompt: str) -> None:
    if dice := _asked(session, card, prompt).prompt.dice:
        play_answer(session, AnswerPrompt(card, prompt, dice.throw(session.host.die)))


def roll_the_rest(session: Session) -> None:
    play_answer(session, RollTheRest(seed=session.host.die(2**48)))


def take_back(session: Session, *, act: str, card: str = "") -> None:
    play(session, TakeBack(act, card))


def undo_act(session: Session, *, act: str) -> None:
    outcome = session.workspace.send(session.view.table, Undo(only=act))
    session.view.receipt, session.view.news = None, ""
    session.tell(outcome.lines[-1].text)


def carry_on(session: Session) -> None:
    _instead_of_any_held(session, CarryOn())


def stop_skip(session: Session) -> None:
    _instead_of_any_held(session, StopSkip())


def pause_skip(session: Session) -> None:
    play(session, StopSkip(pause=True), _owing_a_receipt(session))


def _instead_of_any_held(session: Session, decision: CarryOn | StopSkip) -> None:
    """While the first decision still waits for a roll, a second is a change of mind."""
    for held in session.table.held:
        if isinstance(held, CarryOn | StopSkip):
            play(session, TakeBack(held.id))
    play(session, decision, _owing_a_receipt(session))


def _owing_a_receipt(session: Session) -> Callable[[], None]:
    """The rest's own receipt may have been shown by now, or lost to another act or a reload."""
    view, whole = session.view, receipts.for_the_whole_skip(session.timeline)

    def owe() -> None:
        if whole:
            offers_backup = bool(view.receipt and view.receipt.offers_backup)
            view.receipt = whole._replace(offers_backup=offers_backup)

    return owe
