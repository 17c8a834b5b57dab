"""The two kinds of hazard, each on a timer of its own."""

from typing import Annotated, TypeVar

from attrs import evolve, frozen

from woundcard.engine import Refused, flag, number, pick, text
from woundcard.engine.words import DAY, HOUR, MINUTE, YEAR, counted, duration
from woundcard.games.immortal_legacy.terms import DEPRIVATIONS, Condition, DamageType, Origin, Unit

MOST_HAZARDS = 20
LONGEST_INTERVAL = 365

# A round's length is the table's to change, so a timer in rounds counts rounds, not seconds.
_TICKS = {Unit.ROUNDS: 1, Unit.MINUTES: MINUTE, Unit.HOURS: HOUR, Unit.DAYS: DAY}

Every = Annotated[int, number("Every", 1, LONGEST_INTERVAL)]
Units = Annotated[Unit, pick("Unit of time")]
DifficultyRise = Annotated[int, number("DL rises by", 0, 99)]
Lethal = Annotated[bool, flag("Lethal", hint="A failure gives a Death Mark, not fatigue")]
Type = Annotated[DamageType, pick("Type")]
Tainted = Annotated[bool, flag("Tainted")]
From = Annotated[Origin, pick("Comes from", advanced=True)]
Times = Annotated[int | None, number("Times left", 1, hint="Blank: until it is ended")]
Running = Annotated[str, text("Hazard", blank=False, hidden=True)]


@frozen(kw_only=True)
class Hazard:
    name: Annotated[str, text("Name", blank=False, hidden=True)]
    every: Every = 1
    unit: Units = Unit.ROUNDS
    left: Annotated[
        int, number("Rounds or seconds to the next", 0, YEAR, advanced=True, told="clock")
    ] = 0

    def __str__(self) -> str:
        return self.name

    @property
    def by_round(self) -> bool:
        return self.unit is Unit.ROUNDS

    @property
    def interval(self) -> int:
        """In the same measure as `left`."""
        return self.every * _TICKS[self.unit]

    @property
    def pace(self) -> str:
        """`every hour`, `every 12 hours`."""
        return f"every {self.unit[:-1]}" if self.every == 1 else f"every {self.every} {self.unit}"

    @property
    def when(self) -> str:
        """`now`, `in 1 round`, `in 40 min`."""
        if not self.left:
            return "now"
        return f"in {counted(self.left, 'round') if self.by_round else duration(self.left)}"


@frozen(kw_only=True)
class Drain(Hazard):
    dl: Annotated[int, number("Next DL")]
    step: DifficultyRise = 1
    lethal: Lethal = True
    marked: Annotated[bool, flag("Has given a Death Mark", advanced=True, told="never")] = False

    @property
    def condition(self) -> Condition | None:
        """The condition that this drain is, unless it is one of the GM's own."""
        return next((each for each, name in DEPRIVATIONS.items() if name == self.name), None)


@frozen(kw_only=True)
class Continual(Hazard):
    amount: Annotated[int, number("Damage each time", 1)]
    type: Type = DamageType.BURNING
    origin: From = Origin.OTHER
    tainted: Tainted = False
    times: Times = None


Kind = TypeVar("Kind", bound=Hazard)


def rewound(hazard: Kind) -> Kind:
    """With a whole interval to go."""
    return evolve(hazard, left=hazard.interval)


def named(hazards: tuple[Kind, ...], name: str) -> Kind | None:
    return next((hazard for hazard in hazards if hazard.name == name), None)


def running_as(hazards: tuple[Kind, ...], name: str) -> Kind:
    if (hazard := named(hazards, name)) is None:
        raise Refused(f"No hazard called “{name}” is running.")
    return hazard


def with_another(hazards: tuple[Kind, ...], hazard: Kind) -> tuple[Kind, ...]:
    if len(hazards) >= MOST_HAZARDS:
        raise Refused(f"A card holds {MOST_HAZARDS} hazards of a kind at most. End one first.")
    return (*hazards, hazard)


def replaced(hazards: tuple[Kind, ...], hazard: Kind) -> tuple[Kind, ...]:
    return tuple(hazard if each.name == hazard.name else each for each in hazards)


def without(hazards: tuple[Kind, ...], name: str) -> tuple[Kind, ...]:
    return tuple(each for each in hazards if each.name != name)
