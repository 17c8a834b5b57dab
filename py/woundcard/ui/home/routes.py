"""The first screen's controls and dialogs."""

from woundcard.ui.events import Control, DialogRoute, Route
from woundcard.ui.home import backups, samples, screen, tables

HOME: tuple[Route, ...] = (
    Control("sample", samples.try_sample),
    DialogRoute("sample-tables", samples.sample_tables),
    Control("sample-table", samples.try_sample_table),
    DialogRoute("new-character", tables.new_character),
    DialogRoute("new-table", tables.new_table),
    DialogRoute("rename-table", tables.rename_table),
    Control("copy-table", tables.copy_table),
    Control("delete-table", tables.delete_table),
    Control("persistence", backups.note_persistence, from_player=False),
    Control("make-room", backups.make_room, from_player=False),
    Control("export-all", backups.export_everything),
    Control("export-table", backups.export_table),
    Control("export-log", backups.export_log),
    Control("export-raw", backups.export_storage),
    DialogRoute("set-aside", backups.set_aside),
    Control("discard", backups.download_before_discarding),
    Control("discard-for-good", backups.discard),
    Control("download-arrived", backups.note_arrival),
    Control("download-failed", backups.note_failure),
    DialogRoute("iphone", backups.iphone_guide),
    DialogRoute("about", screen.about),
)
