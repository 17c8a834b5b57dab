"""Effects on the page: making one, saving it, applying it again, and what a tap on one tells."""

from contextlib import suppress
from math import ceil

from attrs import evolve

from woundcard.engine import Action, Entry, Grant, Refused, StartingPoint, flag, round_seconds
from woundcard.engine.fields import Values
from woundcard.storage import saved_effects
from woundcard.storage.saved_effects import EFFECTS, WHOEVER_ACTS
from woundcard.table import effect_commands, effect_words
from woundcard.table.commands import AddEffect, EndEffect
from woundcard.table.model import ITS_OWN, Effect, Table, Until
from woundcard.table.progress import Progress
from woundcard.ui.card import previews
from woundcard.ui.card.durations import Duration
from woundcard.ui.card.effect_form import EffectForm
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.playing import play
from woundcard.ui.session import Session

_MOST_COUNTED_IN_ROUNDS = 100


def saved(session: Session) -> list[Effect]:
    return saved_effects.read(session.table.rules, session.workspace.document(EFFECTS))


def _saved_as(session: Session, name: str) -> Effect | None:
    return next((each for each in saved(session) if each.name == name), None)


def _points(table: Table) -> dict[str, StartingPoint]:
    return {each.name: each for each in table.rules.effects.starting_points(table.rulings)}


def custom_effect(session: Session, form: Form, *, point: str = "", kept: str = "") -> Dialog:
    """It is filled in from the starting point, or the saved effect, that is named."""
    table, targets = session.table, session.targets
    chosen, mine = _points(table).get(point), _saved_as(session, kept)
    start = Effect.of(chosen) if chosen else _here(table, mine) if mine else Effect("")
    controls = EffectForm(table, targets, form, start)
    keep = flag("Save it by this name", id="keep", hint="To apply it again from More")

    def submit() -> None:
        effect = effect_commands.checked(table.rules, controls.effect())
        if form.value(keep):
            portable = _portable(table, effect, [card.id for card in targets])
            session.workspace.put(EFFECTS, saved_effects.entry_for(table.rules, portable))
        _add(session, effect)

    follows: list[str] = []
    with suppress(Refused):
        follows += effect_words.what_it_does(table.rules, controls.unnamed())
        follows += _fall_it_brings(session, controls.unnamed())
    context = {
        "fields": controls.fields,
        "keep": keep,
        "points": _points(table),
        "saved": [each.name for each in saved(session)],
        "point": chosen,
        "kept": mine and mine.name,
    }
    return Dialog("Custom effect", "card/effect.html", context, submit, "Add", follows)


def _fall_it_brings(session: Session, effect: Effect) -> list[str]:
    """What an effect carries may fell its one target at once, as a drain can."""
    table, (card, *others) = session.table, session.targets
    if others or not effect.carries:
        return []
    found = previews.of(session.odds, table, card, AddEffect((card.id,), evolve(effect, name="It")))
    before = previews.as_shown(session.odds, table, card).state
    change = found and previews.change(table, before, found)
    return [f"{card.name}: {change.text}"] if change and change.worse else []


def _portable(table: Table, effect: Effect, targets: list[str]) -> Effect:
    """The effect as it is saved for reuse.

    Each card id in it is replaced by a role: the target, or whoever is acting.
    """
    acting = {card.id for card in Progress(table).acting if table.taking_turns}

    def part(card_id: str) -> str:
        if card_id in ("", ITS_OWN):
            return card_id
        return ITS_OWN if targets == [card_id] and card_id not in acting else WHOEVER_ACTS

    return evolve(effect, anchor=part(effect.anchor), source=part(effect.source))


def _here(table: Table, effect: Effect) -> Effect:
    """A saved effect at this table. Until anyone has the turn, the first row stands in."""
    progress = Progress(table)
    acting = (progress.acting or progress.row or progress.rows[0])[0].id
    anchor, source = (acting if e == WHOEVER_ACTS else e for e in (effect.anchor, effect.source))
    return evolve(effect, anchor=anchor, source=source)


def _add(session: Session, effect: Effect) -> None:
    targets = tuple(card.id for card in session.targets)
    play(session, AddEffect(targets, _in_rounds(session.table, effect)))


def _in_rounds(table: Table, effect: Effect) -> Effect:
    """By the clock, a card whose turn has gone by would get one round less of it than the next."""
    rounds = ceil(effect.left / round_seconds(table.rulings))
    has_turns = effect.until is Until.SECONDS and (effect.repeat or effect.save)
    if has_turns and rounds <= _MOST_COUNTED_IN_ROUNDS:
        return evolve(effect, until=Until.ROUNDS, left=rounds)
    return effect


def apply_saved(session: Session, *, name: str) -> None:
    table = session.table
    if (effect := _saved_as(session, name)) is None:
        raise Refused(f"“{name}” is no longer among the saved effects.")
    one_is_acting = table.lone or (table.taking_turns and len(Progress(table).acting) == 1)
    if effect.source == WHOEVER_ACTS and not one_is_acting:
        # The form asks who concentrates.
        session.open("effect", kept=name)
        return
    session.view.dialog = None
    _add(session, _here(table, effect))


def forget_saved(session: Session, *, name: str) -> None:
    """The form keeps what it held, so a tick saves the effect again."""
    table, opened = session.table, session.view.dialog
    if (effect := _saved_as(session, name)) and opened:
        fields = EffectForm(table, session.targets, opened.form, _here(table, effect)).fields
        opened.form.draft.update({field.id: opened.form.text(field) for field in fields})
    session.workspace.put(EFFECTS, {saved_effects.key_of(table.rules, name): None})
    session.say(f"{name} is no longer saved.")


def end_effect(session: Session, *, called: str, index: int, effect: str = "") -> None:
    session.view.dialog = None
    play(session, EndEffect(session.card.id, called, index, effect))


def explain(session: Session, _form: Form, *, called: str, index: int, effect: str) -> Dialog:
    table, card, name = session.table, session.card, called
    found = next((each for each in card.effects if (each.name, each.id) == (name, effect)), None)
    if found is None:
        raise Refused(f"{name} has ended already.")
    lines = [*effect_words.what_it_does(table.rules, found), effect_words.time_left(found, table)]
    if source := card if found.source == ITS_OWN else table.card(found.source):
        lines.append(f"only while {source.name} concentrates")
    point = _points(table).get(name)
    entries: list[Entry | None] = [point and point.entry]
    entries += (table.rules.effects.grant(each).entry for each in found.carries)
    context = {
        "effect": found,
        "index": index,
        "lines": [line[:1].upper() + line[1:] for line in lines],
        "entries": [each for each in dict.fromkeys(entries) if each],
    }
    return Dialog(name, "card/effect-why.html", context)


def duration_for(session: Session, form: Form, action: Action) -> Duration | None:
    """The controls that a form for adding a condition has beside the conditions."""
    table = session.table
    if not any(
        each.plain and each.plain.action == action.id for each in table.rules.effects.grants
    ):
        return None
    return Duration(table, form, Effect("", Until.ENDED), several=len(session.targets) > 1)


def add_for_a_time(session: Session, duration: Duration, action: Action, values: Values) -> None:
    """Add, as a timed effect, the condition that the action would otherwise give for good."""

    def gives(grant: Grant) -> bool:
        plain = grant.plain
        return bool(plain and plain.action == action.id and plain.values.items() <= values.items())

    grant = next(filter(gives, session.table.rules.effects.grants), None)
    if grant is None or grant.plain is None:
        raise Refused("That can't be given a time.")
    _add(session, duration.given_to(Effect(grant.plain.label, carries={grant.id: 1})))
