"""Who may ask for what. The GM may do anything. A player looks after their own cards, and helps.

A refusal reads the same whatever the table hides, so a player can't learn anything by asking.
"""

from typing import Any, NamedTuple

from woundcard.engine import Action, Game, Refused, Tone
from woundcard.engine.fields import Kind
from woundcard.table import commands as c
from woundcard.table import helpers, jobs, queues
from woundcard.table.history import Timeline
from woundcard.table.model import ITS_OWN, Command, JobKind, Table

PLAYERS_COMMANDS = (c.Act, c.Correct, c.AddEffect, c.EndEffect, c.EndTurn)
"""What a player may send, besides answers, take-backs and Undo, which are never held."""


class Actor(NamedTuple):
    id: str = ""
    cards: frozenset[str] | None = None
    """A player's own cards. None is the GM, or someone who plays alone."""
    name: str = ""
    """What Undo calls them."""


GM = Actor()


def check_allowed(timeline: Timeline, command: Command, actor: Actor) -> None:
    if isinstance(command, c.Undo) and actor.cards is not None:
        if not timeline.undo or timeline.undo[-1].actor != actor.id:
            raise Refused("You can take back your last act only while nothing has followed it.")
    elif not may(timeline, command, actor):
        if (table := timeline.table) and isinstance(command, c.AnswerPrompt):
            card = table.card(command.card)
            # The roll may have been theirs to make when they made it.
            if card and not card.enemy:
                queues.still_asked(table, card, command.prompt, command.answer)
        raise Refused("That is for the GM to do.")


def may(timeline: Timeline, command: Command, actor: Actor) -> bool:
    table, own = timeline.table, actor.cards
    if own is None:
        return True
    if table is None or _reuses_anothers_id(timeline, table, command, actor):
        return False
    entered = timeline.seen.get(actor.id, ())
    match command:
        case c.TakeBack(act=act):
            return act.partition(".")[0] in entered
        case c.AnswerPrompt(for_all=False):
            return _may_answer(table, command.card, own, entered)
        case c.Act():
            return _may_act(table, command, own)
        case c.AddEffect(effect=effect) if effect.then or not (
            effect.anchor == ITS_OWN or _on_stage(table, effect.anchor)
        ):
            return False
    named = c.cards_named(command)
    return isinstance(command, PLAYERS_COMMANDS) and bool(named) and own.issuperset(named)


def is_aid(game: Game[Any], action: Action) -> bool:
    """Whether a player may play it on an ally: it heals, takes a helper, or says that it is aid."""
    keys = [key for key in game.dock if key.action == action.id]
    heals = bool(keys) and all(key.tone is Tone.GOOD for key in keys)
    return not action.moves_the_story and (
        heals or action.aid or any(f.skill for f in action.fields)
    )


def _reuses_anothers_id(timeline: Timeline, table: Table, command: Command, actor: Actor) -> bool:
    """Whether the command has the id of someone else's act, and so would claim that act."""
    return (
        any(each.id == command.id for each in table.held)
        or any(job.command == command.id for card in table.cards for job in card.queue)
        or any(command.id in ids for other, ids in timeline.seen.items() if other != actor.id)
    )


def _on_stage(table: Table, card_id: object) -> bool:
    return not card_id or any(card.id == card_id for card in table.cards)


def _may_answer(table: Table, card_id: str, own: frozenset[str], entered: tuple[str, ...]) -> bool:
    card = table.card(card_id)
    if card is None or not card.queue:
        return card_id in own or (card is not None and not card.enemy)
    job = card.queue[0]
    # A rest's jobs carry the id of whichever answer let the clock run on, and that may be theirs.
    own_act = job.command in entered and not (
        job.action and table.rules.action(job.action).moves_the_story
    )
    helps = own_act or job.helper in own
    if helps and job.stage in (*jobs.ACTIONS, JobKind.CUT_SHORT) and not card.enemy:
        return True  # A helper makes their own check.
    if card_id not in own:
        return False
    # An amount's dice are thrown once for all of its targets, so they may decide another's wound.
    others = (each for each in table.cards if each.id not in own)
    asked = jobs.waiting_on(table.rules, table.rulings, card) if job.dice else None
    return not (
        asked
        and asked.prompt.id == "amount"
        and any(each.id == job.id for other in others for each in other.queue)
    )


def _may_act(table: Table, command: c.Act, own: frozenset[str]) -> bool:
    action = table.rules.action(command.action)
    if action.moves_the_story:
        return False
    for plan in command.plans.values():
        if not own.issuperset(filter(None, map(helpers.helper_in, plan.values()))):
            return False
        for aimed in (plan.get(field.id) for field in action.fields if field.kind is Kind.TARGET):
            targets = aimed if isinstance(aimed, list | tuple) else [aimed]
            if not all(_on_stage(table, each) for each in targets):
                return False
    helping = bool(own) and is_aid(table.rules, action)
    allies = {card.id for card in table.cards if helping and not card.enemy}
    return set(command.plans) <= own | allies
