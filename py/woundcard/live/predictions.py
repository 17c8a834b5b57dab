"""The table as a seat expects it to be, once its unconfirmed taps have landed."""

from attrs import evolve

from woundcard.live.messages import Update
from woundcard.live.scenes import with_public_ids
from woundcard.table.actors import Actor
from woundcard.table.apply import Outcome, apply
from woundcard.table.commands import EndFight, NextRound, NextTurn
from woundcard.table.history import StepKind, Timeline, UndoStep, in_memory, patch_between
from woundcard.table.model import Command, Job, JobKind, Table, TableCard

_UNSEEN = "unseen"


def actor_of(update: Update) -> Actor:
    return Actor(update.actor, frozenset(update.cards))


def confirmed(table: Table, update: Update, label: str, before: Table | None) -> Timeline:
    """`before` is the table as it was before the act that the seat may undo, if that is known."""
    back = in_memory(patch_between(table, before or table))
    step = UndoStep(update.undo, update.actor, label, StepKind.OTHER, 0, back)
    return Timeline(table, (step,) if update.undo else (), seen={update.actor: update.own_acts})


def played(timeline: Timeline, command: Command, actor: Actor) -> Outcome:
    table = timeline.table
    assert table is not None
    ending = any(isinstance(each, EndFight | NextRound | NextTurn) for each in table.held)
    if table.round_over or table.skipping or ending:
        # Enemies may owe rolls too, so only the GM's table can tell when time moves on.
        unseen = TableCard(_UNSEEN, "The GM", table.rules.make({}), True, queue=(Job(JobKind.DUE),))
        table = evolve(table, cards=(*table.cards, unseen))
    outcome = apply(timeline._replace(table=table), command, actor)
    after = outcome.timeline.table
    if outcome.refusal or after is None:
        return outcome._replace(timeline=timeline)
    after = evolve(after, cards=tuple(card for card in after.cards if card.id != _UNSEEN))
    # Only the last act can be taken back, so there is no step behind it, and no redo.
    undo = outcome.timeline.undo[len(timeline.undo) :] if after != timeline.table else ()
    moved = outcome.timeline._replace(table=with_public_ids(after), undo=undo, redo=())
    return outcome._replace(timeline=moved)
