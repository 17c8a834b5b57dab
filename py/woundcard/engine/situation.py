"""What only the table knows of a card, and its odds must count: its place and its effects."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import Any, NamedTuple

from woundcard.engine.fields import NO_VALUES
from woundcard.engine.referee import Referee, Rule
from woundcard.engine.reference import Rulings
from woundcard.engine.rounds import Phase

Outcome = tuple[Any, "ActiveEffect | None"]
"""The card's state, and what is left of the effect: None once it has ended."""


class ActiveEffect:
    """An effect that does something to its card. A subclass is frozen and hashable, like a state.

    The methods that take a referee are rules: they may ask for dice, and the odds follow every
    result. Here, none of them does anything.
    """

    @property
    def can_harm(self) -> bool:
        return False

    @property
    def has_turns(self) -> bool:
        """Whether it may act on a turn, even if `due` says that it has nothing to do now."""
        return False

    def due(self, _state: Any, _rulings: Rulings, /) -> int | None:
        """The seconds until it next acts, or None if it needs every round to be played."""
        return None

    def carried_for(self, _rulings: Rulings, /) -> dict[str, int]:
        """For each grant that it carries, a time by which that should be over. A year for never."""
        return {}

    def harm(self, _state: Any, _rulings: Rulings, /) -> str:
        """Its name, if it is still hurting a card in this state."""
        return ""

    def before_phase(self, _phase: Phase, state: Any, _referee: Referee, /) -> Outcome:
        """Just ahead of a phase of its card's round."""
        return state, self

    def after_phase(self, _phase: Phase, state: Any, _referee: Referee, /) -> Outcome:
        """Just after that phase."""
        return state, self

    def after_time(self, _seconds: int, state: Any, _referee: Referee, /) -> Outcome:
        """Once this much time has passed."""
        return state, self

    def after_rule(self, state: Any, _referee: Referee, /) -> Outcome:
        """After any of the game's rules, which may have ended it."""
        return state, self

    def owed(self, _what: Hashable, state: Any, _referee: Referee, /) -> Outcome:
        """The rule to play where the card's queue holds an `OwedToEffects`."""
        return state, self


class OwedToEffects(NamedTuple):
    """Something in a card's queue that its effects play, and not one of the game's rules."""

    what: Hashable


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
        owed: tuple[Rule[Any] | OwedToEffects, ...] = (),
        for_a_round: Callable[[str, Phase], ActiveEffect] | None = None,
        *,
        in_fight: bool = False,
        grants_last: Mapping[str, int] = NO_VALUES,
    ) -> None:
        self.rulings = rulings
        self.place = place
        """Where its turn is in this round, as `round_from` takes it."""
        self.effects = effects
        self.owed = owed
        """The rules that wait in the card's queue. They are played before anyone can help."""
        self.for_a_round = for_a_round
        """Makes the effect that `Referee.in_a_round` asks for, from its action and the phase."""
        self.in_fight = in_fight
        """For `Game.skills` alone: whether the help would be given in a fight."""
        self.grants_last = grants_last
        """For a sheet alone: the most seconds that the clock can run while each is carried."""

    @classmethod
    def of(cls, rulings: Rulings) -> "Situation":
        """Plain rulings stand for a card in its own turn, with no effects."""
        return rulings if isinstance(rulings, cls) else cls(rulings)

    @property
    def key(self) -> Hashable:
        """Equal states have equal odds wherever this is equal."""
        return (*self.rulings.items(), self.place, self.effects, self.owed)

    def harm(self, state: Any) -> str:
        """The name of an effect that is still hurting a card in this state, if there is one."""
        return next(filter(None, (each.harm(state, self.rulings) for each in self.effects)), "")

    def help_is_sure(self, state: Any) -> bool:
        """False if a waiting roll may kill first, or an effect may fell the character again."""
        return not self.owed and not self.harm(state)

    def __getitem__(self, ruling: str) -> Any:
        return self.rulings[ruling]

    def __iter__(self) -> Iterator[str]:
        return iter(self.rulings)

    def __len__(self) -> int:
        return len(self.rulings)
