"""A card's forecasts, as the odds scheduler has them so far."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from woundcard.engine import Forecast, Question, Refused, Standing
from woundcard.engine.words import percent
from woundcard.table import jobs
from woundcard.table.helpers import Allies
from woundcard.table.model import Table, TableCard
from woundcard.ui.odds_scheduler import OddsScheduler


class ForecastView(NamedTuple):
    question: Question
    figure: Forecast | None = None
    missing: str = ""


def forecasts(odds: OddsScheduler, table: Table, card: TableCard) -> Iterator[ForecastView]:
    if any(jobs.name_of(table.rules, job) for job in card.queue):
        return  # An act has yet to land, so any figure would be about a card that is gone.
    helpers = odds.once("allies", lambda: Allies(table)).of(card)
    situation = (
        table.game,
        tuple(table.rulings.items()),
        card.state,
        tuple((helper.name, *helper.skills.items()) for helper in helpers),
    )
    for question in table.rules.questions(card.state, table.rulings, helpers):
        answer = odds.answer((question.title, situation), question.work)
        if isinstance(answer, Refused):
            yield ForecastView(question, missing=str(answer))
        else:
            yield ForecastView(question, answer)


def chance_to_live(odds: OddsScheduler, table: Table, card: TableCard) -> str | None:
    """For someone dying: the chance as things stand, and with the best help if that is better."""
    if table.rules.standing(card.state, table.rulings) is not Standing.DYING:
        return None
    first = next(forecasts(odds, table, card), None)
    lines = first.figure.lines if first and first.figure else ()
    shares: list[Fraction] = [line.share for line in lines if line.share is not None]
    if first is None or not shares:
        return ""
    helped = f", {percent(max(shares))} with help" if max(shares) > shares[0] else ""
    return f"{percent(shares[0])} {first.question.chance_of}{helped}"
