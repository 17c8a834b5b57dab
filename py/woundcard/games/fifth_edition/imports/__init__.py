"""Other tools' files of characters and creatures."""

from woundcard.engine.other_tools import FileFormat
from woundcard.games.fifth_edition.imports import beyond, foundry, improved_initiative

FORMATS = (
    FileFormat("Foundry VTT", foundry.records),
    FileFormat("Improved Initiative", improved_initiative.records),
    FileFormat("D&D Beyond", beyond.records),
)
