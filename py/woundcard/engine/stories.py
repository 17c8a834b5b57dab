"""A story: what has happened to a game's sample character when a newcomer first meets them."""

from typing import NamedTuple

from woundcard.engine.fields import NO_VALUES, Values
from woundcard.engine.reference import Rulings


class StoryAct(NamedTuple):
    action: str
    """One of the game's actions, or `round`."""
    values: Values = NO_VALUES
    faces: tuple[int, ...] = ()
    """One die's face for each roll that it asks for."""


class Story(NamedTuple):
    scene: str
    """A sentence that says where things stand."""
    steps: tuple[StoryAct, ...]
    rulings: Rulings = NO_VALUES
    """The rulings to play it under. The player's own usual rulings override them."""
