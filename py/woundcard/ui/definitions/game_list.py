"""The GM's own games and the starting points: listing, opening and deleting them."""

from woundcard import games
from woundcard.table.model import Table
from woundcard.ui import known_definitions
from woundcard.ui.card import prices
from woundcard.ui.definitions import drift, editor, keeping
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.known_definitions import OWN, PRESET
from woundcard.ui.session import Session


def all_games(session: Session, form: Form, *, game: str) -> Dialog:
    rules = games.load(game)
    blurbs = {PRESET + each.id: each.blurb for each in rules.presets}
    listed = [
        (key, rules.variant(rulings), blurbs.get(key), prices.unaided(session, rules, rulings))
        for key, rulings in known_definitions.by_key(session.workspace, rules).items()
    ]
    drifted: dict[str, list[Table]] = {}
    for each in drift.of(session, rules, keeping.ruled_here(session, rules)):
        drifted.setdefault(OWN + rules.variant(each.listed), []).extend(each.tables)
    deleted = known_definitions.deleted(session.workspace, rules)
    latest = form.memory.get("deleted", "")
    context = {
        "game": game,
        "own": [each for each in listed if each[0] not in blurbs],
        "drifted": {key: keeping.titles(tables) for key, tables in drifted.items()},
        "presets": [each for each in listed if each[0] in blurbs],
        "deleted": latest if latest in deleted else "",
        "deleted_name": rules.variant(deleted[latest]) if latest in deleted else "",
        "deleted_earlier": [name for name in deleted if name != latest],
    }
    return Dialog("Your games", "definitions/game-list.html", context)


def one_game(session: Session, form: Form, *, game: str, which: str) -> Dialog:
    rules = games.load(game)
    rulings = known_definitions.find(session.workspace, rules, which)
    name = rules.variant(rulings)
    drifts = drift.from_the_game(session, rules, rulings) if which.startswith(OWN) else []

    def submit() -> None:
        drift.settle(session, form, rules, drifts)

    context = {
        **drift.context(form, drifts),
        "game": game,
        "which": which,
        "is_kept": name in known_definitions.kept(session.workspace, rules),
        "prices": prices.of_a_change(session, rules, rulings, rulings, at_the_table=False),
        "entries": rules.under(rulings).entries,
    }
    return Dialog(name, "definitions/game.html", context, submit, button="")


def delete(session: Session, *, game: str, which: str) -> None:
    """The cards that play it hold their own copy, and stay as they are."""
    rules = games.load(game)
    rulings = known_definitions.find(session.workspace, rules, which)
    name = known_definitions.delete(session.workspace, rules, rulings)
    session.view.unsaved.pop(editor.draft_key(game, which), None)
    session.open("definitions", game=game).memory["deleted"] = name
    session.say(f"{rules.variant(rulings)} is deleted.")


def restore(session: Session, *, game: str, name: str) -> None:
    rules = games.load(game)
    rulings = known_definitions.take_from_deleted(session.workspace, rules, name)
    if rules.variant(rulings) in known_definitions.kept(session.workspace, rules):
        rulings = keeping.with_a_free_name(session, rules, rulings)
    known_definitions.keep(session.workspace, rules, rulings)
    session.say(f"{rules.variant(rulings)} is back.")
