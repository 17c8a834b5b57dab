"""Custom effects: a name, counted down by rounds, by time or by somebody's turn."""

from collections.abc import Callable, Collection, Iterable

from attrs import evolve

from woundcard.engine import Refused
from woundcard.engine.records import check_limits
from woundcard.engine.words import counted, duration
from woundcard.table.model import Card, Effect, Table, Until, current_row, rows_of
from woundcard.table.play import Play


def add(play: Play, card_ids: Iterable[str], effect: Effect) -> None:
    rows = rows_of(play.table.cards)
    if not rows:
        raise Refused("There is nobody at this table yet.")
    acting = [card.id for card in rows[current_row(rows, play.shell.turn)]]
    if effect.until is Until.ROUNDS:
        # A round runs from this turn to the same turn again, wherever in the order that is.
        effect = evolve(effect, anchor=acting[0])
    elif effect.until is Until.TURN_END and effect.anchor in set(acting) - set(play.shell.ended):
        # The end of the present turn comes first, and is not the one meant.
        effect = evolve(effect, left=2)
    for card_id in card_ids:
        play.change(card_id, effects=(*play.card(card_id).effects, effect))
        check_limits(play.card(card_id))
        play.say(f"{effect.name}: {describe(effect, play.table)}.", play.card(card_id))


def remove(play: Play, card_id: str, index: int) -> None:
    card = play.card(card_id)
    for effect in card.effects[index : index + 1]:
        play.change(card_id, effects=card.effects[:index] + card.effects[index + 1 :])
        play.say(f"{effect.name} is removed.", card)


def describe(effect: Effect, table: Table) -> str:
    if effect.until is Until.SECONDS:
        return duration(effect.left)
    anchor = table.card(effect.anchor)
    if effect.until is Until.ROUNDS or anchor is None:
        return counted(effect.left, table.rules.round_word)
    edge = "start" if effect.until is Until.TURN_START else "end"
    return f"until the {edge} of {anchor.group or anchor.name}’s next turn"


def standing_alone(card: Card, company: Collection[str]) -> Card:
    """The card as it travels: an effect tied to the turn of someone left behind counts rounds."""
    effects = tuple(
        evolve(effect, until=Until.ROUNDS, anchor="")
        if effect.anchor and effect.anchor not in company
        else effect
        for effect in card.effects
    )
    return evolve(card, effects=effects)


def turn_starts(play: Play, card_ids: Collection[str]) -> None:
    _count(play, lambda each: each.until is not Until.TURN_END and each.anchor in card_ids)


def turn_ends(play: Play, card_ids: Collection[str]) -> None:
    _count(play, lambda each: each.until is Until.TURN_END and each.anchor in card_ids)


def round_ends(play: Play) -> None:
    _count(play, lambda each: each.until is not Until.SECONDS and each.anchor not in play.cards)


def time_passes(play: Play, seconds: int, rounds: int = 0) -> None:
    """`rounds` is how many went by with no turns played."""
    _count(play, lambda each: seconds if each.until is Until.SECONDS else rounds)


def _count(play: Play, spent: Callable[[Effect], int]) -> None:
    affected = [card for card in play.cards.values() if card.effects]
    for card in [card for card in affected if any(map(spent, card.effects))]:
        lasting = []
        for effect in card.effects:
            if (left := effect.left - spent(effect)) > 0:
                lasting.append(evolve(effect, left=left))
            else:
                play.say(f"{effect.name} ends.", card)
        play.change(card.id, effects=tuple(lasting))
