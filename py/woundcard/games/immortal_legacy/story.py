"""Where the sample character opens."""

from woundcard.engine.stories import Story, StoryAct

STORY = Story(
    "Oren is hurt, and freezing on the pass.",
    (
        StoryAct("damage", {"amount": 19}, (3,)),
        StoryAct("start_drain", {"name": "Cold", "lethal": True}, (6,)),
        StoryAct("wait", {"minutes": 120}, (2, 7)),
    ),
)
