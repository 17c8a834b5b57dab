"""Where the sample character opens."""

from woundcard.engine.stories import Story, StoryAct

STORY = Story(
    "Two sword cuts have left Kalan bleeding to death.",
    (StoryAct("damage", {"amount": 7}), StoryAct("damage", {"amount": 6})),
)
