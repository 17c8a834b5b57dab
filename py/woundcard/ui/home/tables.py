"""Making, naming, copying and deleting characters and tables."""

from woundcard import games
from woundcard.engine import text
from woundcard.engine.fields import Values
from woundcard.table import merging, roster
from woundcard.table.model import Line, Table, new_id
from woundcard.table.transaction import Transaction
from woundcard.ui.session import Dialog, Event, Session, dialog, on
from woundcard.ui.view import OpenDialog, Screen

NAME = text("Name", blank=False, id="@name")


def _start_character(session: Session, game_id: str, name: str, setup: Values) -> None:
    play = Transaction(Table(game_id, new_id()))
    roster.add(play, roster.new_card(play.game, name, setup))
    session.record(play.header.id, play.table, f"Make {name}", play.lines)
    session.go(Screen.TABLE, play.header.id)


@on("sample")
def try_sample(session: Session, event: Event) -> None:
    _start_character(session, event["game"], *games.load(event["game"]).sample)


@dialog("new-character")
def new_character(session: Session, popup: OpenDialog) -> Dialog:
    game, form = games.load(popup.args["game"]), popup.form
    name = text("Name", id=NAME.id)

    def submit() -> None:
        _start_character(session, game.id, form.value(name) or "Nameless", form.values(game.setup))

    context = {"fields": [name, *game.setup], "subtitle": games.GAMES[game.id].title}
    return Dialog("New character", "common/form.html", context, submit, "Play")


@dialog("new-table")
def new_table(session: Session, popup: OpenDialog) -> Dialog:
    game_id = games.load(popup.args["game"]).id
    name = NAME._replace(default="Our table")

    def submit() -> None:
        table = Table(game_id, new_id(), popup.form.value(name))
        session.record(table.id, table, f"Make {table.name}", [Line("The table is set.")])
        session.go(Screen.TABLE, table.id)

    context = {"fields": [name], "subtitle": games.GAMES[game_id].title}
    return Dialog("New table", "common/form.html", context, submit, "Set the table")


@dialog("rename-table")
def rename_table(session: Session, popup: OpenDialog) -> Dialog:
    table = session.table
    name = NAME._replace(default=table.name or "Our table")

    def submit() -> None:
        session.perform("Name the table", lambda play: roster.rename(play, popup.form.value(name)))
        session.go(Screen.TABLE, table.id)

    title = "Make this a table" if table.lone else "Rename the table"
    return Dialog(title, "common/form.html", {"fields": [name]}, submit)


@on("copy-table")
def copy_table(session: Session, _event: Event) -> None:
    table = merging.named_copy_of(session.table)
    session.record(table.id, table, f"Copy {session.table.title}", [Line("Made as a copy.")])
    session.go(Screen.TABLE, table.id)


@on("delete-table")
def delete_table(session: Session, _event: Event) -> None:
    table = session.table
    session.record(table.id, None, f"Delete {table.title}", [Line("Deleted.")])
    session.go(Screen.HOME)
    session.tell(f"{table.title} is deleted. Undo brings it back.")
