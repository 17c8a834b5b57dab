"""Reading the keys that were pressed for a roll: as its faces, or as what they add up to."""

import re
from typing import NamedTuple

from woundcard.engine import Dice, Refused

SEPARATORS = " +,"


class TypedDice(NamedTuple):
    faces: tuple[int, ...] | None
    """The faces so far, if the keys can be faces of these dice."""
    sum: int | None
    """The number, if the keys can be what several dice add up to."""

    def complete(self, dice: Dice) -> bool:
        return self.faces is not None and len(self.faces) == dice.thrown


def read(typed: str, dice: Dice) -> TypedDice:
    """Raises `Refused` if the keys can be neither."""
    runs = re.split(f"[{SEPARATORS}]+", typed.strip(SEPARATORS))
    if not all(re.fullmatch("[0-9]{1,40}", run) for run in runs):
        raise Refused(f"“{typed}” isn't a throw of {dice}.")
    one_number = dice.thrown > 1 and typed.isdigit() and not typed.startswith("0")
    as_sum = int(typed) if one_number and dice.kept <= int(typed) <= dice.highest else None
    faces = [
        face for run in runs for face in (_split(run, dice) if dice.thrown > 1 else [int(run)])
    ]
    # Most ten-sided dice show their 10 as a 0.
    faces = [face or (10 if dice.sides == 10 else 0) for face in faces]
    try:
        if len(faces) > dice.thrown:
            dice.accept(tuple(faces))
        return TypedDice(tuple(map(dice.accept_face, faces)), as_sum)
    except Refused:
        if as_sum is None:
            raise
        return TypedDice(None, as_sum)


def _split(digits: str, dice: Dice) -> list[int]:
    """A face ends where no further digit could extend it."""
    faces, face = [], ""
    for digit in digits:
        face += digit
        if face == "0" or int(face) * 10 > dice.sides:
            faces.append(int(face))
            face = ""
    return [*faces, int(face)] if face else faces
