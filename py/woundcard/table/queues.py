"""Each card's queue of jobs, run strictly in order and as far as the answers go."""

from attrs import evolve

from woundcard.engine import Referee, Refused
from woundcard.engine.prompts import DECLINED, Answer
from woundcard.engine.referee import Message, NeedsAnswer
from woundcard.engine.words import listed
from woundcard.table import catching_up, effects, jobs, rounds_ahead, ties, waiting
from woundcard.table.model import (
    MAX_ANSWERS,
    MAX_JOBS,
    Effect,
    Job,
    JobKind,
    Table,
    TableCard,
)
from woundcard.table.transaction import Disallowed, Transaction


def enqueue(tx: Transaction, card_id: str, *new: Job, strict: bool = False) -> None:
    """Play jobs after all that the card is already waiting on.

    If the first is played at once and refuses, that is raised if `strict`. Any other is logged.
    """
    card = tx.card(card_id)
    # The last place is kept for whatever a tick brings due.
    if len(card.queue) + len(new) >= MAX_JOBS:
        raise Refused(f"{card.name} has too many rolls waiting. Answer some first.")
    new = tuple(job if job.id else evolve(job, id=tx.new_job_id()) for job in new)
    tx.put(evolve(card, queue=(*card.queue, *new)))
    if not card.queue:
        settle(tx, card_id, strict=strict)


def asked(tx: Transaction, card_id: str) -> jobs.Asked | None:
    return jobs.waiting_on(tx.game, tx.header.rulings, tx.card(card_id))


def still_asked(table: Table, card: TableCard, prompt_id: str, given: Answer) -> jobs.Asked:
    """Refuses an answer that has come too late."""
    asking = jobs.waiting_on(table.rules, table.rulings, card)
    if asking and asking.id == prompt_id:
        return asking
    faces = f" You had thrown {listed(map(str, given))}." if isinstance(given, tuple) else ""
    behind = {job.id for job in card.queue[1:]} | {command.id for command in table.held}
    if prompt_id.partition("/")[0] in behind:
        raise Refused(
            f"Another roll now comes first. If the act can still land, this is asked again.{faces}"
        )
    another = " The one that waits now is a new one." * (asking is not None)
    raise Refused(f"That roll is no longer waiting: the game had moved on.{faces}{another}")


def answer(tx: Transaction, card_id: str, prompt_id: str, given: Answer) -> None:
    card = tx.card(card_id)
    asking = still_asked(tx.header, card, prompt_id, given)
    if given != DECLINED or not asking.prompt.decline:
        asking.prompt.read(given)
    if asking.answered >= MAX_ANSWERS:
        raise Refused(f"One act holds at most {MAX_ANSWERS:,} answers.")
    job, *behind = card.queue
    job = evolve(job, answers=(*job.answers[: asking.answered], (asking.prompt.id, given)))
    tx.change(card_id, queue=(job, *behind))
    shared = job.dice and asking.prompt.id == "amount"
    for each in _sharing_dice(tx, job) if shared else [card_id]:
        settle(tx, each)


def answer_for_all(tx: Transaction, card_id: str, prompt_id: str, given: Answer) -> None:
    others = list(waiting.with_the_same_choice(tx.table, tx.card(card_id)))
    answer(tx, card_id, prompt_id, given)
    for card, asking in others:
        # One answer may reach another card, and change what that one is asked.
        if asked(tx, card.id) == asking:
            answer(tx, card.id, asking.id, given)


def _sharing_dice(tx: Transaction, job: Job) -> list[str]:
    """Give the job's answers to every target of the same act: its dice are thrown only once."""
    targets = [card for card in tx.cards.values() if any(each.id == job.id for each in card.queue)]
    for card in targets:
        queue = (evolve(e, answers=job.answers) if e.id == job.id else e for e in card.queue)
        tx.change(card.id, queue=tuple(queue))
    return [card.id for card in targets]


def take_back(tx: Transaction, card_id: str, job_id: str) -> None:
    card = tx.card(card_id)
    job = next((each for each in card.queue if each.id == job_id), None)
    if job is None:
        raise Refused("That act has landed already. Undo takes it back.")
    if job.sent:
        raise Refused("That is part of an act on another card. Undo takes back all of it.")
    if not jobs.can_take_back(tx.game, job):
        raise Refused("The rules call for this roll, so it can't be dropped.")
    tx.set(helped={each: act for each, act in tx.header.helped.items() if act != job.command})
    # Until its one throw is made, an act on several is still one thing.
    for each in _sharing_dice(tx, job) if job.unthrown else [card_id]:
        queue = list(tx.cards[each].queue)
        del queue[[waiting.id for waiting in queue].index(job_id)]
        tx.say(f"Taken back: {jobs.name_of(tx.game, job)}.", tx.cards[each])
        tx.change(each, queue=tuple(queue))
        settle(tx, each)


def settle_all(tx: Transaction) -> None:
    for card_id in [each for each in tx.cards if each in tx.waiting]:
        settle(tx, card_id)


def settle(tx: Transaction, card_id: str, *, strict: bool = False) -> None:
    """Run a card's queue until it is empty or needs an answer."""
    while (card := tx.cards[card_id]).queue:
        job = card.queue[0]
        if job.stage is JobKind.CATCH_UP:
            steps = catching_up.unfold(tx.game, tx.header.rulings, card, job)
            steps = [each if each.id else evolve(each, id=tx.new_job_id()) for each in steps]
            tx.change(card_id, queue=(*steps, *card.queue[1:]))
            continue
        referee = Referee(tx.header.rulings, job.answers)
        tx.rules_run += 1
        try:
            state, lasting = jobs.play(tx.game, card.state, card.effects, job, referee)
            # Checking here is what lets every save be read back.
            state = card.state if state == card.state else tx.game.check(state)
        except NeedsAnswer:
            return
        except Refused as refusal:
            _drop_refused(tx, card, refusal, strict=strict)
        else:
            _finish(tx, card, evolve(card, state=state, effects=lasting), referee)
        strict = False


def _drop_refused(tx: Transaction, card: TableCard, refusal: Refused, *, strict: bool) -> None:
    job = card.queue[0]
    tx.put(evolve(card, queue=card.queue[1:]))
    if strict and job.stage is JobKind.CORRECT:
        raise refusal
    if strict:
        raise Disallowed(tx.line(str(refusal), card), refusal.field) from None
    if job.stage is JobKind.BEGIN and (skip := tx.header.skip) and skip.action == job.action:
        tx.set(
            skip=evolve(
                skip, plans={each: skip.plans[each] for each in skip.plans if each != card.id}
            )
        )
    if name := jobs.name_of(tx.game, job):
        tx.say_failed(job.command, name, refusal, card)
    else:
        tx.say(str(refusal), card)
        tx.pause_skip()


def _finish(tx: Transaction, card: TableCard, after: TableCard, referee: Referee) -> None:
    game, rulings, state = tx.game, tx.header.rulings, after.state
    job, behind = card.queue[0], card.queue[1:]
    if job.stage in (JobKind.TICK, JobKind.DUE) and game.clock.overdue(state):
        behind = (Job(JobKind.DUE, id=tx.new_job_id()), *behind)
    tx.put(evolve(after, queue=behind))
    for sentence in referee.said:
        tx.say(sentence, card)
    if tx.header.skip and game.standing(state, rulings) > game.standing(card.state, rulings):
        tx.pause_skip()
    if card.ahead:
        rounds_ahead.after_job(tx, card)
    for name, action in referee.timed:
        effects.place(tx, card.id, Effect(name, then=action), job.turn)
    for message in referee.sent:
        _deliver(tx, card, message)
    if ties.concentrates(tx, card) and (
        jobs.is_new_spell(game, job) or not ties.concentrates(tx, after)
    ):
        cut_ties(tx, card.id, ran_out=job.stage is JobKind.EFFECT_COUNTS)
    concentration = game.effects.concentration
    if concentration and card.effects:
        for caster in ties.freed(tx, card, job):
            ending = Job(action=concentration.ending)
            if caster == card.id:
                # It follows from the job just played, so comes before the acts that wait behind.
                queue = (evolve(ending, id=tx.new_job_id()), *tx.cards[caster].queue)
                tx.change(caster, queue=queue)
            else:
                enqueue(tx, caster, ending)


def cut_ties(tx: Transaction, source: str, *, but: str = "", ran_out: bool = False) -> None:
    """End the effects that this card's concentration kept going on others."""
    for card_id, job in ties.cut(tx, source, but=but, ran_out=ran_out):
        enqueue(tx, card_id, job)


def _deliver(tx: Transaction, sender: TableCard, message: Message) -> None:
    if message.target in tx.cards and message.target != sender.id:
        job = jobs.job_for(tx.game, message.action, message.values)
        enqueue(tx, message.target, evolve(job, turn=sender.queue[0].turn, sent=True))
    else:
        tx.say(message.reminder, sender)
