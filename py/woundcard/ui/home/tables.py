"""Making, naming, copying and deleting characters and tables."""

from woundcard import games
from woundcard.engine import text
from woundcard.engine.fields import Values
from woundcard.table import merging, roster
from woundcard.table.commands import CreateTable, DeleteTable, RenameTable
from woundcard.table.model import Line, Table, new_id
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.places import go
from woundcard.ui.playing import announce, play
from woundcard.ui.session import Session
from woundcard.ui.view import Screen

NAME = text("Name", blank=False, id="@name")


def _create(session: Session, table: Table, first_line: Line) -> None:
    announce(session, session.workspace.send(table.id, CreateTable(table, (first_line,))))
    go(session, Screen.TABLE, table.id)


def _start_character(session: Session, game_id: str, name: str, setup: Values) -> None:
    card = roster.new_card(games.load(game_id), name, setup)
    table = Table(game_id, new_id(), cards=(card,))
    _create(session, table, Line("Ready to play.", card.name, card.id, table.moment))


def try_sample(session: Session, *, game: str) -> None:
    _start_character(session, game, *games.load(game).sample)


def new_character(session: Session, form: Form, *, game: str) -> Dialog:
    name, setup = text("Name", id=NAME.id), games.load(game).setup

    def submit() -> None:
        _start_character(session, game, form.value(name) or "Nameless", form.values(setup))

    context = {"fields": [name, *setup], "subtitle": games.GAMES[game].title}
    return Dialog("New character", "common/form.html", context, submit, "Play")


def new_table(session: Session, form: Form, *, game: str) -> Dialog:
    game, name = games.load(game).id, NAME._replace(default="Our table")

    def submit() -> None:
        _create(session, Table(game, new_id(), form.value(name)), Line("The table is set."))

    context = {"fields": [name], "subtitle": games.GAMES[game].title}
    return Dialog("New table", "common/form.html", context, submit, "Set the table")


def rename_table(session: Session, form: Form) -> Dialog:
    table = session.table
    name = NAME._replace(default=table.name or "Our table")

    def submit() -> None:
        play(session, RenameTable(form.value(name)), lambda: go(session, Screen.TABLE, table.id))

    title = "Make this a table" if table.lone else "Rename the table"
    return Dialog(title, "common/form.html", {"fields": [name]}, submit)


def copy_table(session: Session) -> None:
    _create(session, merging.named_copy_of(session.table), Line("Made as a copy."))


def delete_table(session: Session) -> None:
    table = session.table
    session.workspace.send(table.id, DeleteTable())
    go(session, Screen.HOME)
    session.tell(f"{table.title} is deleted. Undo brings it back.")
