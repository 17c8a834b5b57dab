"""Where the sample character opens."""

from woundcard.engine.stories import Step, Story

STORY = Story(
    "Two sword cuts have left Kalan bleeding to death.",
    (Step("damage", {"amount": 7}), Step("damage", {"amount": 6})),
)
