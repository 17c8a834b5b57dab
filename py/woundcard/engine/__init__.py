"""Dice, prompts, actions, sheets, the clock and odds. It knows no game.

A game imports these names, and `woundcard.engine.words` for its sentences.
"""

from woundcard.engine.actions import Action, DockKey, Minutes, Offer, Tone, waiting
from woundcard.engine.chains import Working
from woundcard.engine.clock import Activity, Clock, Due, Standing, round_seconds
from woundcard.engine.dice import Dice
from woundcard.engine.errors import Refused
from woundcard.engine.fields import MAX_AMOUNT, Amount, flag, number, part, pick, target, text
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
from woundcard.engine.game import Fact, Game, Sample
from woundcard.engine.odds import Endings, Oracle, Spread, merged, tally
from woundcard.engine.prompts import Check, Choice, Option, Result, Roll
from woundcard.engine.referee import Referee
from woundcard.engine.reference import Entry, Ruling, Rulings, Source, entries_in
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

__all__ = [
    "MAX_AMOUNT",
    "Action",
    "Activity",
    "Amount",
    "Band",
    "Box",
    "Check",
    "Chip",
    "Choice",
    "Clock",
    "Counter",
    "Dice",
    "DockKey",
    "Due",
    "Endings",
    "Entry",
    "Fact",
    "Forecast",
    "ForecastLine",
    "Game",
    "Helper",
    "Meter",
    "Minutes",
    "Note",
    "Offer",
    "Option",
    "Oracle",
    "Part",
    "Question",
    "Referee",
    "Refused",
    "Result",
    "Roll",
    "Ruling",
    "Rulings",
    "Sample",
    "Sheet",
    "Source",
    "Spread",
    "Standing",
    "Stat",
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
    "part",
    "pick",
    "recovery",
    "round_seconds",
    "survival",
    "tally",
    "target",
    "text",
    "waiting",
]
