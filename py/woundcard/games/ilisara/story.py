"""Where the sample character opens."""

from woundcard.engine.stories import Story, StoryAct

STORY = Story(
    "Mira is Fading, and has failed her first roll.",
    (
        StoryAct("damage", {"amount": 12}),
        StoryAct("damage", {"amount": 21}, (11,)),
        StoryAct("round", faces=(9,)),
    ),
)
