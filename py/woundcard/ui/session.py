"""What every handler is given: the tables, the view, and the reply to the tap in hand."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, Protocol

from attrs import Factory, define

from woundcard.engine import Refused
from woundcard.storage.saves import Saves
from woundcard.table import jobs
from woundcard.table.history import Timeline
from woundcard.table.model import Table, TableCard
from woundcard.ui.events import Route
from woundcard.ui.forms import Form
from woundcard.ui.home.downloads import Download
from woundcard.ui.host import Host
from woundcard.ui.odds_scheduler import OddsScheduler
from woundcard.ui.view import OpenDialog, View
from woundcard.ui.workspace import Workspace


@define
class Reply:
    """What goes back to the browser beside the HTML."""

    spoken: list[str] = Factory(list)
    browser_effects: list[dict[str, str]] = Factory(list)
    """What the bridge is to do after drawing: a download, or printing."""
    typing: bool = False
    """Whether the tap was one of the dock's keys, and so its readout is to be spoken."""
    refusal: str = ""
    unchanged: bool = False
    """Whether the event has changed nothing on show, as most of a relay's messages don't."""
    loading: bool = False
    """Whether the event or the screen waits for history to be loaded from the archive."""

    def download(self, name: str, text: str) -> None:
        self.browser_effects.append({"do": "download", "name": name, "text": text})


@define
class Running:
    """A command that takes longer than one slice, such as a long skip."""

    label: str
    started: float
    work: Iterable[bool | None] = ()
    """It yields wherever it can pause, and True where it must."""
    quiet: bool = False
    """Shows no progress of its own."""
    to_go: int = 0
    longest: int = 0
    """The most that `to_go` has been."""
    stop: bool = False

    def stopped(self, header: Table) -> bool:
        self.to_go = header.skip.to_go if header.skip else 0
        self.longest = max(self.longest, self.to_go)
        return self.stop


class LiveTablesProtocol(Protocol):
    """The interface of `ui/live/tables.py`, which loads on demand and so can't be imported here."""

    def before_event(self, *, from_player: bool) -> None: ...
    def after_event(self) -> None: ...
    def after_save(self) -> None: ...
    def screen(self) -> "ScreenPlan | None": ...
    def status(self) -> object: ...
    def on_show(self) -> object: ...


class Session:
    def __init__(self, host: Host, routes: Mapping[str, Route]) -> None:
        self.host = host
        self.routes = routes
        self.saves = Saves(host.storage, host.archive)
        self.workspace = Workspace(self.saves)
        self.view = View()
        self.reply = Reply()
        self.odds = OddsScheduler()
        self.running: Running | None = None
        self.persistent = True
        """Whether the browser has promised to keep the save. It says so if it hasn't."""
        self.backup_offered = False
        self.live: LiveTablesProtocol | None = None
        self.download: Download | None = None

    @property
    def timeline(self) -> Timeline:
        """The timeline of the table on show."""
        return self.workspace.timeline(self.view.table)

    @property
    def table(self) -> Table:
        if (table := self.timeline.table) is None:
            raise Refused("That table is no longer here.")
        return table

    @property
    def card(self) -> TableCard:
        if (card := self.table.card(self.view.card)) is None:
            raise Refused("Choose a character first.")
        return card

    @property
    def targets(self) -> list[TableCard]:
        """The selection if the GM is making one, or else the card on show."""
        if self.view.selection is None:
            return [self.card]
        chosen = [card for card in self.table.cards if card.id in self.view.selection]
        if not chosen:
            raise Refused("Select at least one character first.")
        return chosen

    @property
    def own_cards(self) -> Collection[str] | None:
        """At someone else's table, the player's own. None where every card is theirs."""
        seat = self.workspace.seats.get(self.view.table)
        return [card.id for card in seat.own] if seat else None

    def waiting_on(self, card: TableCard) -> jobs.Asked | None:
        return jobs.waiting_on(self.table.rules, self.table.rulings, card)

    def open(self, name: str, **args: Any) -> Form:
        self.view.dialog = OpenDialog(name, args, Form())
        return self.view.dialog.form

    def say(self, sentence: str) -> None:
        """Announce something to a screen reader."""
        if sentence not in self.reply.spoken:
            self.reply.spoken.append(sentence)

    def tell(self, message: str, *, refused: bool = False) -> None:
        """Show a message until the next tap, and announce it."""
        self.view.message, self.view.refused = message, refused
        self.say(message)

    def overtaken(self, cards: Collection[str]) -> None:
        """Another device has changed these cards, so the last message may no longer be true.

        A blank id stands for the table itself, such as its rulings.
        """
        if not self.view.refused or self.view.card in cards or "" in cards:
            self.view.message = ""


ScreenPlan = tuple[str, Callable[[Session], dict[str, Any]]]
"""A template, and what gives its context."""
