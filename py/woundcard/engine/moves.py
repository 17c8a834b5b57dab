"""A game's rules and clock, turned into the moves of a Markov chain."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from typing import Generic

from woundcard.engine import chains, timelines
from woundcard.engine.branches import Policy, every_run
from woundcard.engine.chains import Budget, Chances, Move, Value, Working, moved, remembered, sure
from woundcard.engine.clock import Activity, Clock, round_seconds, unchanged
from woundcard.engine.referee import Referee, Rule, State
from woundcard.engine.rounds import Phase, round_from, rounds_before, rule_of
from woundcard.engine.situation import Effects, OwedToEffects, Situation

Stop = Callable[[int], bool]
"""Whether a position makes no further move."""
_RuleWithEffects = Callable[[State, Effects, Referee], tuple[State, Effects]]


class Moves(Generic[State]):
    """A position is a state with its effects. Chains know each by its number."""

    def __init__(
        self,
        clock: Clock[State],
        situation: Situation,
        budget: Budget,
        policy: Policy,
        forget: Callable[[State], State],
        alike: Mapping[str, str],
    ) -> None:
        self._clock, self._situation, self._rulings = clock, situation, situation.rulings
        self._budget, self._policy, self._forget, self._alike = budget, policy, forget, alike
        self._phases = round_from(situation.place)
        self._positions: list[tuple[State, Effects]] = []
        self._numbers: dict[tuple[State, Effects], int] = {}
        self._owing: set[int] = set()
        self._rounds: dict[object, Move] = {}
        self._fire = remembered(self._rule(clock.fire, Phase.TICK))
        self.owed = self.owed_until(never)
        self.can_be_harmed = any(each.can_harm for each in situation.effects)

    def release(self) -> None:
        """Let go of everything now. The moves refer back to this object, so the garbage collector
        would otherwise free several questions' states in one long pause."""
        vars(self).clear()

    def state(self, position: int) -> State:
        return self._positions[position][0]

    def rule(self, rule: Rule[State]) -> Move:
        return self._rule(rule, self._phases[0])

    def owed_until(self, stop: Stop) -> Move:
        owed = (
            move for each in self._situation.owed for move in (self._owed(each), self._fire_all)
        )
        return partial(self.in_turn, list(owed), stop)

    def _owed(self, rule: Rule[State] | OwedToEffects) -> Move:
        if isinstance(rule, OwedToEffects):
            return self._effects("owed", rule.what, self._phases[0])
        return self.rule(rule)

    def is_being_harmed(self, position: int) -> bool:
        """Whether an effect is still hurting the character."""
        state, effects = self._positions[position]
        return any(each.harm(state, self._rulings) for each in effects)

    def round(self, activity: Activity, stop: Stop | None = None) -> Move:
        # An activity holds a dict, so it can't be a key itself.
        key = (repr(activity), stop)
        if key not in self._rounds:
            moves = [each for at in self._phases for each in self._phase(at, activity)]
            self._rounds[key] = remembered(partial(self.in_turn, moves, stop or never))
        return self._rounds[key]

    def round_with(self, move: Move, before: Phase, activity: Activity, stop: Stop) -> Move:
        moves = [
            each
            for at in self._phases
            for each in (*[move] * (at is before), *self._phase(at, activity))
        ]
        return remembered(partial(self.in_turn, moves, stop))

    def start(self, state: State) -> int:
        return self._number(state, self._situation.effects)

    def start_owing(self, state: State) -> int:
        """A start whose first move, which takes no time, is to play what is owed."""
        start = self.start(state)
        if not self._situation.owed:
            return start
        self._owing.add(len(self._positions))
        self._positions.append(self._positions[start])
        return len(self._positions) - 1

    def _number(self, state: State, effects: Effects) -> int:
        position = (self._forget(state), effects)
        number = self._numbers.setdefault(position, len(self._positions))
        if number == len(self._positions):
            self._positions.append(position)
        return number

    def asking(self, question: Callable[[State], Value]) -> Callable[[int], Value]:
        return cache(lambda position: question(self._positions[position][0]))

    def in_turn(self, moves: Iterable[Move], over: Stop, position: int) -> Working[Chances]:
        """Make the moves in order. A branch that is `over` makes no more of them."""
        chances = sure(position)
        for move in moves:
            parts = []
            for each, ways in chances.ways.items():
                parts.append((ways, sure(each) if over(each) else (yield from move(each))))
            chances = yield from chains.mixed(parts, chances.total, self._budget)
        return chances

    def _phase(self, phase: Phase, activity: Activity) -> list[Move]:
        moves = [self._effects("before_phase", phase, phase)]
        if phase is Phase.TICK:
            moves.append(self._tick(round_seconds(self._rulings), activity))
        elif (rule := rule_of(self._clock, phase)) is not unchanged:
            moves.append(self._rule(rule, phase))
        return [*moves, self._effects("after_phase", phase, phase)]

    def timed_move(self, activity: Activity, stop: Stop | None = None) -> timelines.TimedMove:
        """A round where one is needed, or else all the time until the next thing is due."""
        # An effect can fell someone who is up again by the round's end. A skip stops for that too.
        play_round = self.round(activity, stop if self.can_be_harmed else None)
        length = round_seconds(self._rulings)
        tick = cache(lambda seconds: remembered(self._tick(seconds, activity)))

        @cache
        def waits(position: int) -> tuple[int, ...] | None:
            state, effects = self._positions[position]
            dues = (each.due(state, self._rulings) for each in effects)
            timers = [seconds for seconds in dues if seconds is not None]
            if len(timers) < len(effects) or self._clock.needs_rounds(state, self._rulings):
                return None
            due = self._clock.due(state, activity)
            timers += [due.seconds] if due else []
            if any(each.has_turns for each in effects):
                return (quiet,) if (quiet := rounds_before(min(timers), length)) else None
            return tuple(timers)

        def move(position: int, left: int) -> Working[tuple[int, Chances]]:
            self._budget.add_up(2)
            if position in self._owing:
                start = self._number(*self._positions[position])
                return 0, (yield from self.owed(start))
            if (timers := waits(position)) is None:
                return length, (yield from play_round(position))
            span = min([left, *timers])
            return span, (yield from tick(span)(position))

        return move

    def _tick(self, seconds: int, activity: Activity) -> Move:
        def elapse(position: int) -> Working[Chances]:
            yield
            self._budget.run(len(self._positions))
            state, effects = self._positions[position]
            later = self._clock.elapse(state, seconds, activity)
            if self._clock.overdue(later):
                # The state between the time and what it brings is never met again, so isn't kept.
                fired = yield from self._runs(firing, Phase.TICK, later, effects)
                fired = yield from moved(fired, self._fire_all, self._budget)
            else:
                fired = sure(position if later is state else self._number(later, effects))
            return (yield from moved(fired, ending, self._budget)) if effects else fired

        firing, ending = (
            _followed(self._clock.fire),
            self._effects("after_time", seconds, Phase.TICK),
        )
        return elapse

    def _fire_all(self, position: int) -> Working[Chances]:
        if not self._clock.overdue(self._positions[position][0]):
            return sure(position)
        fired = yield from self._fire(position)
        return (yield from moved(fired, self._fire_all, self._budget))

    def _rule(self, rule: Rule[State], phase: Phase) -> Move:
        return partial(self._branch, _followed(rule), phase)

    def _effects(self, method: str, moment: object, phase: Phase) -> Move:
        """The move in which each effect plays its method of this name."""

        def play(state: State, effects: Effects, referee: Referee) -> tuple[State, Effects]:
            lasting = []
            for effect in effects:
                state, rest = getattr(effect, method)(moment, state, referee)
                lasting += [] if rest is None else [rest]
            return state, tuple(lasting)

        def work(position: int) -> Working[Chances]:
            if not self._positions[position][1]:
                return sure(position)
            return (yield from self._branch(play, phase, position))

        return work

    def _branch(
        self, play: _RuleWithEffects[State], phase: Phase, position: int
    ) -> Working[Chances]:
        return self._runs(play, phase, *self._positions[position], position)

    def _runs(
        self,
        play: _RuleWithEffects[State],
        phase: Phase,
        state: State,
        effects: Effects,
        position: int | None = None,
    ) -> Working[Chances]:
        for_a_round = self._situation.for_a_round

        def run(referee: Referee) -> int:
            self._budget.run(len(self._positions))
            after, lasting = play(state, effects, referee)
            if referee.timed and for_a_round:
                lasting += tuple(for_a_round(action, phase) for _, action in referee.timed)
            if position is not None and after is state and lasting == effects:
                return position
            return self._number(after, lasting)

        parts = []
        for after, ways, total in every_run(run, self._rulings, self._policy, self._alike):
            parts.append((1, Chances({after: ways}, total)))
            yield
        return (yield from chains.mixed(parts, 1, self._budget))


def _followed(rule: Rule[State]) -> _RuleWithEffects[State]:
    """The rule, and then whatever the effects make of it."""

    def play(state: State, effects: Effects, referee: Referee) -> tuple[State, Effects]:
        state, lasting = rule(state, referee), []
        for effect in effects:
            state, rest = effect.after_rule(state, referee)
            lasting += [] if rest is None else [rest]
        return state, tuple(lasting)

    return play


def never(_position: int) -> bool:
    return False
