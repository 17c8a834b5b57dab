"""Another tool's file: a preview of what was read and left out, and then keeping it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from attrs import evolve

from woundcard import games
from woundcard.engine import Game, Profile, Refused, flag, pick
from woundcard.engine.fields import MAX_NAME, Field
from woundcard.engine.records import differences
from woundcard.engine.words import counted
from woundcard.storage import imports
from woundcard.storage.imports.readings import ImportedCharacter, ImportedFile, NeedsGame
from woundcard.storage.library import Library
from woundcard.table import profiles
from woundcard.table.commands import CreateTable, ImportCards
from woundcard.table.model import MAX_CARDS, Line, Table, TableCard, check_room, new_id
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.home.tables import StartingRulings
from woundcard.ui.library.results import summary
from woundcard.ui.places import go
from woundcard.ui.playing import announce, play
from woundcard.ui.session import Session
from woundcard.ui.view import Screen

_SHOWN = 50
_SUGGESTED = 4
"""Any more would crowd out the creatures that were used lately."""
_NEW, _LIBRARY = "@new", "@library"
_REMEMBER = flag("Keep them in the library too", id="@remember", default=True)


class ImportRow(NamedTuple):
    name: str
    summary: str
    fate: str
    changes: str
    left_out: tuple[str, ...]


@lru_cache(maxsize=2)
def _read(content: bytes, game: str | None) -> ImportedFile | Refused:
    """Read a file. The result is cached, even a refusal, as each redraw of the preview needs it."""
    try:
        reading = imports.read(content, game)
    except Refused as refusal:
        return refusal
    return reading._replace(found=_told_apart(reading.found))


def _told_apart(found: Sequence[ImportedCharacter]) -> tuple[ImportedCharacter, ...]:
    """A second Goblin becomes Goblin 2, the same way at every import."""
    taken, last, named = {each.profile.name.casefold() for each in found}, dict[str, int](), []
    for each in found:
        name = stem = each.profile.name
        while stem.casefold() in last and name.casefold() in taken:
            last[stem.casefold()] += 1
            name = f"{stem[: MAX_NAME - 6]} {last[stem.casefold()]}"
        last.setdefault(stem.casefold(), 1)
        taken.add(name.casefold())
        named.append(each._replace(profile=evolve(each.profile, name=name)))
    return tuple(named)


def preview(session: Session, form: Form, *, content: bytes, source: str = "a file") -> Dialog:
    reading, fields = _read(content, None), list[Field]()
    if isinstance(reading, NeedsGame):
        fields.append(_which_game(session))
        chosen = form.value(fields[0]) if form.text(fields[0]) else None
        reading = _read(content, chosen) if chosen else Refused("Choose this roster's game.")
        if isinstance(reading, Refused):
            return Dialog("Import", "common/form.html", {"fields": fields, "preview": [reading]})
    if isinstance(reading, Refused):
        raise Refused(str(reading))
    plan = _Plan(session, form, reading, source)
    context = {
        "reading": reading,
        "title": games.GAMES[reading.game].title,
        "fields": [*fields, *plan.fields],
        "rows": plan.rows(),
        "most": _SHOWN,
    }
    button = f"Import {counted(len(reading.found), 'character')}"
    return Dialog("Import", "library/import.html", context, plan.carry_out, button)


def _which_game(session: Session) -> Field:
    """The field that asks for a game.

    It starts on that of the table on show, or on the only game that this device plays.
    """
    on_show = session.timeline.table
    played = {
        table.game for table in ([on_show] if on_show else session.workspace.tables().values())
    }
    titles = {game: listing.title for game, listing in games.GAMES.items()}
    if len(played) == 1:
        return pick("Game", titles, id="@game", default=played.pop())
    return pick("Game", {"": "Choose…", **titles}, id="@game", default="")


class _Plan:
    """Where a reading goes, as the form now stands."""

    def __init__(self, session: Session, form: Form, reading: ImportedFile, source: str) -> None:
        self.session, self.form, self.reading, self.source = session, form, reading, source
        self.game: Game[Any] = games.load(reading.game)
        self.library = Library(session.workspace, self.game)
        characters = [each.profile for each in reading.found if not each.for_library]
        self.seated = characters or [each.profile for each in reading.found]
        where = self._where()
        chosen = str(form.text(where))
        self.destination = chosen if chosen in where.options else where.default
        self.table = session.workspace.tables().get(self.destination)
        self.rulings = StartingRulings(session, self.game)
        self.fields = [where, *(self.rulings.fields if self.destination == _NEW else [])]
        self.fields += [] if self.destination == _LIBRARY else [_REMEMBER]

    def _where(self) -> Field:
        seated, on_show = self.seated, self.session.view.table
        tables = [
            each for each in self.session.workspace.tables().values() if each.game == self.game.id
        ]
        known = {each.id: sum(map(bool, profiles.namesakes(seated, each.cards))) for each in tables}
        # A lone card can be updated by an import, but no other card can join it.
        options = {
            each.id: each.title for each in tables if not each.lone or known[each.id] == len(seated)
        }
        likeliest = max(options, key=known.__getitem__, default="")
        creatures = all(each.enemy for each in seated) and not self.reading.is_spreadsheet
        if len(seated) > MAX_CARDS or (creatures and (len(seated) > 1 or on_show not in options)):
            default = _LIBRARY
        elif on_show in options:
            default = on_show
        else:
            default = likeliest if known.get(likeliest) else _NEW
        options[_NEW] = "A new table" if len(seated) > 1 else "A card of its own"
        return pick("Into", options | {_LIBRARY: "Only the library"}, id="@into", default=default)

    def rows(self) -> list[ImportRow]:
        at_table = [] if self.destination == _LIBRARY else self.seated
        cards = profiles.namesakes(at_table, self.table.cards if self.table else ())
        here = {profile.name: card for profile, card in zip(at_table, cards, strict=True)}
        # An update may overwrite something, so none is cut from a long list.
        shown = (
            each
            for at, each in enumerate(self.reading.found)
            if at < _SHOWN or here.get(each.profile.name)
        )
        return [
            ImportRow(
                each.profile.name,
                summary(self.game, each.state),
                *self._fate(each.profile, here),
                each.left_out,
            )
            for each in shown
        ]

    def _fate(self, profile: Profile, here: dict[str, TableCard | None]) -> tuple[str, str]:
        if profile.name not in here:
            known = self.library.key(profile.name) in self.library.entries
            return "Replaces the library's" if known else "To the library", ""
        if (card := here[profile.name]) is None:
            return "New", ""
        try:
            after = profiles.updated(self.game, card, profile)
        except Refused as refusal:
            return "Can't update", str(refusal)
        changes = "; ".join(differences(card.state, after.state, self.game.wording))
        return "Updates" if after != card else "No change", changes

    def carry_out(self) -> None:
        session, seated = self.session, self.destination != _LIBRARY
        if seated:
            here = self.table.cards if self.table else ()
            check_room(cards=len(here) + profiles.namesakes(self.seated, here).count(None))
        remembered = not seated or self.form.value(_REMEMBER)
        only_seated = set() if remembered else {each.name for each in self.seated}
        kept = [each.profile for each in self.reading.found if each.profile.name not in only_seated]
        try:
            self.library.save(f"Import {counted(len(kept), 'character')}", kept)
            self.library.note_use(*(self.library.key(each.name) for each in kept[:_SUGGESTED]))
            if self.table:
                go(session, Screen.TABLE, self.table.id)
                play(session, ImportCards(self.source, tuple(self.seated)))
            elif seated:
                self._set_a_table()
        except Refused:
            session.workspace.discard()
            raise
        if not seated:
            session.open("library", game=self.game.id)
            session.tell(
                f"Imported {counted(len(kept), 'character')} for {games.GAMES[self.game.id].title}."
            )

    def _set_a_table(self) -> None:
        cards = tuple(profiles.card_of(self.game, each, new_id()) for each in self.seated)
        rulings = self.rulings.chosen(self.form)
        name = "Our table" if len(cards) > 1 else ""
        table = Table(self.game.id, new_id(), name, rulings, cards)
        create = CreateTable(table, (Line(f"Imported from {self.source}."),), self.source)
        announce(self.session, self.session.workspace.send(table.id, create))
        go(self.session, Screen.TABLE, table.id)
