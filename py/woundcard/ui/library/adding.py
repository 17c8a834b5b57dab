"""Adding someone from the library or the bestiary."""

from typing import Any, NamedTuple

from woundcard.engine import Profile, Refused, flag, number, pick
from woundcard.engine.words import added
from woundcard.storage.catalogue import built_in_key
from woundcard.storage.library import Library
from woundcard.table import profiles
from woundcard.table.commands import AddCards
from woundcard.table.model import MAX_CARDS
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.library.results import SearchResult, catalogue, results, summary_of
from woundcard.ui.session import Session
from woundcard.ui.table.seating import CROWD, seat

_MATCHES = 8
_SUGGESTIONS = 4
_QUICK_COUNTS = (1, 2, 3, 4, 5, 6, 8, 10)
_COUNT = number("Another number", 1, MAX_CARDS, id="@count", default=1)
_ROLL = flag("Roll the HP of each", id="@roll", default=False)
_ROWS = pick(
    "Rows and turns",
    {"": f"Shared by {CROWD} or more", "shared": "Shared by all", "apart": "One for each"},
    id="@rows",
    default="",
)


class Search(NamedTuple):
    results: list[SearchResult]
    more: int
    """Matches that aren't shown."""


def search(session: Session, query: str) -> Search:
    """With no query, what was used lately, less any hero who is here already."""
    game, rulings = session.table.rules, session.table.rulings
    source, recent = catalogue(session, game, rulings), Library(session.workspace, game).recent
    if query:
        found = source.search(query, recent)
        return Search(results(source, found, _MATCHES), max(0, len(found) - _MATCHES))
    presets = [] if game.bestiary(rulings) else [built_in_key(each.name) for each in game.enemies]
    usual = source.known(list(dict.fromkeys((*recent, *presets))))
    seated = {card.name for card in session.table.cards}
    absent = [
        each for each in results(source, usual, len(usual)) if each.enemy or each.name not in seated
    ]
    return Search(absent[:_SUGGESTIONS], 0)


def profile_of(session: Session, key: str) -> Profile:
    table = session.table
    if (profile := catalogue(session, table.rules, table.rulings).profile(key)) is None:
        raise Refused("That is no longer in the library.")
    return profile


def choose(session: Session, *, key: str, encounter: str = "") -> None:
    """Add a hero at once. For an enemy, open the dialog that asks how many."""
    profile = profile_of(session, key)
    if profile.enemy:
        session.open("creature", key=key, encounter=encounter)
    else:
        session.view.dialog = None
        _add(session, key, AddCards(profile.name, profile.setup, notes=profile.notes), encounter)


def how_many(session: Session, form: Form, *, key: str, encounter: str = "") -> Dialog:
    game, profile = session.table.rules, profile_of(session, key)
    roll, pools = game.pool_roll(game.make(profile.setup)), profiles.pools(game)
    rolled = _ROLL._replace(hint=f"{roll.dice}{added(roll.bonus or 0)}") if roll and pools else None

    def throw() -> dict[str, Any]:
        assert roll is not None
        total = sum(roll.dice.throw(session.host.die)) + (roll.bonus or 0)
        return {pools[0].maximum.id: max(1, total)}

    def submit() -> None:
        count, rows = form.value(_COUNT), form.value(_ROWS)
        shared = rows == "shared" or (not rows and count >= CROWD)
        each = tuple(throw() for _ in range(count)) if rolled and form.value(rolled) else ()
        setup = profiles.without_defaults(game, profile.setup)
        cards = AddCards(
            profile.name, setup, count, True, profile.name * shared, notes=profile.notes, each=each
        )
        _add(session, key, cards, encounter)

    context = {
        "game": game.id,
        "key": key,
        "encounter": encounter,
        "summary": summary_of(game, profile),
        "notes": profile.notes,
        "counts": _QUICK_COUNTS,
        "fields": [*filter(None, [rolled]), _ROWS, _COUNT],
    }
    return Dialog(profile.name, "library/creature.html", context, submit, "Add")


def _add(session: Session, key: str, cards: AddCards, encounter: str) -> None:
    seat(session, cards, encounter)
    Library(session.workspace, session.table.rules).note_use(key)
