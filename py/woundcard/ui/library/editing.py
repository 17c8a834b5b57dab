"""The library's own screen: its list, editing, deleting and undo."""

from attrs import evolve

from woundcard import games
from woundcard.engine import Profile, flag, text
from woundcard.engine.records import fields_of
from woundcard.storage.library import Library
from woundcard.table import names, profiles
from woundcard.ui.card import previews
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.library.adding import profile_of
from woundcard.ui.library.results import catalogue, results, summary_of
from woundcard.ui.session import Session
from woundcard.ui.table.seating import QUERY

_LISTED = 12
_DETAILS = {field.id: field._replace(id=f"@{field.id}") for field in fields_of(Profile)}
_ENEMY = flag("Enemy", id="@enemy")


def _library(session: Session, game: str) -> Library:
    """At a table of the game, with the labels that its rulings give."""
    table = session.timeline.table
    return Library(
        session.workspace, table.rules if table and table.game == game else games.load(game)
    )


def library(session: Session, form: Form, *, game: str) -> Dialog:
    saved, query = _library(session, game), str(form.text(QUERY)).strip()
    source = catalogue(session, saved.game, None)
    found = source.search(query, saved.recent)
    context = {
        "game": game,
        "title": games.GAMES[game].title,
        "query": QUERY._replace(label="Search"),
        "size": len(source.listings),
        "results": results(source, found, _LISTED),
        "more": max(0, len(found) - _LISTED),
        "steps": {direction: saved.next_step(direction) for direction in ("undo", "redo")},
        "message": "" if session.view.refused else session.view.message,
    }
    return Dialog(
        "Library", "library/library.html", context, lambda: _show(session, game, query), ""
    )


def _show(session: Session, game: str, query: str = "") -> None:
    session.open("library", game=game).draft[QUERY.id] = query


def edit(session: Session, form: Form, *, game: str, key: str = "", anew: bool = False) -> Dialog:
    """With no key, a new entry. `anew` starts one from anything that the table's Add offers."""
    saved = _library(session, game)
    blank = Profile("", dict(saved.game.enemy_setup), enemy=True)
    before = profile_of(session, key) if anew else saved.get(key) if key else blank
    name, notes = (
        _DETAILS[each]._replace(default=getattr(before, each)) for each in ("name", "notes")
    )
    enemy = _ENEMY._replace(default=before.enemy)
    setup = [
        each._replace(default=before.setup.get(each.id, each.default)) for each in saved.game.setup
    ]

    def submit() -> None:
        after = Profile(form.value(name), form.values(setup), form.value(enemy), form.value(notes))
        profiles.card_of(saved.game, after, "")
        label = f"{'Edit' if key and not anew else 'Make'} {after.name}"
        saved.note_use(saved.keep(label, after, replacing="" if anew else key))
        _show(session, game)
        session.tell(f"{after.name} is saved.")

    fields = [name, enemy, *setup, notes._replace(advanced=not before.notes)]
    title = f"A copy of {before.name}" if anew else before.name or "New in the library"
    return Dialog(title, "common/form.html", {"fields": fields}, submit)


def save_card(session: Session, form: Form) -> Dialog:
    table, card = session.table, previews.as_shown(session.odds, session.table, session.card)
    saved = Library(session.workspace, table.rules)
    usual = names.split(card.name)[0] if card.enemy else card.name
    name = text("Name in the library", blank=False, id="@name", default=usual)
    profile = Profile(usual, profiles.setup_of(table.rules, card.state), card.enemy, card.notes)
    taken = saved.key(str(form.text(name)).strip()) in saved.entries

    def submit() -> None:
        named = evolve(profile, name=form.value(name))
        profiles.card_of(table.rules, named, "")
        saved.save(f"Save {named.name}", [named])
        saved.note_use(saved.key(named.name))
        session.tell(f"{named.name} is in the library.")

    context = {
        "fields": [name],
        "subtitle": f"Kept unhurt, with its notes: {summary_of(table.rules, profile)}.",
        "preview": ["It replaces the entry of this name."] * taken,
    }
    return Dialog(
        "Save to the library", "common/form.html", context, submit, "Replace" if taken else "Save"
    )


def delete(session: Session, *, game: str, key: str) -> None:
    saved = _library(session, game)
    name = saved.get(key).name
    saved.change(f"Delete {name}", {key: None})
    session.tell(f"{name} is deleted. Undo brings it back.")


def undo_or_redo(session: Session, *, game: str, direction: str) -> None:
    undoing = direction == "undo"
    label = _library(session, game).go("undo" if undoing else "redo")
    session.tell(f"{'Undone' if undoing else 'Redone'}: {label}.")
