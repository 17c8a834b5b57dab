"""What only the table knows of a card, and its odds must count: its place and its effects."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import Any, Protocol

from woundcard.engine.referee import Referee, Rule
from woundcard.engine.reference import Rulings
from woundcard.engine.rounds import Phase


class ActiveEffect(Protocol):
    """An effect that does something to its card. It is frozen and hashable, like a state.

    Both methods are rules: they may ask the referee for dice, and the odds follow every result.
    Each returns the card's state and what is left of the effect, or None once it has ended. So
    dealing dice as a turn starts, a repeated save and lifting a condition are each one case of
    `before`.
    """

    @property
    def due(self) -> int | None:
        """The seconds until it next acts, or None if it needs every round to be played."""

    def before(
        self, phase: Phase, state: Any, referee: Referee
    ) -> tuple[Any, "ActiveEffect | None"]:
        """Play whatever it does just ahead of this phase of its card's round."""

    def after(
        self, seconds: int, state: Any, referee: Referee
    ) -> tuple[Any, "ActiveEffect | None"]:
        """Play whatever it does once this much time has passed, which is never more than `due`."""


Effects = tuple[ActiveEffect, ...]


class Situation(Mapping[str, Any]):
    """The rulings, along with where one card stands.

    A game takes this for its `rulings`, and hands it to an `Oracle` as it would any others. That
    is how every game's odds count effects and turn order, with no code of the game's own.
    """

    def __init__(
        self,
        rulings: Rulings,
        place: int = 0,
        effects: Effects = (),
        owed: tuple[Rule[Any], ...] = (),
        for_a_round: Callable[[str, Phase], ActiveEffect] | None = None,
    ) -> None:
        self.rulings = rulings
        self.place = place
        """Where its turn is in this round, as `round_from` takes it."""
        self.effects = effects
        self.owed = owed
        """The rules that wait in the card's queue. They are played before anyone can help."""
        self.for_a_round = for_a_round
        """Makes the effect that `Referee.in_a_round` asks for, from its action and the phase."""

    @classmethod
    def of(cls, rulings: Rulings) -> "Situation":
        """Plain rulings stand for a card in its own turn, with no effects."""
        return rulings if isinstance(rulings, cls) else cls(rulings)

    @property
    def key(self) -> Hashable:
        """Equal states have equal odds wherever this is equal."""
        return (*self.rulings.items(), self.place, self.effects, self.owed)

    def __getitem__(self, ruling: str) -> Any:
        return self.rulings[ruling]

    def __iter__(self) -> Iterator[str]:
        return iter(self.rulings)

    def __len__(self) -> int:
        return len(self.rulings)
