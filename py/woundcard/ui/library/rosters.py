"""A roster to and from a spreadsheet."""

from woundcard.engine import text
from woundcard.engine.words import counted
from woundcard.storage.formats import MAX_BYTES
from woundcard.storage.imports import spreadsheets
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.home.backups import file_name
from woundcard.ui.session import Session

_CELLS = text(
    "Cells",
    blank=False,
    longest=MAX_BYTES,
    id="@cells",
    hint="Copy them from a spreadsheet, with the row of headings: Name, HP and any others",
)


def paste(session: Session, form: Form) -> Dialog:
    def submit() -> None:
        form.value(_CELLS)
        # As typed, since a tab at the very start is an empty first cell.
        session.open("import", content=str(form.text(_CELLS)).encode(), source="pasted cells")

    return Dialog("Paste a roster", "common/form.html", {"fields": [_CELLS]}, submit, "Preview")


def export(session: Session, _form: Form) -> Dialog:
    table = session.table

    def submit() -> None:
        roster = spreadsheets.write(table.rules, table.cards)
        session.reply.download(file_name(table.title, "csv"), roster)

    told = (
        f"A CSV file of the {counted(len(table.cards), 'card')} on stage, enemies and notes "
        "included. It holds no conditions, injuries or log, so it is no backup."
    )
    context = {"fields": [], "subtitle": told}
    return Dialog("Export a roster", "common/form.html", context, submit, "Download")
