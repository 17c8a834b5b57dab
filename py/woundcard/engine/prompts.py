"""The three questions that a rule can ask, and the answers that settle them."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from woundcard.engine.dice import Dice, Faces
from woundcard.engine.errors import Refused
from woundcard.engine.reference import Entry
from woundcard.engine.rulings import Ruling
from woundcard.engine.words import added, figure, listed, percent, signed

Answer = Faces | str
"""The faces thrown, or an id: an option, a `Result`, or what `total()` or `dice_sum()` gives."""

DECLINED = "declined"
"""The answer that passes up an optional roll."""

_TOTAL = re.compile(r"total:(-?[0-9]{1,4})")
_DICE_SUM = re.compile(r"sum:([0-9]{1,4})")


def total(number: int) -> str:
    """The answer that gives a roll's final total, modifiers included, in place of its faces."""
    return f"total:{number}"


def dice_sum(number: int) -> str:
    """The answer that gives what the kept dice add up to, before any modifier."""
    return f"sum:{number}"


def _thrown(dice: Dice, answer: Answer) -> int | None:
    """What the kept dice add up to, if the answer says."""
    if not isinstance(answer, str):
        return sum(dice.keep(dice.accept(answer)))
    match = _DICE_SUM.fullmatch(answer)
    return dice.accept_sum(int(match[1])) if match else None


def _stated_total(answer: str) -> int | None:
    match = _TOTAL.fullmatch(answer)
    return int(match[1]) if match else None


def _sum_of(dice: Dice, faces: Answer, bonus: int) -> str:
    if isinstance(faces, str):
        thrown = _thrown(dice, faces) or 0
        shown = f"{thrown} on the {'dice' if dice.kept > 1 else 'die that counts'}"
        return shown + f"{added(bonus)} = {figure(thrown + bonus)}" * bool(bonus)
    kept = dice.keep(faces)
    terms = " + ".join(map(str, kept)) + added(bonus)
    if bonus or len(kept) > 1:
        terms += f" = {figure(sum(kept) + bonus)}"
    return terms + _dropping(dice, faces)


def _dropping(dice: Dice, faces: Answer) -> str:
    dropped = None if isinstance(faces, str) else Counter(faces) - Counter(dice.keep(faces))
    return f" (dropping {listed(map(str, dropped.elements()))})" if dropped else ""


class Result(StrEnum):
    NATURAL_HIGH = "natural_high"
    PASSED = "passed"
    FAILED = "failed"
    NATURAL_LOW = "natural_low"

    @property
    def passed(self) -> bool:
        return self in (Result.NATURAL_HIGH, Result.PASSED)


class Check(NamedTuple):
    """A roll that passes or fails. A tie passes."""

    label: str
    dice: Dice
    bonus: int
    against: int
    naturals: bool = False
    """The highest throw always passes, and the lowest always fails."""
    special: tuple[Result, ...] = ()
    """The natural results that do more than pass or fail, and so are told apart. Each of these
    counts even without `naturals`."""
    hint: str = ""
    entry: Entry | None = None
    id: str = ""
    """Saved answers are filed under this, so it must not change when the label does."""
    decline: str = ""
    """The button that passes up an optional roll: see `Referee.optional_check`."""
    under: bool = False
    """It passes at or under the number. `NATURAL_HIGH`, the best throw, is then the lowest."""

    @property
    def takes_total(self) -> bool:
        return not (self.naturals or self.special)

    @property
    def best(self) -> int:
        return self.dice.kept if self.under else self.dice.highest

    @property
    def worst(self) -> int:
        return self.dice.highest if self.under else self.dice.kept

    def _natural(self, thrown: int) -> Result | None:
        if thrown == self.best and Result.NATURAL_HIGH in self.special:
            return Result.NATURAL_HIGH
        if thrown == self.worst and Result.NATURAL_LOW in self.special:
            return Result.NATURAL_LOW
        if self.naturals and thrown in (self.best, self.worst):
            return Result.PASSED if thrown == self.best else Result.FAILED
        return None

    def _verdict(self, total: int) -> Result:
        passed = total <= self.against if self.under else total >= self.against
        return Result.PASSED if passed else Result.FAILED

    def result_of(self, thrown: int) -> Result:
        return self._natural(thrown) or self._verdict(thrown + self.bonus)

    def results(self) -> Mapping[Result, str]:
        """What a player may simply declare, each with its label."""
        labels = {
            Result.NATURAL_HIGH: f"Natural {self.best}",
            Result.PASSED: "Passed",
            Result.FAILED: "Failed",
            Result.NATURAL_LOW: f"Natural {self.worst}",
        }
        shown = (Result.PASSED, Result.FAILED, *self.special)
        return {result: label for result, label in labels.items() if result in shown}

    def read(self, answer: Answer) -> Result:
        if (thrown := _thrown(self.dice, answer)) is not None:
            return self.result_of(thrown)
        if answer in ("passed", "failed", *self.special):
            return Result(str(answer))
        stated = _stated_total(str(answer))
        if stated is None or not self.takes_total:
            declared = listed(self.results(), "or")
            raise Refused(f"{self.label} takes the {self.dice} as thrown, {declared}.")
        return self._verdict(stated)

    def tell(self, answer: Answer) -> str:
        """The sum and its verdict."""
        verdict = self.results()[self.read(answer)].lower()
        if (thrown := _thrown(self.dice, answer)) is None:
            stated = _stated_total(str(answer))
            if stated is None:
                return f"{verdict} against {self.against}"
            return f"{figure(stated)} against {self.against}, {verdict}"
        if natural := self._natural(thrown):
            verdict = "passed" if natural.passed else "failed"
            return f"a natural {thrown}{_dropping(self.dice, answer)}, {verdict}"
        return f"{_sum_of(self.dice, answer, self.bonus)} against {self.against}, {verdict}"

    def branches(self) -> Mapping[str, Fraction]:
        return _results_of(self)

    @property
    def chance(self) -> Fraction:
        passes = (share for result, share in self.branches().items() if Result(result).passed)
        return sum(passes, Fraction())

    @property
    def face_needed(self) -> str:
        """What follows "You need": `17 or better`, `a natural 20`."""
        passing = [thrown for thrown in self.dice.sums() if self.result_of(thrown).passed]
        if not passing:
            return f"{'less' if self.under else 'more'} than the dice can give"
        needed = passing[-1] if self.under else passing[0]
        if needed == self.worst:
            return "any face at all"
        if needed == self.best:
            return f"a {'natural ' if self._natural(needed) else ''}{needed}"
        return f"{needed} or {'under' if self.under else 'better'}"

    @property
    def needs(self) -> str:
        return f"{self.face_needed} ({percent(self.chance)})"


@lru_cache(maxsize=1024)
def _results_of(check: Check) -> Mapping[str, Fraction]:
    shares: dict[str, Fraction] = defaultdict(Fraction)
    for thrown, share in check.dice.sums().items():
        shares[check.result_of(thrown)] += share
    return shares


class Roll(NamedTuple):
    """A roll whose total is the answer."""

    label: str
    dice: Dice
    bonus: int | None = None
    """With a bonus, even 0, a player may give any final total in place of the faces."""
    aim: tuple[int, str] | None = None
    """A total worth reaching, and what it does: `(12, "stops it all")`."""
    hint: str = ""
    entry: Entry | None = None
    id: str = ""
    decline: str = ""
    under: bool = False
    """The `aim` is a total to stay at or under."""

    @property
    def takes_total(self) -> bool:
        return self.bonus is not None

    def read(self, answer: Answer) -> int:
        if (thrown := _thrown(self.dice, answer)) is not None:
            return thrown + (self.bonus or 0)
        stated = _stated_total(str(answer))
        if stated is None or not (self.takes_total or stated in self.dice.sums()):
            raise Refused(f"{self.label} takes the {self.dice} as thrown.")
        return stated

    def tell(self, answer: Answer) -> str:
        rolled = self.read(answer)
        if _thrown(self.dice, answer) is None:
            return f"a total of {figure(rolled)}"
        return _sum_of(self.dice, answer, self.bonus or 0)

    def branches(self) -> Mapping[str, Fraction]:
        bonus = self.bonus or 0
        return {total(thrown + bonus): share for thrown, share in self.dice.sums().items()}

    @property
    def needs(self) -> str:
        if self.aim is None:
            kind = "sum" if self.dice.kept > 1 else "face"
            bare = f", before the {signed(self.bonus)}" if self.bonus else ""
            return f"any {kind}, {self.dice.kept} to {self.dice.highest}{bare}"
        wanted, effect = self.aim
        check = Check(self.label, self.dice, self.bonus or 0, wanted, under=self.under)
        if check.chance in (0, 1):
            return f"{'any' if check.chance else 'no'} face {effect} ({percent(check.chance)})"
        return f"{check.face_needed} {effect} ({percent(check.chance)})"


class Option(NamedTuple):
    id: str
    label: str
    hint: str = ""
    barred: bool = False
    """Shown greyed out, with the hint as the reason."""
    same_as: str = ""
    """An action whose button, while this choice waits, picks this option."""


class Choice(NamedTuple):
    """A pick among options, or with `faces` a table that may be either rolled on or picked from."""

    label: str
    options: tuple[Option, ...]
    faces: tuple[str, ...] = ()
    """The option that each face of one die gives, from 1 up."""
    standing: Ruling | None = None
    """A ruling with these same option ids, by which the table can answer once for all."""
    hint: str = ""
    entry: Entry | None = None
    id: str = ""
    off_card_die: str = ""
    """The die, such as `d8`, that the player throws on a table that only their own book has."""

    @property
    def decline(self) -> str:
        """A choice that can be passed up says so in an option."""
        return ""

    @property
    def dice(self) -> Dice | None:
        return Dice(1, len(self.faces)) if self.faces else None

    @property
    def takes_total(self) -> bool:
        return False

    def open_options(self) -> Mapping[str, Option]:
        return {option.id: option for option in self.options if not option.barred}

    def read(self, answer: Answer) -> str:
        if not isinstance(answer, str) and self.dice:
            return self.faces[self.dice.accept(answer)[0] - 1]
        if answer not in self.open_options():
            raise Refused(f"{self.label}: choose {listed(self.open_options(), 'or')}.")
        return str(answer)

    def tell(self, answer: Answer) -> str:
        label = self.open_options()[self.read(answer)].label
        return label if isinstance(answer, str) else f"{self.dice} shows {answer[0]}, {label}"

    def branches(self) -> Mapping[str, Fraction]:
        """Empty where there is no die: a choice has no odds of its own."""
        faces = self.faces
        return {pick: Fraction(faces.count(pick), len(faces)) for pick in dict.fromkeys(faces)}

    @property
    def needs(self) -> str:
        return f"a {self.dice}, or a pick" if self.dice else "a choice"


Prompt = Check | Roll | Choice
