"""Small helpers for tests that play through the public API."""

import woundcard


def expect(card, **facts):
    """Assert some of a card's facts, and hand the card back."""
    assert {name: card.facts[name] for name in facts} == facts
    return card


def asked(card, action, **values):
    """The prompt at which an action stops."""
    try:
        card.play(action, **values)
    except woundcard.NeedsAnswer as need:
        return need.prompt
    raise AssertionError(f"{action} asked nothing")
