"""Where the sample character opens, under any definition."""

from woundcard.engine.stories import Story, StoryAct

STORY = Story(
    "Rook has just taken two heavy hits.",
    (StoryAct("damage", {"amount": 14}), StoryAct("damage", {"amount": 7}, faces=(3,))),
)
