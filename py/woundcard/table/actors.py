"""Who may ask for what. The GM may do anything; a player looks after their own cards."""

from typing import NamedTuple

from woundcard.engine import Refused, Tone
from woundcard.table import commands as c
from woundcard.table import helpers
from woundcard.table.history import Timeline
from woundcard.table.model import Command, Table

_ON_OWN_CARDS = (c.Correct, c.AddEffect, c.EndEffect, c.AnswerPrompt, c.EndTurn)


class Actor(NamedTuple):
    id: str = ""
    cards: frozenset[str] | None = None
    """A player's own cards. None is the GM, or someone who plays alone."""


GM = Actor()


def check_allowed(timeline: Timeline, command: Command, actor: Actor) -> None:
    table = timeline.table
    if actor.cards is None:
        return
    if isinstance(command, c.Undo):
        if not timeline.undo or timeline.undo[-1].actor != actor.id:
            raise Refused(
                "Only your own last act can be taken back, and only while nothing has followed it."
            )
    elif table is None or not _players_may(table, command, actor.cards):
        raise Refused("That is for the GM to do.")


def _players_may(table: Table, command: Command, own: frozenset[str]) -> bool:
    named = set(c.cards_named(command))
    if isinstance(command, c.TakeBack):
        held = [c.cards_named(each) for each in table.held if each.id == command.act]
        named = set(held[0]) if held else named
        return bool(named) and named <= own
    if isinstance(command, c.Act):
        action = table.rules.action(command.action)
        lenders = {
            helpers.helper_in(value) for plan in command.plans.values() for value in plan.values()
        } - {""}
        if action.lasts or action.ends_fight or not lenders <= own:
            return False
        heals = any(key.action == action.id and key.tone is Tone.GOOD for key in table.rules.dock)
        allies = {card.id for card in table.cards if not card.enemy} if heals or lenders else set()
        return named <= own | allies
    return isinstance(command, _ON_OWN_CARDS) and named <= own
