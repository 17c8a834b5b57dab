"""Dice, prompts, actions, sheets, the clock and odds. It knows no game.

A game imports these names, and `woundcard.engine.words` for its sentences.
"""

from woundcard.engine.actions import (
    Action,
    DockKey,
    Minutes,
    Offer,
    Tone,
    only_if,
    refuses,
    waiting,
)
from woundcard.engine.chains import Working
from woundcard.engine.clock import Activity, Clock, Due, Standing, round_seconds
from woundcard.engine.conditions import Conditions, Consequences
from woundcard.engine.dice import Dice
from woundcard.engine.errors import Refused
from woundcard.engine.fields import (
    MAX_AMOUNT,
    Amount,
    Ask,
    flag,
    number,
    part,
    pick,
    redeclared,
    rows,
    target,
    text,
)
from woundcard.engine.forecasts import (
    Forecast,
    ForecastLine,
    Helper,
    Question,
    card_oracle,
    hazard_curve,
    recovery,
    survival,
)
from woundcard.engine.game import Fact, Game, Preset, Sample
from woundcard.engine.modifiers import Edge, Modifier, Modifiers
from woundcard.engine.odds import Endings, Oracle, Spread, merged, tally
from woundcard.engine.profiles import Profile
from woundcard.engine.prompts import Check, Choice, Option, Result, Roll
from woundcard.engine.referee import Referee
from woundcard.engine.reference import Entry, Rulings, Source, entries_in
from woundcard.engine.rulings import Ruling, Shorthand
from woundcard.engine.sheet import (
    Band,
    Box,
    Chip,
    Counter,
    Meter,
    Note,
    Part,
    Sheet,
    Stat,
    Track,
    Why,
)
from woundcard.engine.timers import Timer, with_timers

__all__ = [
    "MAX_AMOUNT",
    "Action",
    "Activity",
    "Amount",
    "Ask",
    "Band",
    "Box",
    "Check",
    "Chip",
    "Choice",
    "Clock",
    "Conditions",
    "Consequences",
    "Counter",
    "Dice",
    "DockKey",
    "Due",
    "Edge",
    "Endings",
    "Entry",
    "Fact",
    "Forecast",
    "ForecastLine",
    "Game",
    "Helper",
    "Meter",
    "Minutes",
    "Modifier",
    "Modifiers",
    "Note",
    "Offer",
    "Option",
    "Oracle",
    "Part",
    "Preset",
    "Profile",
    "Question",
    "Referee",
    "Refused",
    "Result",
    "Roll",
    "Ruling",
    "Rulings",
    "Sample",
    "Sheet",
    "Shorthand",
    "Source",
    "Spread",
    "Standing",
    "Stat",
    "Timer",
    "Tone",
    "Track",
    "Why",
    "Working",
    "card_oracle",
    "entries_in",
    "flag",
    "hazard_curve",
    "merged",
    "number",
    "only_if",
    "part",
    "pick",
    "recovery",
    "redeclared",
    "refuses",
    "round_seconds",
    "rows",
    "survival",
    "tally",
    "target",
    "text",
    "waiting",
    "with_timers",
]
