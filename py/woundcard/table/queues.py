"""Each card's queue of rules, run as far as the answers go.

Replay is sound only while a card stands still, so a job that has had an answer stays first.
"""

from typing import Any

from attrs import evolve

from woundcard.engine import Activity, Game, Referee, Refused, Rulings
from woundcard.engine.fields import Values
from woundcard.engine.prompts import Answer
from woundcard.engine.referee import Message, NeedsAnswer
from woundcard.table import effects
from woundcard.table.model import MAX_ANSWERS, MAX_JOBS, Effect, Job, JobKind, TableCard
from woundcard.table.transaction import Disallowed, Transaction

_PLAYED = (JobKind.ACTION, JobKind.BEGIN)


def job_for(
    game: Game[Any], action_id: str, values: Values, stage: JobKind = JobKind.ACTION
) -> Job:
    return Job(stage, action_id, without_defaults(game, action_id, values))


def without_defaults(game: Game[Any], action_id: str, values: Values) -> dict[str, Any]:
    """An action's values checked, with those at their default left out."""
    action = game.action(action_id)
    accepted = action.accept(values)
    return {
        field.id: accepted[field.id]
        for field in action.fields
        if field.required or accepted[field.id] != field.default
    }


def activity_of(game: Game[Any], action_id: str, values: Values) -> Activity:
    return Activity(action_id, game.action(action_id).accept(values)) if action_id else Activity()


def run(game: Game[Any], state: Any, job: Job, referee: Referee) -> Any:
    """The state after one job. Raises `NeedsAnswer` or `Refused`."""
    clock = game.clock
    if job.stage in _PLAYED:
        action = game.action(job.action)
        rule = action.begin if job.stage is JobKind.BEGIN and action.begin else action.rule
        after = rule(state, referee, **action.accept(job.values))
    elif job.stage is JobKind.TICK:
        after = clock.elapse(state, job.seconds, activity_of(game, job.action, job.values))
    else:
        rules = {
            JobKind.END_TURN: clock.end_turn,
            JobKind.END_ROUND: clock.end_round,
            JobKind.DUE: clock.fire,
            JobKind.START_TURN: clock.start_turn,
        }
        after = rules[job.stage](state, referee)
    # Checking here is what lets every save be read back.
    return state if after == state else game.check(after)


def waiting_on(game: Game[Any], rulings: Rulings, card: TableCard) -> NeedsAnswer | None:
    """The question that holds up a card's queue."""
    if card.queue:
        try:
            run(game, card.state, card.queue[0], Referee(rulings, card.queue[0].answers))
        except NeedsAnswer as need:
            return need.with_traceback(None)
        except Refused:
            return None
    return None


def without_steps(card: TableCard) -> TableCard:
    """The card as it travels: the numbers of undo steps mean nothing in another browser."""
    return evolve(card, queue=tuple(evolve(job, step=0) for job in card.queue))


def start(tx: Transaction, card_id: str, job: Job, *, strict: bool = True) -> None:
    """Play a job now: ahead of any waiting roll, unless that has had an answer already.

    A refusal is raised if `strict`, and otherwise logged.
    """
    card = tx.card(card_id)
    if card.queue and card.queue[0].answers:
        tx.say(f"{tx.game.action(job.action).label} waits for the roll in progress.", card)
        enqueue(tx, card_id, job)
        return
    _set_queue(tx, card, (evolve(job, step=tx.step), *card.queue))
    settle(tx, card_id, strict=strict)


def enqueue(tx: Transaction, card_id: str, *jobs: Job) -> None:
    """Play jobs after all that the card is already waiting on."""
    card = tx.card(card_id)
    jobs = tuple(evolve(job, step=tx.step) for job in jobs)
    _set_queue(tx, card, (*card.queue, *jobs))
    if not card.queue:
        settle(tx, card_id)


def _set_queue(tx: Transaction, card: TableCard, queue: tuple[Job, ...]) -> None:
    # The last place is kept for whatever a tick brings due.
    if len(queue) >= MAX_JOBS:
        raise Refused(f"{card.name} has too many rolls waiting. Answer some first.")
    tx.put(evolve(card, queue=queue))


def answer(tx: Transaction, card_id: str, given: Answer) -> None:
    card = tx.card(card_id)
    need = waiting_on(tx.game, tx.header.rulings, card)
    if need is None:
        raise Refused(f"{card.name} has no roll waiting.")
    need.prompt.read(given)
    if need.answered >= MAX_ANSWERS:
        raise Refused(f"A waiting roll holds at most {MAX_ANSWERS:,} answers. Cancel it.")
    job, *behind = card.queue
    answers = (*job.answers[: need.answered], (need.prompt.id, given))
    tx.change(card_id, queue=(evolve(job, answers=answers, step=tx.step), *behind))
    settle(tx, card_id)


def drop(tx: Transaction, card_id: str) -> None:
    """Give up the roll that a card is waiting on, with the rule that asked for it."""
    card = tx.card(card_id)
    if need := waiting_on(tx.game, tx.header.rulings, card):
        tx.say(f"Cancelled: {need.prompt.label}.", card)
        tx.change(card_id, queue=card.queue[1:])
        tx.interrupt()
        settle(tx, card_id)


def settle_all(tx: Transaction) -> None:
    for card_id in [each for each in tx.cards if each in tx.waiting]:
        settle(tx, card_id)


def settle(tx: Transaction, card_id: str, *, strict: bool = False) -> None:
    """Run a card's queue until it is empty or needs an answer."""
    while (card := tx.cards[card_id]).queue:
        job, behind = card.queue[0], card.queue[1:]
        referee = Referee(tx.header.rulings, job.answers)
        tx.effort += 1
        try:
            state = run(tx.game, card.state, job, referee)
        except NeedsAnswer:
            return
        except Refused as refusal:
            if strict:
                raise Disallowed(tx.line(str(refusal), card), refusal.field) from None
            tx.say(str(refusal), card)
            tx.put(evolve(card, queue=behind))
            if job.stage not in _PLAYED:
                tx.interrupt()
        else:
            _finish(tx, card, state, referee)
        strict = False


def _finish(tx: Transaction, card: TableCard, state: Any, referee: Referee) -> None:
    game, rulings = tx.game, tx.header.rulings
    job, behind = card.queue[0], card.queue[1:]
    if job.stage in (JobKind.TICK, JobKind.DUE) and game.clock.overdue(state):
        behind = (Job(JobKind.DUE, step=tx.step), *behind)
    tx.put(evolve(card, state=state, queue=behind))
    for sentence in referee.said:
        tx.say(sentence, card)
    if tx.header.skip and game.standing(state, rulings) > game.standing(card.state, rulings):
        tx.interrupt()
    for name, action in referee.timed:
        effects.add(tx, [card.id], Effect(name, then=action))
    for message in referee.sent:
        _deliver(tx, card, message)


def _deliver(tx: Transaction, sender: TableCard, message: Message) -> None:
    if message.target in tx.cards and message.target != sender.id:
        job = job_for(tx.game, message.action, message.values)
        start(tx, message.target, job, strict=False)
    else:
        tx.say(message.reminder, sender)
