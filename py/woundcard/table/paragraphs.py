"""The log as people read it: an act's sentences joined, and identical news of many told once."""

from collections.abc import Iterable
from itertools import groupby

from woundcard.engine.words import listed
from woundcard.table.model import MAX_SENTENCE, Line

_SENTENCES = 8
_NAMED = 3


def paragraphs(lines: Iterable[Line]) -> list[Line]:
    """One act's lines, with each run about one card joined. The log is read newest first."""
    joined: list[Line] = []
    for (card, _), same in groupby(lines, key=lambda line: (line.card, line.when)):
        run = list(same)
        texts = [line.text for line in run]
        fits = len(run) <= _SENTENCES and len(" ".join(texts)) <= MAX_SENTENCE
        joined += [run[0]._replace(text=" ".join(texts))] if card and fits else run
    return joined


def told_once(lines: Iterable[Line]) -> list[Line]:
    """The lines, with neighbours that say the same of different characters made one."""
    merged = []
    for _, same in groupby(lines, key=lambda line: line.text):
        run = list(same)
        names = sorted({line.who for line in run}, key=_by_number)
        if len(names) < len(run) or not all(names):
            merged += run
        else:
            merged.append(run[0]._replace(who=_each_of(names)))
    return merged


def _each_of(names: list[str]) -> str:
    """A sentence is worded for one character, and its amounts are not shared out."""
    who = f"{names[0]} and {len(names) - 1} others" if len(names) > _NAMED else listed(names)
    return f"{who} (each)" if len(names) > 1 else who


def _by_number(name: str) -> tuple[str, int, str]:
    """Sorts Bandit 2 before Bandit 10."""
    return name.rstrip("0123456789"), len(name), name
