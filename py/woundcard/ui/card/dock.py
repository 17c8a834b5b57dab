"""The dock: the keys under the thumb that take every amount and every die."""

import re
from contextlib import suppress
from typing import Any

from attrs import evolve

from woundcard.engine import Choice, DockKey, Refused, Tone, formulas
from woundcard.engine.fields import Field, Kind
from woundcard.engine.prompts import Answer, Prompt, dice_sum, total
from woundcard.table.commands import Act, AnswerPrompt
from woundcard.table.jobs import Asked
from woundcard.table.model import TableCard
from woundcard.ui import kept_amount
from woundcard.ui.card import dice_entry, rolls
from woundcard.ui.playing import play
from woundcard.ui.session import Session
from woundcard.ui.view import Dock, Share


def rolling(session: Session) -> Asked | None:
    """The roll that the keys are answering, if any.

    An amount that is half typed stays an amount.
    """
    dock = session.view.dock
    asked = None if dock.typed and not dock.prompt else in_hand(session)
    return asked if asked and asked.prompt.dice else None


def in_hand(session: Session) -> Asked | None:
    """The roll or choice that the open card waits on, unless it is put off."""
    view = session.view
    card = session.table.card(view.card) if view.selection is None else None
    asked = session.waiting_on(card) if card else None
    return asked if asked and asked.id != view.put_off.get(view.card) else None


def off_card_roll(session: Session) -> Choice | None:
    """A waiting roll whose die is read on the book's own table. Its face is no amount."""
    asked = in_hand(session)
    if asked and isinstance(asked.prompt, Choice) and asked.prompt.off_card_die:
        return asked.prompt
    return None


def options_of(session: Session, key: DockKey) -> list[Field]:
    fields = session.table.rules.action(key.action).fields
    return [field for field in fields if field.id in key.options]


def picked(session: Session, field: Field) -> Any:
    chosen = session.view.picks.get(field.id)
    return chosen if chosen in field.options else field.default


def setting(session: Session, field: Field) -> Any:
    return (
        field.id in session.view.dock.ticks if field.kind is Kind.FLAG else picked(session, field)
    )


def act_of(session: Session, key: DockKey, targets: list[TableCard]) -> Act:
    """What a key would play, with the amount that is typed."""
    dock = session.view.dock
    if not dock.typed or dock.prompt:
        raise Refused(f"The amount is blank. Tap a number first, then {key.label}.")
    formula = formulas.parse(dock.typed)
    values: dict[str, Any] = {} if formula.dice else {"amount": formula.total()}
    label = f"{key.label} {values.get('amount', formula)}"
    options = options_of(session, key)
    label += "".join(f", {each.label.lower()}" for each in options if each.id in dock.ticks)
    values |= {field.id: setting(session, field) for field in options}
    shares = dock.shares if session.view.selection is not None else {}
    plans = {
        card.id: {**values, **key.values}
        for card in targets
        if shares.get(card.id) is not Share.NONE
    }
    if not plans:
        raise Refused("Every target is set to None.")
    halved = tuple(card_id for card_id in plans if shares.get(card_id) is Share.HALF)
    return Act(
        key.action, plans, dice=str(formula) if formula.dice else "", label=label, halved=halved
    )


def answers_typed(prompt: Prompt, dock: Dock) -> dict[str, Answer]:
    """Each whole answer that the keys can mean: its `faces`, their `sum`, or a `total`."""
    assert prompt.dice is not None
    if dock.as_total:
        # Penalties can take a total below 0, which no amount can be.
        if below := re.fullmatch(r"\s*[-−–]\s*([0-9]{1,3})\s*", dock.typed):
            return {"total": total(-int(below[1]))}
        formula = formulas.parse(dock.typed)
        if formula.dice:
            raise Refused("A total is a number.")
        return {"total": total(formula.total())}
    reading = dice_entry.read(dock.typed, prompt.dice)
    found: dict[str, Answer] = dict(zip(("faces", "other-faces"), reading.throws, strict=False))
    if reading.sum is not None:
        found["sum"] = dice_sum(reading.sum)
    return found


def only_meaning(prompt: Prompt, dock: Dock) -> Answer | None:
    """The answer, where the keys can mean nothing else."""
    found = answers_typed(prompt, dock)
    # A 5 may be the first of two dice, and 11 may be two 1s.
    return None if len(found) != 1 or faces_so_far(prompt, dock) else next(iter(found.values()))


def faces_so_far(prompt: Prompt, dock: Dock) -> tuple[int, ...]:
    """Empty unless the keys can be a throw that isn't finished."""
    assert prompt.dice is not None
    return () if dock.as_total else dice_entry.read(dock.typed, prompt.dice).so_far or ()


def type_key(session: Session, *, text: str, prompt: str = "") -> None:
    """`prompt` is the roll that the dock was showing when the key was pressed."""
    dock = kept_amount.before_a_key(session.view.dock, text)
    if not dock.typed:
        if not text.strip():
            return
        asked = session.waiting_on(session.card) if prompt else None
        if prompt and (asked is None or asked.id != prompt):
            raise Refused("That roll is no longer waiting.")
        dock = evolve(dock, prompt=prompt if in_hand(session) else "")
    if len(dock.typed) >= formulas.MAX_LENGTH:
        raise Refused(f"The dock takes at most {formulas.MAX_LENGTH} characters.")
    session.view.dock, session.reply.typing = evolve(dock, typed=dock.typed + text), True


def erase(session: Session) -> None:
    session.view.dock = evolve(session.view.dock, typed=session.view.dock.typed[:-1], kept=False)
    session.reply.typing = True


def clear(session: Session) -> None:
    session.view.dock, session.reply.typing = evolve(session.view.dock, typed=""), True


def toggle_tick(session: Session, *, field: str) -> None:
    session.view.dock = evolve(session.view.dock, ticks=session.view.dock.ticks ^ {field})
    session.reply.typing = bool(session.view.dock.typed)


def remember_pick(session: Session, *, name: str, value: str) -> None:
    session.view.picks = session.view.picks | {name: value}
    session.reply.typing = bool(session.view.dock.typed)


def toggle_total(session: Session, *, prompt: str) -> None:
    session.view.dock = evolve(
        session.view.dock, as_total=not session.view.dock.as_total, prompt=prompt
    )


def toggle_keys(session: Session) -> None:
    session.view.keys_hidden = not session.view.keys_hidden


def put_off(session: Session, *, prompt: str) -> None:
    """Digits that were tapped before Later were meant as an amount, unless they read as dice."""
    view, asked = session.view, rolling(session)
    with suppress(Refused):
        dice = asked.prompt.dice if asked and not view.dock.as_total else None
        # Two digits could be an amount, but 204 is far likelier to be a 20 and a 4.
        if dice and len(view.dock.typed) > 2 and dice_entry.read(view.dock.typed, dice).throws:
            session.tell(f"{view.dock.typed.strip()} is cleared, as it reads as the dice.")
            view.dock = evolve(view.dock, typed="")
    view.put_off = view.put_off | {view.card: prompt}
    view.dock = evolve(view.dock, prompt="", as_total=False)


def take_up(session: Session, *, prompt: str) -> None:
    """Digits that were tapped before Roll now were meant as the die, unless they can't be."""
    dock, asked = session.view.dock, session.waiting_on(session.card)
    typed = "" if dock.kept else dock.typed
    session.view.dock = Dock(ticks=dock.ticks, aside=dock.typed) if dock.kept else Dock()
    session.view.take_up(session.view.card)
    if typed and asked and asked.id == prompt and asked.prompt.dice:
        with suppress(Refused):
            dice_entry.read(typed, asked.prompt.dice)
            session.view.dock = Dock(typed, prompt)


def press_key(session: Session, *, action: str) -> None:
    key = next((key for key in session.table.rules.dock if key.id == action), None)
    if key is None:
        raise Refused("That key belongs to another game.")
    if key.tone in (Tone.BAD, Tone.WARN) and (roll := off_card_roll(session)):
        raise Refused(
            f"Tap what the {roll.off_card_die} gives, above. For another hit, tap Later first."
        )
    play(session, act_of(session, key, session.targets))


def enter_roll(session: Session, *, prompt: str, meaning: str = "") -> None:
    asked, dock = rolling(session), session.view.dock
    if asked is None or asked.id != prompt or asked.prompt.dice is None:
        raise Refused("That roll is no longer waiting.")
    if not dock.typed:
        wanted = "the total" if dock.as_total else "the face that you rolled"
        raise Refused(f"Nothing is entered. Tap {wanted} first.")
    try:
        found = answers_typed(asked.prompt, dock)
        given = found.get(meaning) if meaning else only_meaning(asked.prompt, dock)
        if given is not None:
            rolls.play_answer(session, AnswerPrompt(session.card.id, prompt, given))
    except Refused:
        session.view.dock = evolve(dock, typed="")
        raise
    if given is None and not faces_so_far(asked.prompt, dock):
        raise Refused("Two dice, or their sum?" if "sum" in found else "Which faces were they?")
    if given is None and asked.prompt.dice.sides < 10:
        raise Refused("The next die, or is that all?" if found else "Tap the next die.")
    if given is None:
        # A 1 could have been the start of 12, so this tap ends the face.
        session.view.dock, session.reply.typing = (
            evolve(dock, typed=dock.typed.rstrip() + " "),
            True,
        )
