"""Where the sample character opens."""

from woundcard.engine.stories import Step, Story

STORY = Story(
    "Mira is Fading, and has failed her first roll.",
    (
        Step("damage", {"amount": 12}),
        Step("damage", {"amount": 21}, (11,)),
        Step("round", faces=(9,)),
    ),
)
