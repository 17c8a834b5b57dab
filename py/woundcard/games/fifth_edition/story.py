"""Where the sample character opens."""

from woundcard.engine.stories import Story, StoryAct

STORY = Story(
    "Wren is dying, with one success and one failure.",
    (
        StoryAct("damage", {"amount": 15}),
        StoryAct("damage", {"amount": 11}),
        StoryAct("round", faces=(14,)),
        StoryAct("round", faces=(6,)),
    ),
)
