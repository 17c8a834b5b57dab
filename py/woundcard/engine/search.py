"""Searching the rule reference, by words as people spell and inflect them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from woundcard.engine.actions import Offer
from woundcard.engine.fields import DASHES
from woundcard.engine.game import Game
from woundcard.engine.reference import Entry
from woundcard.engine.sheet import Sheet

# A word of fewer letters must match whole, or AP would find every "apply".
_SHORTEST_PREFIX = 3
_WORD = re.compile(r"(?<![^\W_])[+-]\d+|[^\W_]+")
_SPELLINGS = (
    (re.compile(r"(?<=\w\w[iy])z"), "s"),
    (re.compile(r"(?<=\w{3})our"), "or"),
    (re.compile(r"(?<=fen)c"), "s"),
    (re.compile("oeuvre"), "euver"),
    (re.compile("ll"), "l"),
)
_ENDING = re.compile(r"(?:(?<=\w{3})(?:ations?|ing|ness|ies|ied|es|ed|e|y)|(?<=\w\w[^s])s)$")
# Left out of a search that has other words, so that a heading finds the rule under it.
_FILLER = frozenset(
    "a about an and at for from has in of or the to while with".split()  # noqa: SIM905
)


def _spelt(word: str) -> str:
    for pattern, spelling in _SPELLINGS:
        word = pattern.sub(spelling, word)
    return word


def _words(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text).casefold().translate(DASHES)
    return [_spelt(word) for word in _WORD.findall(re.sub("['’‘ʼ]", "", text))]


@lru_cache(maxsize=1024)
def _index(text: str) -> frozenset[str]:
    """The words of a text. A signed number is also found without its sign."""
    words = _words(text)
    return frozenset((*words, *(word.lstrip("+-") for word in words)))


def _holds(text: str, word: str) -> bool:
    if len(word) < _SHORTEST_PREFIX or not word[0].isalpha():
        return word in _index(text)
    stem = _ENDING.sub("", word)
    return any(each.startswith(stem) for each in _index(text))


def search(entries: Iterable[Entry], query: str, labels: Mapping[Entry, str]) -> list[Entry]:
    """The entries that hold every word, the closest first.

    `labels` gives further words for an entry, such as those of the buttons that lead to it.
    """
    typed = _words(query)
    words = [word for word in typed if word not in _FILLER] or typed

    def ranked() -> Iterator[tuple[tuple[int, int, int, str], Entry]]:
        for entry in entries:
            names = f"{entry.keywords} {labels.get(entry, '')}"
            if all(_holds(f"{entry.title} {names} {entry.text}", word) for word in words):
                in_title = sum(_holds(entry.title, word) for word in words)
                in_names = sum(_holds(names, word) for word in words)
                length = len(_index(entry.title)) if in_title else 0
                yield (-in_title, length, -in_names, entry.title), entry

    return [entry for _, entry in sorted(ranked(), key=lambda pair: pair[0])]


def labels_of(game: Game[Any], sheets: Iterable[Sheet]) -> dict[Entry, str]:
    """The words of the buttons and of these cards, by the entry that explains each."""
    words: dict[Entry, list[str]] = defaultdict(list)

    def note(entry: Entry, offers: Iterable[Offer | None], *texts: str) -> None:
        words[entry] += texts
        for offer in filter(None, offers):
            words[game.action(offer.action).entry or entry].append(offer.label)

    for action in game.actions:
        if action.entry:
            note(action.entry, (), action.label)
    for key in game.dock:
        if entry := (action := game.action(key.action)).entry:
            note(entry, (), key.label, *(each.label for each in action.fields if not each.hidden))
    for sheet in sheets:
        note(sheet.why.entry, (*sheet.offers, sheet.add_chip), sheet.status, sheet.detail)
        for meter in sheet.meters:
            note(meter.why.entry, (), meter.label, meter.floor_label)
            note(meter.why.entry, (), *(band.label for band in meter.bands))
        for track in sheet.tracks:
            note(
                track.why.entry,
                (),
                track.label,
                *(f"{box.text} {box.caption}" for box in track.boxes),
            )
        for stat in sheet.stats:
            note(stat.why.entry, (), stat.label, stat.value)
        for counter in sheet.counters:
            note(counter.why.entry, (), counter.label)
        for chip in sheet.chips:
            note(chip.why.entry, (), chip.label)
        for each in sheet.notes:
            note(each.why.entry, each.offers, each.title, each.aside, each.text)
    return {entry: " ".join(texts) for entry, texts in words.items()}
