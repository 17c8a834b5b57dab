"""Exact odds, by running the rules themselves down every branch of their dice.

Each calculation is a generator that yields between runs, so that the page can work in slices
and drop a calculation at any point. `finish` runs one to its end.
"""

import heapq
from collections.abc import Callable, Generator, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from woundcard.engine.actions import Action
from woundcard.engine.clock import UP_AND_ABOUT, Activity, Clock, round_seconds
from woundcard.engine.prompts import Answer, Choice, Prompt
from woundcard.engine.referee import NeedsAnswer, Recorded, Referee, Rule, State
from woundcard.engine.reference import Rulings

Value = TypeVar("Value")

Working = Generator[None, None, Value]
Spread = dict[Value, Fraction]
"""Outcomes and their chances. What is missing from 1 was undecided when the budget ran out."""
Step = Callable[[State], Working[Spread[State]]]
Policy = Callable[[Choice], str | None]
"""How a question settles choices: an option's id, or None to roll a table's die."""

BUDGET = 200_000
UNDECIDED = "undecided"
CERTAIN = Fraction(1)


def finish(work: Working[Value]) -> Value:
    while True:
        try:
            next(work)
        except StopIteration as end:
            value: Value = end.value
            return value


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


class Transition(NamedTuple, Generic[State]):
    """A moment at which a character may pass from one watched condition to another."""

    seconds: int
    before: State
    after: State
    share: Fraction


class Trajectory(NamedTuple, Generic[State]):
    end: Spread[State]
    transitions: list[Transition[State]]


class _Explorer(Referee):
    """A referee for one branch. Its answers are the oracle's own, so they need no checking."""

    def __init__(self, rulings: Rulings, answers: Sequence[Recorded], policy: Policy) -> None:
        super().__init__(rulings, answers)
        self._policy = policy

    def _pick(self, choice: Choice) -> str:
        return self._policy(choice) or str(self._ask(choice))

    def _tell(self, prompt: Prompt, answer: Answer) -> bool:
        return True


class Oracle(Generic[State]):
    """Enumerates rules for one question.

    `forget` drops from each state what can't matter to the question. States that then compare
    equal are worked out once, which is what keeps long chains small.
    """

    def __init__(
        self,
        clock: Clock[State],
        rulings: Rulings,
        *,
        policy: Policy = lambda _choice: None,
        forget: Callable[[State], State] = lambda state: state,
        budget: int = BUDGET,
    ) -> None:
        self._clock = clock
        self._rulings = rulings
        self._policy = policy
        self._forget = forget
        self._budget = budget
        self._known: dict[tuple[Rule[State], State], Spread[State]] = {}

    def rule(self, rule: Callable[..., State], **values: Any) -> Step[State]:
        """The step that runs one rule."""
        return partial(self._branch, partial(rule, **values) if values else rule)

    def action(self, action: Action, **values: Any) -> Step[State]:
        """The step that plays an action, with any time that it takes. It must not refuse."""
        values = action.accept(values)
        steps = [self.rule(action.begin, **values)] if action.begin else []
        if action.lasts:
            steps.append(self.wait(action.lasts(values), Activity(action.id, values)))
        return self.chain(*steps, self.rule(action.rule, **values))

    def wait(self, seconds: int, activity: Activity = UP_AND_ABOUT) -> Step[State]:
        """The step that lets time pass, through any fall."""

        def step(state: State) -> Working[Spread[State]]:
            return (yield from self.trajectory(state, seconds, activity)).end

        return step

    def round(self, activity: Activity = UP_AND_ABOUT) -> Step[State]:
        """The step that plays one round, as the `round` action does."""
        clock = self._clock
        return self.chain(
            self.rule(clock.end_turn),
            self.rule(clock.end_round),
            partial(self._tick, round_seconds(self._rulings), activity),
            self.rule(clock.start_turn),
        )

    def chain(self, *steps: Step[State]) -> Step[State]:
        """The step that takes these in order."""

        def step(state: State) -> Working[Spread[State]]:
            spread = {state: CERTAIN}
            for each in steps:
                spread = yield from self._after(each, spread)
            return spread

        return step

    def until(
        self, done: Callable[[State], bool], state: State, *steps: Step[State]
    ) -> Working[list[Spread[State]]]:
        """Repeat the steps until `done`. Item n of the answer is what ended in the nth repeat."""
        state = self._forget(state)
        if done(state):
            return [{state: CERTAIN}]
        ended: list[Spread[State]] = [{}]
        going, before = {state: CERTAIN}, None
        while going and going != before:
            before = going
            ended.append({})
            for step in steps:
                going = yield from self._after(step, going)
                for over in [each for each in going if done(each)]:
                    _add(ended[-1], over, going.pop(over))
        return ended

    def trajectory(
        self,
        state: State,
        seconds: int,
        activity: Activity = UP_AND_ABOUT,
        *,
        watch: Callable[[State], Hashable] = lambda _state: None,
        stop: Callable[[State], bool] = lambda _state: False,
    ) -> Working[Trajectory[State]]:
        """Let time pass, noting each change in `watch`. A branch ends early at `stop`."""
        trajectory: Trajectory[State] = Trajectory({}, [])
        play_round = self.round(activity)
        moments, waiting = [0], {0: {self._forget(state): CERTAIN}}
        while moments:
            now = heapq.heappop(moments)
            for before, share in waiting.pop(now).items():
                if now >= seconds or stop(before):
                    _add(trajectory.end, before, share)
                    continue
                if self._clock.needs_rounds(before, self._rulings):
                    span = round_seconds(self._rulings)
                    spread = yield from play_round(before)
                else:
                    due = self._clock.due(before, activity)
                    span = min(seconds - now, due.seconds) if due else seconds - now
                    spread = yield from self._tick(span, activity, before)
                if now + span not in waiting:
                    waiting[now + span] = {}
                    heapq.heappush(moments, now + span)
                watched = watch(before)
                for after, chance in spread.items():
                    both = share if chance is CERTAIN else share * chance
                    _add(waiting[now + span], after, both)
                    if watch(after) != watched:
                        trajectory.transitions.append(Transition(now + span, before, after, both))
        return trajectory

    def _tick(self, seconds: int, activity: Activity, state: State) -> Working[Spread[State]]:
        if not (yield from self._spend()):
            return {}
        return (yield from self._fire_all(self._clock.elapse(state, seconds, activity)))

    def _fire_all(self, state: State) -> Working[Spread[State]]:
        if not self._clock.overdue(state):
            return {state: CERTAIN}
        fired = yield from self._branch(self._clock.fire, state)
        return (yield from self._after(self._fire_all, fired))

    def _after(self, step: Step[State], spread: Spread[State]) -> Working[Spread[State]]:
        following: Spread[State] = {}
        for state, share in spread.items():
            for outcome, chance in (yield from step(state)).items():
                both = (
                    share if chance is CERTAIN else chance if share is CERTAIN else share * chance
                )
                _add(following, outcome, both)
        return following

    def _branch(self, rule: Rule[State], state: State) -> Working[Spread[State]]:
        """Run a rule once for each way that its prompts can go."""
        if not (yield from self._spend()):
            return {}
        if (known := self._known.get((rule, state))) is not None:
            return known
        spread: Spread[State] = {}
        paths: list[tuple[tuple[Recorded, ...], Fraction]] = [((), CERTAIN)]
        while paths and (yield from self._spend()):
            answers, share = paths.pop()
            try:
                outcome = rule(state, _Explorer(self._rulings, answers, self._policy))
            except NeedsAnswer as need:
                paths.extend(
                    ((*answers, (need.prompt.id, answer)), share * chance)
                    for answer, chance in self._branches(need.prompt).items()
                )
            else:
                _add(spread, self._forget(outcome), share)
        self._known[rule, state] = spread
        return spread

    def _branches(self, prompt: Prompt) -> Mapping[str, Fraction]:
        if not (branches := prompt.branches()):
            raise LookupError(f"This question has no policy for “{prompt.label}”.")
        return branches

    def _spend(self) -> Working[bool]:
        yield
        self._budget -= 1
        return self._budget >= 0
