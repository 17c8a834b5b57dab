"""Building the open dialog, and filling in, sending and closing its form."""

from woundcard.engine import Refused
from woundcard.ui.events import DialogRoute, call
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.session import Session
from woundcard.ui.view import OpenDialog


def build(session: Session, opened: OpenDialog) -> Dialog:
    route = session.routes[opened.name]
    assert isinstance(route, DialogRoute)
    dialog: Dialog = call(route.build, opened.args, session, opened.form)
    return dialog


def close(session: Session) -> None:
    opened, session.view.dialog = session.view.dialog, None
    if opened and opened.form.on_close:
        opened.form.on_close()


def page_is_hidden(session: Session) -> None:
    if (opened := session.view.dialog) and opened.form.on_hide:
        opened.form.on_hide()


def note_what_was_typed(session: Session, *, name: str, value: str | list[str]) -> None:
    if holder := session.view.dialog or session.view.arrival:
        holder.form.draft[name] = value
        holder.form.error = None


def submit(session: Session, *, name: str = "", value: str = "") -> None:
    """A button that is itself an answer sends its `name` and `value` with the form."""
    opened = session.view.dialog
    if opened is None:
        raise Refused("That form has closed.")
    if name:
        note_what_was_typed(session, name=name, value=value)
    if send := build(session, opened).submit:
        send()
        if session.view.dialog is opened:
            session.view.dialog = None


def fault(_session: Session, _form: Form, *, details: str) -> Dialog:
    return Dialog("Something went wrong", "common/fault.html", {"details": details})


def keys(_session: Session, _form: Form) -> Dialog:
    return Dialog("Keys", "common/keys.html", {})
