"""Previews in words: where an act would leave a card, and where its waiting acts will."""

from collections.abc import Hashable
from typing import Any, NamedTuple

from attrs import evolve

from woundcard.engine import Meter, Sheet, Standing, Tone
from woundcard.engine.words import figure, listed
from woundcard.table import jobs, previews, waiting
from woundcard.table.commands import Act, EndFight, EndTurn, NextRound, NextTurn, cards_named
from woundcard.table.held_acts import with_held_acts
from woundcard.table.model import Command, Table, TableCard
from woundcard.table.previews import Preview
from woundcard.ui.odds_scheduler import OddsScheduler

_WORKING = "landing"
"""What is pending, while that is still being worked out."""
_MOST_REPLAYED = 16
"""Each card's held acts are played on a copy of the whole table, which a crowd makes too slow."""


class PreviewText(NamedTuple):
    text: str
    """`5 → −2, dying`, or `20 → between 9 and 18`. Blank while it isn't known."""
    worse: bool = False
    """Whether the character may fall or die."""
    sure: bool = False
    """Whether a pool is sure to move, and in one direction."""
    moves: bool = False
    """Whether it tells of any change."""
    fall: str = ""
    """The end of the text if it is `worse`: `perhaps dying`."""


class _SoFar(NamedTuple):
    state: Any
    pending: str = ""
    has_figures: bool = False


def of(odds: OddsScheduler, table: Table, card: TableCard, command: Command) -> Preview | None:
    """None while it is being worked out."""
    key = (_situation(table, card), repr(evolve(command, id="")), previews.lenders(table, command))
    found = odds.answer_now_if_quick(key, lambda: previews.preview(table, card.id, command))
    return found if isinstance(found, Preview | None) else Preview(refusal=str(found))


def so_far(
    odds: OddsScheduler, table: Table, card: TableCard, *, whole: bool = True
) -> tuple[Any, str]:
    """A card's state with all that is certain of its waiting acts, and any change that is not.

    A table that isn't `whole` is a player's view, which may leave out some of what is held.
    """
    state, pending, has_figures = _in_its_own_queue(odds, table, card)
    # Figures from a lone card's own queue leave out the rounds that wait behind it.
    rounds_wait = table.lone and any(isinstance(each, NextRound) for each in table.held)
    if not (has_held_acts(table, card) or (rounds_wait and has_figures)) or pending == _WORKING:
        return state, pending
    if whole and len(table.cards) <= _MOST_REPLAYED and previews.holds_only_plain_acts(table):
        key = ("held", card.id, _situation(table, card))
        found = odds.answer_now_if_quick(key, lambda: previews.after_held_acts(table, card))
        if isinstance(found, Preview) and found.states:
            rest = change(table, state, found)
            return state, rest.text * rest.moves
    # What its own queue leaves open mustn't read as the last word.
    return state, f"{pending}, with more to land" if pending else "more to land"


def has_held_acts(table: Table, card: TableCard) -> bool:
    """Whether its table holds, behind a roll, an act on it or an End fight that may change it."""
    if not table.held or table.lone or table.skip:
        return False
    game = table.rules
    # The game's own ending may wake or kill whoever is down, or is felled by a turn ahead of it.
    if game.fight_ending and not card.enemy and any(isinstance(e, EndFight) for e in table.held):
        standing = game.standing(card.state, table.rulings)
        if standing is Standing.UP:
            if turns_wait(table) and any(each.repeat for each in card.effects):
                return True
        elif standing < Standing.DEAD and game.fight_ending.when(card.state, table.rulings):
            return True
    return any(isinstance(each, Act) and card.id in each.plans for each in table.held)


def turns_wait(table: Table) -> bool:
    held = (isinstance(each, NextRound | NextTurn | EndTurn) for each in table.held)
    return table.round_over or any(held)


def _in_its_own_queue(odds: OddsScheduler, table: Table, card: TableCard) -> _SoFar:
    if not card.queue:
        return _SoFar(card.state)
    found = _pending(odds, table, card)
    if not isinstance(found, previews.Pending):
        # While this is worked out, the card shows its values from before the act, marked Pending.
        out_of_date = found is None and any(jobs.name_of(table.rules, job) for job in card.queue)
        return _SoFar(card.state, _WORKING if out_of_date else "")
    state = found.shown
    rest = change(table, state, found.ends)
    standing = table.rules.standing(state, table.rulings)
    may_fall = rest.worse and standing < Standing.DYING
    # The roll's own panel says what it may do, but not what that means for the acts behind it.
    hidden = rest.moves and standing is not Standing.DYING and waiting.held_on(table, card)
    if (rest.sure or hidden) and rest.text:
        return _SoFar(state, rest.text, has_figures=rest.text != rest.fall)
    return _SoFar(state, rest.fall * may_fall or _passing_status(table, card, found))


def possible_states(odds: OddsScheduler, table: Table, card: TableCard) -> tuple[Any, ...]:
    """Each state in which a new act may find the card. Empty if that isn't known."""
    if not card.queue:
        return (card.state,)
    found = _pending(odds, table, card)
    return found.ends.states if isinstance(found, previews.Pending) else ()


def _pending(odds: OddsScheduler, table: Table, card: TableCard) -> object:
    key = _situation(table, card)
    return odds.answer_now_if_quick(key, lambda: previews.pending(table, card.id))


def _passing_status(table: Table, card: TableCard, found: previews.Pending) -> str:
    """Where acts behind a roll will lead, if the status on show is sure not to outlast them."""
    # An act that is held at the table isn't played for the ends, and may change them.
    held = with_held_acts(table).held
    if not waiting.held_on(table, card) or any(card.id in cards_named(each) for each in held):
        return ""
    now, *ends = (
        table.rules.sheet(each, table.rulings).status for each in (found.shown, *found.ends.states)
    )
    return "" if now in ends else listed(sorted({each.lower() for each in ends}), "or")


def as_shown(odds: OddsScheduler, table: Table, card: TableCard) -> TableCard:
    """The card that a player sees, for the menus and forms that start from it."""
    return evolve(card, state=_in_its_own_queue(odds, table, card).state) if card.queue else card


def _situation(table: Table, card: TableCard) -> Hashable:
    waits = repr((card.queue, table.held, table.skip)), table.round_over, table.lone
    hours = max(0, card.next_night - table.seconds)
    # What an effect does in a wait depends on whose turns come first.
    order = (table.turn, *(each.id for each in table.cards)) if card.effects else ()
    return table.game, *table.rulings.items(), card.state, card.effects, order, hours, waits


def change(table: Table, before: Any, preview: Preview) -> PreviewText:
    if not preview.states:
        return PreviewText("")
    game, rulings = table.rules, table.rulings
    now = game.sheet(before, rulings)
    ends = [(game.standing(each, rulings), game.sheet(each, rulings)) for each in preview.states]
    was, worst = game.standing(before, rulings), max(standing for standing, _ in ends)
    meters = [(each, _values(each, ends) or [each.value]) for each in now.meters]
    pools = [pool for pool in meters if not pool[0].minor]
    if worst is was and all(values == [meter.value] for meter, values in pools):
        # A lesser pool may take the whole of a hit.
        pools += [(each, values) for each, values in meters if values != [each.value]]
    worse = worst > was
    moved = [pool for pool in pools if pool[1] != [pool[0].value]] or ([] if worse else pools[:1])
    told = [_span(meter, values, named=len(pools) > 1) for meter, values in moved]
    moves = worse or any(values != [meter.value] for meter, values in pools)
    if not moves:
        # A hit on the dying may move no pool, but cost a failure.
        details = {each.detail for _, each in ends}
        if len(details) <= 2 and details.isdisjoint(("", now.detail)):
            told, moves = [listed(sorted(details), "or")], True
    # A new state is news even if it is no fall, as when someone who is down is knocked out.
    shifts = worst is was and all(
        each.status != now.status and each.tone is not Tone.GOOD for _, each in ends
    )
    if worse or shifts:
        maybe = "" if all(standing is worst for standing, _ in ends) else "perhaps "
        states = {each.status.lower() for standing, each in ends if standing is worst}
        told.append(maybe + listed(sorted(states), "or"))
    fall = told[-1] * worse
    # A hit on someone who is down already may start them part of the way to death.
    if worse and was is not Standing.UP and worst is Standing.DYING:
        details = {each.detail for _, each in ends}
        told += details if len(details) == 1 and "" not in details else ()
    sure = any(not values[0] <= meter.value <= values[-1] for meter, values in moved)
    return PreviewText(", ".join(told), worse, sure, moves, fall)


def _values(meter: Meter, ends: list[tuple[Standing, Sheet]]) -> list[int]:
    meters = (each for _, sheet in ends for each in sheet.meters)
    name = meter.fact or meter.label
    return sorted({each.value for each in meters if (each.fact or each.label) == name})


def _span(meter: Meter, values: list[int], *, named: bool) -> str:
    low, high = (figure(values[at]) for at in (0, -1))
    reach = (
        low
        if low == high
        else f"{low} or {high}"
        if len(values) == 2
        else f"between {low} and {high}"
    )
    # A label may end in a present figure, such as `(4 stress)`, which the act is about to change.
    name = meter.label.partition(" (")[0] + " " if named else ""
    return f"{name}{figure(meter.value)} → {reach}"


def sentences(preview: Preview) -> list[str]:
    """What a form says of its act: the log's own words, up to the first roll."""
    if preview.refusal:
        return [preview.refusal]
    if (prompt := preview.asks) is None:
        return list(preview.said)
    asks = f"Then asks: {prompt.label}{f', {prompt.needs}' if prompt.dice else ''}."
    return [*preview.said, asks.removesuffix(".") if asks.endswith("?.") else asks]
