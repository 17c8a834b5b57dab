"""Where the sample character opens."""

from woundcard.engine.stories import Story, StoryAct

STORY = Story(
    "Mira is Critical. This sample uses Woundcard’s own Mortality Table, not the book’s.",
    (StoryAct("stress", {"amount": 10}), StoryAct("damage", {"amount": 7}, (5,))),
    {"mortality_table": "house"},
)
