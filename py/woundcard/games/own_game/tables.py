"""The three lists in a definition: injuries, conditions and rests."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from woundcard.engine import Refused, flag, formulas, injury_tables, number, pick, text
from woundcard.engine.injury_tables import SECONDS, Span, check_names
from woundcard.engine.words import YEAR, duration

MOST_CONDITIONS = 30
MOST_RESTS = 4
ALL, HALF = "all", "half"

Penalty = Annotated[int, number("Penalty", 0, 20)]
Bleed = Annotated[int, number("Bleed", 0, 99)]
# Declared out here, since the row's own `text` would hide the function from Python 3.14.
ConditionName = Annotated[str, text("Condition", blank=False, longest=40)]


class InjuryRow(NamedTuple):
    first: injury_tables.First
    last: injury_tables.Last
    name: injury_tables.Name
    text: injury_tables.Text = ""
    length: injury_tables.Count = None
    unit: injury_tables.Unit = Span.CURED
    penalty: Penalty = 0
    bleed: Bleed = 0

    def __str__(self) -> str:
        costs = f", penalty {self.penalty}" * bool(self.penalty)
        costs += f", bleeds {self.bleed}" * bool(self.bleed)
        return injury_tables.in_words(self) + costs + f": {self.text}" * bool(self.text)


class ConditionRow(NamedTuple):
    name: ConditionName
    text: injury_tables.Text = ""

    def __str__(self) -> str:
        return self.name + f": {self.text}" * bool(self.text)


class RestRow(NamedTuple):
    name: Annotated[str, text("Rest", blank=False, longest=30)]
    length: Annotated[int, number("Takes", 1, 999)] = 1
    unit: Annotated[Span, pick("Unit", {each.value: each.value for each in SECONDS})] = Span.HOURS
    restores: Annotated[str, text("Restores", longest=20)] = ALL
    second: Annotated[bool, flag("Refills a second pool")] = True
    clears: Annotated[bool, flag("Ends conditions")] = False

    @property
    def seconds(self) -> int:
        return self.length * SECONDS[self.unit]

    @property
    def amount(self) -> str | formulas.Formula:
        """`ALL`, `HALF`, or a number or dice."""
        typed = self.restores.strip().lower()
        if typed in (ALL, "full", "everything"):
            return ALL
        if typed.replace(" ", "") in (HALF, "1/2", "½", "50%"):
            return HALF
        if ("/" in typed or "%" in typed) and "d" not in typed:
            raise Refused("Half is the only share that it takes.")
        return amount_in("0" if typed in ("", "none") else typed)

    @property
    def heals(self) -> bool:
        amount = self.amount
        return isinstance(amount, str) or bool(amount.dice) or amount.total([]) > 0

    def __str__(self) -> str:
        also = ", refills a second pool" * self.second + ", ends conditions" * self.clears
        return f"{self.name}, {duration(self.seconds)}, restores {self.amount}{also}"


def amount_in(typed: str) -> formulas.Formula:
    """A number, or one throw with anything added: `3`, `d4+1`."""
    formula = formulas.parse(typed.replace("%", "100"))
    if len(formula.dice) > 1:
        raise Refused(f"“{typed}” is too much to work out. Use one kind of die.")
    for dice in formula.dice:
        injury_tables.check_size(dice)
    return formula


def check_conditions(table: Sequence[ConditionRow]) -> None:
    check_names([row.name for row in table])


def check_rests(table: Sequence[RestRow]) -> None:
    check_names([row.name for row in table])
    for row in table:
        if row.seconds > YEAR:
            raise Refused(
                f"{row.name} takes more than the year that one skip of time can cover.", "length"
            )
        try:
            str(row.amount)
        except Refused as refusal:
            raise Refused(
                f"{row.name} restores all, half, a number or dice. {refusal}", "restores"
            ) from None


INJURIES = (
    InjuryRow(1, None, "Deep gash", "It bleeds until it is bound.", 3, Span.DAYS, bleed=1),
    InjuryRow(2, None, "Broken arm", "That arm holds nothing.", 4, Span.WEEKS, penalty=2),
    InjuryRow(3, 4, "Cracked ribs", "Every effort hurts.", 1, Span.WEEKS, penalty=1),
    InjuryRow(5, None, "Dazed", "Your ears ring.", None, Span.REST, penalty=1),
    InjuryRow(6, None, "Only a scratch", "", None, Span.NONE),
)
CONDITIONS = (
    ConditionRow("Poisoned", "You are sick, and do everything worse."),
    ConditionRow("Prone", "You are on the ground until you get up."),
    ConditionRow("Stunned", "You lose your turn."),
)
RESTS = (
    RestRow("Short rest", 1, Span.HOURS, "d6"),
    RestRow("Long rest", 8, Span.HOURS, ALL, clears=True),
)
