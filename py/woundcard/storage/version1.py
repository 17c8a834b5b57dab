"""Raw data of format version 1, brought up to version 2."""

import re
from collections.abc import Iterator
from typing import Any

Raw = dict[str, Any]


def upgrade(data: Raw) -> Raw:
    """Takes any envelope: a head, an index, a card, a step, a page, a link or a file."""
    if "undo" in data:
        _upgrade_index(data)
    if "order" in data:
        data["encounters"] = None
    for entry in _entries(data):
        # A link has no turns. Any other table of version 1 was always in a fight.
        table = entry.get("table") or {}
        if table.get("name") and entry.keys() & {"undo", "order", "log"}:
            table["fight"] = {"under_way": True}
        lines = [*entry.get("lines", ()), *(() if "undo" in entry else entry.get("log", ()))]
        for line in lines:
            line.append("")  # It has no heading.
    for card in _cards_in(data):
        for place, job in enumerate(card.get("queue", ())):
            _upgrade_job(job, place)
    return data


def _upgrade_job(job: Raw, place: int) -> None:
    job.pop("step", None)
    job["id"] = f"old.{place}"
    if "answers" in job:
        job["answers"] = [[_prompt_id(label), answer] for label, answer in job["answers"]]


def _upgrade_index(index: Raw) -> None:
    index["used"] = max((step[4] for step in index["undo"] + index["redo"]), default=0)
    index["seen"], index["off_stage"] = [], []
    # Making or copying a table was its first step, and undoing that took the table away.
    if index["undo"] and index["undo"][0][3].startswith(("Make ", "Copy ")) and index["table"]:
        del index["undo"][0]
    for stack in ("undo", "redo"):
        index[stack] = [
            [key, size, f"old{step_id}", "", label, _kind_of(label), moved]
            for key, size, step_id, label, moved in index[stack]
        ]


def _kind_of(label: str) -> str:
    if label in ("Keep a link", "Keep a file"):
        return "import"
    return "delete" if label.startswith("Delete ") else "other"


def _entries(data: Raw) -> list[Raw]:
    # A head has `tables` too, as a dict of keys.
    return data["tables"] if isinstance(data.get("tables"), list) else [data]


def _cards_in(data: Raw) -> Iterator[Raw]:
    if "card" in data:
        yield data["card"]
    for entry in _entries(data):
        yield from (entry.get("table") or {}).get("cards", ())


def _prompt_id(label: str) -> str:
    """Version 1 filed an answer under its prompt's label, from which each id was then made."""
    words = re.findall(r"[a-z]+", label.partition(" (")[0].lower().replace("'", ""))
    return "_".join(words)
