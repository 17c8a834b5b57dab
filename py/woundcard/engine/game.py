"""A game: the one record that the table, the page and the API know of it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, NamedTuple

from attrs import Factory, frozen

from woundcard.engine.actions import Action, DockKey
from woundcard.engine.branches import Policy
from woundcard.engine.chains import Working
from woundcard.engine.clock import ROUND_LENGTH, Clock, Standing
from woundcard.engine.effects import EffectRules
from woundcard.engine.errors import Refused
from woundcard.engine.fields import NO_VALUES, Field, Values, accept_all, parameters_of
from woundcard.engine.forecasts import Helper, Question
from woundcard.engine.modifiers import Edge
from woundcard.engine.odds import Spread
from woundcard.engine.profiles import Profile
from woundcard.engine.prompts import Roll
from woundcard.engine.records import Wording, check_limits
from woundcard.engine.referee import Rule, State
from woundcard.engine.reference import Entry, Rulings
from woundcard.engine.rulings import Ruling
from woundcard.engine.sheet import Sheet
from woundcard.engine.words import listed

Fact = int | bool | str | list[str]


class Sample(NamedTuple):
    """A ready-made character or enemy."""

    name: str
    setup: Values


class Preset(NamedTuple):
    """A ready-made definition, for a game that its rulings define."""

    id: str
    blurb: str
    rulings: Rulings


@frozen(kw_only=True, eq=False, repr=False)
class Game(Generic[State]):
    id: str
    credit: str
    """Whose game it is. Blank lines separate paragraphs."""
    state: type[State]
    """A frozen attrs class whose every attribute is a declared field."""
    new: Callable[..., State]
    """Makes a character. Its declared parameters, all with defaults, are the set-up form."""
    sample: Sample
    enemies: tuple[Sample, ...]
    """Presets for the GM's Add form."""
    actions: tuple[Action, ...]
    dock: tuple[DockKey, ...]
    clock: Clock[State]
    standing: Callable[[State, Rulings], Standing]
    facts: Callable[[State, Rulings], Mapping[str, Fact]]
    sheet: Callable[[State, Rulings], Sheet]
    entries: tuple[Entry, ...]
    odds: Callable[..., Working[Spread[str]]]
    """`odds(state, rulings, **values)`, with declared values, for `Card.odds`."""
    questions: Callable[[State, Rulings, Sequence[Helper]], Iterable[Question]]
    """The forecasts to show now, the most urgent first. Listing them must cost next to nothing."""
    switches: tuple[Ruling, ...] = ()
    check_rulings: Callable[[Rulings], None] = lambda _rulings: None
    """Refuses rulings that can't work together, naming the one at fault as the field."""
    tailor: Callable[[Rulings], "Game[State]"] | None = None
    """The game as these rulings word and time it. That has the same actions, takes the same
    values and has the same state, so no change of rulings makes a save unreadable."""
    wording: Wording = NO_VALUES
    """For a tailored game: how its state's fields are labelled, and which of them it hides."""
    named_by: Ruling | None = None
    """Set if the rulings define the whole game.

    It is the ruling that holds the definition's name.
    """
    presets: tuple[Preset, ...] = ()
    fall: Rule[State] | None = None
    """Drops a character just past 0, to compare the odds under two rulings.

    By default a hit does.
    """
    counts_falls: Callable[[Rulings], bool] = lambda _rulings: False
    """Whether a second fall before a rest is worse than the first, and so has odds of its own."""
    enemy_setup: Values = NO_VALUES
    """How a new enemy's set-up differs from a hero's."""
    bestiary: Callable[[Rulings], Sequence[Profile]] = lambda _rulings: ()
    """The book's creatures. On the page, only the `library` feature calls it."""
    describe: Callable[[Values], str] = lambda _setup: ""
    """A few words on a set-up, which a search shows and looks in. Its values may be unchecked."""
    pool_roll: Callable[[State], Roll | None] = lambda _state: None
    """The dice that may be thrown for a creature's maximum, in place of the usual figure."""
    invariants: Callable[[State], None] = lambda _state: None
    """Refuses a state whose values, though each in range, the rules could not work with."""
    reconcile: Callable[[State, State], State] = lambda _before, after: after
    """After a correction by hand, brings dependent values into line. It plays no rule."""
    keep_scars: Callable[[State, State], State] = lambda _before, mended: mended
    """Gives a character who is mended off stage the harms that nothing can mend."""
    in_play: Callable[[State, Rulings], State] = lambda state, _rulings: state
    """The state as these rulings read it, if it can hold values from others that they limit."""
    skills: Callable[[State, Rulings], Mapping[str, int]] = lambda _state, _rulings: {}
    """What this character can lend to another's `skill` fields. Empty while they can't help."""
    helper_edge: Callable[[State, Rulings], Edge] = lambda _state, _rulings: Edge.NEITHER
    """The advantage or disadvantage with which this character rolls those skills."""
    policy: Policy = lambda choice: next(iter(choice.open_options()))
    """How the warning before a skip settles the choices that the clock may ask."""
    initiative: Callable[[State, Rulings], Roll] | None = None
    """The roll that the table throws to place an enemy in the turn order, if the game has one."""
    half: Callable[[int], int] = lambda amount: amount // 2
    """Half of an amount, rounded as the game does."""
    effects: EffectRules = Factory(EffectRules)
    """What effects may carry, and how they may end."""
    round_word: str = "round"
    round_button: str = "Next round"

    @property
    def setup(self) -> tuple[Field, ...]:
        return parameters_of(self.new)

    @property
    def rulings(self) -> tuple[Ruling, ...]:
        return (*self.switches, ROUND_LENGTH)

    @property
    def fight_ending(self) -> Action | None:
        """What End fight plays on each card."""
        return next((each for each in self.actions if each.ends_fight and not each.lasts), None)

    @property
    def reference(self) -> tuple[Entry, ...]:
        # Where the rulings define the game, `tailor` has already described them in `entries`.
        rulings = (ROUND_LENGTH,) if self.named_by else self.rulings
        return (*self.entries, *(ruling.entry for ruling in rulings))

    def under(self, rulings: Rulings) -> "Game[State]":
        """The game as a table with these rulings plays it."""
        return self.tailor(rulings) if self.tailor else self

    def rulings_shown(self, rulings: Rulings) -> list[Ruling]:
        """Those that apply, given the others."""
        by_id = {each.id: each for each in self.rulings}

        def applies(ruling: Ruling) -> bool:
            if ruling.only_when is None:
                return True
            other, wanted = by_id[ruling.only_when[0]], ruling.only_when[1]
            return other.of(rulings) in wanted and applies(other)

        return list(filter(applies, self.rulings))

    def variant(self, rulings: Rulings) -> str:
        """Which form of the game this is, by its `up_front` rulings: `2014 rules`."""
        if self.named_by:
            return str(self.named_by.of(rulings))
        return ", ".join(each.describe(each.of(rulings)) for each in self.switches if each.up_front)

    def helper(self, name: str, state: State, rulings: Rulings) -> Helper | None:
        """A character as a helper of others, if fit to be one. Rolls and forecasts both use it."""
        skills = self.skills(state, rulings)
        return Helper(name, skills, self.helper_edge(state, rulings)) if skills else None

    def make(self, setup: Values) -> State:
        return self.check(self.new(**accept_all(self.setup, setup)))

    def check(self, state: State) -> State:
        """The state, if the rules can work with it. Saves and corrections both pass here."""
        check_limits(state)
        self.invariants(state)
        return state

    def action(self, action_id: str) -> Action:
        for action in self.actions:
            if action.id == action_id:
                return action
        known = listed(sorted(["round", *(action.id for action in self.actions)]))
        raise Refused(f"This game has no action “{str(action_id)[:40]}”. It has {known}.")

    @property
    def effect_keys(self) -> Sequence[DockKey]:
        """What an effect can do on each turn."""
        return self.effects.keys or self.dock

    def effect_key(self, key_id: str) -> DockKey:
        for key in self.effect_keys:
            if key.id == key_id:
                return key
        raise Refused(f"In this game no effect can repeat “{key_id[:40]}”.")

    def accept_rulings(self, rulings: Mapping[str, Any]) -> dict[str, Any]:
        """A table's rulings checked, with those at their default left out."""
        chosen = self.accept_each(rulings)
        switched = {each.id for each in self.rulings if each.switched(chosen)}
        self.check_rulings(chosen)
        return {name: value for name, value in chosen.items() if name in switched}

    def accept_each(self, rulings: Mapping[str, Any]) -> dict[str, Any]:
        """Some rulings, each checked on its own."""
        known = {ruling.id: ruling for ruling in self.rulings}
        if unknown := rulings.keys() - known.keys():
            raise Refused(f"This game has no ruling “{min(unknown)[:40]}”. It has {listed(known)}.")
        chosen = {}
        for name in sorted(rulings):
            try:
                chosen[name] = known[name].accept(rulings[name])
            except Refused as refusal:
                raise Refused(f"The ruling “{name}” won't do. {refusal}", name) from None
        return chosen
