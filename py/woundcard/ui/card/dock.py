"""The dock: the keys under the thumb that take every amount and every die."""

from typing import Any, NamedTuple

from attrs import evolve

from woundcard.engine import MAX_AMOUNT, DockKey, Refused, Tone
from woundcard.engine.fields import Field, Kind
from woundcard.engine.prompts import Answer, Prompt, total
from woundcard.engine.words import counted, ordinal
from woundcard.table import acts, queues
from woundcard.ui.card.previews import outlook
from woundcard.ui.session import Event, Session, on
from woundcard.ui.view import Dock


class Readout(NamedTuple):
    number: str
    text: str
    tone: Tone = Tone.PLAIN


def rolling(session: Session) -> Prompt | None:
    """The roll that the keys are taking, if they aren't taking an amount."""
    view = session.view
    card = session.table.card(view.card)
    if card is None or view.dock.later or view.selection is not None:
        return None
    need = session.waiting_on(card)
    return need.prompt if need and need.prompt.dice else None


def context(session: Session) -> dict[str, Any]:
    dock, keys = session.view.dock, session.table.rules.dock
    prompt = rolling(session)
    readout = _roll_readout(prompt, dock) if prompt else _amount_readout(session)
    if session.typing:
        session.spoken.append(f"{readout.number}: {readout.text}" if readout.number else "Blank.")
    options = {field.id: field for key in keys for field in _options(session, key)}.values()
    return {
        "state": dock,
        "prompt": prompt,
        "readout": readout,
        "buttons": keys,
        "shortcuts": {
            _first(keys, Tone.BAD).id: "Enter",
            _first(keys, Tone.GOOD).id: "Shift+Enter",
        },
        "ticks": [field for field in options if field.kind is Kind.FLAG],
        "picks": [(field, _picked(session, field)) for field in options if field.kind is Kind.PICK],
    }


def _first(keys: tuple[DockKey, ...], tone: Tone) -> DockKey:
    return next(key for key in keys if key.tone is tone)


def _options(session: Session, key: DockKey) -> list[Field]:
    fields = session.table.rules.action(key.action).fields
    return [field for field in fields if field.id in key.options]


def _picked(session: Session, field: Field) -> Any:
    picked = session.view.picks.get(field.id)
    return picked if picked in field.options else field.default


def _values(session: Session, key: DockKey) -> dict[str, Any]:
    dock = session.view.dock
    if not dock.typed:
        raise Refused(f"The amount is blank. Tap a number first, then {key.label}.")
    options = {
        field.id: field.id in dock.ticks if field.kind is Kind.FLAG else _picked(session, field)
        for field in _options(session, key)
    }
    return {"amount": int(dock.typed), **options, **key.values}


def _amount_readout(session: Session) -> Readout:
    view = session.view
    if view.selection is not None:
        return Readout(view.dock.typed, f"for {counted(len(view.selection), 'character')}")
    if not view.dock.typed:
        return Readout("", view.news or "Tap an amount")
    key = _first(session.table.rules.dock, Tone.BAD)
    try:
        job = queues.job_for(session.table.rules, key.action, _values(session, key))
        text, worse, _ = outlook(session.table, session.card, job)
        return Readout(view.dock.typed, text, Tone.BAD if worse else Tone.PLAIN)
    except Refused as refusal:
        return Readout(view.dock.typed, str(refusal))


def _given(prompt: Prompt, dock: Dock) -> Answer:
    if not dock.typed:
        wanted = "the total" if dock.as_total else "the face that you rolled"
        raise Refused(f"Nothing is entered. Tap {wanted} first.")
    if dock.as_total:
        return total(int(dock.typed))
    # Most ten-sided dice show their 10 as a 0.
    shows_ten = dock.typed == "0" and prompt.dice is not None and prompt.dice.sides == 10
    return (*dock.faces, 10 if shows_ten else int(dock.typed))


def _dice_to_come(prompt: Prompt, dock: Dock) -> int:
    """How many dice are still to be entered after the one being typed."""
    return 0 if dock.as_total or not prompt.dice else prompt.dice.thrown - len(dock.faces) - 1


def _roll_readout(prompt: Prompt, dock: Dock) -> Readout:
    entered = " ".join([*map(str, dock.faces), dock.typed]).strip()
    if not dock.typed or _dice_to_come(prompt, dock):
        if dock.as_total:
            return Readout(entered, "Tap the final total")
        several = prompt.dice and prompt.dice.thrown > 1
        die = f"{ordinal(len(dock.faces) + 1)} die" if several else f"{prompt.dice}’s face"
        return Readout(entered, f"Tap the {die}")
    try:
        return Readout(entered, prompt.tell(_given(prompt, dock)))
    except Refused as refusal:
        return Readout(entered, str(refusal), Tone.BAD)


@on("digit")
def type_digit(session: Session, event: Event) -> None:
    dock = session.view.dock
    typed = str(int(dock.typed + event["digit"]))
    if int(typed) > MAX_AMOUNT:
        raise Refused(f"An amount is at most {MAX_AMOUNT:,}.")
    dock = session.view.dock = evolve(dock, typed=typed)
    session.typing = True
    prompt = rolling(session)
    # A face that no further digit could extend is complete, so the next die follows at once.
    if prompt and prompt.dice and _dice_to_come(prompt, dock):
        sides = prompt.dice.sides
        if sides / 10 < int(typed) <= sides:
            session.view.dock = evolve(dock, typed="", faces=(*dock.faces, int(typed)))


@on("backspace")
def erase(session: Session, _event: Event) -> None:
    dock = session.view.dock
    faces = dock.faces if dock.typed else dock.faces[:-1]
    session.view.dock = evolve(dock, typed=dock.typed[:-1], faces=faces)
    session.typing = True


@on("tick")
def toggle_tick(session: Session, event: Event) -> None:
    session.view.dock = evolve(session.view.dock, ticks=session.view.dock.ticks ^ {event["field"]})


@on("pick")
def remember_pick(session: Session, event: Event) -> None:
    session.view.picks = session.view.picks | {event["name"]: event["value"]}


@on("as-total")
def toggle_total(session: Session, _event: Event) -> None:
    session.view.dock = evolve(session.view.dock, as_total=not session.view.dock.as_total, faces=())


@on("later")
def toggle_later(session: Session, _event: Event) -> None:
    session.view.dock = Dock(later=not session.view.dock.later)


@on("dock")
def press_key(session: Session, event: Event) -> None:
    key = next(key for key in session.table.rules.dock if key.id == event["action"])
    values, targets = _values(session, key), session.targets
    label = f"{key.label} {values['amount']}"
    plans = {card.id: values for card in targets}
    session.perform(label, lambda play: acts.act(play, key.action, plans), on=targets)


@on("rolled")
def enter_roll(session: Session, _event: Event) -> None:
    prompt, dock = rolling(session), session.view.dock
    if prompt is None or prompt.dice is None:
        raise Refused("No roll is waiting any more.")
    given = _given(prompt, dock)
    try:
        if _dice_to_come(prompt, dock):
            face = prompt.dice.accept_face(int(dock.typed))
            session.view.dock = evolve(dock, typed="", faces=(*dock.faces, face))
        else:
            session.answer(session.card, given)
    except Refused:
        session.view.dock = evolve(dock, typed="")
        raise
