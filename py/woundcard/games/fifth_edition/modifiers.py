"""The conditions in force, and what they add up to on each kind of roll and on speed."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from woundcard.engine import Dice, Entry, Part, Rulings, Source
from woundcard.engine.words import listed, signed, titled
from woundcard.games.fifth_edition.conditions import IMPLIES, Condition
from woundcard.games.fifth_edition.creature import Creature, Status, in_2014

ADVANTAGE = Entry(
    "Advantage and disadvantage",
    Source.CHAPTER,
    "Throw two d20s, and keep the better with advantage or the worse with disadvantage. More "
    "reasons add no more dice, and one of each cancels them all.",
)
SPEED = Entry(
    "Speed",
    Source.CHAPTER,
    "How many feet you can move on your turn. Exhaustion lowers it, and a condition that holds "
    "you in place makes it 0, whatever would raise it.",
)


class Rolls(StrEnum):
    """The kinds of d20 roll that conditions change, by their labels on the card."""

    ATTACKS = "Attacks"
    CHECKS = "Checks"
    SAVES = "Saves"
    STRENGTH_SAVES = "Str save"
    DEXTERITY_SAVES = "Dex save"
    FOE_NEAR = "Foe near"
    FOE_FAR = "Foe far"


class Edge(StrEnum):
    NEITHER = "neither"
    ADVANTAGE = "advantage"
    DISADVANTAGE = "disadvantage"

    @property
    def dice(self) -> Dice:
        return Dice(1, 20, (self is Edge.ADVANTAGE) - (self is Edge.DISADVANTAGE))


ONE_ABILITY = (Rolls.STRENGTH_SAVES, Rolls.DEXTERITY_SAVES)
FOES = (Rolls.FOE_NEAR, Rolls.FOE_FAR)

Causes = dict[Rolls, tuple[Condition, ...]]

_DEFENCELESS = (Condition.PARALYZED, Condition.PETRIFIED, Condition.STUNNED, Condition.UNCONSCIOUS)
_EXPOSED = (Condition.BLINDED, Condition.RESTRAINED, *_DEFENCELESS)
_SHAKY = (Condition.FRIGHTENED, Condition.POISONED)
_HELPED_BY: Causes = {
    Rolls.ATTACKS: (Condition.INVISIBLE,),
    Rolls.FOE_NEAR: (*_EXPOSED, Condition.PRONE),
    Rolls.FOE_FAR: _EXPOSED,
}
_HINDERED_BY: Causes = {
    Rolls.ATTACKS: (*_SHAKY, Condition.BLINDED, Condition.PRONE, Condition.RESTRAINED),
    Rolls.CHECKS: _SHAKY,
    Rolls.DEXTERITY_SAVES: (Condition.RESTRAINED,),
    Rolls.FOE_NEAR: (Condition.INVISIBLE,),
    Rolls.FOE_FAR: (Condition.INVISIBLE, Condition.PRONE),
}
_STOPPED_BY: Causes = {
    Rolls.ATTACKS: (Condition.INCAPACITATED,),
    Rolls.STRENGTH_SAVES: _DEFENCELESS,
    Rolls.DEXTERITY_SAVES: _DEFENCELESS,
}
_HELD_BY = (
    Condition.GRAPPLED,
    Condition.PARALYZED,
    Condition.PETRIFIED,
    Condition.RESTRAINED,
    Condition.UNCONSCIOUS,
)


def own_conditions(creature: Creature) -> set[Condition]:
    """Those that no other condition brought."""
    own = set(creature.conditions)
    if creature.will_wake or creature.status is Status.DYING:
        own.add(Condition.UNCONSCIOUS)
    if creature.exhaustion:
        own.add(Condition.EXHAUSTION)
    return own


def in_force(creature: Creature) -> set[Condition]:
    own = own_conditions(creature)
    if Condition.PETRIFIED in own:
        own.discard(Condition.POISONED)
    implied = {each for cause in own for each in IMPLIES.get(cause, ())}
    if Condition.PRONE in creature.condition_immunities:
        implied.discard(Condition.PRONE)
    return own | implied


def can_act(creature: Creature) -> bool:
    return creature.status is Status.UP and Condition.INCAPACITATED not in in_force(creature)


class Modifier(NamedTuple):
    """All that bears on one kind of roll, each by the name of its cause."""

    bonuses: dict[str, int]
    helped_by: tuple[str, ...] = ()
    hindered_by: tuple[str, ...] = ()
    stopped_by: tuple[str, ...] = ()

    @property
    def bonus(self) -> int:
        return sum(self.bonuses.values())

    @property
    def edge(self) -> Edge:
        if bool(self.helped_by) == bool(self.hindered_by):
            return Edge.NEITHER
        return Edge.ADVANTAGE if self.helped_by else Edge.DISADVANTAGE

    def plus(self, bonuses: dict[str, int]) -> "Modifier":
        return self._replace(bonuses=bonuses | self.bonuses)

    def parts(self) -> Iterator[Part]:
        yield from (Part(cause, signed(bonus)) for cause, bonus in self.bonuses.items() if bonus)
        yield from (Part(cause, "advantage") for cause in self.helped_by)
        yield from (Part(cause, "disadvantage") for cause in self.hindered_by)
        yield from (Part(cause, "no roll") for cause in self.stopped_by)

    def hint(self, stakes: str) -> str:
        terms = listed(f"{part.label} ({part.value})" for part in self.parts())
        return f"{terms}. {stakes}" if terms else stakes


def from_exhaustion(creature: Creature, rulings: Rulings, rolls: Rolls) -> Modifier:
    """No other condition touches a death save or a Constitution save."""
    level = creature.exhaustion
    if not level or rolls in FOES:
        return Modifier({})
    cause = f"Exhaustion {level}"
    if not in_2014(rulings):
        return Modifier({cause: -2 * level})
    return Modifier({}, hindered_by=(cause,) if rolls is Rolls.CHECKS or level >= 3 else ())


def modifier(creature: Creature, rulings: Rulings, rolls: Rolls) -> Modifier:
    active = in_force(creature)

    def causes(table: Causes) -> tuple[str, ...]:
        return tuple(_named(each) for each in table.get(rolls, ()) if each in active)

    tired = from_exhaustion(creature, rulings, rolls)
    hindered_by = (*causes(_HINDERED_BY), *tired.hindered_by)
    if rolls is Rolls.ATTACKS and Condition.GRAPPLED in active and not in_2014(rulings):
        hindered_by += ("Grappled, except at the grappler",)
    return Modifier(tired.bonuses, causes(_HELPED_BY), hindered_by, causes(_STOPPED_BY))


def _named(condition: Condition) -> str:
    return titled(condition) + (", with its source in sight" * (condition is Condition.FRIGHTENED))


def speed(creature: Creature, rulings: Rulings) -> tuple[int, tuple[Part, ...]]:
    """The speed in feet, and its terms."""
    feet, level = creature.speed, creature.exhaustion
    parts = [Part("Usual speed", f"{feet} ft")]
    if level and not in_2014(rulings):
        feet = max(0, feet - 5 * level)
        parts.append(Part(f"Exhaustion {level}", f"{signed(-5 * level)} ft"))
    elif level >= 2:
        feet = 0 if level >= 5 else feet // 2
        parts.append(Part(f"Exhaustion {level}", "can't move" if level >= 5 else "halved"))
    held_by = {*_HELD_BY, Condition.STUNNED} if in_2014(rulings) else {*_HELD_BY}
    for condition in sorted(held_by & in_force(creature)):
        feet = 0
        parts.append(Part(titled(condition), "can't move"))
    return feet, tuple(parts)
