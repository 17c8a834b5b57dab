"""Who sits at a table: adding and removing."""

from collections.abc import Callable

from attrs import evolve

from woundcard.engine import Profile, Refused, Sample, flag, number, pick, text
from woundcard.engine.fields import Field
from woundcard.storage.library import Library
from woundcard.table.commands import AddCards, RemoveCards
from woundcard.table.model import MAX_CARDS
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.home.tables import NAME
from woundcard.ui.library_routes import FEATURE, NOT_READY
from woundcard.ui.playing import play
from woundcard.ui.session import Session
from woundcard.ui.table import encounters
from woundcard.ui.table.fights import dice_seed

CROWD = 4
QUERY = text("Find a creature or a character", id="@query", default="")
_MAKE_NEW = "@new"


def seat(session: Session, cards: AddCards, encounter: str) -> None:
    """Put new cards where the GM asked to add them: in an encounter, or else on stage."""
    play(session, evolve(cards, encounter=encounter, seed=dice_seed(session)))
    encounters.show(session, encounter)


def add(session: Session, form: Form, *, encounter: str = "") -> Dialog:
    """A search, and while that is blank a form for someone new."""
    query, search = str(form.text(QUERY)).strip(), None
    not_ready = NOT_READY.get(session.host.feature(FEATURE))
    if not not_ready:
        from woundcard.ui.library import adding

        search = adding.search(session, query)

    def take_the_first() -> None:
        if _MAKE_NEW in form.draft or (search and not search.results):
            session.open("add", encounter=encounter).draft[NAME.id] = query
        elif search:
            adding.choose(session, key=search.results[0].key, encounter=encounter)
        else:
            raise Refused(not_ready or "")

    fields, submit = ([], take_the_first) if query else _someone_new(session, form, encounter)
    context = {
        "game": session.table.game,
        "encounter": encounter,
        "query": QUERY,
        "searching": query,
        "search": search,
        "not_ready": not_ready,
        "fields": fields,
    }
    where = encounters.named(session, encounter).name if encounter else "the table"
    return Dialog(f"Add to {where}", "table/add.html", context, submit, "" if query else "Add")


def _someone_new(
    session: Session, form: Form, encounter: str
) -> tuple[list[Field], Callable[[], None]]:
    game = session.table.rules
    presets = {f"enemy{at}": enemy for at, enemy in enumerate(game.enemies)}
    kinds = {"hero": "A hero", "enemy": "An enemy"}
    kinds |= {key: f"Enemy: {each.name}" for key, each in presets.items()}
    kind = pick("Who", kinds, id="@kind", default="enemy0" if encounter and presets else "hero")
    preset = (presets | {"enemy": Sample("", game.enemy_setup)}).get(str(form.text(kind)))
    name = NAME._replace(default=preset and preset.name)
    count = number("How many", 1, MAX_CARDS, id="@count", default=1)
    typed = str(form.text(count)).strip()
    crowd = typed.isdecimal() and len(typed) < 5 and int(typed) >= CROWD
    chips = flag("As chips in one row", hint="Minions share a turn", id="@chips", default=crowd)
    usual = preset.setup if preset else {}
    setup = [
        # What sets this kind of enemy apart isn't folded away.
        field._replace(default=usual[field.id], advanced=False) if field.id in usual else field
        for field in game.setup
    ]

    def submit() -> None:
        named, values = form.value(name), form.values(setup)
        many, group = (form.value(count), named * form.value(chips)) if preset else (1, "")
        seat(session, AddCards(named, values, many, bool(preset), group), encounter)
        untouched = preset and named == preset.name and game.make(values) == game.make(usual)
        if not untouched:
            _remember(session, Profile(named, values, bool(preset)))

    return [kind, name, *([count, chips] if preset else []), *setup], submit


def _remember(session: Session, profile: Profile) -> None:
    library = Library(session.workspace, session.table.rules)
    try:
        library.note_use(library.keep(f"Make {profile.name}", profile))
    except Refused as refusal:
        session.tell(f"{profile.name} is added, but not kept in the library. {refusal}")


def remove(session: Session) -> None:
    play(session, RemoveCards(tuple(card.id for card in session.targets)))
    session.view.dialog = session.view.selection = None


def clear_fallen(session: Session) -> None:
    table = session.table
    play(
        session,
        RemoveCards(tuple(each.id for each in table.cards if each.enemy and table.fallen(each))),
    )
