"""Where each card stands at its table, in the form that the odds take it."""

from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from attrs import evolve, field, frozen

from woundcard.engine import Game, Referee, Refused, Rulings, Sheet, Standing, round_seconds
from woundcard.engine.branches import Resumed
from woundcard.engine.fields import Kind
from woundcard.engine.rounds import TURN, Phase, round_from
from woundcard.engine.situation import ActiveEffect, Outcome, OwedToEffects, Situation
from woundcard.engine.words import YEAR
from woundcard.table import effect_jobs, effect_timing, jobs
from woundcard.table.commands import Act, AddEffect, Correct, EndEffect, cards_named
from woundcard.table.effect_jobs import Effects
from woundcard.table.held_acts import with_held_acts
from woundcard.table.model import EFFECT_JOBS, Effect, Job, JobKind, Table, TableCard
from woundcard.table.previews import aimed_at


@frozen
class _Owed:
    """A job as a rule, which goes on from the answers that it has had."""

    game: Game[Any]
    job: Job = field(eq=repr)

    def __call__(self, state: Any, referee: Referee) -> Any:
        with suppress(Refused):
            return jobs.run(self.game, state, self.job, Resumed(referee, self.job.answers))
        return state


@frozen(cache_hash=True)
class _CardEffects(ActiveEffect):
    """A card's effects, which play the same jobs for the odds as they do at the table."""

    game: Game[Any]
    effects: Effects
    place: int
    slots: effect_timing.Slots = field(hash=False)

    def due(self, state: Any, rulings: Rulings) -> int | None:
        if effect_timing.need_rounds(self.game, rulings, state, self.effects):
            return None
        return min(effect_timing.seconds_left(self.effects), default=YEAR)

    def harm(self, state: Any, rulings: Rulings) -> str:
        game = self.game
        for each in self.effects if game.standing(state, rulings) < Standing.DEAD else ():
            hurts = each.repeat and effect_timing.hurts(game, each)
            if (
                hurts
                and each.repeat
                and effect_jobs.would_change(game, rulings, state, each.repeat)
            ):
                return each.name
        return ""

    @property
    def can_harm(self) -> bool:
        return any(effect_timing.hurts(self.game, each) for each in self.effects)

    @property
    def has_turns(self) -> bool:
        return effect_timing.have_turns(self.effects)

    def before_phase(self, phase: Phase, state: Any, referee: Referee) -> Outcome:
        first = phase is round_from(self.place)[0]
        counts = effect_timing.slot_counts(self.effects, self.slots, 0) if first else []
        healing, _ = effect_timing.around(self.game, self.effects, phase)
        return self._play([*counts, *healing], state, referee)

    def after_phase(self, phase: Phase, state: Any, referee: Referee) -> Outcome:
        _, harm = effect_timing.around(self.game, self.effects, phase)
        done = round_from(self.place).index(phase) + 1
        counts = effect_timing.slot_counts(self.effects, self.slots, done)
        return self._play([*harm, *counts], state, referee)

    def after_time(self, seconds: int, state: Any, referee: Referee) -> Outcome:
        return self._play(effect_timing.time_counts(self.effects, seconds), state, referee)

    def owed(self, what: Hashable, state: Any, referee: Referee) -> Outcome:
        assert isinstance(what, _Owed)
        return self._play([what.job], state, Resumed(referee, what.job.answers))

    def after_rule(self, state: Any, referee: Referee) -> Outcome:
        return self._with(*effect_jobs.tidied(self.game, state, self.effects, referee))

    def _play(self, queue: Iterable[Job], state: Any, referee: Referee) -> Outcome:
        effects = self.effects
        for job in queue:
            state, effects = jobs.play(self.game, state, effects, job, referee)
        return self._with(state, effects)

    def _with(self, state: Any, effects: Effects) -> Outcome:
        if effects == self.effects:
            return state, self
        return state, evolve(self, effects=effects) if effects else None


def _for_a_round(game: Game[Any], place: int, action: str, phase: Phase) -> _CardEffects:
    """The effect that a rule asks for with `Referee.in_a_round` in this phase.

    It ends when the turn in which it began, or the round's last turn, comes round again.
    """
    ends_before = Phase.START_TURN if phase in TURN else Phase.END_ROUND
    slots = {action: round_from(place).index(ends_before)}
    return _CardEffects(game, (Effect(action, then=action),), place, slots)


def about_to_change(table: Table, card: TableCard) -> bool:
    """Whether an act, a new effect, a stopped rest or time missed off stage has yet to land."""
    game, unnamed = table.rules, (JobKind.CATCH_UP, JobKind.CUT_SHORT, JobKind.EFFECT_BEGINS)
    acts = (each for each in table.held if isinstance(each, Act | Correct | AddEffect | EndEffect))
    return (
        any(card.id in cards_named(each) for each in acts)
        or any(jobs.name_of(game, job) or job.stage in unnamed for job in card.queue)
        or card.id in _aimed_at(table)
    )


def _aimed_at(table: Table) -> Iterator[str]:
    """The cards that a held act of another card is to reach."""
    for act in (each for each in table.held if isinstance(each, Act)):
        aims = any(each.kind is Kind.TARGET for each in table.rules.action(act.action).fields)
        for card_id in act.plans if aims else ():
            yield from aimed_at(table, card_id, act)


def sheet_of(table: Table, card: TableCard, state: Any) -> Sheet:
    """What a sheet says is coming for the dying may depend on effects that act each turn."""
    game, rulings = table.rules, table.rulings
    repeats = any(each.repeat for each in card.effects)
    if repeats and game.standing(state, rulings) is Standing.DYING:
        return game.sheet(state, Situations(table).of(card))
    return game.sheet(state, rulings)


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
        owed = (_Owed(game, evolve(job, id="")) for job in (*card.queue, *on_the_way))
        return Situation(
            self._table.rulings,
            place,
            (_CardEffects(game, acting, place, self._order.slots(card.id, acting)),) * bool(acting),
            tuple(
                OwedToEffects(each) if each.job.stage in EFFECT_JOBS else each
                for each in owed
                if each.job.stage is not JobKind.CATCH_UP
            ),
            partial(_for_a_round, game, place),
        )
