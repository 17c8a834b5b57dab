"""A card's forecasts, as the odds scheduler has them so far."""

from collections.abc import Iterator
from typing import NamedTuple

from woundcard.engine import Forecast, Helper, Question, Refused, Standing
from woundcard.engine.fields import Field
from woundcard.engine.forecasts import TOO_MUCH
from woundcard.engine.words import percent
from woundcard.table import effect_odds
from woundcard.table.allies import Allies
from woundcard.table.certain import certain_state
from woundcard.table.model import Table, TableCard
from woundcard.table.situations import Situations, about_to_change, rest_under_way
from woundcard.ui.card import helper_bonuses
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.session import Session

TYPED_HELPER = "Your helper"


class ForecastView(NamedTuple):
    question: Question
    figure: Forecast | None = None
    missing: str = ""
    takes_a_bonus: bool = False
    """Nobody at the table has the skill that it reads, so a helper's number can be typed."""
    without: str = ""
    """The name of a rest that is under way. The figures don't count its remaining time."""


def forecasts(session: Session, card: TableCard) -> Iterator[ForecastView]:
    table, odds = session.table, session.odds
    standings = {
        table.rules.standing(each, table.rulings)
        for each in (card.state, certain_state(table, card))
    }
    # Someone who has surely fallen, but still owes a roll, would get a standing hero's questions.
    if about_to_change(table, card) or len(standings) > 1:
        return
    without = "" if standings == {Standing.DYING} else rest_under_way(table, card)
    allies = odds.once("allies", lambda earlier: Allies(table, earlier)).of(card)
    situation = odds.once("situations", lambda _earlier: Situations(table)).of(card)
    for at, question in enumerate(
        effect_odds.questions(table.rules, card.state, situation, allies)
    ):
        helpers, skill = allies, question.skill
        unaided = bool(skill) and not any(skill in each.skills for each in allies)
        bonus = helper_bonuses.recall(session, _field_for(table, skill)) if unaided else None
        if bonus is not None:
            helpers = (Helper(TYPED_HELPER, {skill: bonus}),)
            question = effect_odds.questions(table.rules, card.state, situation, helpers)[at]
        key = (table.game, question.title, card.state, situation.key, repr(helpers))
        answer = odds.answer(key, question.work)
        if isinstance(answer, Refused):
            yield ForecastView(question, missing=str(answer))
        else:
            yield ForecastView(question, answer, takes_a_bonus=unaided, without=without)


def chance_to_live(session: Session, card: TableCard, *, in_a_row: bool = False) -> str | None:
    """For someone dying: the chance as things stand, then each way to better it."""
    table = session.table
    if table.rules.standing(card.state, table.rulings) is not Standing.DYING:
        return None
    first = next(forecasts(session, card), None)
    if not (first and first.figure and first.figure.lines):
        return ""
    unaided, *others = first.figure.lines
    if unaided.share is None:
        return ""
    better = sorted((line for line in others if line.given), key=lambda line: line.share or 1)
    ways = [f"{'sure' if line.share is None else line.text} {line.given}" for line in better]
    if in_a_row and not unaided.share and ways[1:]:
        return f"{better[-2].text} to live {better[-2].given}, {ways[-1]}"
    if in_a_row:
        # A row has little room, but a bare 0% would read as a verdict.
        ways = [] if unaided.share else ways[-1:]
    return ", ".join([f"{percent(unaided.share)} {first.question.chance_of}", *ways])


def headline(session: Session, card: TableCard) -> str | None:
    """The odds under the pool. Blank while they are worked out, and None if there are none."""
    first = next(forecasts(session, card), None)
    if not (first and first.question.urgent):
        return chance_to_live(session, card)
    lines = first.figure.lines if first.figure else ()
    without = first.without and f", without this {first.without}"
    told = (f"{each.label}: {each.text}{without}" for each in lines[::-1] if each.text != TOO_MUCH)
    return next(told, "")


def helpers_bonus(session: Session, form: Form, *, skill: str) -> Dialog:
    """Asks for a friend's number before anyone rolls. Their roll's own form then starts with it."""
    field = helper_bonuses.as_last_typed(session, _field_for(session.table, skill))

    def submit() -> None:
        helper_bonuses.remember(session, field, form.value(field))

    return Dialog(TYPED_HELPER, "common/form.html", {"fields": [field]}, submit)


def _field_for(table: Table, skill: str) -> Field:
    for action in table.rules.actions:
        for field in action.fields:
            if skill and field.skill == skill:
                return field
    raise Refused("No roll in this game takes that helper's number.")
