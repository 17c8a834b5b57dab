"""Running a rule once for each way that its dice can fall."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import TypeVar

from woundcard.engine.prompts import Answer, Choice, Prompt
from woundcard.engine.referee import NeedsAnswer, Recorded, Referee
from woundcard.engine.reference import Rulings

Outcome = TypeVar("Outcome")

Policy = Callable[[Choice], str | None]
"""How a question settles choices: an option's id, or None to roll a table's die."""

_Path = tuple[tuple[str, ...], int, int]
"""Answers, and their chance as so many ways out of a total."""


class _NoPolicy(LookupError):
    """A question met a choice that it has no way to settle."""


class _Explorer(Referee):
    """Follows a path. Past its end it takes each first answer, and notes the others for later."""

    def __init__(
        self, rulings: Rulings, policy: Policy, alike: Mapping[str, str], paths: list[_Path]
    ) -> None:
        super().__init__(rulings)
        self._policy, self._alike, self._paths = policy, alike, paths
        self._path, self.ways, self.total = paths.pop()
        self._asked = 0

    def _pick(self, choice: Choice) -> str:
        return self._policy(choice) or str(self._ask(choice))

    def _ask(self, prompt: Prompt) -> Answer:
        if self._asked == len(self._path):
            self._paths += (
                ((*self._path, answer), self.ways * each.numerator, self.total * each.denominator)
                for answer, each in self._answers_to(prompt).items()
            )
            self._path, self.ways, self.total = self._paths.pop()
        self._asked += 1
        return self._path[self._asked - 1]

    def _answers_to(self, prompt: Prompt) -> Mapping[str, Fraction]:
        if not isinstance(prompt, Choice):
            return prompt.branches()
        if not prompt.faces:
            raise _NoPolicy(f"This question has no policy for “{prompt.label}”.")
        faces = tuple(self._alike.get(face, face) for face in prompt.faces)
        return prompt._replace(faces=faces).branches()


class Resumed(Referee):
    """Replays the answers that a waiting rule has had, then passes its questions to `referee`."""

    def __init__(self, referee: Referee, answers: Sequence[Recorded]) -> None:
        super().__init__(referee.rulings, answers)
        self._referee, self.timed = referee, referee.timed

    def _pick(self, choice: Choice) -> str:
        try:
            return choice.read(super()._ask(choice))
        except NeedsAnswer:
            self._answers = ()
        try:
            return self._referee._pick(choice)
        except _NoPolicy:
            raise NeedsAnswer(choice) from None

    def _ask(self, prompt: Prompt) -> Answer:
        try:
            return super()._ask(prompt)
        except NeedsAnswer:
            self._answers = ()
            return self._referee._ask(prompt)


def every_run(
    rule: Callable[[Referee], Outcome], rulings: Rulings, policy: Policy, alike: Mapping[str, str]
) -> Iterator[tuple[Outcome, int, int]]:
    """What each run gives, and its chance as so many ways out of a total."""
    paths: list[_Path] = [((), 1, 1)]
    while paths:
        explorer = _Explorer(rulings, policy, alike, paths)
        yield rule(explorer), explorer.ways, explorer.total
