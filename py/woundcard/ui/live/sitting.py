"""A seat that this device has at someone else's table."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from woundcard.engine import Refused
from woundcard.engine.words import listed
from woundcard.live import predictions, seating
from woundcard.live.envelopes import Envelopes, Packet
from woundcard.live.membership import Membership
from woundcard.live.scenes import SeatView
from woundcard.live.seat import Latest, SeatEnd
from woundcard.storage import shapes
from woundcard.storage.links import read_link
from woundcard.table import actors, labels, retiming, waiting
from woundcard.table.apply import Outcome
from woundcard.table.exports import for_export
from woundcard.table.history import Timeline
from woundcard.table.model import Command, Line, Table, TableCard
from woundcard.table.viewers import Viewer
from woundcard.ui.going_live import LIVE
from woundcard.ui.host import Relay
from woundcard.ui.live import kept_cards
from woundcard.ui.live.connections import Connection
from woundcard.ui.live.notices import Notice
from woundcard.ui.live.open_card import OpenCard
from woundcard.ui.places import go
from woundcard.ui.session import Session
from woundcard.ui.view import Screen


def read_membership(raw: object) -> Membership:
    return shapes.read(raw, Membership, "The seat")


def _own_part(latest: Latest) -> Table | None:
    """The confirmed table, with only what a player's own copies of their cards are made from."""
    if latest.shown.scene is None:
        return None
    table = retiming.for_travel(latest.shown.scene.table)
    cards = tuple(card for card in table.cards if card.id in latest.update.cards)
    return Table(table.game, "", table.name, table.rulings, cards, table.seconds)


def _since(earlier: Sequence[Line], latest: Sequence[Line]) -> Sequence[Line]:
    """The new lines. Each list is the end of one log, in which a sentence may come twice."""
    lengths = range(min(len(earlier), len(latest)), 0, -1)
    return latest[next((n for n in lengths if earlier[-n:] == latest[:n]), 0) :]


class Sitting(Connection[Membership]):
    def __init__(
        self, session: Session, relay: Relay, seat_id: str, member: Membership, envelopes: Envelopes
    ) -> None:
        self.end = SeatEnd(member, envelopes)
        self._settled = self.end.latest
        self._open_card = OpenCard(session, self.may, self.end.latest.update.cards)
        self._refusals = member.refusals
        self._notice = Notice()
        self._was_sending = False
        """The next news is then likely to be of this seat's own tap."""
        self._told_as_landed: set[str] = set()
        """Unconfirmed taps that this seat expects to land at once. The table may yet hold them."""
        self._told_of_a_failure = False
        """The last tap was expected to make a waiting act fail. The table has the last word."""
        self.who_left = ""
        super().__init__(session, relay, seat_id, self.end.channel)

    @property
    def record(self) -> Membership:
        return self.end.membership

    @property
    def wakes_at(self) -> float:
        return self.end.wakes_at

    @property
    def timeline(self) -> Timeline:
        return self.end.timeline

    @property
    def own(self) -> list[TableCard]:
        table, ids = self.timeline.table, self.end.latest.update.cards
        return [card for card in table.cards if card.id in ids] if table else []

    @property
    def on_show(self) -> bool:
        return self.session.view.at_a_seat and self.session.view.table == self.id

    def may(self, command: Command) -> bool:
        return actors.may(self.timeline, command, predictions.actor_of(self.end.latest.update))

    def tap(self, command: Command) -> Outcome:
        self._open_card.tapped_on, self._was_sending = self.session.view.card, True
        self._keep(self._notice.at_a_tap(self.record, self.relay.now()))
        outcome = self.end.tap(command)
        self._told_of_a_failure = bool(outcome.failed)
        held = outcome.timeline.table.held if outcome.timeline.table else ()
        if not (outcome.refusal or any(each.id == command.id for each in held)):
            self._told_as_landed.add(command.id)
        return outcome

    def _keep(self, member: Membership) -> None:
        if member is not self.record:
            self.end.membership, self._refusals = member, member.refusals

    def adopt(self, raw: object) -> None:
        member = read_membership(raw)
        if member.secret_key != self.record.secret_key:
            raise Refused("Another tab has joined anew.")
        self.end.membership = member

    def written(self) -> Any:
        return shapes.as_read_back(shapes.write(self.record))

    def start_afresh(self) -> None:
        self.end.connected()

    def receive(self, topic: str, payload: bytes) -> None:
        self.end.receive(topic, payload, self.relay.now())

    def outgoing(self) -> list[Packet]:
        return self.end.outgoing(self.relay.now())

    def appearance(self) -> object:
        end, (update, shown) = self.end, self.end.latest
        heard = shown, update.stage, update.cards, update.wish, update.undo, update.own_acts
        mine = self.record.taps, self.record.wish, self.record.refusals, self.closed
        return heard, mine, self.up, self.serving, end.gm_present, end.other_release

    def note(self, **details: object) -> None:
        """Add to what the first screen knows of this seat."""
        workspace = self.session.workspace
        workspace.put(LIVE, {self.id: {**workspace.document(LIVE).get(self.id, {}), **details}})

    def settle(self) -> None:
        was, (update, shown) = self._settled.shown, self.end.latest
        if self.end.over:
            self._go_home_with_the_cards()
            return
        if shown.lobby:
            self.note(name=shown.lobby.name)
        # What the table did before this seat could see it is no news, and may be in the log here.
        own, fresh = _own_part(self.end.latest), _since(was.news, shown.news) if was.scene else ()
        if own and own != _own_part(self._settled):
            alone = (for_export(own, Viewer(only=[each])) for each in update.cards)
            tables = [
                kept_cards.keep(
                    self.session, self.id, each, own.seconds, fresh, was_away=not was.scene
                )
                for each in alone
            ]
            self.note(tables=tables)
        if self.on_show:
            self._speak(fresh)
            self._tell_who_left(was.scene)
        self._settled, self._refusals = self.end.latest, self.record.refusals
        if self.on_show and shown.scene:
            self._keep(self._notice.on_show(self.record, self.relay.now(), shown.scene.table))
        self._was_sending = bool(self.record.taps)

    def _speak(self, news: Sequence[Line]) -> None:
        for sentence in (*news, *self.record.refusals[len(self._refusals) :]):
            self.session.say(str(sentence))
        if self.record.refusals[len(self._refusals) :] and not self.session.view.refused:
            self.session.view.message = ""  # It may tell of that tap as done.
        if self._told_of_a_failure and not self.record.taps:
            self.session.view.message, self._told_of_a_failure = "", False
        if (table := self.timeline.table) and not self.record.taps:
            for each in (each for each in table.held if each.id in self._told_as_landed):
                self.session.say(f"{labels.act_of(each, table)} waits for {waiting.cause(table)}.")
            self._told_as_landed.clear()
        own = [line.text for line in news if line.card == self.session.view.card]
        # The table may hold a tap that this seat expected to land, and then has no news of it.
        if news or (self._was_sending and not self.record.taps):
            self.session.view.news = own[-1] if own else ""
        landed = own and not (self.record.taps or self.session.view.refused)
        if news and (landed or not self._was_sending):
            self.session.overtaken([line.card for line in news])

    def _tell_who_left(self, was: SeatView | None) -> None:
        """A player whose card turns into the watcher's list must be told why."""
        now, own = self.end.latest.shown.scene, self._settled.update.cards
        mine = (card for card in was.heroes if card.id in own) if was and now else ()
        if gone := [card.name for card in mine if now and not now.table.card(card.id)]:
            self.who_left = f"No longer on the GM’s stage: {listed(gone)}."
            self.session.say(self.who_left)
        if self.own:
            self.who_left = ""

    def _go_home_with_the_cards(self) -> None:
        session, (update, shown) = self.session, self.end.latest
        tables = session.workspace.document(LIVE).get(self.id, {}).get("tables", [])
        kept = [
            kept_cards.keep(session, self.id, read_link(link), shown.parted_at)
            for link in shown.parting
        ]
        unconfirmed = "; ".join(each.label for each in self.record.taps)
        if seen := self.timeline.table:
            # The GM hasn't sent the cards, so they leave the fight as this seat last saw it.
            for card_id in update.cards:
                card = for_export(evolve(seen, id=shown.table_id), Viewer(only=[card_id]))
                kept_cards.keep_as_own(session, card, tables, unconfirmed)
        self.closed = True
        session.workspace.put(LIVE, {self.id: None})
        if self.on_show:
            own = kept or tables
            go(session, Screen.TABLE if own else Screen.HOME, own[0] if own else "")
        farewell = update.farewell or seating.LEFT
        unseen = [each for each in self.record.refusals if each not in self._refusals]
        lost = [each.removesuffix(f" {farewell}") for each in unseen]
        for table_id in kept if lost else ():
            kept_cards.log(session, table_id, " ".join([farewell, *lost]))
        if unconfirmed:
            lost.append(f"It never confirmed: {unconfirmed}.")
        session.tell(" ".join([farewell, *lost]), refused=bool(lost))

    def settle_view(self) -> None:
        self._open_card.settle(self.timeline.table, self.own, confirmed=not self.record.taps)


def sitting_at(session: Session) -> Sitting:
    seat = session.workspace.seats.get(session.view.table)
    if not isinstance(seat, Sitting):
        raise Refused("You have no seat at this table.")
    return seat
