"""Woundcard: the rules of injury, dying and recovery in tabletop games."""

from woundcard.card import Card, from_link, new
from woundcard.card_sources import bestiary, read_file
from woundcard.engine.errors import Refused
from woundcard.engine.prompts import total
from woundcard.engine.referee import NeedsAnswer

__all__ = ["Card", "NeedsAnswer", "Refused", "bestiary", "from_link", "new", "read_file", "total"]
