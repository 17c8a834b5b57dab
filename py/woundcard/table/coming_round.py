"""A helper who is out of action now, but should be fit by the time that a rest is up."""

from contextlib import suppress
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any

from woundcard.engine import Action, Activity, Choice, Helper, Oracle, Refused, Standing
from woundcard.engine.forecasts import CARD_TOLERANCE
from woundcard.engine.odds import finish
from woundcard.engine.situation import Situation
from woundcard.table import effect_timing
from woundcard.table.active_effects import CardEffects, for_a_round
from woundcard.table.model import MAX_CARDS, Effect, Table, TableCard

_BUDGET = 3_000
"""Runs of a rule. A command waits for this, so a recovery that takes more isn't counted on."""


def helper_by_the_end(
    table: Table, card: TableCard, action: Action, *, taking_part: bool
) -> Helper | None:
    """What the card most likely brings once the action's time is up, if it is probably fit."""
    game, rulings = table.rules, table.rulings
    if not action.lasts or game.standing(card.state, rulings) is Standing.DEAD:
        return None
    if taking_part and action.why_not(card.state, rulings):
        return None
    acting = tuple(each for each in card.effects if each.acts)
    ruled = tuple(rulings.items())
    fit = _fit_state(table.game, ruled, card.id, card.state, acting, action.id, taking_part)
    return None if fit is None else game.helper(card.name, fit, rulings)


@lru_cache(maxsize=2 * MAX_CARDS)
def _fit_state(
    game_id: str,
    ruled: tuple[tuple[str, Any], ...],
    card_id: str,
    state: Any,
    effects: tuple[Effect, ...],
    action_id: str,
    taking_part: bool,
) -> Any:
    # A rest outlasts any turn order, so the card is taken alone, at the top of a round.
    card = TableCard(card_id, "Anyone", state, effects=effects)
    alone = Table(game_id, rulings=dict(ruled), cards=(card,), round_over=True)
    game, rulings, action = alone.rules, alone.rulings, alone.rules.action(action_id)
    slots = effect_timing.Order(alone).slots(card_id, effects)
    active = (CardEffects(game, effects, 1, slots),) * bool(effects)
    situation = Situation(rulings, 1, active, for_a_round=partial(for_a_round, game, 1))

    def policy(choice: Choice) -> str | None:
        return None if choice.faces else game.policy(choice)

    oracle = Oracle(game.clock, situation, policy=policy, budget=_BUDGET, tolerance=CARD_TOLERANCE)
    with suppress(Refused):
        assert action.lasts
        values = action.accept({})
        begin = [oracle.rule(action.begin, **values)] if taking_part and action.begin else []
        activity = Activity(action_id, values) if taking_part else Activity("wait")
        time = oracle.wait(action.lasts(values), activity)
        ends = finish(oracle.chain(*begin, time)(state))
        fit = {end: share for end, share in ends.items() if game.skills(end, rulings)}
        if sum(fit.values(), Fraction()) > Fraction(1, 2):
            return max(fit, key=fit.__getitem__)
    return None
