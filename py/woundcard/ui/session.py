"""What every handler works with: the save, the view, and the changes of the tap in hand."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from woundcard.engine import Refused
from woundcard.engine.prompts import Answer
from woundcard.engine.referee import NeedsAnswer
from woundcard.engine.words import counted
from woundcard.storage.saves import Saves
from woundcard.table import acts, queues
from woundcard.table.history import Timeline
from woundcard.table.model import Line, Table, TableCard
from woundcard.table.transaction import Disallowed, Transaction
from woundcard.ui.host import Host
from woundcard.ui.odds_scheduler import OddsScheduler
from woundcard.ui.paragraphs import outcome, paragraphs
from woundcard.ui.view import Dock, Form, OpenDialog, Screen, View

Event = Mapping[str, Any]
"""The `data-` attributes of the control that was used, and the `value` of a form control."""

_LONGEST_LABEL = 200


class Session:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.saves = Saves(host.storage)
        self.view = View()
        self.odds = OddsScheduler()
        self.persistent = True
        """Whether the browser has promised to keep the save. It says so if it hasn't."""
        self.backup_offered = False
        self.start_tap()

    def start_tap(self) -> None:
        self.staged: dict[str, Timeline] = {}
        """Changes that are saved once the screen that shows them has rendered."""
        self.backed_up = ""
        self.spoken: list[str] = []
        self.typing = False
        """Whether the tap was a digit, and so the dock's readout is to be spoken."""
        self.browser_effects: list[dict[str, str]] = []
        """What the bridge is to do after drawing: a download, or printing."""

    def timeline(self, table_id: str = "") -> Timeline:
        table_id = table_id or self.view.table
        return self.staged.get(table_id) or self.saves.timeline(table_id)

    def timelines(self) -> dict[str, Timeline]:
        return self.saves.timelines() | self.staged

    def tables(self) -> dict[str, Table]:
        return {each: line.table for each, line in self.timelines().items() if line.table}

    @property
    def table(self) -> Table:
        if (table := self.timeline().table) is None:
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

    def waiting_on(self, card: TableCard) -> NeedsAnswer | None:
        return queues.waiting_on(self.table.rules, self.table.rulings, card)

    def perform(
        self,
        label: str,
        deed: Callable[[Transaction], Any],
        joining: int = 0,
        on: Sequence[TableCard] = (),
    ) -> Transaction:
        """Do something at the open table, as one undo step, or as part of step `joining`.

        At a party's table, the step's label names the cards that it was done `on`.
        """
        timeline, before = self.timeline(), self.table
        if on and not before.lone:
            label += f", {on[0].name if len(on) == 1 else counted(len(on), 'character')}"
        step = joining if timeline.on_top(joining) else self.saves.tick()
        try:
            play = acts.perform(before, deed, step)
        except Disallowed as refusal:
            self.staged[self.view.table] = timeline.logged([refusal.line])
            raise
        if step != joining:
            self.view.receipt = None
        lines = paragraphs(play.lines)
        self.record(self.view.table, play.table, label, lines, step)
        self.view.dock = Dock()
        self.view.news = outcome(play.lines, self.view.card)
        self._go_to_next_roll(play)
        self._announce_rolls(before, play)
        return play

    def answer(self, card: TableCard, given: Answer) -> None:
        need = self.waiting_on(card)
        if need is None:
            raise Refused("No roll is waiting any more.")
        step = card.queue[0].step
        self.perform(
            need.prompt.label, lambda play: queues.answer(play, card.id, given), step, [card]
        )

    def _go_to_next_roll(self, play: Transaction) -> None:
        """Rolls that an act on a selection asks for are taken one card after another."""
        view = self.view
        if view.selection and play.waiting & view.selection:
            view.selection, view.card, view.making_rolls = None, "", True
        if view.making_rolls and view.card not in play.waiting:
            view.making_rolls = bool(play.waiting)
            view.card = next((each for each in play.cards if each in play.waiting), view.card)
            view.news = "" if play.waiting else view.news

    def announce_card(self) -> None:
        """Say whose card a key has opened, and what it waits on."""
        need = self.waiting_on(self.card)
        self.spoken.append(f"{self.card.name}. {_asked(need)}" if need else self.card.name)

    def _announce_rolls(self, before: Table, play: Transaction) -> None:
        """A roll that now waits has written nothing in the log yet, so it is said by itself."""
        card, was = play.cards.get(self.view.card), before.card(self.view.card)
        if self.view.making_rolls:
            self.announce_card()
        elif card and was and card.queue[:1] != was.queue[:1] and (need := self.waiting_on(card)):
            self.spoken.append(_asked(need))
        elif len(play.waiting) > sum(bool(each.queue) for each in before.cards):
            self.spoken.append(f"Waiting on {counted(len(play.waiting), 'roll')}.")

    def record(
        self, table_id: str, table: Table | None, label: str, lines: Sequence[Line], step: int = 0
    ) -> None:
        timeline = self.timeline(table_id)
        timeline = timeline.record(table, label[:_LONGEST_LABEL], step or self.saves.tick())
        self.staged[table_id] = timeline.logged(lines)
        lone = table is not None and table.lone
        self.spoken += [line.text if lone else str(line) for line in lines[-12:]]

    def go(self, screen: Screen, table: str = "", card: str = "") -> None:
        view = self.view
        if table != view.table:
            view.selection, view.receipt, view.spread = None, None, frozenset()
        arrived = table != view.table or screen is not view.screen
        view.screen, view.table, view.card = screen, table, card
        view.popup, view.arrival, view.dock = None, None, Dock()
        view.news, view.making_rolls = "", False
        if arrived:
            self.fold_the_fallen()

    def fold_the_fallen(self) -> None:
        if table := self.timeline().table:
            kept_open = {self.view.card} - self.view.folded
            fallen = frozenset(card.id for card in table.cards if table.fallen(card))
            self.view.folded = fallen - kept_open

    def open(self, name: str, **args: Any) -> None:
        self.view.popup = OpenDialog(name, args, Form())

    def tell(self, message: str, *, refused: bool = False) -> None:
        self.view.message, self.view.refused = message, refused
        if message not in self.spoken:
            self.spoken.append(message)

    def download(self, name: str, text: str) -> None:
        self.browser_effects.append({"do": "download", "name": name, "text": text})


def _asked(need: NeedsAnswer) -> str:
    return f"{need.prompt.label}: {need.prompt.needs}."


class Dialog(NamedTuple):
    """What a dialog holds."""

    title: str
    template: str
    context: Mapping[str, Any]
    submit: Callable[[], None] | None = None
    """Runs when the dialog's form is sent. The dialog then closes, unless this refuses."""
    button: str = "Save"


Handler = Callable[[Session, Event], None]
Builder = Callable[[Session, OpenDialog], Dialog]

HANDLERS: dict[str, Handler] = {}
DIALOGS: dict[str, Builder] = {}


def on(name: str) -> Callable[[Handler], Handler]:
    """Handle the controls whose `data-do`, or failing that `data-action`, is this name."""
    return lambda handler: HANDLERS.setdefault(name, handler)


def dialog(name: str) -> Callable[[Builder], Builder]:
    """Build the dialog that `Session.open` or a control with this `data-action` opens."""
    return lambda builder: DIALOGS.setdefault(name, builder)
