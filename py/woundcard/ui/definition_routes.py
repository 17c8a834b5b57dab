"""The controls and dialogs of `definitions/`, which is fetched on demand."""

from woundcard.ui.events import Route
from woundcard.ui.on_demand import Feature

_FEATURE = Feature("definitions", "The editor")

TABLES_DEFINITION = _FEATURE.builder("Rules", "editor.edit_in_play")

DEFINITIONS: tuple[Route, ...] = (
    _FEATURE.dialog("definitions", "Your games", "game_list.all_games"),
    _FEATURE.dialog("definition", "Your games", "game_list.one_game"),
    _FEATURE.dialog("edit-definition", "Rules", "editor.edit"),
    _FEATURE.dialog("share-definition", "Share", "sharing.share"),
    _FEATURE.dialog("definition-link", "From a link", "sharing.arrival"),
    _FEATURE.control("start-again", "editor.start_again"),
    _FEATURE.control("delete-definition", "game_list.delete"),
    _FEATURE.control("restore-definition", "game_list.restore"),
)
