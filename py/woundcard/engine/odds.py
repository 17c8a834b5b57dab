"""Exact odds, by running the rules themselves down every branch of their dice.

Each calculation is a `Working`: a generator that yields between runs, so that the page can work
in slices and drop a calculation at any point. `finish` runs one to its end.
"""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial
from types import MappingProxyType
from typing import Any, Generic, NamedTuple, TypeVar

from woundcard.engine import chains, timelines
from woundcard.engine.actions import Action
from woundcard.engine.branches import Policy
from woundcard.engine.chains import Chances, Move, OutOfBudget, Working, moved, remembered
from woundcard.engine.chains import finish as finish
from woundcard.engine.clock import UP_AND_ABOUT, Activity, Clock
from woundcard.engine.moves import Moves, Stop, never
from woundcard.engine.referee import State
from woundcard.engine.reference import Rulings
from woundcard.engine.rounds import Phase
from woundcard.engine.situation import Situation
from woundcard.engine.words import DAY

Value = TypeVar("Value")

Spread = dict[Value, Fraction]
"""Outcomes and their chances. What is missing from 1 was undecided when the work stopped."""

Stretch = tuple[int, Activity]
"""So many seconds, and what they are spent on."""

BUDGET = 200_000
UNDECIDED = "undecided"

# `solve` first looks at its answer after this many states, in case the rest is within tolerance.
_FIRST_LOOK = 200
# `until` counts the repeats of a loop until this little goes on, or this many have gone by.
_LOOP_TAIL, _LOOP_REPEATS = Fraction(1, 100), 1_000


def _add(spread: Spread[Value], outcome: Value, share: Fraction) -> None:
    before = spread.get(outcome)
    spread[outcome] = share if before is None else before + share


def merged(spreads: Iterable[Spread[Value]]) -> Spread[Value]:
    whole: Spread[Value] = {}
    for spread in spreads:
        for outcome, share in spread.items():
            _add(whole, outcome, share)
    return whole


def tally(spread: Spread[State], name: Callable[[State], str], *always: str) -> Spread[str]:
    """The chance of each named outcome, adding up to 1. Those in `always` appear even at 0."""
    shares = dict.fromkeys(always, Fraction())
    for state, share in spread.items():
        _add(shares, name(state), share)
    if undecided := 1 - sum(shares.values(), Fraction()):
        shares[UNDECIDED] = undecided
    return shares


class Endings(list[Spread[State]]):
    """Item n is what ended in the nth repeat."""

    open_ended = False
    """The chain loops, so the last item holds all that ends later, or never."""


class Transition(NamedTuple, Generic[State]):
    """A moment at which a character may pass from one watched condition to another."""

    seconds: int
    before: State
    after: State
    share: Fraction


class Trajectory(NamedTuple, Generic[State]):
    transitions: list[Transition[State]]
    """In order of time."""
    known_for: int | None
    """If the work stopped early, the seconds that were worked out in full."""
    end: Callable[[], Working[Spread[State]]]
    """Works out the states at the end, which a long trajectory has many of."""


class Window(NamedTuple, Generic[State]):
    """When something can first happen, and by when it must."""

    soonest: Transition[State] | None
    """One way for it to happen as early as it can. Its share is not worked out."""
    latest: int | None
    """None unless it is certain within the time."""
    known_for: int | None
    """If the work stopped early, the seconds that were searched."""
    states: int
    """How many states lie on the way."""


class Step(Generic[State]):
    """A piece of play, which an `Oracle` makes. Call it with a state for what follows."""

    def __init__(
        self, oracle: "Oracle[State]", move: Move, *, until: Callable[[Stop], Move] | None = None
    ) -> None:
        """A round has `until`, which gives the same round with a stop that may cut it short."""
        self._oracle, self.move, self.until = oracle, move, until

    def __call__(self, state: State) -> Working[Spread[State]]:
        return self._oracle.after(state, self)


class Oracle(Generic[State]):
    """Enumerates rules for one question.

    Give it the `rulings` that the game was given: they bring the card's `Situation` with them.

    `forget` drops from each state what can't matter to the question. States that then compare
    equal are worked out once, which is what keeps long chains small. `alike` does the same for a
    rolled table: it maps a result to another that stands in for it.

    The work stops after `budget` runs of a rule, or once the chance of all that is still going on
    is under `tolerance`. What is left is undecided.
    """

    def __init__(
        self,
        clock: Clock[State],
        rulings: Rulings,
        *,
        policy: Policy = lambda _choice: None,
        forget: Callable[[State], State] = lambda state: state,
        alike: Mapping[str, str] = MappingProxyType({}),
        budget: int = BUDGET,
        tolerance: Fraction = Fraction(),
    ) -> None:
        situation = Situation.of(rulings)
        self.rulings, self.in_own_turn = situation.rulings, situation.place == 0
        self._budget, self._tolerance = chains.Budget(budget), tolerance
        # A save may be failed in every round of a day. A wait leaves out so unlikely a run.
        self._negligible = tolerance * any(each.has_turns for each in situation.effects)
        if any(each.can_harm for each in situation.effects):
            # The game chose what can't matter on the understanding that no more harm comes.
            forget, alike = lambda state: state, {}
        self._moves = Moves(clock, situation, self._budget, policy, forget, alike)

    def __del__(self) -> None:
        self._moves.release()

    def rule(self, rule: Callable[..., State], **values: Any) -> Step[State]:
        """The step that runs one rule."""
        return Step(self, remembered(self._moves.rule(partial(rule, **values))))

    def action(self, action: Action, **values: Any) -> Step[State]:
        """The step that plays an action, with any time that it takes. It must not refuse."""
        values = action.accept(values)
        steps = [self.rule(action.begin, **values)] if action.begin else []
        if action.lasts:
            steps.append(self.wait(action.lasts(values), Activity(action.id, values)))
        return self.chain(*steps, self.rule(action.rule, **values))

    def nightly(self, action: Action, **values: Any) -> tuple[Step[State], Step[State]]:
        """The steps of a day that has one night's rest in it: the night, then the waking hours."""
        night = action.lasts(action.accept(values)) if action.lasts else 0
        return self.action(action, **values), self.wait(DAY - night)

    def wait(self, seconds: int, activity: Activity = UP_AND_ABOUT) -> Step[State]:
        """The step that lets time pass, through any fall."""
        move = self._moves.timed_move(activity)

        def work(start: int) -> Working[Chances]:
            ends, _, known_for = yield from timelines.unrolled(
                start, move, seconds, never, never, self._budget, Fraction(), self._negligible
            )
            if known_for is not None:
                raise OutOfBudget
            found = yield from chains.mixed([(1, each) for each in ends], 1, self._budget)
            return Chances(found.ways, sum(found.ways.values())) if self._negligible else found

        return Step(self, remembered(work))

    def round(self, activity: Activity = UP_AND_ABOUT) -> Step[State]:
        """The step that plays one round, from the present turn to that turn again."""
        return Step(self, self._moves.round(activity), until=partial(self._moves.round, activity))

    def helped_round(
        self, aid: Step[State], before: Phase, needed: Callable[[State], bool]
    ) -> Step[State]:
        """A round in which a helper acts just before one phase, wherever the round starts from."""
        needs_it = self._moves.asking(needed)

        def helping(position: int) -> Working[Chances]:
            return self._moves.in_turn([aid.move] * needs_it(position), never, position)

        until = partial(self._moves.round_with, helping, before, UP_AND_ABOUT)
        return Step(self, until(never), until=until)

    def before_help(self, late: bool) -> list[Step[State]]:
        """For `solve`'s `first`: the round that passes before a late helper can act."""
        return [self.round()] * (late and not self.in_own_turn)

    def chain(self, *steps: Step[State]) -> Step[State]:
        """The step that takes these in order."""
        return Step(self, partial(self._moves.in_turn, _each_move(steps), never))

    def after(self, state: State, step: Step[State]) -> Working[Spread[State]]:
        """What one step makes of a state."""
        try:
            chances = yield from self._moves.in_turn(
                [self._moves.owed, step.move], never, self._moves.start(state)
            )
            return (yield from self._spread(chances))
        except OutOfBudget:
            return {}

    def solve(
        self,
        done: Callable[[State], bool],
        state: State,
        *steps: Step[State],
        first: Iterable[Step[State]] = (),
    ) -> Working[Spread[State]]:
        """How repeating the steps until `done` ends, however long it takes. Loops are exact.

        The steps in `first` are taken once, before the repeats. What goes round for ever comes
        under a state of its loop, for which `done` is false.

        If a step is a round, nothing is over while an effect still does harm: it may fell again
        someone who was safe. Plain rounds go by for as long as `done` holds, and stop at the very
        moment that the harm does, so that the answer doesn't depend on whose turn it is.
        """
        safe = over = self._moves.asking(done)
        harmed = self._moves.can_be_harmed and any(step.until for step in steps)
        if harmed:
            over = cache(
                lambda position: safe(position) and not self._moves.is_being_harmed(position)
            )

        def move_of(step: Step[State]) -> Move:
            return step.until(over) if harmed and step.until else step.move

        def unless_safe(step: Step[State], position: int) -> Working[Chances]:
            return self._moves.in_turn([step.move], safe, position)

        repeat = [move_of(step) if step.until else partial(unless_safe, step) for step in steps]
        try:
            opening = [self._moves.owed_until(over if harmed else never), *map(move_of, first)]
            start = yield from self._moves.in_turn(opening, over, self._moves.start(state))
        except OutOfBudget:
            return {}
        moves: dict[int, Chances] = {}
        unexplored = deque(each for each in start.ways if not over(each))
        met, limit = set(start.ways), _FIRST_LOOK
        ends: dict[int, Fraction] = {}
        while True:
            try:
                while unexplored and not (self._tolerance and len(moves) >= limit):
                    position = unexplored[0]
                    moves[position] = yield from self._moves.in_turn(repeat, over, position)
                    new = [each for each in moves[position].ways if each not in met]
                    met.update(new)
                    unexplored.popleft()
                    unexplored.extend(each for each in new if not over(each))
            except OutOfBudget:
                limit = 0
            with suppress(OutOfBudget):
                ends = yield from chains.absorbed(moves, start, self._budget)
                ends = {each: ends[each] for each in ends if each in moves or over(each)}
            if not (unexplored and limit) or 1 - sum(ends.values()) < self._tolerance:
                return (yield from self._by_state(ends))
            limit *= 3

    def until(
        self, done: Callable[[State], bool], state: State, *steps: Step[State]
    ) -> Working[Endings[State]]:
        """Repeat the steps until `done`, and count the repeats. `solve` is quicker, and doesn't."""
        over = self._moves.asking(done)
        repeat = remembered(partial(self._moves.in_turn, _each_move(steps), over))
        endings: Endings[State] = Endings()
        moves: dict[int, Chances] = {}
        loops = None
        with suppress(OutOfBudget):
            present = start = yield from self._moves.owed(self._moves.start(state))
            while True:
                ended, going = present.split(over)
                endings.append((yield from self._spread(ended)))
                if not going.ways:
                    break
                if loops is None and going.ways.keys() <= moves.keys():
                    # Nothing new was reached, so every state and move is known.
                    loops = (yield from chains.in_order(moves, start.ways)) is None
                small = going.under(self._tolerance)
                if loops and (small or going.under(_LOOP_TAIL) or len(endings) > _LOOP_REPEATS):
                    later = yield from chains.absorbed(moves, going, self._budget)
                    endings.append((yield from self._by_state(later)))
                    endings.open_ended = True
                    break
                if small:
                    break
                for position in going.ways:
                    if position not in moves:
                        moves[position] = yield from repeat(position)
                present = yield from moved(going, repeat, self._budget)
        return endings

    def trajectory(
        self,
        state: State,
        seconds: int,
        activity: Activity = UP_AND_ABOUT,
        *,
        watch: Callable[[State], Hashable] = lambda _state: None,
        stop: Callable[[State], bool] = lambda _state: False,
        first: Sequence[Stretch] = (),
    ) -> Working[Trajectory[State]]:
        """Let time pass, noting each change in `watch`. A branch ends early at `stop`.

        `first` is time that is spent in other ways beforehand.
        """
        stretches, stopped = [*first, (seconds, activity)], self._moves.asking(stop)
        ends, changes, known_for = yield from timelines.unrolled(
            self._moves.start_owing(state),
            timelines.in_stretches(
                [(span, self._moves.timed_move(on, stopped)) for span, on in stretches]
            ),
            sum(span for span, _ in stretches),
            self._moves.asking(watch),
            stopped,
            self._budget,
            self._tolerance,
        )

        def end() -> Working[Spread[State]]:
            spreads = []
            for each in ends:
                spreads.append((yield from self._spread(each)))
            return merged(spreads)

        return Trajectory(list(map(self._transition, changes)), known_for, end)

    def window(
        self,
        happened: Callable[[State], bool],
        state: State,
        seconds: int,
        activity: Activity = UP_AND_ABOUT,
    ) -> Working[Window[State]]:
        """Whether something can happen as time passes, and whether it must. It finds no chances,
        so it reaches much further than a trajectory does."""
        over = self._moves.asking(happened)
        soonest, latest, known_for, states = yield from timelines.bounds(
            self._moves.start_owing(state),
            self._moves.timed_move(activity, over),
            seconds,
            over,
        )
        return Window(self._transition(soonest) if soonest else None, latest, known_for, states)

    def _spread(self, chances: Chances) -> Working[Spread[State]]:
        return (yield from self._by_state((yield from chances.fractions())))

    def _by_state(self, shares: Mapping[int, Fraction]) -> Working[Spread[State]]:
        spread: Spread[State] = {}
        for position, share in shares.items():
            _add(spread, self._moves.state(position), share)
            yield
        return spread

    def _transition(self, change: timelines.WatchedChange) -> Transition[State]:
        before, after = (self._moves.state(each) for each in (change.before, change.after))
        return Transition(change.seconds, before, after, change.share)


def _each_move(steps: Iterable[Step[Any]]) -> list[Move]:
    return [step.move for step in steps]
