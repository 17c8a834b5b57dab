"""Keeping a definition under its name, and bringing the tables that play it up to date."""

from typing import Any

from woundcard.engine import Game, Refused, flag
from woundcard.engine.fields import Field
from woundcard.engine.words import listed
from woundcard.table.commands import SetRulings
from woundcard.table.model import Table
from woundcard.ui import going_live, known_definitions
from woundcard.ui.known_definitions import OWN, Definition
from woundcard.ui.session import Session

_NAMED = 3


def in_full(game: Game[Any], rulings: Definition) -> SetRulings:
    return SetRulings({each.id: each.of(rulings) for each in game.rulings})


def renamed(game: Game[Any], rulings: Definition, name: str) -> Definition:
    assert game.named_by
    return game.accept_rulings(rulings | {game.named_by.id: name})


def with_a_free_name(session: Session, game: Game[Any], rulings: Definition) -> Definition:
    """Numbered, if another definition here has its name."""
    assert game.named_by
    known, name = known_definitions.by_key(session.workspace, game), game.variant(rulings)
    stem = name[: game.named_by.field.high - 5].rstrip()
    names = (name, *(f"{stem} {number}" for number in range(2, len(known) + 2)))
    return renamed(game, rulings, next(each for each in names if OWN + each not in known))


def ruled_here(session: Session, game: Game[Any]) -> list[Table]:
    """This game's tables, less any hero with a seat, whose rules are their GM's."""
    tables, seated = session.workspace.tables().values(), going_live.seated_tables(session)
    return [table for table in tables if table.game == game.id and table.id not in seated]


def playing(session: Session, game: Game[Any], rulings: Definition) -> list[Table]:
    return [table for table in ruled_here(session, game) if table.rulings == rulings]


def with_changes_of_their_own(
    session: Session, game: Game[Any], rulings: Definition
) -> list[Table]:
    """The tables that play other rules under this definition's name."""
    tables, name = ruled_here(session, game), game.variant(rulings)
    return [
        each for each in tables if game.variant(each.rulings) == name and each.rulings != rulings
    ]


def titles(tables: list[Table]) -> str:
    names = [table.title for table in tables[:_NAMED]]
    return listed(names + [f"{len(tables) - _NAMED} more"] * (len(tables) > _NAMED))


def update_tick(tables: list[Table], *, changed: bool = False) -> Field:
    if changed:
        hint = "Its rules were changed there, and those changes would go"
        return flag(f"Apply it to {titles(tables)}", hint=hint, id="@overrule", default=False)
    return flag(f"Apply it to {titles(tables)}", id="@apply", default=True)


def update(session: Session, game: Game[Any], tables: list[Table], rulings: Definition) -> None:
    """Give these tables the new definition. If one refuses it, none is changed."""
    for table in tables:
        try:
            session.workspace.send(table.id, in_full(game, rulings), session.saves.tick())
        except Refused as refusal:
            session.workspace.discard()
            raise Refused(f"{table.title}: {refusal}") from None
