"""Adding an effect and ending one by hand, and the check that any effect must pass."""

from collections.abc import Iterable
from itertools import count
from typing import Any

from attrs import evolve

from woundcard.engine import Game, Refused, formulas, number
from woundcard.engine.effects import Repeat
from woundcard.engine.records import check_limits
from woundcard.table import effect_words, effects, jobs, queues, ties
from woundcard.table.commands import AddEffect, EndEffect
from woundcard.table.model import ITS_OWN, MAX_ROUNDS, Counted, Effect, Job, JobKind
from woundcard.table.transaction import Transaction


def checked(game: Game[Any], effect: Effect) -> Effect:
    """The effect as a save holds it, or `Refused` if the game can't play it."""
    check_limits(effect)
    rules = game.effects
    for grant_id, amount in effect.carries.items():
        grant = rules.grant(grant_id)
        number(grant.label, 1, grant.most).accept(amount)
    if effect.save:
        rules.save(effect.save.kind)
    if effect.ends_if:
        rules.ending(effect.ends_if)
    if effect.source and rules.concentration is None:
        raise Refused("Nobody concentrates in this game.")
    if effect.counted is not Counted.AT_START and not effect.repeat:
        raise Refused(f"{effect.name} has no repeat to be counted by.")
    if effect.then:
        jobs.job_for(game, effect.then, {})
    if effect.then and (effect.id or effect.has_rules):
        raise Refused(f"{effect.name} is the rules' own effect, and can do nothing more.")
    if (effect.acts or effect.has_rules) and effect.by_turns and effect.left > MAX_ROUNDS:
        raise Refused(f"An effect that acts lasts at most {MAX_ROUNDS:,} {game.round_word}s.")
    return evolve(effect, repeat=_checked_repeat(game, effect.repeat)) if effect.repeat else effect


def _checked_repeat(game: Game[Any], repeat: Repeat) -> Repeat:
    key = game.effect_key(repeat.key)
    if unknown := repeat.values.keys() - set(key.options):
        raise Refused(f"{key.label} has no option “{min(unknown)[:40]}”.")
    values = jobs.without_defaults(game, key.action, {**key.values, **repeat.values, "amount": 1})
    kept = {name: value for name, value in values.items() if name in repeat.values}
    return evolve(repeat, amount=str(formulas.parse(repeat.amount)), values=kept)


def add(tx: Transaction, command: AddEffect) -> None:
    if not tx.cards:
        raise Refused("There is nobody at this table yet.")
    effect = evolve(command.effect, id="", pending=False)
    if effect.source and effect.source != ITS_OWN:
        _concentrate(tx, effect.source, effect.name)
    for card_id in dict.fromkeys(command.cards) if effect.has_rules else command.cards:
        if effect.source == ITS_OWN:
            _concentrate(tx, card_id, effect.name)
        own = evolve(effect, anchor=card_id) if effect.anchor == ITS_OWN else effect
        if effect.has_rules:
            source = ITS_OWN if effect.source == card_id else effect.source
            new_id = _free_id(command.id, tx.card(card_id).effects)
            own = evolve(own, id=new_id, source=source, pending=True)
        own = effects.place(tx, card_id, own)
        if not own.then:
            tx.say(f"{own.name}: {effect_words.time_left(own, tx.table)}.", tx.card(card_id))
        if own.pending:
            queues.enqueue(tx, card_id, Job(JobKind.EFFECT_BEGINS, effect=own.key))


def _free_id(wanted: str, others: Iterable[Effect]) -> str:
    taken = {each.id for each in others}
    return next(each for n in count() if (each := f"{wanted[-16:]}{n or ''}") not in taken)


def _concentrate(tx: Transaction, card_id: str, name: str) -> None:
    """An effect of the same name is the same spell, on one more target. Any other ends the last."""
    card, concentration = tx.card(card_id), tx.game.effects.concentration
    assert concentration is not None
    if not ties.concentrates(tx, card):
        if reason := tx.game.action(concentration.action).why_not(card.state, tx.header.rulings):
            raise Refused(f"{card.name} can't keep {name} going. {reason}", "source")
        queues.enqueue(tx, card_id, Job(action=concentration.action))
        return
    for each in card.effects:
        if each.source == ITS_OWN and each.name.casefold() != name.casefold():
            queues.enqueue(tx, card_id, ties.ending_of(each))
    queues.cut_ties(tx, card_id, but=name.casefold())


def remove(tx: Transaction, command: EndEffect) -> None:
    card, name = tx.card(command.card), command.name
    places = [
        at for at, each in enumerate(card.effects) if (each.name, each.id) == (name, command.effect)
    ]
    if not places:
        raise Refused(f"{name} has ended already.")
    at = command.index if command.index in places else places[0]
    if (effect := card.effects[at]).acts:
        queues.enqueue(tx, card.id, Job(JobKind.EFFECT_ENDS, effect=effect.key))
    else:
        tx.change(card.id, effects=card.effects[:at] + card.effects[at + 1 :])
        tx.say(f"{name} is removed.", card)
