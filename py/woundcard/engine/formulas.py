"""Amounts as people type them: `7`, `12+5`, `14/2` or `2d6+3`."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from woundcard.engine.dice import Dice
from woundcard.engine.errors import Refused
from woundcard.engine.fields import MAX_AMOUNT
from woundcard.engine.prompts import Roll
from woundcard.engine.referee import Referee
from woundcard.engine.words import figure

MAX_LENGTH = 40
MAX_THROW = 600
"""The most that the dice of one formula may add up to. Its odds must be quick to work out."""

_SIGNS = str.maketrans("−–—×÷", "---*/")
_TERM = re.compile(r"([0-9]*)d([0-9]+)|([0-9]+)")
_OPERATOR = re.compile(r" *([-+*/]) *")


class Formula(NamedTuple):
    """Numbers and dice, each after its operator. `*` and `/` come first, and `/` rounds down."""

    terms: tuple[tuple[str, int | Dice], ...]

    def __str__(self) -> str:
        return "".join(f"{operator}{term}" for operator, term in self.terms).removeprefix("+")

    @property
    def dice(self) -> tuple[Dice, ...]:
        return tuple(term for _, term in self.terms if isinstance(term, Dice))

    def total(self, thrown: Iterable[int] = ()) -> int:
        """The result, given the sum of each of its `dice`."""
        sums, products = iter(thrown), list[tuple[int, int]]()
        for operator, term in self.terms:
            value = next(sums) if isinstance(term, Dice) else term
            if operator in "+-":
                products.append((1 if operator == "+" else -1, value))
            else:
                sign, so_far = products.pop()
                products.append((sign, so_far * value if operator == "*" else so_far // value))
        return sum(sign * product for sign, product in products)

    def roll(self, referee: Referee, label: str = "Amount") -> int:
        """Ask for the dice. A throw that comes to less than 0 counts as 0."""
        added_up = all(operator in "+-" for operator, _ in self.terms)
        if added_up and len(self.dice) == 1 and ("+", self.dice[0]) in self.terms:
            amount = referee.roll(Roll(label, self.dice[0], self.total([0]), id="amount"))
        else:
            rolls = (Roll(label, dice, id="amount") for dice in self.dice)
            amount = self.total([referee.roll(roll) for roll in rolls])
        return max(0, min(MAX_AMOUNT, amount))


def parse(typed: str) -> Formula:
    """The formula, or `Refused` with what is wrong with it."""
    text = unicodedata.normalize("NFKC", typed).translate(_SIGNS).lower().strip()
    if len(text) > MAX_LENGTH:
        raise Refused(f"An amount takes at most {MAX_LENGTH} characters.")
    pieces = ["+", *_OPERATOR.split(text)]
    if re.search("[0-9][.,][0-9]", text):
        raise Refused(f"“{text}” isn't a whole number.")
    if text[-1:] in "+-*/d":
        raise Refused(f"“{text}” is unfinished." if text else "The amount is blank.")
    if not all(map(_TERM.fullmatch, pieces[1::2])):
        raise Refused(f"“{text}” isn't a number, a sum such as 12+5, or dice such as 2d6+3.")
    formula = Formula(tuple(zip(pieces[::2], map(_term, pieces[1::2]), strict=True)))
    if ("/", 0) in formula.terms:
        raise Refused(f"“{text}” divides by 0.")
    if sum(dice.highest for dice in formula.dice) > MAX_THROW:
        raise Refused(f"“{text}” is too many dice. Throw them, and type the total.")
    highest = formula.total(dice.highest for dice in formula.dice)
    if highest > MAX_AMOUNT:
        raise Refused(f"An amount is at most {MAX_AMOUNT:,}.")
    if highest < 0 and not formula.dice:
        raise Refused(f"“{text}” comes to {figure(highest)}, and an amount can't be below 0.")
    return formula


def _term(text: str) -> int | Dice:
    count, is_dice, sides = text.partition("d")
    if not is_dice:
        return int(text)
    dice = Dice(int(count or 1), int(sides))
    if dice.kept < 1 or dice.sides < 2:
        raise Refused(f"There are no such dice as “{text}”.")
    return dice
