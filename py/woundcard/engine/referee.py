"""The referee: all that a rule knows of the world outside its card.

A run replays the answers recorded so far, and stops with `NeedsAnswer` at the first question
beyond them. Real dice, the page's dice, reloads, previews and exact odds all rest on that.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from woundcard.engine.errors import Refused
from woundcard.engine.prompts import DECLINED, Answer, Check, Choice, Prompt, Result, Roll
from woundcard.engine.reference import Rulings

State = TypeVar("State")

Recorded = tuple[str, Answer]
"""An answer, after the id of the prompt that it was given to."""


class Message(NamedTuple):
    """An action that one card's rule plays on another card."""

    target: str
    action: str
    values: Mapping[str, object]
    reminder: str


class NeedsAnswer(Exception):
    """A rule can't go on until `prompt` is answered."""

    def __init__(self, prompt: Prompt, said: Sequence[str] = (), answered: int = 0) -> None:
        super().__init__(prompt.label)
        self.prompt = prompt
        self.said = said
        """What the rule has said up to this question."""
        self.answered = answered
        """How many of the recorded answers still fit their prompts."""

    def __str__(self) -> str:
        return f"{self.prompt.label} needs an answer: {self.prompt.needs}"


class Referee:
    """Answers one run of one rule, and collects what it says and sends."""

    def __init__(self, rulings: Rulings, answers: Sequence[Recorded] = ()) -> None:
        self.rulings = rulings
        self.said: list[str] = []
        self.sent: list[Message] = []
        self.timed: list[tuple[str, str]] = []
        self._answers = answers
        self._answered = 0

    def say(self, sentence: str) -> None:
        """Write in the log. Leave the character's name out: the log puts it first."""
        self.said.append(sentence)

    def check(self, check: Check) -> Result:
        return check.read(self._ask(check))

    def roll(self, roll: Roll) -> int:
        """The total, bonus included."""
        return roll.read(self._ask(roll))

    def optional_check(self, check: Check) -> Result | None:
        """None if the player declines it. The check's `decline` labels that button."""
        answer = self._ask(check)
        return None if answer == DECLINED else check.read(answer)

    def optional_roll(self, roll: Roll) -> int | None:
        """The total, or None if the player declines the roll."""
        answer = self._ask(roll)
        return None if answer == DECLINED else roll.read(answer)

    def choose(self, choice: Choice) -> str:
        """The id of an option. Nobody is asked when there is only one, or a standing answer."""
        if choice.standing and (given := choice.standing.of(self.rulings)) in choice.open_options():
            return str(given)
        if not choice.faces and len(options := choice.open_options()) == 1:
            return next(iter(options))
        return self._pick(choice)

    def send(self, target: str, action: str, reminder: str, **values: object) -> None:
        """Play an action on another card. If it isn't at the table, log the reminder instead."""
        self.sent.append(Message(target, action, values, reminder))

    def in_a_round(self, name: str, action: str) -> None:
        """Play an action on this card when the turn order comes round to the present turn again.

        Use it for something that lasts one round from another character's turn. Only the table
        knows whose turn that is.
        """
        self.timed.append((name, action))

    def _pick(self, choice: Choice) -> str:
        return choice.read(self._ask(choice))

    def _ask(self, prompt: Prompt) -> Answer:
        if self._answered < len(self._answers):
            prompt_id, answer = self._answers[self._answered]
            # A prompt with no id is known by its place in the rule alone.
            if prompt.id in ("", prompt_id) and self._tell(prompt, answer):
                self._answered += 1
                return answer
        raise NeedsAnswer(prompt, self.said, self._answered)

    def _tell(self, prompt: Prompt, answer: Answer) -> bool:
        """Log the answer if it fits. After an update or a changed ruling it may not."""
        try:
            told = DECLINED if prompt.decline and answer == DECLINED else prompt.tell(answer)
            self.say(f"{prompt.label}{'' if prompt.label.endswith('?') else ':'} {told}.")
        except Refused:
            return False
        return True


Rule = Callable[[State, Referee], State]
