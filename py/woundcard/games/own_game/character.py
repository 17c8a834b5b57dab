"""A character's state. It is valid under every definition, so that editing one harms no card."""

from enum import StrEnum
from typing import Annotated

from attrs import evolve, frozen

from woundcard.engine import Refused, flag, injury_tables, number, only_if, part, pick, text
from woundcard.engine.effects import Carried
from woundcard.games.own_game import tables
from woundcard.games.own_game.definition import Definition
from woundcard.games.own_game.rulings import LOWEST_HP, MOST_PIPS, MOST_TURNS, AtZero

MOST_FALLS = 99


class Status(StrEnum):
    UP = "up"
    DYING = "dying"
    STABLE = "stable"
    OUT = "out"
    DEAD = "dead"


@frozen
class Injury:
    """An injury, copied from its row of the injury table, which may since have changed or gone."""

    name: injury_tables.Name
    text: injury_tables.Text = ""
    left: Annotated[injury_tables.Left, "clock"] = None
    until_rest: injury_tables.UntilRest = False
    penalty: tables.Penalty = 0
    bleed: tables.Bleed = 0
    bound: Annotated[bool, flag("Bound")] = False

    @property
    def permanent(self) -> bool:
        return self.left is None and not self.until_rest

    def __str__(self) -> str:
        return self.name


MaxHp = Annotated[int, number("Maximum HP", 1)]
MaxSecond = Annotated[int, number("Second pool's maximum")]
Bonus = Annotated[int, number("Bonus while dying", -99, 99)]
FirstAid = Annotated[int, number("First aid", -99, 99, hint="For helping others")]
Minion = Annotated[bool, flag("Dies at 0", hint="For ordinary enemies", advanced=True)]


@frozen
class Character:
    hp: Annotated[int, number("HP", -LOWEST_HP)]
    max_hp: MaxHp
    status: Annotated[Status, pick("State", told="status")] = Status.UP
    second: Annotated[int, number("Second pool")] = 0
    max_second: MaxSecond = 0
    bonus: Bonus = 0
    first_aid: FirstAid = 0
    minion: Minion = False
    successes: Annotated[int, number("Successes", 0, MOST_PIPS - 1, advanced=True)] = 0
    failures: Annotated[int, number("Failures", 0, MOST_PIPS - 1, advanced=True)] = 0
    track: Annotated[int, number("Place on the track", 0, MOST_PIPS - 1, advanced=True)] = 0
    turns: Annotated[
        int, number("Turns on the timer", 0, MOST_TURNS, hint="0: not thrown yet", advanced=True)
    ] = 0
    falls: Annotated[int, number("Falls since a rest", 0, MOST_FALLS, advanced=True)] = 0
    injuries: Annotated[tuple[Injury, ...], part("Injuries", injury_tables.MOST_INJURIES)] = ()
    conditions: Annotated[
        tuple[str, ...], text("Conditions", blank=False, longest=99, hidden=True)
    ] = ()
    carried: Carried = ()

    @property
    def all_conditions(self) -> list[str]:
        return sorted({*self.conditions, *self.carried})

    @property
    def up(self) -> bool:
        return self.status is Status.UP

    @property
    def dead(self) -> bool:
        return self.status is Status.DEAD

    @property
    def bleed(self) -> int:
        return sum(injury.bleed for injury in self.injuries if not injury.bound)

    def becomes(self, status: Status, hp: int) -> "Character":
        """In a new state, with the counts of the last one cleared."""
        return evolve(self, status=status, hp=hp, successes=0, failures=0, track=0, turns=0)


def new_character(
    max_hp: MaxHp = 10,
    max_second: MaxSecond = 0,
    bonus: Bonus = 0,
    first_aid: FirstAid = 0,
    minion: Minion = False,
) -> Character:
    return Character(max_hp, max_hp, Status.UP, max_second, max_second, bonus, first_aid, minion)


must_be_alive = only_if(lambda character: not character.dead, "Already dead.")


def in_play(character: Character, game: Definition) -> Character:
    """The character as this definition sees them. Every rule and the sheet start here.

    Whoever is past a limit that has since been tightened stands one step short of it.
    """
    if character.up:
        return character
    if character.dead:
        return evolve(character, hp=max(character.hp, game.floor))
    if not game.rolled:
        return character.becomes(Status.OUT, 0)
    hp = max(character.hp, min(0, game.floor + 1))
    if character.status is not Status.DYING:
        return character.becomes(character.status, hp)
    fresh = character.becomes(Status.DYING, hp)
    match game.at_zero:
        case AtZero.TALLY:
            return evolve(
                fresh,
                successes=min(character.successes, game.successes - 1),
                failures=min(character.failures, game.failures - 1),
            )
        case AtZero.TRACK:
            return evolve(fresh, track=min(character.track or game.track_start, game.track_end - 1))
        case AtZero.TIMER:
            return evolve(fresh, turns=character.turns)
    return fresh


def is_dying(character: Character, game: Definition) -> bool:
    return character.status is Status.DYING and game.rolled


def invariants(character: Character) -> None:
    if character.hp > character.max_hp:
        raise Refused(f"The pool can't be above its maximum of {character.max_hp}.", "hp")
    if character.second > character.max_second:
        most = character.max_second
        raise Refused(f"The second pool can't be above its maximum of {most}.", "second")
    if (character.hp > 0) != character.up:
        raise Refused(f"Nobody is {character.status} at {character.hp}.", "status")


def reconcile(before: Character, character: Character) -> Character:
    """After a correction, bring the values that weren't edited into line with those that were."""
    hp, status, second = character.hp, character.status, character.second
    if status is before.status and (hp > 0) != before.up:
        status = Status.UP if hp > 0 else Status.DEAD if character.minion else Status.DYING
    if hp == before.hp:
        hp = character.max_hp if hp == before.max_hp else min(hp, character.max_hp)
        hp = max(1, hp) if status is Status.UP else min(0, hp)
    if second == before.second:
        most = character.max_second
        second = most if second == before.max_second else min(second, most)
    character = evolve(character, hp=hp, status=status, second=second)
    return character if status is Status.DYING else character.becomes(status, hp)


def keep_scars(before: Character, mended: Character) -> Character:
    kept = (each for each in before.injuries if each.permanent)
    bound = (evolve(each, bound=True) if each.bleed else each for each in kept)
    return evolve(mended, injuries=tuple(bound))
