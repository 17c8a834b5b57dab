"""Raw data of format version 1, brought up to version 2."""

import re
from collections.abc import Iterator
from typing import Any

Raw = dict[str, Any]


def upgrade(data: Raw) -> Raw:
    """Takes any envelope: a head, an index, a card, a step, a page, a link or a file."""
    for card in _cards_in(data):
        for job in card.get("queue", ()):
            if "answers" in job:
                job["answers"] = [[_prompt_id(label), answer] for label, answer in job["answers"]]
    return data


def _cards_in(data: Raw) -> Iterator[Raw]:
    if "card" in data:
        yield data["card"]
    # A head has `tables` too, as a dict of keys.
    entries = data["tables"] if isinstance(data.get("tables"), list) else [data]
    for entry in entries:
        yield from (entry.get("table") or {}).get("cards", ())


def _prompt_id(label: str) -> str:
    """Version 1 filed an answer under its prompt's label, from which each id was then made."""
    words = re.findall(r"[a-z]+", label.partition(" (")[0].lower().replace("'", ""))
    return "_".join(words)
