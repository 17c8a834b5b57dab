"""Who sits at a table: adding and removing."""

from attrs import evolve

from woundcard.engine import flag, number, pick
from woundcard.table.commands import AddCards, RemoveCards
from woundcard.table.model import MAX_CARDS
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.home.tables import NAME
from woundcard.ui.playing import play
from woundcard.ui.session import Session
from woundcard.ui.table import encounters
from woundcard.ui.table.fights import dice_seed

_CROWD = 4


def seat(session: Session, cards: AddCards, encounter: str) -> None:
    """Put new cards where the GM asked to add them: in an encounter, or else on stage."""
    play(session, evolve(cards, encounter=encounter, seed=dice_seed(session)))
    encounters.show(session, encounter)


def add(session: Session, form: Form, *, encounter: str = "") -> Dialog:
    game = session.table.rules
    presets = {f"enemy{at}": enemy for at, enemy in enumerate(game.enemies)}
    kinds = {"hero": "A hero", **{key: f"Enemy: {each.name}" for key, each in presets.items()}}
    kind = pick("Who", kinds, id="@kind", default="enemy0" if encounter and presets else "hero")
    preset = presets.get(str(form.text(kind)))
    name = NAME._replace(default=preset and preset.name)
    count = number("How many", 1, MAX_CARDS, id="@count", default=1)
    typed = str(form.text(count)).strip()
    crowd = typed.isdecimal() and len(typed) < 5 and int(typed) >= _CROWD
    chips = flag("As chips in one row", hint="Minions share a turn", id="@chips", default=crowd)
    usual = preset.setup if preset else {}
    setup = [field._replace(default=usual.get(field.id, field.default)) for field in game.setup]

    def submit() -> None:
        named = form.value(name)
        many, group = (form.value(count), named * form.value(chips)) if preset else (1, "")
        seat(session, AddCards(named, form.values(setup), many, bool(preset), group), encounter)

    fields = [kind, name, *([count, chips] if preset else []), *setup]
    where = encounters.named(session, encounter).name if encounter else "the table"
    return Dialog(f"Add to {where}", "common/form.html", {"fields": fields}, submit, "Add")


def remove(session: Session) -> None:
    play(session, RemoveCards(tuple(card.id for card in session.targets)))
    session.view.dialog = session.view.selection = None


def clear_fallen(session: Session) -> None:
    table = session.table
    play(
        session,
        RemoveCards(tuple(each.id for each in table.cards if each.enemy and table.fallen(each))),
    )
