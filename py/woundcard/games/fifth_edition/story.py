"""Where the sample character opens."""

from woundcard.engine.stories import Step, Story

STORY = Story(
    "Wren is dying, with one success and one failure.",
    (
        Step("damage", {"amount": 15}),
        Step("damage", {"amount": 11}),
        Step("round", faces=(14,)),
        Step("round", faces=(6,)),
    ),
)
