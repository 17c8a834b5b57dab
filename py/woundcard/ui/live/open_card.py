"""Which card a player's phone has open: their own, unless they or a roll turn to an ally's."""

from collections.abc import Callable, Collection, Sequence

from woundcard.engine import Standing
from woundcard.engine.words import MINUTE
from woundcard.table.certain import certain_state
from woundcard.table.commands import AnswerPrompt
from woundcard.table.model import Command, Table, TableCard
from woundcard.table.progress import Progress
from woundcard.ui.session import Session
from woundcard.ui.view import Dock

_A_WHILE = 10 * MINUTE

Calls = dict[str, str]
"""By card, the id of a roll that the player may make, or else the round of the card's turn."""


class OpenCard:
    def __init__(
        self, session: Session, may: Callable[[Command], bool], own_ids: Collection[str]
    ) -> None:
        self._session, self._may = session, may
        self._known = set(own_ids)
        self._calls: Calls = {}
        self._seconds = 0
        self._led_to = ""
        """The card that was last opened for a roll or a turn, and not by the player."""
        self.tapped_on = ""
        """The card on which the player has just played something."""

    def settle(self, table: Table | None, own: Sequence[TableCard], *, confirmed: bool) -> None:
        """`confirmed` is whether the GM's table has answered all of this phone's taps."""
        session, view = self._session, self._session.view
        calls = self._calls_at(table, own) if table else {}
        wanted = self._wanted(table, own, calls, confirmed=confirmed) if table else ""
        self._calls, self._seconds, self.tapped_on = calls, table.seconds if table else 0, ""
        card = table.card(wanted) if table and own else None
        if card is None or card.enemy:
            card = own[0] if own else None
        if view.card != (card.id if card else ""):
            self._turn_to(card, own)
        view.in_row, view.making_rolls, view.selection = False, False, None
        asked = session.waiting_on(card) if card else None
        if asked and not self._may(AnswerPrompt(view.card, asked.id, "")):
            view.put_off = view.put_off | {view.card: asked.id}

    def _calls_at(self, table: Table, own: Sequence[TableCard]) -> Calls:
        acting = {card.id for card in Progress(table).acting if table.taking_turns}
        helped = (
            card
            for card in table.cards
            if card.queue and card not in own and self._may(AnswerPrompt(card.id, "", ""))
        )
        return {
            card.id: card.queue[0].id if card.queue else str(table.round)
            for card in sorted((*own, *helped), key=lambda card: not card.queue)
            if card.queue or card.id in acting
        }

    def _wanted(
        self, table: Table, own: Sequence[TableCard], calls: Calls, *, confirmed: bool
    ) -> str:
        """The id of the card to have open. Blank stands for the player's own."""
        view, before, own_ids = self._session.view, self._calls, [card.id for card in own]
        entering = bool(view.dock.typed or view.dialog)
        busy, wanted = entering or bool(self.tapped_on), self.tapped_on or view.card
        self._led_to = wanted if wanted == self._led_to else ""
        if wanted in before and wanted not in calls and wanted not in own_ids and not busy:
            # An ally's card was open only for a roll, which someone else has now made.
            wanted = next(iter(calls), "")
        if wanted not in calls and not entering:
            # A healer is led from one patient's roll to the next, and home once the rest is over.
            rolls = [card.id for card in table.cards if card.queue and card.id in calls]
            if rolls and wanted in before:
                wanted = self._led_to = rolls[0]
            elif wanted == self._led_to and confirmed and not table.skip:
                wanted, self._led_to = wanted if wanted in own_ids else "", ""
        if table.seconds - self._seconds >= _A_WHILE and not (busy or wanted in calls):
            wanted = ""  # Whatever an ally's card was opened for is over.
        if new := [each for each in own_ids if each not in self._known]:
            wanted = wanted if busy else new[0]
            self._known.update(new)
        called = table.card(next((each for each in calls if calls[each] != before.get(each)), ""))
        if called is None:
            return wanted
        asked = self._session.waiting_on(called)
        told = f"{called.name}: {asked.prompt.label}" if asked else "Your turn"
        self._session.say(told if told.endswith("?") else f"{told}.")
        # A player who has turned to a fallen ally most likely means to spend the turn on them.
        tending = not asked and wanted not in own_ids and _is_down(table, wanted)
        if not (entering or tending or called.id == wanted):
            wanted = self._led_to = called.id
        return wanted

    def _turn_to(self, card: TableCard | None, own: Sequence[TableCard]) -> None:
        """The keys look the same on every card, so a player who didn't ask for it is told."""
        session, view = self._session, self._session.view
        left_an_ally = bool(view.card) and all(each.id != view.card for each in own)
        overtaken = bool(view.dock.prompt and view.dock.typed)
        view.open_card(card.id if card else "")
        view.dock = Dock()
        if card and overtaken:
            session.tell(f"That roll is no longer waiting. This is {card.name}’s card.")
        elif card and card in own and left_an_ally and not (card.queue or view.message):
            session.tell(f"Back on your own card, {card.name}.")


def _is_down(table: Table, card_id: str) -> bool:
    card = table.card(card_id)
    standing = card and table.rules.standing(certain_state(table, card), table.rulings)
    return standing in (Standing.DOWN, Standing.DYING)
