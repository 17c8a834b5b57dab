"""Cards as they travel in a link: without their table's clock, turn or history."""

from collections.abc import Collection

from attrs import evolve

from woundcard.engine.rounds import Phase
from woundcard.table import effect_timing, helpers, labels, retiming
from woundcard.table.commands import Act, Correct, cards_named
from woundcard.table.model import MAX_JOBS, Command, Encounter, Job, JobKind, Table, TableCard
from woundcard.table.viewers import Viewer, view_for


def for_export(table: Table, viewer: Viewer) -> Table:
    """The cards that this viewer may see whole."""
    seen = view_for(retiming.for_travel(with_held_acts(table)), viewer).table
    cards = tuple(travelling(on_a_new_clock(card, table)) for card in seen.cards)
    name = table.name if len(cards) > 1 else ""
    return Table(table.game, name=name, rulings=table.rulings, cards=cards)


def encounter_for_export(table: Table, encounter: Encounter, *, notes: bool) -> Table:
    cards = (travelling(evolve(card, next_night=0, past="")) for card in encounter.cards)
    kept = tuple(card if notes else evolve(card, notes="") for card in cards)
    return Table(table.game, rulings=table.rulings, off_stage=(evolve(encounter, cards=kept),))


def travelling(card: TableCard) -> TableCard:
    """The card with nothing that points at a command.

    An effect may stay tied to the turn of a card that is left behind. Ends of rounds count it down
    while they are apart, and it has its own timing again when the card comes back.
    """
    queue = tuple(evolve(job, id="", turn="") for job in card.queue)
    return evolve(card, queue=queue, initiative="", left_at=None, had_turn=False)


def on_a_new_clock(card: TableCard, table: Table) -> TableCard:
    """The card at a table whose clock reads 0."""
    return evolve(card, next_night=max(0, card.next_night - table.seconds))


def left_behind(table: Table, card_ids: Collection[str]) -> list[str]:
    """The held acts on these cards that a link can't carry."""
    held = with_held_acts(table).held
    return [labels.act_of(each, table) for each in held if set(cards_named(each)) & set(card_ids)]


def with_held_acts(table: Table) -> Table:
    """A lone card's table, with as much of what is held as fits in the card's own queue."""
    if not table.lone or table.skipping:
        return table
    (card,), held = table.cards, list(table.held)
    queue = [*card.queue, *(_start_of_turn(table, card) if table.round_over else ())]
    while held and len(queue) < MAX_JOBS - 1 and (job := _as_job(table, held[0])):
        queue.append(job)
        del held[0]
    return evolve(
        table, cards=(evolve(card, queue=tuple(queue)),), held=tuple(held), round_over=False
    )


def _start_of_turn(table: Table, card: TableCard) -> list[Job]:
    slots = effect_timing.Order(table).slots(card.id, card.effects)
    return [
        *effect_timing.slot_counts(card.effects, slots, 0),
        *effect_timing.turn_jobs(table.rules, card.effects, Phase.START_TURN),
        *effect_timing.slot_counts(card.effects, slots, 1),
    ]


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
