"""A profile: what it takes to make a card. A library, a bestiary and an import all hold these."""

from typing import Annotated, Any

from attrs import Factory, frozen

from woundcard.engine.fields import MAX_NOTE, text


@frozen
class Profile:
    name: Annotated[str, text("Name", blank=False)]
    setup: dict[str, Any] = Factory(dict)
    """Answers to the game's set-up. One that is left out takes its default."""
    enemy: bool = False
    notes: Annotated[str, text("Notes", longest=MAX_NOTE)] = ""
    group: Annotated[str, text("Group")] = ""
    current: dict[str, Any] = Factory(dict)
    """Values of the state, such as the HP left, for a character who isn't fresh."""
