"""Taking turns, and the GM's list of waiting rolls."""

from functools import partial
from typing import Any

from woundcard.engine import Refused
from woundcard.table import labels, waiting
from woundcard.table.commands import EndFight, EndTurn, GiveTurn, NextRound, NextTurn, StartFight
from woundcard.table.model import Table, rows_of
from woundcard.table.progress import Progress
from woundcard.ui.card import rolls
from woundcard.ui.card.prompts import prompt_view
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.places import fold_the_fallen, go
from woundcard.ui.playing import announce_card, play
from woundcard.ui.session import Session
from woundcard.ui.view import Screen

_LISTED_ROLLS = 30


def next_turn(session: Session) -> None:
    table = session.table
    acting = {card.id for card in Progress(table).acting} if table.held else set()
    for held in reversed(table.held):
        if isinstance(held, GiveTurn | NextRound | StartFight | EndFight):
            break
        # Nothing has moved, so another tap is impatience, and would pass over somebody's turn.
        if isinstance(held, NextTurn) or (isinstance(held, EndTurn) and acting == {held.card}):
            what = labels.act_of(held, table)
            raise Refused(f"{what} is waiting already, for {waiting.cause(table)}.")
    else:
        if table.round_over:
            word = table.rules.round_word
            raise Refused(f"The next {word} is waiting already, for {waiting.cause(table)}.")
    first = rows_of(table.cards)[0] if _is_at_ease(table) else ()
    command = GiveTurn(first[0].id) if not all(map(table.fallen, first)) else NextTurn()
    play(session, command, partial(fold_the_fallen, session))


def _is_at_ease(table: Table) -> bool:
    """Nobody is shown as acting, and nothing counts on the top row's having had the turn."""
    if not table.cards or table.lone or table.taking_turns or table.ended or table.held:
        return False
    return not (table.skip or any(card.effects or card.queue for card in table.cards))


def next_round(session: Session) -> None:
    play(session, NextRound(), partial(fold_the_fallen, session))


def end_turn(session: Session, *, card: str) -> None:
    play(session, EndTurn(card))


def open_next_roll(session: Session) -> None:
    owing = [card.id for card in session.table.cards if card.queue]
    if not owing:
        raise Refused("No roll is waiting.")
    view = session.view
    at = owing.index(view.card) + 1 if view.card in owing else 0
    view.selection = None
    go(session, Screen.TABLE, view.table, owing[at % len(owing)], in_row=True)
    view.making_rolls = True
    view.take_up(view.card)
    announce_card(session)


def waiting_list(session: Session) -> dict[str, Any]:
    owing = waiting.by_roll(session.table)
    asked = ((cards, session.waiting_on(cards[0])) for cards in owing[:_LISTED_ROLLS])
    listed = [(cards, prompt_view(each)) for cards, each in asked if each]
    first_choice = next((cards[0] for cards, each in listed if not each.prompt.dice), None)
    return {
        "waiting": listed,
        "first_for_all": first_choice and rolls.is_asked_of_others(session.table, first_choice),
        "waiting_for": waiting.how_many(session.table, owing),
        "waiting_count": len(owing),
        "held": waiting.held_at(session.table),
    }


def waiting_rolls(session: Session, _form: Form) -> Dialog:
    return Dialog(
        "Waiting rolls", "table/waiting.html", waiting_list(session) | {"table": session.table}
    )
