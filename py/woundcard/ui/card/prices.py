"""What a change of rulings does to the chance to live, as a form shows it."""

from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from woundcard.engine import Game, Rulings, Working
from woundcard.engine.situation import Situation
from woundcard.table import prices
from woundcard.table.situations import Situations, about_to_change
from woundcard.ui.session import Session

_MOST = 3


class Price(NamedTuple):
    title: str
    before: Fraction | None
    after: Fraction | None
    """None where the rules give no figure, or it isn't known yet."""
    known: bool = True

    @property
    def changed(self) -> bool:
        return self.known and self.before != self.after


def _ask(
    session: Session, key: Hashable, work: Callable[[], Working[prices.Chances]]
) -> prices.Chances | None:
    answer = session.odds.answer_now_if_quick(("price", key), work)
    return answer if answer is None or isinstance(answer, dict) else {}


def _of_a_fall(
    session: Session, game: Game[Any], rulings: Rulings, *, second: bool = False
) -> prices.Chances | None:
    # Typing a name needn't start the work afresh.
    rulings = {
        key: each
        for key, each in rulings.items()
        if game.named_by is None or key != game.named_by.id
    }
    work = partial(prices.second_fall if second else prices.first_fall, game, rulings)
    return _ask(session, (game.id, second, *rulings.items()), work)


def unaided(session: Session, game: Game[Any], rulings: Rulings) -> Fraction | None:
    return next(iter((_of_a_fall(session, game, rulings) or {}).values()), None)


def _compared(who: str, before: prices.Chances | None, after: prices.Chances | None) -> list[Price]:
    plans = list(after or before or [prices.UNAIDED])
    known, before, after = None not in (before, after), before or {}, after or {}
    first, *helped = plans
    titles = {first: f"{who}, {first[0].lower()}{first[1:]}"}
    titles |= {plan: f"{who} · {plan}" for plan in helped if plan in before and plan in after}
    return [
        Price(title, before.get(plan), after.get(plan), known) for plan, title in titles.items()
    ]


def _of_the_card(session: Session, before: Rulings, after: Rulings) -> Iterator[Price]:
    table = session.table
    card = table.card(session.view.card)
    if card is None or about_to_change(table, card):
        return
    seat = Situations(table).of(card)

    def chances(rulings: Rulings) -> prices.Chances | None:
        there = Situation(rulings, seat.place, seat.effects, seat.owed, seat.for_a_round)
        work = partial(prices.as_things_stand, table.rules, there, card.state)
        return _ask(session, (table.game, card.state, there.key), work)

    now, then = chances(after), chances(before)
    # A chart that now ends at another time has no figure to compare.
    if not (now and then) or next(iter(now)) == next(iter(then)):
        yield from _compared(f"{card.name} now", then, now)


def of_a_change(
    session: Session, game: Game[Any], before: Rulings, after: Rulings, *, at_the_table: bool
) -> list[Price]:
    """The odds before and after a change of rulings: a fall with no help, then a few that move."""
    first, *others = _compared(
        "A sample hero’s fall", *(_of_a_fall(session, game, each) for each in (before, after))
    )
    if before == after:
        return [first]
    if game.counts_falls(before) or game.counts_falls(after):
        again = (_of_a_fall(session, game, each, second=True) for each in (before, after))
        others[:0] = _compared("The sample’s second fall", *again)[:1]
    if at_the_table:
        others[:0] = [each for each in _of_the_card(session, before, after) if each.changed][:1]
    return [first, *(each for each in others if each.changed)][:_MOST]
