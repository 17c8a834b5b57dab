"""A search of the catalogue, as lines to show."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from woundcard.engine import Game, Profile, Rulings
from woundcard.storage.catalogue import Catalogue, CatalogueEntry
from woundcard.storage.library import Library
from woundcard.table.profiles import setup_of
from woundcard.ui.session import Session

_CATALOGUES: WeakKeyDictionary[Session, Catalogue] = WeakKeyDictionary()


class SearchResult(NamedTuple):
    key: str
    name: str
    summary: str
    is_own: bool
    enemy: bool


def catalogue(session: Session, game: Game[Any], rulings: Rulings | None) -> Catalogue:
    """Built again only when the library or the rulings change."""
    library, known = Library(session.workspace, game), _CATALOGUES.get(session)
    if not (
        known
        and known.game is game
        and known.entries is library.entries
        and known.rulings == rulings
    ):
        known = _CATALOGUES[session] = Catalogue(library, rulings)
    return known


def summary(game: Game[Any], state: Any) -> str:
    """`58 of 67 HP · AC 18`."""
    meters = (each for each in game.sheet(state, {}).meters if each.maximum and not each.minor)
    pools = (
        f"{each.value} of " * (each.value != each.maximum)
        + f"{each.maximum} {game.wording.get(each.fact, {}).get('label', each.label)}"
        for each in meters
    )
    return " · ".join(filter(None, (*pools, game.describe(setup_of(game, state)))))


def summary_of(game: Game[Any], profile: Profile) -> str:
    return summary(game, game.make(profile.setup))


def results(source: Catalogue, listings: Iterable[CatalogueEntry], most: int) -> list[SearchResult]:
    return list(islice(filter(None, (_result(source, each) for each in listings)), most))


@lru_cache(maxsize=256)
def _result(source: Catalogue, listing: CatalogueEntry) -> SearchResult | None:
    if (profile := source.profile(listing.key)) is None:
        return None
    told = summary_of(source.game, profile)
    return SearchResult(listing.key, profile.name, told, listing.is_own, profile.enemy)
