"""Files out: backups, the log as text, and what has been set aside."""

import re
from datetime import date

from woundcard.engine import Refused
from woundcard.engine.words import counted
from woundcard.storage.documents import Document
from woundcard.storage.files import Contents, export_with_log, make_file
from woundcard.storage.keyed import StorageError
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.session import Session

DAYS_BETWEEN_OFFERS = 5
"""Safari deletes a site's storage after seven days without a visit."""


def file_name(title: str, ending: str = "json") -> str:
    words = re.findall(r"[^\W_]+", title.lower()) or ["card"]
    return f"woundcard-{'-'.join(words)}.{ending}"


def _days_since_backup(session: Session) -> int | None:
    try:
        return (session.host.today() - date.fromisoformat(session.saves.head.backup)).days
    except ValueError:
        return None


def status(session: Session) -> str:
    """What to say where the browser hasn't promised to keep the save."""
    if session.persistent:
        return ""
    days = _days_since_backup(session)
    if days is None:
        return "No backup yet."
    return f"Last backup: {counted(days, 'day') + ' ago' if days > 0 else 'today'}."


def overdue(session: Session) -> bool:
    days = _days_since_backup(session)
    return not session.persistent and (days is None or days >= DAYS_BETWEEN_OFFERS)


def offer_now(session: Session) -> bool:
    """Whether to offer a backup at the end of this fight: once a visit at most."""
    offer = overdue(session) and not session.backup_offered
    session.backup_offered |= offer
    return offer


def note_persistence(session: Session, *, granted: bool) -> None:
    session.persistent = granted


def export_everything(session: Session) -> None:
    tables = [
        export_with_log(line, line.table)
        for line in session.workspace.timelines().values()
        if line.table
    ]
    documents = session.saves.shared_documents()
    if not (documents or any(each.table.cards for each in tables)):
        raise Refused("There is no character to back up yet.")
    today = session.host.today().isoformat()
    session.reply.download(file_name(today), make_file(tables, documents))
    session.workspace.backed_up = today
    session.view.dialog = None
    session.tell("Everything is in the downloaded file.")


def export_table(session: Session) -> None:
    table = session.table
    if not table.cards:
        raise Refused("There is nobody at this table yet.")
    session.reply.download(
        file_name(table.title), make_file([export_with_log(session.timeline, table)])
    )
    session.view.dialog = None


def export_log(session: Session) -> None:
    lines = reversed(list(session.timeline.latest()))
    text = "".join(f"[{line.when}] {line}\n" if line.when else f"{line}\n" for line in lines)
    session.reply.download(file_name(f"{session.table.title} log", "txt"), text)


def export_storage(session: Session) -> None:
    try:
        session.reply.download(file_name("rescue"), session.saves.rescue_file())
    except StorageError:
        raise Refused("This browser won't let Woundcard read its storage.") from None


def restore(session: Session, contents: Contents) -> None:
    """Take from a file what this device lacks, beyond its tables. Nothing here is replaced."""
    for name, entries in contents.documents.items():
        here = session.workspace.document(Document(name))
        missing = {entry: value for entry, value in entries.items() if entry not in here}
        session.workspace.put(Document(name), missing)


def set_aside(session: Session, _form: Form) -> Dialog:
    session.workspace.timelines()
    return Dialog("Set aside", "home/set-aside.html", {"entries": session.saves.set_aside()})


def discard(session: Session, *, aside: str) -> None:
    """This one can't be undone, so the data goes into a file first."""
    export_storage(session)
    session.saves.discard(aside)
    if not session.saves.set_aside():
        session.view.dialog = None
