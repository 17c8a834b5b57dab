"""Where each card stands at its table, in the form that the odds take it."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from attrs import evolve

from woundcard.engine import Sheet, Standing, round_seconds
from woundcard.engine.fields import Kind
from woundcard.engine.rounds import Phase
from woundcard.engine.situation import OwedToEffects, Situation
from woundcard.table import effect_timing, jobs
from woundcard.table.active_effects import CardEffects, Owed, for_a_round
from woundcard.table.commands import Act, AddEffect, Correct, EndEffect, cards_named
from woundcard.table.held_acts import with_held_acts
from woundcard.table.model import EFFECT_JOBS, FOREVER, Effect, JobKind, Table, TableCard, Until
from woundcard.table.previews import aimed_at


def about_to_change(table: Table, card: TableCard) -> bool:
    """Whether an act, a new effect, a stopped rest or time missed off stage has yet to land."""
    game, unnamed = table.rules, (JobKind.CATCH_UP, JobKind.CUT_SHORT, JobKind.EFFECT_BEGINS)
    acts = (each for each in table.held if isinstance(each, Act | Correct | AddEffect | EndEffect))
    return (
        any(card.id in cards_named(each) for each in acts)
        or any(jobs.name_of(game, job) or job.stage in unnamed for job in card.queue)
        or card.id in _aimed_at(table)
    )


def rest_under_way(table: Table, card: TableCard) -> str:
    """The name of any rest that the card is part of the way through."""
    skip = table.skip
    if skip is None or skip.action == "wait" or card.id not in skip.plans:
        return ""
    return table.rules.action(skip.action).label


def _aimed_at(table: Table) -> Iterator[str]:
    """The cards that a held act of another card is to reach."""
    for act in (each for each in table.held if isinstance(each, Act)):
        aims = any(each.kind is Kind.TARGET for each in table.rules.action(act.action).fields)
        for card_id in act.plans if aims else ():
            yield from aimed_at(table, card_id, act)


def sheet_of(table: Table, card: TableCard, state: Any) -> Sheet:
    """What a sheet says is coming may depend on effects: what they do, and when they end."""
    game, rulings = table.rules, table.rulings
    repeats = any(each.repeat for each in card.effects)
    carrying = any(each.carries for each in card.effects) and game.clock.running(state)
    lasting = _grants_last(table, card) if carrying else {}
    if repeats and game.standing(state, rulings) is Standing.DYING:
        situation = Situations(table).of(card)
        situation.grants_last = lasting
        return game.sheet(state, situation)
    return game.sheet(state, Situation(rulings, grants_last=lasting) if lasting else rulings)


def _grants_last(table: Table, card: TableCard) -> dict[str, int]:
    def lasts(effect: Effect) -> int:
        if not effect.by_turns:
            return effect.left if effect.until is Until.SECONDS else FOREVER
        phases = effect_timing.Order(table).phases_before_count(card.id, effect)
        return (effect.left - (Phase.TICK not in phases)) * round_seconds(table.rulings)

    carrying = sorted((each for each in card.effects if each.carries), key=lasts)
    return {grant: lasts(each) for each in carrying for grant in each.carries}


class Situations:
    """One pass over a table serves all of its cards."""

    def __init__(self, table: Table) -> None:
        self._table, self._game, self._order = table, table.rules, effect_timing.Order(table)

    def of(self, card: TableCard) -> Situation:
        if self._table.lone and self._table.round_over:
            # The next turn starts before anything else can be entered, as it does in a link.
            onward = with_held_acts(evolve(self._table, cards=(card,), held=()))
            if not onward.round_over:
                return Situations(onward).of(onward.cards[0])
        game, place = self._game, self._order.place(card.id)
        acting = self._order.lengthened(card.id, tuple(each for each in card.effects if each.acts))
        on_the_way = self._order.on_the_way(game, card.id, round_seconds(self._table.rulings))
        owed = (Owed(game, evolve(job, id="")) for job in (*card.queue, *on_the_way))
        return Situation(
            self._table.rulings,
            place,
            (CardEffects(game, acting, place, self._order.slots(card.id, acting)),) * bool(acting),
            tuple(
                OwedToEffects(each) if each.job.stage in EFFECT_JOBS else each
                for each in owed
                if each.job.stage is not JobKind.CATCH_UP
            ),
            partial(for_a_round, game, place),
        )
