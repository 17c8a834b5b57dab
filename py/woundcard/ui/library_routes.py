"""The controls and dialogs of `library/`, which is fetched on demand."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from woundcard.engine import Refused
from woundcard.ui.events import Control, DialogRoute, Route, call
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.session import Session

FEATURE = "library"
NOT_READY = {
    "loading": "The library is loading…",
    "failed": "The library didn't load. Check your connection, and try again.",
}


def _handler(path: str) -> Callable[..., Any]:
    module, _, name = path.partition(".")
    handler: Callable[..., Any] = getattr(import_module(f"woundcard.ui.library.{module}"), name)
    return handler


def _dialog(name: str, title: str, path: str) -> DialogRoute:
    def build(session: Session, form: Form, /, **values: Any) -> Dialog:
        if waiting := NOT_READY.get(session.host.feature(FEATURE)):
            return Dialog(title, "common/form.html", {"fields": [], "subtitle": waiting})
        dialog: Dialog = call(_handler(path), values, session, form)
        return dialog

    return DialogRoute(name, build)


def _control(name: str, path: str) -> Control:
    def handle(session: Session, /, **values: Any) -> None:
        if waiting := NOT_READY.get(session.host.feature(FEATURE)):
            raise Refused(waiting)
        call(_handler(path), values, session)

    return Control(name, handle)


LIBRARY: tuple[Route, ...] = (
    _control("choose-creature", "adding.choose"),
    _dialog("creature", "Add", "adding.how_many"),
    _dialog("library", "Library", "editing.library"),
    _dialog("edit-entry", "Library", "editing.edit"),
    _dialog("save-to-library", "Save to the library", "editing.save_card"),
    _control("delete-entry", "editing.delete"),
    _control("library-step", "editing.undo_or_redo"),
    _dialog("import", "Import", "importing.preview"),
    _dialog("paste-roster", "Paste a roster", "rosters.paste"),
    _dialog("export-roster", "Export a roster", "rosters.export"),
)
