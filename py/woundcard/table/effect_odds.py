"""A card's forecasts while an effect is doing it harm, which no game's own questions foresee."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from woundcard.engine import (
    Choice,
    Forecast,
    ForecastLine,
    Game,
    Helper,
    Question,
    Referee,
    Refused,
    Rulings,
    Standing,
    Working,
    card_oracle,
    tally,
)
from woundcard.engine.forecasts import TOO_MUCH, settled
from woundcard.engine.odds import UNDECIDED
from woundcard.engine.referee import NeedsAnswer
from woundcard.engine.situation import Situation
from woundcard.engine.words import percent


class _OffTheCard(Exception):
    """A roll whose chances aren't known here. It isn't a `Refused`, which the odds pass over."""


def questions(
    game: Game[Any], state: Any, situation: Situation, helpers: Sequence[Helper]
) -> list[Question]:
    """The game's forecasts for a card.

    While an effect is harming it, a forecast of how that harm ends replaces those about recovery.
    """
    own = list(game.questions(state, situation, helpers))
    if not (name := situation.harm(state)):
        return own
    course = Question(
        f"If {name} runs its course",
        "Every effect goes on until its time is up or a save ends it, and anyone who keeps one "
        "going goes on doing so. Until then the card's own clock runs too, with any bleeding. Any "
        "dying that follows is played out to its end, and any injury table is rolled on. Nobody "
        "helps, no new harm comes, and nothing is spent unless a line says so.",
        lambda: _course(game, state, situation),
        chance_of=f"to live through {name}",
    )
    if game.standing(state, situation) is not Standing.DYING:
        return [course]
    if own and game.clock.needs_rounds(state, situation):
        return [e._replace(assumes=f"It counts {name}. Beyond that: {e.assumes}") for e in own]
    # Where the dying isn't played in rounds, the game's own questions give the effect no turn.
    apart = f"after the waiting roll, with no more {name}" if situation.owed else f"without {name}"
    return [course, *(each._replace(title=f"{each.title}, {apart}") for each in own)]


def _course(game: Game[Any], state: Any, situation: Situation) -> Working[Forecast]:
    rulings = situation.rulings

    def decided(each: Any) -> bool:
        dying = game.standing(each, rulings) is Standing.DYING
        return not (dying and game.clock.needs_rounds(each, rulings))

    def policy(choice: Choice) -> str | None:
        if choice.off_card_die:
            raise _OffTheCard(choice.label)
        return None if choice.faces else game.policy(choice)

    oracle = card_oracle(game.clock, situation, policy=policy)
    try:
        ends = yield from oracle.solve(decided, state, oracle.round())
    except _OffTheCard as roll:
        raise Refused(f"No odds: it can bring a {roll}, whose table only your book has.") from None
    odds = tally(ends, lambda each: game.standing(each, rulings).name, "UP", "DEAD")
    undecided = odds.get(UNDECIDED, Fraction())
    lives = 1 - odds["DEAD"] - undecided
    if not settled(lives, undecided):
        return Forecast((ForecastLine("Lives through it", TOO_MUCH),))
    up = percent(odds["UP"]) if settled(odds["UP"], undecided) else TOO_MUCH
    first = ForecastLine("Lives through it", percent(lives), lives)
    rescues = tally(ends, lambda each: _way_back(game, each, rulings))
    spending = [
        ForecastLine(f"{way} once it is over", percent(lives + share))
        for way, share in rescues.items()
        if way not in ("", UNDECIDED) and share
    ]
    if spending:
        first = first._replace(label="Lives through it with nothing spent")
    return Forecast((first, *spending, ForecastLine("Is up at the end", up)))


def _way_back(game: Game[Any], state: Any, rulings: Rulings) -> str:
    """For someone dead, the label of a button that spends a point of theirs and undoes it."""
    if game.standing(state, rulings) is not Standing.DEAD:
        return ""
    for offer in filter(None, (each.less for each in game.sheet(state, rulings).counters)):
        action = game.action(offer.action)
        with suppress(Refused, NeedsAnswer):
            after = action.rule(state, Referee(rulings), **action.accept(offer.values))
            if game.standing(after, rulings) is not Standing.DEAD:
                return offer.label
    return ""
