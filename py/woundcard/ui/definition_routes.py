"""The controls and dialogs of `definitions/`, which is fetched on demand."""

from woundcard.ui.events import Route
from woundcard.ui.on_demand import Feature

_FEATURE = Feature("definitions", "The editor")

TABLES_DEFINITION = _FEATURE.builder("Rules", "editor.edit_in_play")

DEFINITIONS: tuple[Route, ...] = (
    _FEATURE.dialog("definitions", "Your games", "shelf.all_games"),
    _FEATURE.dialog("definition", "Your games", "shelf.one_game"),
    _FEATURE.dialog("edit-definition", "Rules", "editor.edit"),
    _FEATURE.dialog("share-definition", "Share", "sharing.share"),
    _FEATURE.dialog("definition-link", "From a link", "sharing.arrival"),
    _FEATURE.control("start-again", "editor.start_again"),
    _FEATURE.control("delete-definition", "shelf.delete"),
    _FEATURE.control("restore-definition", "shelf.restore"),
)
