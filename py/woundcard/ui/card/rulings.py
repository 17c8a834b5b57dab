"""The Rulings dialog. An option applies as it is picked; what is typed waits for Save."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any

from woundcard import games
from woundcard.engine import Refused, flag
from woundcard.table.commands import SetRulings
from woundcard.ui import definition_routes, usual_rulings
from woundcard.ui.card import prices
from woundcard.ui.card.ruling_controls import RulingView, on_show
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
    views = _views(session, form)
    edited = [view for view in views if view.edited(form)]

    def typed() -> dict[str, Any]:
        return {view.ruling.id: view.typed(form) for view in edited}

    def save() -> None:
        if edited:
            _change(session, form, typed())

    before, moved = form.memory.setdefault("before", table.rulings), []
    with suppress(Refused):
        if (after := table.rules.accept_rulings(table.rulings | typed())) != before:
            found = prices.of_a_change(session, table.rules, before, after, at_the_table=True)
            moved = [price for price in found if price.changed]
    context = {
        "rulings": views,
        "remember": _REMEMBER,
        "this": table.title if table.lone else f"everyone at {table.title}",
        "game_title": games.GAMES[table.game].title,
        "prices": moved,
    }
    foot, button = "card/prices.html" if moved else "", "Save" if edited else ""
    return Dialog("Rulings", "card/rulings.html", context, save, button, foot=foot)


def _change(session: Session, form: Form, changes: dict[str, Any]) -> None:
    wanted = form.value(_REMEMBER)
    play(session, SetRulings(changes))
    if wanted:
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
