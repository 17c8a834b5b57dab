"""Counting effects down, as turns, rounds and time go by."""

from collections.abc import Callable, Collection

from attrs import evolve

from woundcard.table import queues
from woundcard.table.model import Effect, Job, Until
from woundcard.table.play import Play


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
        lasting, endings = [], []
        for effect in card.effects:
            if (left := effect.left - spent(effect)) > 0:
                lasting.append(evolve(effect, left=left))
            elif effect.then:
                endings.append(Job(action=effect.then))
            else:
                play.say(f"{effect.name} ends.", card)
        play.change(card.id, effects=tuple(lasting))
        queues.enqueue(play, card.id, *endings)
