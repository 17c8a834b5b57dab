"""Which of a dock key's options change what it does to a character.

The key's rule is tried with and without each, on a few amounts and with the dice at either
extreme. An option matters if the character ends up otherwise, or is asked something else.
"""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from woundcard.engine import MAX_AMOUNT, Choice, DockKey, Game, Referee, Refused, Rulings
from woundcard.engine.fields import Field, Kind, Values
from woundcard.engine.prompts import Answer, Prompt
from woundcard.engine.referee import NeedsAnswer

_SMALL = 2
"""The smallest amount that is still above 0 once it is halved."""
_MOST_QUESTIONS = 8

Pairs = tuple[tuple[str, Any], ...]


class _Trial(NamedTuple):
    game: Game[Any]
    action: str
    state: Any
    rulings: Pairs
    values: Pairs


class _Extreme(Referee):
    """Gives each question its first answer, or each its last."""

    def __init__(self, rulings: Rulings, end: int) -> None:
        super().__init__(rulings)
        self.asked: list[Prompt] = []
        self._end = end

    def _ask(self, prompt: Prompt) -> Answer:
        # A rule that throws again until the dice differ would never end.
        if len(self.asked) == _MOST_QUESTIONS:
            raise NeedsAnswer(prompt)
        self.asked.append(prompt)
        answers = prompt.open_options() if isinstance(prompt, Choice) else prompt.branches()
        return list(answers)[self._end]


def matters(
    game: Game[Any], key: DockKey, option: Field, state: Any, rulings: Rulings, values: Values
) -> bool:
    """Whether an option of a dock key would change what the key does to this state.

    `values` holds the key's other options as they stand, and any amount that is typed.
    """
    others = {name: value for name, value in values.items() if name != "amount"} | dict(key.values)
    trial = _Trial(game, key.action, state, tuple(rulings.items()), tuple(others.items()))
    amounts = [_SMALL, *_telling_amounts(game, state, trial.rulings)]
    if option.kind is Kind.FLAG:
        amounts += [1, MAX_AMOUNT, values.get("amount", _SMALL)]
    settings = (True,) if option.kind is Kind.FLAG else tuple(option.options)
    return any(_changes(trial, amount, option.id, settings) for amount in amounts)


@lru_cache(maxsize=64)
def _telling_amounts(game: Game[Any], state: Any, rulings: Pairs) -> tuple[int, ...]:
    """What would empty the main pool, and what would just get past any pool that shields it."""
    main, *others = game.sheet(state, dict(rulings)).meters
    amounts = (main.value, *(each.value + 1 for each in others if each.spare and each.value))
    return tuple(min(MAX_AMOUNT, max(_SMALL, each)) for each in amounts)


@lru_cache(maxsize=512)
def _changes(trial: _Trial, amount: int, option: str, settings: tuple[Hashable, ...]) -> bool:
    action = trial.game.action(trial.action)
    field = next(each for each in action.fields if each.id == option)
    values, rulings = action.accept({**dict(trial.values), "amount": amount}), dict(trial.rulings)

    def ends(setting: Any) -> Iterator[object]:
        for end in (0, -1):
            referee = _Extreme(rulings, end)
            try:
                yield action.rule(trial.state, referee, **values | {option: setting})
            except (Refused, NeedsAnswer):
                yield None
            yield [_without_wording(each) for each in referee.asked], referee.sent, referee.timed
            if not referee.asked:
                return

    usual = list(ends(field.default))
    return any(list(ends(field.accept(each))) != usual for each in settings)


def _without_wording(prompt: Prompt) -> object:
    """What a prompt asks for. Its label is left out, as that may name the option and no more."""
    return prompt.id, prompt.dice, getattr(prompt, "against", None), getattr(prompt, "bonus", None)
