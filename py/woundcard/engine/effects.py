"""What a game offers to effects: things to carry, saves, ways to end, and starting points.

The table keeps the effects and their time. A game that declares nothing here still gets effects
that press the keys of its dock, and that end on a plain d20.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Annotated, Any, NamedTuple, cast

from attrs import evolve, field, frozen

from woundcard.engine.actions import DockKey, Offer
from woundcard.engine.dice import Dice
from woundcard.engine.errors import Refused
from woundcard.engine.fields import NO_VALUES, Values, flag, number, text
from woundcard.engine.formulas import MAX_LENGTH
from woundcard.engine.prompts import Check
from woundcard.engine.referee import Referee, State
from woundcard.engine.reference import Entry, Rulings

CONDITIONS = "Conditions"
"""The group of grants that are conditions. A card shows their labels beside the effect's name."""
OTHER = "Other changes"
"""The group of grants whose labels are read alone. Any other group's name comes before them."""

Carried = Annotated[tuple[str, ...], text("Given by effects", longest=200, hidden=True)]
"""A state's `carried`: the ids of the `switch`es that are on."""


class Grant(NamedTuple):
    """Something that an effect gives for as long as it lasts: a condition, a defence, a number.

    A state keeps what effects give apart from what it has in its own right, so that an effect's
    end takes away nothing else.
    """

    id: str
    label: str
    group: str
    change: Callable[[Any, Referee, int, int], Any]
    """`change(state, referee, was, now)`, as the total that the card's effects give changes. It
    never refuses, and may ask for dice only when the total rises."""
    holds: Callable[[Any], bool]
    """Whether the state still has it. Effects drop a grant that the rules have removed."""
    most: int = 1
    """The largest amount that an effect may give. At 1, the grant is simply on or off."""
    adds_up: bool = False
    """Whether two effects of one name both count. If not, the larger does."""
    entry: Entry | None = None
    plain: Offer | None = None
    """The action that gives the same for good. Its form then offers a duration."""
    until: str = ""
    """What removes it by the game's own rules: `a long rest`."""
    taken_over: Callable[[Any], bool] = lambda _state: False
    """For one that a state can have only once: whether it now has it in its own right instead."""


def with_carried(state: State, grant_id: str, *, on: bool) -> State:
    record: Any = state
    others = set(record.carried) - {grant_id}
    carried = tuple(sorted({*others, str(grant_id)} if on else others))
    return cast(State, evolve(record, carried=carried))


def in_levels(
    name: str, rule: Callable[[Any, Referee, int], Any], dead: Callable[[Any], bool]
) -> Callable[[Any, Referee, int, int], Any]:
    """The `change` of a grant that adds levels to the state's field `name`, by the game's `rule`.

    The state counts those that effects brought in `effect_NAME`. An effect's end lifts only as
    many of them as are still there.
    """
    lent = f"effect_{name}"

    def change(state: Any, referee: Referee, was: int, now: int) -> Any:
        had, from_effects = getattr(state, name), getattr(state, lent)
        levels = max(now - was, -from_effects)
        if dead(state):
            after = evolve(state, **{name: max(0, had + min(0, levels))})
        else:
            after = rule(state, referee, levels)
        has = getattr(after, name)
        return evolve(after, **{lent: max(0, min(has, from_effects + has - had)) if now else 0})

    return change


def switch(
    grant_id: str,
    label: str,
    group: str,
    then: Callable[[Any, Any, Referee], Any] = lambda _before, after, _referee: after,
    **details: Any,
) -> Grant:
    """A grant that is on while its id is in the state's `carried`, which the game's rules read.

    `then(before, after, referee)` plays what follows from either change. To keep the grant off,
    as an immunity does, it returns `before`.
    """

    def change(state: Any, referee: Referee, _was: int, now: int) -> Any:
        return then(state, with_carried(state, grant_id, on=bool(now)), referee)

    return Grant(grant_id, label, group, change, lambda state: grant_id in state.carried, **details)


class SaveKind(NamedTuple):
    """A roll that can shake an effect off."""

    id: str
    label: str
    check: Callable[[Any, Rulings, int], Check | None]
    """From a state, the rulings and the number to reach. None if it fails with no roll."""
    usual_target: int = 10


PLAIN_SAVE = SaveKind("d20", "d20", lambda _state, _rulings, dc: Check("", Dice(1, 20), 0, dc))


class Ending(NamedTuple):
    """A state of its own card that ends an effect early."""

    id: str
    label: str
    """What follows "Ends if": `incapacitated`."""
    reached: Callable[[Any], bool]


class Concentration(NamedTuple):
    """How a character keeps an effect going, on themselves or on others."""

    holds: Callable[[Any], bool]
    action: str
    """The action that starts concentrating. Played again, it ends the effects of the last spell."""
    ending: str
    """The action that stops it, which is played when the last of those effects runs out."""


@frozen
class Repeat:
    """A key of the dock that an effect presses on each of its card's turns."""

    key: str
    amount: Annotated[str, text("Amount", blank=False, longest=MAX_LENGTH)]
    """A number or dice, as `formulas.py` reads them."""
    at_end: Annotated[bool, flag("As the turn ends")] = False
    values: dict[str, Any] = field(factory=dict, hash=False)
    """For the key's options, such as a type of damage."""


@frozen
class Save:
    """A roll on each of its card's turns, which ends the effect if it passes."""

    kind: str
    target: Annotated[int, number("Target number", 1, 99)]
    at_end: Annotated[bool, flag("As the turn ends")] = True


class StartingPoint(NamedTuple):
    """A well-known effect, which fills in the form."""

    name: str
    entry: Entry
    carries: Values = NO_VALUES
    """An amount for each grant's id. It is 1 for a switch."""
    repeat: Repeat | None = None
    save: Save | None = None
    ends_if: str = ""
    rounds: int = 0
    seconds: int = 0
    """With neither rounds nor seconds, it lasts until something ends it."""


@frozen(eq=False, repr=False, slots=False)
class EffectRules:
    grants: Sequence[Grant] = ()
    saves: Sequence[SaveKind] = (PLAIN_SAVE,)
    endings: Sequence[Ending] = ()
    concentration: Concentration | None = None
    keys: Sequence[DockKey] = ()
    """What an effect can repeat, if not the dock's own keys."""
    starting_points: Callable[[Rulings], Sequence[StartingPoint]] = lambda _rulings: ()

    @cached_property
    def _grants(self) -> dict[str, Grant]:
        return {each.id: each for each in self.grants}

    def grant(self, grant_id: str) -> Grant:
        if grant_id not in self._grants:
            raise Refused(f"An effect can't carry “{grant_id[:40]}” in this game.")
        return self._grants[grant_id]

    def save(self, kind: str) -> SaveKind:
        for each in self.saves:
            if each.id == kind:
                return each
        raise Refused(f"This game has no save “{kind[:40]}”.")

    def ending(self, ending_id: str) -> Ending:
        for each in self.endings:
            if each.id == ending_id:
                return each
        raise Refused(f"In this game no effect ends on “{ending_id[:40]}”.")
