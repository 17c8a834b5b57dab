"""What the dock shows: its keys, and a readout of what the typed number would do."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from woundcard.engine import DockKey, Refused, Standing, Tone, formulas
from woundcard.engine.fields import NO_VALUES, Field, Kind
from woundcard.engine.prompts import Prompt
from woundcard.engine.words import counted, listed, ordinal
from woundcard.table import ordering, waiting
from woundcard.table.jobs import Asked
from woundcard.table.key_options import matters
from woundcard.table.model import TableCard
from woundcard.table.previews import Preview, is_sure_to_die
from woundcard.ui.card import dock, previews
from woundcard.ui.session import Session
from woundcard.ui.view import Dock

_MOST_TRIED = 6
"""For more states than this, every option shows: trying each would slow the tap."""


class Readout(NamedTuple):
    number: str
    text: str
    tone: Tone = Tone.PLAIN
    entered: str = ""
    """What the main button adds to its name: the amount, or the dice."""
    meanings: Mapping[str, str] = NO_VALUES
    """A button for each thing that the keys may mean, where that isn't certain."""


def context(session: Session, *, helping: bool = False) -> dict[str, Any]:
    """`helping` is for an ally's card, which takes no hit from this dock."""
    state, every_key, keys = session.view.dock, session.table.rules.dock, _keys_shown(session)
    asked = dock.rolling(session)
    choice = None if asked else _choice_in_hand(session)
    readout = _roll_readout(asked.prompt, state) if asked else _amount_readout(session)
    if helping and not asked and readout.entered:
        healing = [key for key in every_key if key.tone is Tone.GOOD]
        healed = _what_a_heal_does(session, healing)
        told = ", ".join(filter(None, (f"for {session.card.name}", healed)))
        readout = readout._replace(text=told, tone=Tone.PLAIN)
    if session.reply.typing:
        words = listed(filter(None, (readout.text, *readout.meanings.values())), "or")
        session.say(f"{readout.number}: {words}" if readout.number else "Blank.")
    options = {field.id: field for key in keys for field in _options_shown(session, key)}.values()
    return {
        "state": state,
        "asked": asked,
        "choice": choice,
        "put_off": not (asked or choice),
        "readout": readout,
        "buttons": keys,
        "shortcuts": {
            _first(every_key, Tone.BAD).id: "Enter",
            _first(every_key, Tone.GOOD).id: "Shift+Enter",
        },
        "ticks": [field for field in options if field.kind is Kind.FLAG],
        "picks": [(each, dock.picked(session, each)) for each in options if each.kind is Kind.PICK],
    }


def _choice_in_hand(session: Session) -> Asked | None:
    """A choice that the keys make way for. A keyboard can still begin an amount."""
    asked = dock.in_hand(session)
    begun = session.view.dock.typed and not dock.off_card_roll(session)
    return asked if asked and not (asked.prompt.dice or begun) and _keys_shown(session) else None


def _keys_shown(session: Session) -> list[DockKey]:
    """The keys that the card would accept. While a roll waits all show, as it may allow any."""
    table, view = session.table, session.view
    card = table.card(view.card) if view.selection is None else None
    dead = card and table.rules.standing(card.state, table.rulings) is Standing.DEAD
    in_doubt = card and (card.queue or table.held) and not (dead and is_sure_to_die(table, card))
    return [
        key
        for key in table.rules.dock
        if card is None
        or in_doubt
        or not table.rules.action(key.action).why_not(card.state, table.rulings)
    ]


def _options_shown(session: Session, key: DockKey) -> list[Field]:
    """The options that change what the key would do to a target, and any that is already set."""
    table, view, options = session.table, session.view, dock.options_of(session, key)
    chosen = {view.card} if view.selection is None else view.selection
    targets = (card for card in table.cards if card.id in chosen) if options else ()
    states, rolling = set[Any](), dock.rolling(session)
    for card in targets:
        shown = (previews.as_shown(session.odds, table, card).state,)
        # A key lands behind any roll that waits, and that roll may be what makes an option matter.
        possible = shown if rolling else previews.possible_states(session.odds, table, card)
        # Many ends differ by little but a number, so a spread of them stands for all.
        states.update(shown, possible[:: len(possible) // (_MOST_TRIED - 1) + 1])
        if len(states) > _MOST_TRIED:
            return options
    values = {field.id: dock.setting(session, field) for field in options}
    with suppress(Refused):
        if not (view.dock.prompt or (formula := formulas.parse(view.dock.typed)).dice):
            values["amount"] = formula.total()
    return [
        field
        for field in options
        if values[field.id] != field.default
        or any(matters(table.rules, key, field, each, table.rulings, values) for each in states)
    ]


def _first(keys: tuple[DockKey, ...], tone: Tone) -> DockKey:
    return next(key for key in keys if key.tone is tone)


def _amount_readout(session: Session) -> Readout:
    view, typed = session.view, session.view.dock.typed
    targets = (
        f"for {counted(len(view.selection), 'character')}" if view.selection is not None else ""
    )
    if roll := dock.off_card_roll(session):
        return Readout(
            typed, f"Read the {roll.off_card_die} on your book's table, and tap its outcome"
        )
    if _choice_in_hand(session):
        return Readout("", "Choose above")
    if not typed:
        return Readout("", targets or view.news or "Tap an amount" * bool(_keys_shown(session)))
    try:
        formula = formulas.parse(typed)
    except Refused as refusal:
        # An unfinished sum, such as `12+`, is not an error yet.
        with suppress(Refused):
            formulas.parse(f"{typed}2")
            if not typed.rstrip()[-1].isdigit():
                return Readout(typed, "")
        return Readout(typed, str(refusal), Tone.BAD)
    entered = str(formula if formula.dice else formula.total())
    text, worse = (targets, False) if targets else what_a_hit_does(session, session.card)
    return Readout(typed, text, Tone.BAD if worse else Tone.PLAIN, entered)


def what_a_hit_does(
    session: Session, card: TableCard, *, roomy: bool = False, keys: Sequence[DockKey] = ()
) -> tuple[str, bool]:
    """A preview for each key that may be meant, told once where they agree."""
    table = session.table
    if not table.lone and ordering.is_held_up(table):
        return f"Lands after {waiting.cause(table)}", False
    before = previews.as_shown(session.odds, table, card).state
    told: dict[str, str] = {}
    worse, no_pool = False, set[str]()
    for key in keys or _keys_meant(session):
        found = previews.of(session.odds, table, card, dock.act_of(session, key, [card]))
        change = previews.change(table, before, found) if found else previews.PreviewText("")
        text = _with_reasons(change, found) if found and roomy else change.text
        if found and (question := _decided_by(found, before)):
            text = f"Asks first: {question}"
        told.setdefault((found and found.refusal) or text, key.label)
        worse |= change.worse
        if change.text == change.fall:
            no_pool.add(text)
    pools = sum(not each.minor for each in table.rules.sheet(before, table.rulings).meters)
    # With several pools, the pool's name already says which key it is for.
    named = len(told) > 1 and pools == 1
    return (" · " if named else "; or ").join(
        f"{key}: {text}" if named or (len(told) > 1 and text in no_pool) else text
        for text, key in told.items()
        if text
    ), worse


def _what_a_heal_does(session: Session, keys: Sequence[DockKey]) -> str:
    """Of several keys, one whose pool is full has nothing to show."""
    table, card = session.table, session.card
    before = previews.as_shown(session.odds, table, card).state

    def moves(key: DockKey) -> bool:
        found = previews.of(session.odds, table, card, dock.act_of(session, key, [card]))
        return bool(found and previews.change(table, before, found).moves)

    return what_a_hit_does(session, card, keys=list(filter(moves, keys)) or keys[:1])[0]


def _decided_by(found: Preview, before: Any) -> str:
    """A choice that comes before all else and may spare the card. A range would hide it."""
    first = found.asks and not found.asks.dice and not found.said
    return found.asks.label if found.asks and first and before in found.states else ""


def _with_reasons(change: previews.PreviewText, found: Preview) -> str:
    """Why a hit does nothing, or the roll that it brings."""
    if found.asks and found.asks.dice and found.asks.id != "amount":
        return ", ".join(filter(None, (change.text, f"asks for {found.asks.label}")))
    return change.text if change.moves else " ".join(found.said) or change.text


def _keys_meant(session: Session) -> list[DockKey]:
    """The keys that harm. If a set tick is also for one that doesn't, every key with that tick."""
    keys, ticks = session.table.rules.dock, session.view.dock.ticks
    harming = [key for key in keys if key.tone in (Tone.BAD, Tone.WARN)]
    ticked = [key for key in keys if ticks.intersection(key.options)]
    return ticked if any(key not in harming for key in ticked) else harming


def _roll_readout(prompt: Prompt, state: Dock) -> Readout:
    assert prompt.dice is not None
    if not state.typed:
        return Readout("", "Tap the final total" if state.as_total else _next_die(prompt, 0))
    try:
        if (given := dock.only_meaning(prompt, state)) is not None:
            number = _spaced(given) if isinstance(given, tuple) else state.typed
            return Readout(number, prompt.tell(given), entered=number)
    except Refused as refusal:
        return Readout(state.typed, str(refusal), Tone.BAD)
    as_sum = f"{state.typed} in all" if prompt.dice.kept > 1 else f"{state.typed} counts"
    meanings = {
        meaning: listed(map(str, given)) if isinstance(given, tuple) else as_sum
        for meaning, given in dock.answers_typed(prompt, state).items()
    }
    if faces := dock.faces_so_far(prompt, state):
        return Readout(_spaced(faces), _next_die(prompt, len(faces)), meanings=meanings)
    return Readout(state.typed, "", meanings=meanings)


def _spaced(faces: tuple[int, ...]) -> str:
    return " ".join(map(str, faces))


def _next_die(prompt: Prompt, entered: int) -> str:
    if prompt.dice is None or prompt.dice.thrown == 1:
        return f"Tap the {prompt.dice}’s face"
    either = ", or their sum" if not entered and prompt.dice.kept > 1 else ""
    return f"Tap the {ordinal(entered + 1)} die{either}"
