"""Where the sample character opens."""

from woundcard.engine.stories import Step, Story

STORY = Story(
    "Mira is Critical. This sample uses Woundcard’s own Mortality Table, not the book’s.",
    (Step("stress", {"amount": 10}), Step("damage", {"amount": 7}, (5,))),
    {"mortality_table": "house"},
)
