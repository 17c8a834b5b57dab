"""The controls and dialogs of `library/`, which is fetched on demand."""

from woundcard.ui.events import Route
from woundcard.ui.on_demand import Feature

_LIBRARY = Feature("library", "The library")
FEATURE, NOT_READY = _LIBRARY.name, _LIBRARY.not_ready

LIBRARY: tuple[Route, ...] = (
    _LIBRARY.control("choose-creature", "adding.choose"),
    _LIBRARY.dialog("creature", "Add", "adding.how_many"),
    _LIBRARY.dialog("library", "Library", "editing.library"),
    _LIBRARY.dialog("edit-entry", "Library", "editing.edit"),
    _LIBRARY.dialog("save-to-library", "Save to the library", "editing.save_card"),
    _LIBRARY.control("delete-entry", "editing.delete"),
    _LIBRARY.control("library-step", "editing.undo_or_redo"),
    _LIBRARY.dialog("import", "Import", "importing.preview"),
    _LIBRARY.dialog("paste-roster", "Paste a roster", "rosters.paste"),
    _LIBRARY.dialog("export-roster", "Export a roster", "rosters.export"),
)
