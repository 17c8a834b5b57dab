"""Files out: backups, the log as text, and what has been set aside."""

import re
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from datetime import date

from woundcard import games
from woundcard.engine import Refused
from woundcard.engine.words import counted, listed
from woundcard.storage import keys
from woundcard.storage.documents import Document, Entries
from woundcard.storage.files import Backup, Contents, TableExport, export_with_log, make_backup
from woundcard.storage.keyed import StorageError
from woundcard.table.history import LOST_PAGE
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.home.downloads import Download
from woundcard.ui.session import Session

DAYS_BETWEEN_OFFERS = 5
"""Safari deletes a site's storage after seven days without a visit."""
_RESCUE = "woundcard-rescue.json"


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
    if session.persistent or session.download:
        return False
    days = _days_since_backup(session)
    return days is None or days >= DAYS_BETWEEN_OFFERS


def offer_now(session: Session) -> bool:
    """Whether to offer a backup at the end of this fight: once a visit at most."""
    offer = overdue(session) and not session.backup_offered
    session.backup_offered |= offer
    return offer


def note_persistence(session: Session, *, granted: bool) -> None:
    session.persistent = granted


def make_room(session: Session) -> None:
    session.saves.make_room()


def export_everything(session: Session, *, stay: bool = False) -> None:
    saves, today = session.saves, session.host.today().isoformat()
    saves.load_logs()
    squeezed_out = tuple(saves.squeezed_out())
    tables = list(_everything(session, {keys.owner(key) for key in squeezed_out}))
    documents = saves.shared_documents()
    if not (documents or any(each.table.cards or each.table.off_stage for each in tables)):
        raise Refused("There is no character to back up yet.")
    backup = make_backup(tables, documents)
    count = len(backup.files)
    titles = [f"{today} part {at + 1} of {count}" for at in range(count)] if count > 1 else [today]
    files = tuple(zip(map(file_name, titles), backup.files, strict=True))
    _send_next(session, Download("", today, files, _left_out(tables, backup), squeezed_out))
    if not stay:
        session.view.dialog = None


def _everything(session: Session, at_risk: Container[str]) -> Iterator[TableExport]:
    """A deleted table comes too, if the file is the only way to keep it."""
    for table_id, timeline in session.workspace.timelines().items():
        table = timeline.table
        if table is None and table_id in at_risk and timeline.undo:
            with suppress(Refused):
                table = timeline.before_top()
        if table:
            yield export_with_log(timeline, table)


def _left_out(tables: Sequence[TableExport], backup: Backup) -> str:
    gaps = [each.table.title for each in tables if LOST_PAGE[0] in each.log]
    causes = (
        (backup.shortened, "It has room for only the end of the log of {}."),
        (gaps, "Part of the log of {} can't be read, and is left out."),
    )
    return " ".join(sentence.format(_some(titles)) for titles, sentence in causes if titles)


def _some(titles: Sequence[str]) -> str:
    return listed([*titles[:3], f"{len(titles) - 3} more"] if len(titles) > 4 else titles)


def _send_next(session: Session, download: Download) -> None:
    """One at a time, since browsers block a second download from one tap."""
    (name, text), *rest = download.rest
    session.reply.download(name, text)
    session.download = download._replace(name=name, rest=tuple(rest))
    session.say(f"Is {name} in your downloads? {download.left_out}".strip())


def note_arrival(session: Session) -> None:
    download, session.download = session.download, None
    if download and download.rest:
        _send_next(session, download)
    elif download:
        session.saves.note_downloaded(download.squeezed_out)
        session.workspace.backed_up = download.day
        session.tell("Backed up.")


def note_failure(session: Session) -> None:
    session.download = None
    advice = "Allow downloads for this site and try again, or use Share to copy a link."
    session.tell(f"No backup was made. {advice}", refused=True)


def export_table(session: Session) -> None:
    table = session.table
    if not (table.cards or table.off_stage):
        raise Refused("There is nobody at this table yet.")
    tables = [export_with_log(session.timeline, table)]
    backup = make_backup(tables)
    session.reply.download(file_name(table.title), backup.files[0])
    session.view.dialog = None
    if left_out := _left_out(tables, backup):
        session.tell(left_out)


def export_log(session: Session) -> None:
    lines = reversed(list(session.timeline.latest()))
    text = "".join(f"[{line.when}] {line}\n" if line.when else f"{line}\n" for line in lines)
    session.reply.download(file_name(f"{session.table.title} log", "txt"), text)


def export_storage(session: Session) -> None:
    try:
        session.reply.download(_RESCUE, session.saves.rescue_file())
    except StorageError:
        raise Refused("This browser won't let Woundcard read its storage.") from None


def _missing(session: Session, contents: Contents) -> dict[str, Entries]:
    """The entries of a file's documents that this device lacks."""
    found: dict[str, Entries] = {}
    for name, entries in contents.documents.items():
        here = session.workspace.document(Document(name))
        if missing := {entry: value for entry, value in entries.items() if entry not in here}:
            found[name] = missing
    return found


def what_it_adds(session: Session, contents: Contents) -> str:
    """Beside its tables. Blank if there is nothing."""
    missing = _missing(session, contents).items()
    words = dict.fromkeys(_entries_in_words(name, len(entries)) for name, entries in missing)
    return _some(list(words)) if words else ""


def restore(session: Session, contents: Contents) -> None:
    """Take in the entries of a file's documents that this device lacks. None here is replaced."""
    added = what_it_adds(session, contents)
    for name, entries in _missing(session, contents).items():
        session.workspace.put(Document(name), entries)
    if added:
        session.tell(f"The file added {added}.")
    elif not contents.tables:
        session.tell("Everything in that file is here already.")


def _entries_in_words(document: str, count: int) -> str:
    kind, _, game = document.partition("-")
    if document == "library":
        return counted(count, "library entry", "library entries")
    if document == "effects":
        return counted(count, "saved effect")
    if kind == "definitions":
        return f"{counted(count, 'game')} of your own"
    if kind == "rulings" and game in games.GAMES:
        return f"your usual rulings for {games.GAMES[game].title}"
    return "other settings"


def iphone_guide(session: Session, _form: Form) -> Dialog:
    return Dialog("Keep characters safe", "home/iphone.html", {"download": session.download})


def set_aside(session: Session, _form: Form, *, downloaded: str = "") -> Dialog:
    session.workspace.timelines()
    context = {"entries": session.saves.set_aside(), "downloaded": downloaded, "file": _RESCUE}
    return Dialog("Set aside", "home/set-aside.html", context)


def download_before_discarding(session: Session, *, aside: str) -> None:
    export_storage(session)
    session.open("set-aside", downloaded=aside)
    session.say(f"Look for {_RESCUE} in your downloads before you discard.")


def discard(session: Session, *, aside: str) -> None:
    session.saves.discard(aside)
    if not session.saves.set_aside():
        session.view.dialog = None
