"""All that can be added to a table, searchable: the library, then the game's own creatures."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from woundcard.engine import Game, Profile, Refused, Rulings
from woundcard.storage.library import Library

_BUILT_IN = "built-in:"
_SEPARATOR = re.compile(r"[^\w/]+")
_TERM = re.compile(r"[^\W\d]+ \d[\d/]*(?!\S)|\S+")


class CatalogueEntry(NamedTuple):
    key: str
    name: str
    """Folded, as are `words` and a query."""
    words: str
    """The name and the description, with a space at either end."""

    @property
    def is_own(self) -> bool:
        return not self.key.startswith(_BUILT_IN)


def built_in_key(name: str) -> str:
    return _BUILT_IN + name


def folded(text: str) -> str:
    """In lower case, with no accents or punctuation."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text)
        text = "".join(each for each in letters if not unicodedata.combining(each))
    return _SEPARATOR.sub(" ", text.casefold().replace("'", "").replace("’", "")).strip()


class Catalogue:
    """A library entry is checked only when it is shown, so that a large library opens quickly."""

    def __init__(self, library: Library, rulings: Rulings | None) -> None:
        """With no rulings, it holds the library alone."""
        self.game, self.entries, self.rulings = library.game, library.entries, rulings
        self._library = library
        built_in = () if rulings is None else _built_in(self.game, rulings)
        self._profiles: dict[str, Profile | None] = {
            built_in_key(each.name): each for each in built_in
        }
        named = [
            *self._own(),
            *((built_in_key(each.name), each.name, each.setup) for each in built_in),
        ]
        describe, fold = self.game.describe, cache(folded)
        listings = (
            CatalogueEntry(key, (plain := folded(name)), f" {plain} {fold(describe(setup))} ")
            for key, name, setup in named
        )
        self.listings = sorted(listings, key=lambda each: each.name)
        self._by_key = {each.key: each for each in self.listings}

    def _own(self) -> Iterator[tuple[str, str, dict[str, Any]]]:
        prefix = self._library.key("")
        for key, raw in self.entries.items():
            if key.startswith(prefix) and isinstance(raw, dict):
                name, setup = raw.get("name"), raw.get("setup", {})
                if isinstance(name, str) and isinstance(setup, dict):
                    yield key, name, setup

    def profile(self, key: str) -> Profile | None:
        """None for an entry that has gone, or that makes no card."""
        if key not in self._profiles:
            try:
                self._profiles[key] = self._library.get(key)
            except Refused:
                self._profiles[key] = None
        return self._profiles[key]

    def known(self, keys: Sequence[str]) -> list[CatalogueEntry]:
        return [self._by_key[key] for key in keys if key in self._by_key]

    def search(self, query: str, recent: Sequence[str] = ()) -> list[CatalogueEntry]:
        """The whole name first, then names that begin so, then any match. Within each of those,
        what was used lately leads."""
        query, found = folded(query), self.listings
        for term in _TERM.findall(query):
            # "CR 1" is not the start of "CR 10", but a number may be the start of a name's.
            whole = f" {term} " if " " in term else term
            found = [each for each in found if whole in each.words or term in each.name]
        lately, word = set(recent), f" {query}"
        ranks: tuple[list[CatalogueEntry], ...] = tuple([] for _ in range(8))
        for each in found:
            if each.name.startswith(query):
                rank = 0 if each.name == query else 2
            else:
                rank = 4 if word in each.words else 6
            ranks[rank + (each.key not in lately)].append(each)
        return [each for rank in ranks for each in rank]


def _built_in(game: Game[Any], rulings: Rulings) -> list[Profile]:
    presets = {each.name: Profile(each.name, dict(each.setup), True) for each in game.enemies}
    return list((presets | {each.name: each for each in game.bestiary(rulings)}).values())
