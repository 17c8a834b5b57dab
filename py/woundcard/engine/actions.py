"""Actions: rules that a player can call for, and the buttons that offer them."""

from collections.abc import Callable
from enum import StrEnum
from functools import wraps
from typing import Annotated, Any, NamedTuple, TypeVar, cast

from woundcard.engine.errors import Refused
from woundcard.engine.fields import NO_VALUES, Field, Values, accept_all, number, parameters_of
from woundcard.engine.referee import Referee, State
from woundcard.engine.reference import Entry, Rulings
from woundcard.engine.words import MINUTE, YEAR

Minutes = Annotated[int, number("Minutes", 0, YEAR // MINUTE, shared=True)]


class Tone(StrEnum):
    PLAIN = "plain"
    GOOD = "good"
    WARN = "warn"
    BAD = "bad"
    ODD = "odd"


WhyNot = Callable[[Any, Rulings], str]
AnyRule = TypeVar("AnyRule", bound=Callable[..., Any])


def _no_reason(_state: object, _rulings: Rulings) -> str:
    return ""


def refuses(why_not: WhyNot) -> Callable[[AnyRule], AnyRule]:
    """Decorates a rule with the one statement of when it is open.

    While `why_not(state, rulings)` gives a reason, the rule is refused with it and menus leave
    the action out. Of several decorators, the top one speaks first.
    """

    def decorate(rule: AnyRule) -> AnyRule:
        later: WhyNot = getattr(rule, "why_not", _no_reason)

        @wraps(rule)
        def guarded(state: Any, referee: Referee, /, *values: Any, **named: Any) -> Any:
            if reason := why_not(state, referee.rulings):
                raise Refused(reason)
            return rule(state, referee, *values, **named)

        vars(guarded)["why_not"] = lambda *given: why_not(*given) or later(*given)
        return cast(AnyRule, guarded)

    return decorate


def only_if(is_open: Callable[[Any], object], reason: str) -> Callable[[AnyRule], AnyRule]:
    """`refuses`, for a test of the state alone and a fixed reason."""
    return refuses(lambda state, _rulings: "" if is_open(state) else reason)


class Action(NamedTuple):
    """A rule of the form `rule(state, referee, **values)`, whose values are declared fields."""

    id: str
    label: str
    rule: Callable[..., Any]
    listed: bool = True
    """False for one that only the dock, an offer or another card calls for."""
    party: bool = False
    """Played by everyone at the table together. Any action that takes time is."""
    lasts: Callable[[Values], int] | None = None
    """The seconds that pass first. The rule runs at their end, unless a fall cuts them short."""
    begin: Callable[..., Any] | None = None
    """Runs before that time passes, with the same values, and may refuse."""
    repeats: str = ""
    """Lets a party action be played several times over, and names the count: `Days`."""
    ends_fight: bool = False
    entry: Entry | None = None
    cut_short: Callable[..., Any] | None = None
    """`cut_short(state, referee, seconds, **values)`, played in place of `rule` when the time is
    stopped early. `seconds` is how much of it did pass."""
    night: bool = False
    """A night's rest. If the last one was recent, the table lets the waking hours pass first."""
    finished: Callable[[Any, Rulings], bool] = lambda _state, _rulings: False
    """Whether the action has nothing left to do for a character. It is still allowed, but menus
    leave it out, and its repeats stop."""
    aid: bool = False
    """Done for a character by someone else, so a player may play it on an ally. Healing keys and
    actions that take a helper count already."""
    fold: str = ""
    """The heading under which More folds this action away, for a game with many actions."""
    starts_fight: bool = False
    """Played on each card that it applies to, as a fight begins or the card joins one."""
    shortest_night: int = 0
    """If set, a `night` that is cut short after this many seconds still counts as one."""
    instead: Callable[[Any], str] = lambda _state: ""
    """The id of a timed action with the same fields, for the page to play instead in this state."""
    outlasts_rounds: bool = False
    """It moves the story on with no time on the clock, so effects counted in rounds end first."""
    off_stage_too: bool = False
    """For the ending of a fight: it passes for everyone, so a card plays it on its return."""
    lapses: bool = False
    """It is open only for a while, so a wait that would forfeit it warns first."""

    @property
    def fields(self) -> tuple[Field, ...]:
        return parameters_of(self.rule)

    @property
    def for_party(self) -> bool:
        return self.party or self.lasts is not None

    @property
    def moves_the_story(self) -> bool:
        """Whether it takes time or ends a fight, which at a live table only the GM may do."""
        return self.lasts is not None or self.ends_fight

    def why_not(self, state: Any, rulings: Rulings) -> str:
        """Why it would be refused, whatever its values, or "" if it is open. See `refuses`."""
        reason: str = getattr(self.begin or self.rule, "why_not", _no_reason)(state, rulings)
        return reason

    def when(self, state: Any, rulings: Rulings) -> bool:
        """Whether menus list it, and an action of the party includes this character."""
        return not self.why_not(state, rulings) and not self.finished(state, rulings)

    def on_the_page(self, values: Values) -> Values:
        """The values, with the rule's `Ask` turned on if it has one."""
        return {"ask": True, **values} if any(each.id == "ask" for each in self.fields) else values

    def accept(self, values: Values) -> dict[str, Any]:
        return accept_all(self.fields, values)


class Offer(NamedTuple):
    """A button. It plays at once, unless the action has fields that `values` leaves open."""

    label: str
    action: str
    values: Values = NO_VALUES
    tone: Tone = Tone.PLAIN
    hint: str = ""
    """What it does, under the label, where an explanation offers several ways to go."""


class DockKey(NamedTuple):
    """A button of the dock, which plays an action with the typed number as its `amount`."""

    id: str
    label: str
    action: str
    tone: Tone
    """Enter presses the first `BAD` key, and Shift+Enter the first `GOOD` one."""
    values: Values = NO_VALUES
    options: tuple[str, ...] = ()
    """Fields of the action to set in the dock. A pick is remembered; a tick lasts for one use.
    Each shows only while it changes what the key would do to a target."""


def pass_time(state: State, _referee: Referee, minutes: Minutes) -> State:
    return state


def waiting(rule: Callable[..., Any] = pass_time) -> Action:
    """Every game's `wait`. A game passes its own rule to add fields beside `minutes`."""
    return Action("wait", "Wait", rule, lasts=lambda values: int(values["minutes"]) * MINUTE)
