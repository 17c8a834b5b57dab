"""Where the sample character opens, under any definition."""

from woundcard.engine.stories import Step, Story

STORY = Story(
    "Rook has just taken two heavy hits.",
    (Step("damage", {"amount": 14}), Step("damage", {"amount": 7}, faces=(3,))),
)
