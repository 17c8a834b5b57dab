"""A card's effects and waiting jobs, as rules that the odds can run."""

from collections.abc import Hashable, Iterable
from contextlib import suppress
from typing import Any

from attrs import evolve, field, frozen

from woundcard.engine import Game, Referee, Refused, Rulings, Standing, round_seconds
from woundcard.engine.branches import Resumed
from woundcard.engine.rounds import TURN, Phase, round_from
from woundcard.engine.situation import ActiveEffect, Outcome
from woundcard.engine.words import HOUR, YEAR
from woundcard.table import effect_jobs, effect_timing, jobs
from woundcard.table.effect_jobs import Effects
from woundcard.table.model import Effect, Job, Until


@frozen
class Owed:
    """A job as a rule, which goes on from the answers that it has had."""

    game: Game[Any]
    job: Job = field(eq=repr)

    def __call__(self, state: Any, referee: Referee) -> Any:
        with suppress(Refused):
            return jobs.run(self.game, state, self.job, Resumed(referee, self.job.answers))
        return state


@frozen(cache_hash=True)
class CardEffects(ActiveEffect):
    """A card's effects, which play the same jobs for the odds as they do at the table."""

    game: Game[Any]
    effects: Effects
    place: int
    slots: effect_timing.Slots = field(hash=False)

    def due(self, state: Any, rulings: Rulings) -> int | None:
        if effect_timing.need_rounds(self.game, rulings, state, self.effects):
            return None
        return min(effect_timing.seconds_left(self.effects), default=YEAR)

    def carried_for(self, rulings: Rulings) -> dict[str, int]:
        def lasts(effect: Effect) -> int:
            if effect.until is Until.ENDED:
                return HOUR if effect.save else YEAR
            return (
                effect.left
                if effect.until is Until.SECONDS
                else (effect.left + 1) * round_seconds(rulings)
            )

        return {
            grant: lasts(each) for each in sorted(self.effects, key=lasts) for grant in each.carries
        }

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
        assert isinstance(what, Owed)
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


def for_a_round(game: Game[Any], place: int, action: str, phase: Phase) -> CardEffects:
    """The effect that a rule asks for with `Referee.in_a_round` in this phase.

    It ends when the turn in which it began, or the round's last turn, comes round again.
    """
    ends_before = Phase.START_TURN if phase in TURN else Phase.END_ROUND
    slots = {action: round_from(place).index(ends_before)}
    return CardEffects(game, (Effect(action, then=action),), place, slots)
