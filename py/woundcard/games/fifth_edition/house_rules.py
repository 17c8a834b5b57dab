"""Common ways to make the game harsher. Each is off until a table turns it on."""

from typing import NamedTuple

from woundcard.engine import Ruling, Rulings, injury_tables, rows, text
from woundcard.engine.injury_tables import Span
from woundcard.engine.words import DAY, HOUR

LASTING_FAILURES = Ruling(
    "lasting_failures",
    "Failures that last",
    "By the rules, healing or becoming stable clears your failed death saves. As a house rule "
    "they stay, and your next fall starts with them.",
    {"off": "They are cleared", "rest": "Until any rest", "long_rest": "Until a long rest"},
)
FALLING_EXHAUSTS = Ruling(
    "exhaustion_on_falling",
    "Exhaustion on falling",
    "As a house rule, dropping to 0 HP costs a level of exhaustion, which bears on the death "
    "saves that follow.",
    {"off": "No exhaustion", "on": "A level for each fall"},
)
SLOW_RESTS = Ruling(
    "rest_lengths",
    "The length of rests",
    "As a house rule, rests take far longer, and restore no more than they did.",
    {"usual": "An hour, and a night", "slow": "A night, and a week"},
)


def short_rest_length(rulings: Rulings) -> int:
    return 8 * HOUR if SLOW_RESTS.switched(rulings) else HOUR


def long_rest_length(rulings: Rulings) -> int:
    return 7 * DAY if SLOW_RESTS.switched(rulings) else 8 * HOUR


class InjuryRow(NamedTuple):
    first: injury_tables.First
    last: injury_tables.Last
    name: injury_tables.Name
    text: injury_tables.Text = ""
    length: injury_tables.Count = None
    unit: injury_tables.Unit = Span.CURED

    def __str__(self) -> str:
        return injury_tables.in_words(self) + f": {self.text}" * bool(self.text)


_TO_START_FROM = (
    InjuryRow(1, None, "Broken arm", "That arm holds nothing.", 4, Span.WEEKS),
    InjuryRow(2, None, "Twisted knee", "You can't take the Dash action.", 1, Span.WEEKS),
    InjuryRow(3, 4, "Dazed", "You can't take reactions.", None, Span.REST),
    InjuryRow(5, 6, "Only a scratch", "", None, Span.NONE),
)
_GROUP, _IN_USE = "Injuries", ("injury_when", ("fall", "critical", "either"))

INJURY_WHEN = Ruling(
    "injury_when",
    "An injury table",
    "As a house rule, a bad hit leaves an injury. The card names it and counts it down, and the "
    "table applies it. Monsters take none. “Until a rest” means a long one.",
    {
        "never": "No injuries",
        "fall": "Roll on dropping to 0 HP",
        "critical": "Roll on a critical hit",
        "either": "Roll on either",
    },
    group=_GROUP,
)
INJURY_DICE = Ruling(
    "injury_dice",
    "The injury table's dice",
    "Every throw needs a row.",
    takes=text("Dice", blank=False, longest=20, default="d6"),
    only_when=_IN_USE,
    shorthand=injury_tables.DICE,
    group=_GROUP,
)
INJURIES = Ruling(
    "injuries",
    "The injuries",
    "The first rows are Woundcard's own, to start from.",
    takes=rows("Injuries", InjuryRow, injury_tables.MOST_ROWS, _TO_START_FROM),
    only_when=_IN_USE,
    check=injury_tables.check_rows,
    group=_GROUP,
)

RULINGS = (LASTING_FAILURES, FALLING_EXHAUSTS, SLOW_RESTS, INJURY_WHEN, INJURY_DICE, INJURIES)


def check(rulings: Rulings) -> None:
    if INJURY_WHEN.switched(rulings):
        dice = injury_tables.dice_in(INJURY_DICE.of(rulings))
        injury_tables.check_cover(INJURIES.of(rulings), dice, INJURIES.id)


def counts_falls(rulings: Rulings) -> bool:
    return LASTING_FAILURES.switched(rulings) or FALLING_EXHAUSTS.switched(rulings)
