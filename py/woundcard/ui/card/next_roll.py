"""The button that names a dying character's roll. It is found by pressing each button on a copy."""

from collections.abc import Iterator
from typing import NamedTuple

from woundcard.engine import Offer, Standing, Working
from woundcard.table import jobs
from woundcard.table.apply import apply
from woundcard.table.commands import Act, EndTurn, NextRound, NextTurn
from woundcard.table.history import Timeline
from woundcard.table.model import Command, Table, TableCard
from woundcard.table.progress import Progress, next_to_act
from woundcard.ui.card.prompts import prompt_view
from woundcard.ui.session import Session


class NextRoll(NamedTuple):
    action: str
    """The control that leads to it."""
    label: str
    """That control's usual name."""
    offer: Offer | None = None
    roll: str = ""


def next_roll(session: Session, card: TableCard) -> NextRoll | None:
    table = session.table
    dying = table.rules.standing(card.state, table.rulings) is Standing.DYING
    if not dying or card.queue or table.held or table.skipping:
        return None
    at_a_seat = session.view.at_a_seat

    def work() -> Working[list[NextRoll]]:
        # All in one step: a button that came a frame late would move under the finger.
        yield from ()
        for button, command in _time_controls(table, card, at_a_seat=at_a_seat):
            after = apply(Timeline(table), command).timeline.table
            then = after.card(card.id) if after else None
            if then and (asked := jobs.waiting_on(table.rules, table.rulings, then)):
                return [button._replace(roll=prompt_view(asked).title)]
        return []

    moment = (table.id, table.past, table.round, table.turn, table.ended, table.owed, card.ahead)
    key = ("next roll", *moment, card.id, card.state, card.effects, *table.rulings.items())
    found = session.odds.answer_now_if_quick(key, work)
    return found[0] if isinstance(found, list) and found else None


def _time_controls(
    table: Table, card: TableCard, *, at_a_seat: bool
) -> Iterator[tuple[NextRoll, Command]]:
    """The controls that move this card's time on, without passing over a turn in a fight."""
    if not table.lone:
        if card in Progress(table).acting and (table.taking_turns or not at_a_seat):
            yield NextRoll("end-turn", "End turn"), EndTurn(card.id)
        elif table.taking_turns and card in next_to_act(table) and not at_a_seat:
            yield NextRoll("next", "Next turn"), NextTurn()
    if not (table.fight or at_a_seat):
        yield NextRoll("round", table.rules.round_button), NextRound()
    for offer in table.rules.sheet(card.state, table.rulings).offers if table.lone else ():
        if offer.action == "wait" and offer.values:
            yield NextRoll("wait", offer.label, offer), Act("wait", {card.id: dict(offer.values)})
