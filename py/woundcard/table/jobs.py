"""Jobs: one rule to run on one card, and the question that it stops at."""

from typing import Any, NamedTuple
from zlib import crc32

from woundcard.engine import Action, Activity, Choice, Game, Referee, Refused, Rulings, formulas
from woundcard.engine.fields import Kind, Values
from woundcard.engine.prompts import Prompt
from woundcard.engine.referee import NeedsAnswer
from woundcard.engine.rounds import Phase, rule_of
from woundcard.table import corrections, effect_jobs
from woundcard.table.effect_jobs import Effects, Played
from woundcard.table.model import EFFECT_JOBS, Job, JobKind, TableCard

ACTIONS = (JobKind.ACTION, JobKind.BEGIN)


class Asked(NamedTuple):
    """The question that holds up a card's queue."""

    id: str
    """Names this one asking. The same check, asked again an hour later, has another."""
    prompt: Prompt
    said: tuple[str, ...]
    """What the rule has said up to this question."""
    answered: int
    """How many of the job's answers still fit their prompts."""


def job_for(game: Game[Any], action_id: str, values: Values) -> Job:
    return Job(JobKind.ACTION, action_id, without_defaults(game, action_id, values))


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


def name_of(game: Game[Any], job: Job) -> str:
    """What a player would call the act, or "" for one of the clock's own jobs."""
    if job.stage is JobKind.CORRECT:
        return job.label or "Correct by hand"
    if job.stage not in ACTIONS:
        return ""
    amount, label = job.dice or job.values.get("amount"), game.action(job.action).label
    return job.label or (label if amount is None else f"{label} {amount}")


def noun_for(prompt: Prompt) -> str:
    """`roll` or `choice`. A die that is read on the book's own table is a roll."""
    off_card = isinstance(prompt, Choice) and prompt.off_card_die
    return "roll" if prompt.dice or off_card else "choice"


def is_an_act(game: Game[Any], job: Job) -> bool:
    """False for the clock's rolls, and for a rest whose time has passed already."""
    if job.stage is JobKind.ACTION:
        return game.action(job.action).lasts is None
    return job.stage is JobKind.CORRECT


def can_take_back(game: Game[Any], job: Job) -> bool:
    return is_an_act(game, job) and not job.sent


def reaches_others(game: Game[Any], job: Job) -> bool:
    """Whether the job may play an action on another card."""
    fields = game.action(job.action).fields if job.stage in ACTIONS else ()
    return any(field.kind is Kind.TARGET and job.values.get(field.id) for field in fields)


def play(game: Game[Any], state: Any, effects: Effects, job: Job, referee: Referee) -> Played:
    """A card's state and effects after one job. Raises `NeedsAnswer` or `Refused`."""
    if job.stage in EFFECT_JOBS:
        state, effects = effect_jobs.run(game, state, effects, job, referee)
    else:
        if job.stage is JobKind.ACTION and game.action(job.action).outlasts_rounds:
            state, effects = effect_jobs.past_all_rounds(game, state, effects, referee)
        state = run(game, state, job, referee)
    return effect_jobs.tidied(game, state, effects, referee, new_spell=is_new_spell(game, job))


def touches(action: Action, card: TableCard, rulings: Rulings) -> bool:
    """Whether an act of the whole table has anything to do on this card, or to its effects."""
    ends_effects = action.outlasts_rounds and any(each.by_turns for each in card.effects)
    return ends_effects or action.when(card.state, rulings)


def is_new_spell(game: Game[Any], job: Job) -> bool:
    concentration = game.effects.concentration
    return bool(
        concentration and job.stage is JobKind.ACTION and job.action == concentration.action
    )


def run(game: Game[Any], state: Any, job: Job, referee: Referee) -> Any:
    """The state after one of the game's own jobs, unchecked. Raises `NeedsAnswer` or `Refused`."""
    match job.stage:
        case JobKind.ACTION | JobKind.BEGIN:
            action = game.action(job.action)
            rule = action.begin if job.stage is JobKind.BEGIN and action.begin else action.rule
            values = action.accept(job.values)
            if job.dice:
                values["amount"] = formulas.parse(job.dice).roll(referee, name_of(game, job))
            if job.half:
                whole, values["amount"] = values["amount"], game.half(values["amount"])
                referee.say(f"Half of {whole} is {values['amount']}.")
            return rule(state, referee, **values)
        case JobKind.CUT_SHORT:
            action = game.action(job.action)
            assert action.cut_short is not None
            return action.cut_short(state, referee, job.seconds, **action.accept(job.values))
        case JobKind.CORRECT:
            return corrections.correct(game, state, referee, job.values)
        case JobKind.END_ROUND if job.timer:
            return game.clock.run_down(state, job.timer, None)
        case JobKind.TICK if job.timer:
            return game.clock.run_down(state, job.timer, job.seconds)
        case JobKind.TICK:
            return game.clock.elapse(state, job.seconds, activity_of(game, job.action, job.values))
        case JobKind.DUE:
            return game.clock.fire(state, referee)
    return rule_of(game.clock, Phase(job.stage))(state, referee)


def _mark_of(prompt: Prompt) -> str:
    """New rulings may change a roll's dice or its table. A throw for the old must not count."""
    rows = (each.label for each in prompt.options) if isinstance(prompt, Choice) else ()
    return f"/{crc32(' '.join((str(prompt.dice), *rows)).encode()):x}" if prompt.dice else ""


def waiting_on(game: Game[Any], rulings: Rulings, card: TableCard) -> Asked | None:
    if card.queue and card.queue[0].stage is not JobKind.CATCH_UP:
        job = card.queue[0]
        try:
            play(game, card.state, card.effects, job, Referee(rulings, job.answers))
        except NeedsAnswer as need:
            asking = f"{job.id}/{need.answered}/{need.prompt.id}{_mark_of(need.prompt)}"
            return Asked(asking, need.prompt, tuple(need.said), need.answered)
        except Refused:
            return None
    return None
