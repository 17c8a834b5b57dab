"""Where the sample character opens."""

from woundcard.engine.stories import Step, Story

STORY = Story(
    "Oren is hurt, and freezing on the pass.",
    (
        Step("damage", {"amount": 19}, (3,)),
        Step("start_drain", {"name": "Cold", "lethal": True}, (6,)),
        Step("wait", {"minutes": 120}, (2, 7)),
    ),
)
