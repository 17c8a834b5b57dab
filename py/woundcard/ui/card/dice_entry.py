"""Reading the keys that were pressed for a roll: as its faces, or as what they add up to."""

import re
from typing import NamedTuple, NoReturn

from woundcard.engine import Dice, Refused
from woundcard.engine.dice import Faces

SEPARATORS = " +,"
_MOST_THROWS = 2
"""The dock has room to ask between this many."""
_MOST_READINGS = 32
"""Kept at each digit, so that a long run can't take long to read."""


class TypedDice(NamedTuple):
    throws: list[Faces]
    """Each whole throw that the keys can be: for two d20s, `115` is 11 and 5, or 1 and 15."""
    so_far: Faces | None
    """The faces, if the keys can be a throw that isn't finished."""
    sum: int | None
    """The number, if the keys can be what several dice add up to."""


def read(typed: str, dice: Dice) -> TypedDice:
    """Raises `Refused` if the keys can be none of these."""
    runs = re.split(f"[{SEPARATORS}]+", typed.strip(SEPARATORS))
    if not all(re.fullmatch("[0-9]{1,40}", run) for run in runs):
        raise Refused(f"“{typed}” isn't a throw of {dice}.")
    one_number = dice.thrown > 1 and typed.isdigit() and not typed.startswith("0")
    as_sum = int(typed) if one_number and dice.kept <= int(typed) <= dice.highest else None
    readings: list[Faces] = [()]
    for run in runs:
        # Someone who parts their dice means each number as one face.
        whole = dice.thrown == 1 or (not typed.isdigit() and _face(run, dice))
        ways = [(int(run) or _face(run, dice),)] if whole else _splits(run, dice)
        readings = [(*each, *way) for each in readings for way in ways][:_MOST_READINGS]
    readings = [each for each in readings if len(each) <= dice.thrown and _legal(each, dice)]
    if not readings and as_sum is None:
        _refuse(runs, dice)
    throws = {tuple(sorted(each)): each for each in readings if len(each) == dice.thrown}
    if len(throws) > _MOST_THROWS:
        raise Refused("That can be read in several ways. Put a + between the dice.")
    so_far = next((each for each in readings if len(each) < dice.thrown), None)
    return TypedDice(list(throws.values()), so_far, as_sum)


def _face(digits: str, dice: Dice) -> int:
    """0 if the digits are no face of these dice.

    Most ten-sided dice show their 10 as a 0, and percentile dice their 100 as 00.
    """
    if (digits, dice.sides) in (("0", 10), ("00", 100)):
        return dice.sides
    return int(digits) if digits[0] != "0" and int(digits) <= dice.sides else 0


def _legal(faces: Faces, dice: Dice) -> bool:
    return all(1 <= face <= dice.sides for face in faces)


def _splits(digits: str, dice: Dice) -> list[Faces]:
    """The ways to read digits as faces, those with the fewest first."""
    up_to: list[list[Faces]] = [[()]]
    for end in range(1, len(digits) + 1):
        lasts = ((start, _face(digits[start:end], dice)) for start in reversed(range(end)))
        ways = [(*each, face) for start, face in lasts if face for each in up_to[start]]
        up_to.append(sorted(ways, key=len)[:_MOST_READINGS])
    return up_to[-1]


def _refuse(runs: list[str], dice: Dice) -> NoReturn:
    """Say what is wrong: too many faces, or one that these dice don't have."""
    if dice.thrown == 1:
        faces = [int(run) for run in runs]
    else:
        splits = (_splits(run, dice) or [_as_typed(run, dice)] for run in runs)
        faces = [face for each in splits for face in each[0]]
    for face in faces if len(faces) <= dice.thrown else ():
        dice.accept_face(face)
    dice.accept(tuple(faces))
    raise Refused(f"That isn't a throw of {dice}.")


def _as_typed(digits: str, dice: Dice) -> Faces:
    return tuple(map(int, digits)) if dice.sides < 10 else (int(digits),)
