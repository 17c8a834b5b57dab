"""The Rulings dialog. An option applies as it is picked; what is typed, on Save or Close."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any

from woundcard import games
from woundcard.engine import Refused, flag
from woundcard.engine.words import listed
from woundcard.table.commands import SetRulings
from woundcard.ui import definition_routes, undone_together, usual_rulings
from woundcard.ui.card import prices
from woundcard.ui.card.ruling_controls import (
    RulingView,
    on_show,
    take_up_unsaved,
    tell_not_in_force,
)
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.playing import play
from woundcard.ui.session import Session

_REMEMBER = flag("Use changes for new characters and tables too", id="@remember", default=True)


def _views(session: Session, form: Form) -> list[RulingView]:
    table, views = session.table, []
    usual = usual_rulings.read(session.workspace, table.rules)
    for ruling in table.rules.rulings_shown(table.rulings):
        value = ruling.of(table.rulings)
        other = "" if ruling.of(usual) == value else ruling.describe(ruling.of(usual))
        views.append(RulingView.of(ruling, value, form)._replace(usual=other))
    return views


def rulings(session: Session, form: Form) -> Dialog:
    table = session.table
    if table.rules.named_by:
        return definition_routes.TABLES_DEFINITION(session, form)
    take_up_unsaved(session, form, table.id)
    views = _views(session, form)
    edited = [view for view in views if view.edited(form)]

    def typed() -> dict[str, Any]:
        return {view.ruling.id: view.typed(form) for view in edited}

    def save() -> None:
        shown = typed()
        _save(session, form, _finished(session, form) | shown)

    def close() -> None:
        with suppress(Refused):
            _save(session, form, _finished(session, form))
        if left := [view.ruling.title for view in _views(session, form) if view.edited(form)]:
            tell_not_in_force(session, listed(f"“{title}”" for title in left))

    form.on_close = close
    before, moved = form.memory.setdefault("before", table.rulings), []
    with suppress(Refused):
        if (after := table.rules.accept_rulings(table.rulings | typed())) != before:
            found = prices.of_a_change(session, table.rules, before, after, at_the_table=True)
            moved = [price for price in found if price.changed]
    context = {
        "rulings": views,
        "unsaved": [view.ruling.id for view in edited] if form.memory.get("taken_up") else [],
        "remember": _REMEMBER,
        "this": table.title if table.lone else f"everyone at {table.title}",
        "game_title": games.GAMES[table.game].title,
        "prices": moved,
    }
    foot, button = "card/prices.html" if moved else "", "Save" if edited else ""
    return Dialog("Rulings", "card/rulings.html", context, save, button, foot=foot)


def _edited(session: Session, form: Form) -> list[RulingView]:
    """Every ruling that has been typed into, even if an option has since hidden it."""
    table = session.table
    views = (RulingView.of(each, each.of(table.rulings), form) for each in table.rules.rulings)
    return [view for view in views if view.edited(form)]


def _finished(session: Session, form: Form) -> dict[str, Any]:
    """What has been typed and would work. The rulings of a group stand or fall together."""
    table, finished = session.table, dict[str, Any]()
    groups: dict[str, list[RulingView]] = {}
    for view in _edited(session, form):
        groups.setdefault(view.ruling.group or view.ruling.id, []).append(view)
    for views in groups.values():
        # Check hidden rulings too. A bad one, once saved, would block the option that shows it.
        showing = {when[0]: when[1][0] for view in views if (when := view.ruling.only_when)}
        with suppress(Refused):
            typed = {view.ruling.id: view.typed(form) for view in views}
            table.rules.accept_rulings(table.rulings | showing | finished | typed)
            finished |= typed
    return finished


def _save(session: Session, form: Form, changes: dict[str, Any]) -> None:
    """Put these in force, and leave in the form only what is still unfinished."""
    left = {view.ruling.id for view in _edited(session, form)} - changes.keys()
    if changes:
        _change(session, form, changes)
    kept = left | {_REMEMBER.id} if left else left
    form.draft = {name: each for name, each in form.draft.items() if name.split(".")[0] in kept}


def _change(session: Session, form: Form, changes: dict[str, Any]) -> None:
    wanted, command = form.value(_REMEMBER), SetRulings(changes)
    play(session, command)
    if wanted:
        usual = usual_rulings.document_of(session.table.rules)
        with undone_together.with_step(session.workspace, command.id, usual):
            _remember(session, changes)


def _remember(session: Session, ruling_ids: Collection[str]) -> None:
    """Make these rulings the device's usual ones.

    The rest of each one's group goes with it, since an injury table only works with its own dice.
    """
    game, in_force = session.table.rules, session.table.rulings
    groups = {each.group for each in game.rulings if each.id in ruling_ids} - {""}
    chosen = (each for each in game.rulings if each.id in ruling_ids or each.group in groups)
    usual_rulings.remember(session.workspace, game, {each.id: each.of(in_force) for each in chosen})


def switch_ruling(session: Session, *, ruling: str, value: str) -> None:
    view, form = on_show(session, ruling)
    _change(session, form, {ruling: view.field.parse(value)})


def make_usual(session: Session, *, ruling: str) -> None:
    _remember(session, [on_show(session, ruling)[0].ruling.id])
