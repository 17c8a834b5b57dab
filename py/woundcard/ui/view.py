"""Where the player is and what they are halfway through. None of it is part of the save."""

from enum import StrEnum
from typing import Any, NamedTuple

from attrs import Factory, define, evolve

from woundcard.storage.files import Contents
from woundcard.table.model import Table
from woundcard.table.viewers import Viewer
from woundcard.ui.forms import Form

SEAT = "live-"
"""The prefix of `View.table` for someone else's live table. No table's own id begins so."""


class Screen(StrEnum):
    HOME = "home"
    TABLE = "table"
    PLAYERS = "players"
    ARRIVAL = "arrival"


class OpenDialog(NamedTuple):
    name: str
    args: dict[str, Any]
    form: Form


class Arrival(NamedTuple):
    """Cards from a link or a file, on show until they are kept."""

    contents: Contents
    source: str
    form: Form


class Receipt(NamedTuple):
    """The log since a party action began."""

    label: str
    since: int
    plain_wait: bool
    offers_backup: bool
    before: Table
    takes_time: bool = True
    """False for an act that may be played while an earlier skip stands stopped."""
    told: bool = False
    """It has been shown as far as the skip's stop, and is kept for what follows that."""


class Share(StrEnum):
    FULL = "full"
    HALF = "half"
    NONE = "none"


@define
class Dock:
    typed: str = ""
    prompt: str = ""
    """The id of the roll that `typed` is for. Blank for an amount."""
    as_total: bool = False
    ticks: frozenset[str] = frozenset()
    shares: dict[str, Share] = Factory(dict)
    """Those of several targets who don't take the amount in full."""
    aside: str = ""
    """An amount that was typed before a roll came. It returns when no roll is in hand."""
    kept: bool = False
    """`typed` is an amount that has come back from `aside`."""


@define
class View:
    screen: Screen = Screen.HOME
    table: str = ""
    card: str = ""
    in_row: bool = False
    """The card was chosen in the list. A phone then keeps the list, and brings the dock to it."""
    dialog: OpenDialog | None = None
    arrival: Arrival | None = None
    invite: str = ""
    """A link to a live table, on show in place of an arrival."""
    inviting: bool = False
    """The GM has tapped Go live, and the invite opens once the feature is here."""
    dock: Dock = Factory(Dock)
    picks: dict[str, str] = Factory(dict)
    """The dock's choices, such as the type of damage. They last while the target is the same."""
    put_off: dict[str, str] = Factory(dict)
    """By card, the id of a roll that is left for later, so that the keys take amounts again."""
    keys_hidden: bool = False
    """On a short screen, the dock's keys are put away until there is a number to enter."""
    selection: frozenset[str] | None = None
    """None unless the GM is choosing targets."""
    folded: frozenset[str] = frozenset()
    """The fallen, as of the last turn: rows must not vanish under a finger in mid-turn."""
    spread: frozenset[str] = frozenset()
    """Groups shown as whole rows. "" stands for the fallen."""
    all_off_stage: bool = False
    fight_ended: tuple[str, int] | None = None
    """Until a rest has been offered: the id of End fight, and the length of the log before it."""
    receipt: Receipt | None = None
    just_arrived: bool = True
    """Nothing has been played since the table was opened, so a rest may owe a receipt unseen."""
    unsaved: dict[str, Form] = Factory(dict)
    """Forms of rulings, by what each is about, kept in case they are closed unfinished."""
    printing: Viewer | None = None
    """What is laid out for paper, until the next tap."""
    news: str = ""
    """What the last act did to the open card, for the dock to repeat."""
    making_rolls: bool = False
    """The GM is going through the waiting rolls, so each answer opens the next."""
    made_the_rolls: str = ""
    """The id of the command that last ended `making_rolls`. Undoing it resumes them."""
    following_turn: bool = False
    """The open card owes a roll from its turn. Once that is in, the actor's card opens."""
    imported: int = 0
    """The `moved` of the steps of an import of several tables, which the first screen can undo."""
    message: str = ""
    refused: bool = False

    def open_card(self, card_id: str) -> None:
        """What the dock held about the last card must not be read as this one's."""
        if card_id != self.card:
            self.card, self.picks, self.news = card_id, {}, ""
            self.dock = evolve(self.dock, aside="")

    def take_up(self, card_id: str) -> None:
        self.put_off = {card: roll for card, roll in self.put_off.items() if card != card_id}

    @property
    def holds_a_draft_game(self) -> bool:
        """Whether a reload would lose unsaved edits to a game's definition."""
        return any(form.draft for form in self.unsaved.values() if "start" in form.memory)

    @property
    def at_a_seat(self) -> bool:
        return self.screen is Screen.TABLE and self.table.startswith(SEAT)
