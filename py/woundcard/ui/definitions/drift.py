"""Tables whose rules differ from the listed game of the same name, and making the two agree."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from woundcard.engine import Game, Refused
from woundcard.engine.fields import Kind
from woundcard.table.model import Table
from woundcard.ui import known_definitions
from woundcard.ui.definitions import keeping
from woundcard.ui.forms import Form
from woundcard.ui.known_definitions import OWN, Definition
from woundcard.ui.session import Session

_PRESSED = "@drift"
_TO_TABLES, _UNDO = "tables", "undo"
_REPLACED = "replaced"


class Drift(NamedTuple):
    """The tables that differ from the listed game in one and the same way."""

    tables: list[Table]
    listed: Definition
    differences: list[str]

    @property
    def who(self) -> str:
        return keeping.titles(self.tables)


def of(session: Session, game: Game[Any], tables: Iterable[Table]) -> list[Drift]:
    known, drifts = known_definitions.by_key(session.workspace, game), list[Drift]()
    for table in (each for each in tables if each.game == game.id):
        listed = known.get(OWN + game.variant(table.rulings), table.rulings)
        if same := [each for each in drifts if each.tables[0].rulings == table.rulings]:
            same[0].tables.append(table)
        elif differences := list(_differences(game, listed, table.rulings)):
            drifts.append(Drift([table], listed, differences))
    return drifts


def from_the_game(session: Session, game: Game[Any], rulings: Definition) -> list[Drift]:
    return of(session, game, keeping.with_changes_of_their_own(session, game, rulings))


def _differences(game: Game[Any], listed: Definition, played: Definition) -> Iterator[str]:
    """A ruling that applies on one side only is left out: the one that it depends on has a line."""
    applying = {each.id for each in game.rulings_shown(listed)}
    for ruling in game.rulings_shown(played):
        ours, theirs = ruling.of(listed), ruling.of(played)
        if ours == theirs or ruling.id not in applying:
            continue
        if ruling.field.kind is Kind.ROWS:
            yield f"{ruling.title}, in play: {ruling.describe_change(ours, theirs)}"
        else:
            saved, in_play = (ruling.describe(each).removesuffix(".") for each in (ours, theirs))
            yield f"{ruling.title}: {saved} in Your games, {in_play} in play"


def context(form: Form, drifts: list[Drift]) -> dict[str, Any]:
    """For `drift.html`."""
    return {"drifts": drifts, "replaced": _REPLACED in form.memory}


def settle(session: Session, form: Form, game: Game[Any], drifts: list[Drift]) -> bool:
    """Act on a button of `drift.html`, and show its dialog afresh. False if none sent the form."""
    opened, pressed = session.view.dialog, form.draft.pop(_PRESSED, None)
    if opened is None or pressed is None:
        return False
    way, _, table_id = str(pressed).partition(":")
    drift = next((each for each in drifts if each.tables[0].id == table_id), None)
    memory = {}
    if way == _UNDO and _REPLACED in form.memory:
        known_definitions.keep(session.workspace, game, form.memory[_REPLACED])
        session.say("Your games has its earlier rules again.")
    elif drift is None:
        raise Refused("Those rules have changed since. Look again.")
    elif way == _TO_TABLES:
        keeping.update(session, game, drift.tables, drift.listed)
        session.say(f"The rules in Your games now apply to {drift.who}.")
    else:
        known_definitions.keep(session.workspace, game, drift.tables[0].rulings)
        session.say("Your games now has the rules in play.")
        # No table's Undo covers the list, so the dialog holds what was replaced.
        memory[_REPLACED] = drift.listed
    session.open(opened.name, **opened.args).memory.update(memory)
    return True
