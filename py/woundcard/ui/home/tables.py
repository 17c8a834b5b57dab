"""Making, naming, copying and deleting characters and tables."""

from typing import Any

from woundcard import games
from woundcard.engine import Game, pick, text
from woundcard.engine.fields import Values
from woundcard.table import merging, roster
from woundcard.table.commands import CreateTable, DeleteTable, RenameTable
from woundcard.table.model import Line, Table, new_id
from woundcard.ui import known_definitions, usual_rulings
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.known_definitions import OWN, PRESET
from woundcard.ui.places import go
from woundcard.ui.playing import announce, play
from woundcard.ui.session import Session
from woundcard.ui.view import Screen

NAME = text("Name", blank=False, id="@name")
_DEFINITION = "@definition"


def _create(session: Session, table: Table, first_line: Line) -> None:
    announce(session, session.workspace.send(table.id, CreateTable(table, (first_line,))))
    go(session, Screen.TABLE, table.id)


class StartingRulings:
    """What a new character or table starts with: the device's rulings, some of them asked again."""

    def __init__(self, session: Session, game: Game[Any], which: str = "") -> None:
        self._session, self._game = session, game
        self.defined_game = game.id if game.named_by else ""
        self.usual = usual_rulings.read(session.workspace, game)
        self.fields = [
            each.field._replace(id=f"@{each.id}", default=each.of(self.usual))
            for each in game.rulings
            if each.up_front
        ]
        self._definitions = (
            known_definitions.by_key(session.workspace, game) if game.named_by else {}
        )
        if known := self._definitions:
            names = {
                key: game.variant(rulings) + " (starting point)" * key.startswith(PRESET)
                for key, rulings in known.items()
            }
            usual = next(key for key in known if key.startswith(OWN) or not known[key])
            self.fields.append(pick("Rules", names, id=_DEFINITION, default=which or usual))
        others = [each for each in game.rulings if each.switched(self.usual) and not each.up_front]
        titles = "; ".join(each.title for each in others)
        self.subtitle = games.GAMES[game.id].title + f" · With your rulings on: {titles}" * bool(
            others
        )

    def chosen(self, form: Form) -> dict[str, Any]:
        if self._definitions:
            return self._definitions[form.value(self.fields[-1])]
        return self._game.accept_rulings(self.usual | self._picked(form))

    def remember(self, form: Form) -> None:
        if not self._definitions:
            usual_rulings.remember(self._session.workspace, self._game, self._picked(form))

    def _picked(self, form: Form) -> dict[str, Any]:
        return {field.id.removeprefix("@"): form.value(field) for field in self.fields}


def _start_character(
    session: Session, game_id: str, name: str, setup: Values, rulings: dict[str, Any]
) -> None:
    card = roster.new_card(games.load(game_id), name, setup)
    table = Table(game_id, new_id(), rulings=rulings, cards=(card,))
    _create(session, table, Line("Created.", card.name, card.id, table.moment))


def new_character(session: Session, form: Form, *, game: str, which: str = "") -> Dialog:
    """`which` is the key of a definition, for a game that has them."""
    name, rulings = text("Name", id=NAME.id), StartingRulings(session, games.load(game), which)
    setup = games.load(game).under(rulings.chosen(form)).setup

    def submit() -> None:
        named, view = form.value(name) or "Nameless", session.view
        seat = view.table if view.at_a_seat else ""
        _start_character(session, game, named, form.values(setup), rulings.chosen(form))
        rulings.remember(form)
        if seat:
            # It was made to be brought to a live table, so the choice of card opens again.
            go(session, Screen.TABLE, seat)
            session.open("bring")

    context = {"fields": [name, *rulings.fields, *setup], "starting": rulings}
    return Dialog("New character", "home/starting.html", context, submit, "Play")


def new_table(session: Session, form: Form, *, game: str, which: str = "") -> Dialog:
    name = NAME._replace(default="Our table")
    rulings = StartingRulings(session, games.load(game), which)

    def submit() -> None:
        table = Table(game, new_id(), form.value(name), rulings.chosen(form))
        _create(session, table, Line("The table is set."))
        rulings.remember(form)

    context = {"fields": [name, *rulings.fields], "starting": rulings}
    return Dialog("New table", "home/starting.html", context, submit, "Set the table")


def rename_table(session: Session, form: Form) -> Dialog:
    table = session.table
    name = NAME._replace(default=table.name or "Our table")

    def submit() -> None:
        play(session, RenameTable(form.value(name)), lambda: go(session, Screen.TABLE, table.id))

    title = "Make this a table" if table.lone else "Rename the table"
    return Dialog(title, "common/form.html", {"fields": [name]}, submit)


def copy_table(session: Session) -> None:
    titles = [each.title for each in session.workspace.tables().values()]
    _create(session, merging.named_copy_of(session.table, titles), Line("Made as a copy."))


def delete_table(session: Session) -> None:
    table = session.table
    session.workspace.send(table.id, DeleteTable())
    go(session, Screen.HOME)
    session.tell(f"{table.title} is deleted. Undo brings it back.")
