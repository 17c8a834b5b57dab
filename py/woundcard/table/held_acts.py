"""A lone card's held acts as jobs in its own queue, which is how links and previews take them."""

from attrs import evolve

from woundcard.engine.rounds import Phase
from woundcard.table import effect_timing, helpers, rounds_ahead
from woundcard.table.commands import Act, Correct
from woundcard.table.model import MAX_JOBS, Command, Effect, Job, JobKind, Table, TableCard, Until


def with_held_acts(table: Table) -> Table:
    """A lone card's table, with as much of what is held as fits in the card's own queue."""
    if not table.lone or table.skipping:
        return table
    (card,), held = table.cards, list(table.held)
    queue = [*card.queue, *(_start_of_turn(table, card) if table.round_over else ())]
    if table.round_over:
        card = _as_its_turn_starts(table, card)
    while held and len(queue) < MAX_JOBS - 1 and (job := _as_job(table, held[0])):
        queue.append(job)
        del held[0]
    # With the next turn's start in the queue, that turn has yet to end.
    ended = () if table.round_over else table.ended
    return evolve(
        table,
        ended=ended,
        cards=(evolve(card, queue=tuple(queue)),),
        held=tuple(held),
        round_over=False,
    )


def _start_of_turn(table: Table, card: TableCard) -> list[Job]:
    slots = effect_timing.Order(table).slots(card.id, card.effects)
    return [
        *effect_timing.slot_counts(card.effects, slots, 0),
        *effect_timing.turn_jobs(table.rules, card.effects, Phase.START_TURN),
        *effect_timing.slot_counts(card.effects, slots, 1),
    ]


def _as_its_turn_starts(table: Table, card: TableCard) -> TableCard:
    """With what the start of a turn does at once, and so needs no job."""
    if table.fight is None:
        card = rounds_ahead.with_phase(table.rules, table.rulings, card, Phase.START_TURN)

    def left(effect: Effect) -> int:
        only_a_name = effect.by_turns and effect.anchor == card.id and not effect.acts
        return effect.left - (only_a_name and effect.until is not Until.TURN_END)

    return evolve(card, effects=tuple(evolve(e, left=left(e)) for e in card.effects if left(e)))


def _as_job(table: Table, command: Command) -> Job | None:
    if isinstance(command, Correct):
        return Job(JobKind.CORRECT, values=command.values)
    if not isinstance(command, Act) or table.rules.action(command.action).lasts:
        return None
    values = next(iter(command.plans.values()))
    if any(map(helpers.helper_in, values.values())):
        return None
    return Job(
        action=command.action,
        values=values,
        label=command.label,
        dice=command.dice,
        half=bool(command.halved),
    )
