"""The price of a ruling: a character's chance to live through a fall, under any rulings."""

from fractions import Fraction
from typing import Any

from woundcard.engine import (
    Choice,
    Game,
    Oracle,
    Referee,
    Rulings,
    Spread,
    Standing,
    Tone,
    Working,
    merged,
)
from woundcard.engine.fields import MAX_AMOUNT
from woundcard.engine.words import duration

Chances = dict[str, Fraction]
"""The chance to live under each plan, the unaided one first. Empty if there is no figure."""

UNAIDED = "With no help"


def _press(game: Game[Any], tone: Tone, state: Any, referee: Referee, amount: int) -> Any:
    key = next(key for key in game.dock if key.tone is tone)
    action = game.action(key.action)
    return action.rule(state, referee, **action.accept({**key.values, "amount": amount}))


def _oracle(game: Game[Any], rulings: Rulings) -> Oracle[Any]:
    def policy(choice: Choice) -> str | None:
        return None if choice.faces else game.policy(choice)

    return Oracle(game.clock, rulings, policy=policy)


def _falls(game: Game[Any], rulings: Rulings, states: Spread[Any]) -> Working[Spread[Any]]:
    """The states after a fall: each is healed in full, then hit for 1 more than its pool."""

    def hit(state: Any, referee: Referee) -> Any:
        state = _press(game, Tone.GOOD, state, referee, MAX_AMOUNT)
        pool = game.sheet(state, rulings).meters[0].value
        return _press(game, Tone.BAD, state, referee, min(MAX_AMOUNT, pool + 1))

    step, spreads = _oracle(game, rulings).rule(game.fall or hit), []
    for state, share in states.items():
        spreads.append(_scaled((yield from step(state)), share))
    return merged(spreads)


def _scaled(spread: Spread[Any], share: Fraction) -> Spread[Any]:
    return {state: each * share for state, each in spread.items()}


def as_things_stand(game: Game[Any], rulings: Rulings, state: Any) -> Working[Chances]:
    """The chances to live that the first forecast on the character's card gives."""
    for question in game.questions(state, rulings, ()):
        lines, curve = yield from question.work()
        if curve:
            return {f"Alive after {duration(curve[-1].seconds)}": curve[-1].alive}
        if lines and lines[0].share is not None:
            return {line.label: line.share for line in lines if line.share is not None}
        break
    return {}


def _lives(game: Game[Any], rulings: Rulings, states: Spread[Any]) -> Working[Chances]:
    settled, dying = Fraction(), []
    for state, share in states.items():
        if (standing := game.standing(state, rulings)) is not Standing.DYING:
            settled += share * (standing is not Standing.DEAD)
        elif chances := (yield from as_things_stand(game, rulings, state)):
            dying.append((chances, share))
        else:
            return {}
    # Only the plans that are open to all of the dying have one figure.
    plans = (
        [plan for plan in dying[0][0] if all(plan in each for each, _ in dying)] if dying else []
    )
    whole = sum(states.values())
    return {
        plan: (settled + sum(chances[plan] * share for chances, share in dying)) / whole
        for plan in (plans if dying else [UNAIDED] * bool(whole))
    }


def first_fall(game: Game[Any], rulings: Rulings) -> Working[Chances]:
    """The chances that the game's sample character lives through a fall."""
    fallen = yield from _falls(game, rulings, {game.make(game.sample.setup): Fraction(1)})
    return (yield from _lives(game, rulings, fallen))


def second_fall(game: Game[Any], rulings: Rulings) -> Working[Chances]:
    """The same for a character who lived through one fall, and has had no rest since."""
    fallen = yield from _falls(game, rulings, {game.make(game.sample.setup): Fraction(1)})
    oracle, ends = _oracle(game, rulings), []
    a_round = oracle.round()
    for state, share in fallen.items():
        ended = yield from oracle.solve(
            lambda each: game.standing(each, rulings) is not Standing.DYING, state, a_round
        )
        ends.append(_scaled(ended, share))
    living = {
        state: share
        for state, share in merged(ends).items()
        if game.standing(state, rulings) is not Standing.DEAD
    }
    return (yield from _lives(game, rulings, (yield from _falls(game, rulings, living))))
