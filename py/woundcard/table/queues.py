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
from woundcard.table.model import MAX_ANSWERS, MAX_JOBS, Card, Effect, Job, Stage
from woundcard.table.play import Disallowed, Play

_PLAYED = (Stage.ACTION, Stage.BEGIN)


def job_for(game: Game[Any], action_id: str, values: Values, stage: Stage = Stage.ACTION) -> Job:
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
        rule = action.begin if job.stage is Stage.BEGIN and action.begin else action.rule
        after = rule(state, referee, **action.accept(job.values))
    elif job.stage is Stage.TICK:
        after = clock.elapse(state, job.seconds, activity_of(game, job.action, job.values))
    else:
        rules = {
            Stage.END_TURN: clock.end_turn,
            Stage.END_ROUND: clock.end_round,
            Stage.DUE: clock.fire,
            Stage.START_TURN: clock.start_turn,
        }
        after = rules[job.stage](state, referee)
    # Checking here is what lets every save be read back.
    return state if after == state else game.check(after)


def waiting_on(game: Game[Any], rulings: Rulings, card: Card) -> NeedsAnswer | None:
    """The question that holds up a card's queue."""
    if card.queue:
        try:
            run(game, card.state, card.queue[0], Referee(rulings, card.queue[0].answers))
        except NeedsAnswer as need:
            return need.with_traceback(None)
        except Refused:
            return None
    return None


def without_steps(card: Card) -> Card:
    """The card as it travels: the numbers of undo steps mean nothing in another browser."""
    return evolve(card, queue=tuple(evolve(job, step=0) for job in card.queue))


def start(play: Play, card_id: str, job: Job, *, strict: bool = True) -> None:
    """Play a job now: ahead of any waiting roll, unless that has had an answer already.

    A refusal is raised if `strict`, and otherwise logged.
    """
    card = play.card(card_id)
    if card.queue and card.queue[0].answers:
        play.say(f"{play.game.action(job.action).label} waits for the roll in progress.", card)
        enqueue(play, card_id, job)
        return
    _set_queue(play, card, (evolve(job, step=play.step), *card.queue))
    settle(play, card_id, strict=strict)


def enqueue(play: Play, card_id: str, *jobs: Job) -> None:
    """Play jobs after all that the card is already waiting on."""
    card = play.card(card_id)
    jobs = tuple(evolve(job, step=play.step) for job in jobs)
    _set_queue(play, card, (*card.queue, *jobs))
    if not card.queue:
        settle(play, card_id)


def _set_queue(play: Play, card: Card, queue: tuple[Job, ...]) -> None:
    # The last place is kept for whatever a tick brings due.
    if len(queue) >= MAX_JOBS:
        raise Refused(f"{card.name} has too many rolls waiting. Answer some first.")
    play.put(evolve(card, queue=queue))


def answer(play: Play, card_id: str, given: Answer) -> None:
    card = play.card(card_id)
    need = waiting_on(play.game, play.shell.rulings, card)
    if need is None:
        raise Refused(f"{card.name} has no roll waiting.")
    need.prompt.read(given)
    if need.answered >= MAX_ANSWERS:
        raise Refused(f"A waiting roll holds at most {MAX_ANSWERS:,} answers. Cancel it.")
    job, *behind = card.queue
    answers = (*job.answers[: need.answered], (need.prompt.label, given))
    play.change(card_id, queue=(evolve(job, answers=answers, step=play.step), *behind))
    settle(play, card_id)


def drop(play: Play, card_id: str) -> None:
    """Give up the roll that a card is waiting on, with the rule that asked for it."""
    card = play.card(card_id)
    if need := waiting_on(play.game, play.shell.rulings, card):
        play.say(f"Cancelled: {need.prompt.label}.", card)
        play.change(card_id, queue=card.queue[1:])
        play.interrupt()
        settle(play, card_id)


def settle_all(play: Play) -> None:
    for card_id in [each for each in play.cards if each in play.waiting]:
        settle(play, card_id)


def settle(play: Play, card_id: str, *, strict: bool = False) -> None:
    """Run a card's queue until it is empty or needs an answer."""
    while (card := play.cards[card_id]).queue:
        job, behind = card.queue[0], card.queue[1:]
        referee = Referee(play.shell.rulings, job.answers)
        play.effort += 1
        try:
            state = run(play.game, card.state, job, referee)
        except NeedsAnswer:
            return
        except Refused as refusal:
            if strict:
                raise Disallowed(play.line(str(refusal), card), refusal.field) from None
            play.say(str(refusal), card)
            play.put(evolve(card, queue=behind))
            if job.stage not in _PLAYED:
                play.interrupt()
        else:
            _finish(play, card, state, referee)
        strict = False


def _finish(play: Play, card: Card, state: Any, referee: Referee) -> None:
    game, rulings = play.game, play.shell.rulings
    job, behind = card.queue[0], card.queue[1:]
    if job.stage in (Stage.TICK, Stage.DUE) and game.clock.overdue(state):
        behind = (Job(Stage.DUE, step=play.step), *behind)
    play.put(evolve(card, state=state, queue=behind))
    for sentence in referee.said:
        play.say(sentence, card)
    if play.shell.skip and game.standing(state, rulings) > game.standing(card.state, rulings):
        play.interrupt()
    for name, action in referee.timed:
        effects.add(play, [card.id], Effect(name, then=action))
    for message in referee.sent:
        _deliver(play, card, message)


def _deliver(play: Play, sender: Card, message: Message) -> None:
    if message.target in play.cards and message.target != sender.id:
        job = job_for(play.game, message.action, message.values)
        start(play, message.target, job, strict=False)
    else:
        play.say(message.reminder, sender)
