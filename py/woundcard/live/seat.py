"""A player's end: it sends taps until the table has answered, and holds the latest update.

After any call, save `membership`, and only then send what `outgoing` gave.
"""

import base64
from contextlib import suppress
from math import inf
from typing import NamedTuple

from attrs import evolve

from woundcard.engine import Refused
from woundcard.live import messages, predictions
from woundcard.live.envelopes import (
    LARGEST_REQUEST,
    LARGEST_UPDATE,
    Channel,
    Envelopes,
    Packet,
    Sender,
)
from woundcard.live.invites import read_invite
from woundcard.live.membership import Membership, Unconfirmed
from woundcard.live.messages import MAX_TAPS, Request, SeatStage, Tap, Update, Wish
from woundcard.live.rates import Rate
from woundcard.live.scenes import Shown, ShownReader
from woundcard.table import labels
from woundcard.table.apply import Outcome
from woundcard.table.commands import AnswerPrompt, Undo
from woundcard.table.history import Timeline
from woundcard.table.model import Command, Table

MAX_UNCONFIRMED = 100
PATIENCE_SECONDS = 3
"""With no answer in this time, the GM is away."""
RETRY_SECONDS = (1, 2, 4, 8, 15)
QUIET_SECONDS = 45
"""After so long with no update, the seat asks for one: a relay can lose things in silence."""
CONFIRM_SECONDS = 0.3
"""A burst of updates is confirmed once, and not while the screen is being drawn."""
_KEPT_LABELS = _KEPT_REFUSALS = 20
_LARGEST_TAP = LARGEST_REQUEST // (2 * MAX_TAPS)


class Latest(NamedTuple):
    update: Update = Update(0, "")
    shown: Shown = Shown()


class SeatEnd:
    def __init__(self, membership: Membership, envelopes: Envelopes) -> None:
        self.membership = membership
        self.gm_present: bool | None = None
        """None until the GM has answered, or has had time to."""
        self.other_release = False
        self._envelopes, cipher = envelopes, envelopes.cipher
        self._gm_key = read_invite(membership.invite).gm_key
        secret_key = bytes.fromhex(membership.secret_key)
        self._key = cipher.public_key(secret_key)
        self._shared_key = cipher.shared_key(self._gm_key, secret_key)
        self._topic = envelopes.seat_topic(self._shared_key)
        self._gm_topic = envelopes.gm_topic(self._gm_key)
        self._reader = ShownReader()
        self._latest = "", Latest()
        self._predicted: tuple[object, Timeline] = None, Timeline()
        self._before: dict[str, Table] = {}
        self._bells = Rate(0.5, burst=3)
        self._number = 0
        self._asked = 0
        """The number of the oldest request that is still unanswered."""
        self._tries = 0
        self._ask_at, self._confirm_at, self._away_at = 0.0, inf, inf

    @property
    def channel(self) -> Channel:
        topics = self._topic, self._envelopes.bell_topic(self._gm_key)
        return Channel(topics, Packet(self._gm_topic, self._key))

    @property
    def wakes_at(self) -> float:
        return min(self._ask_at, self._confirm_at, self._away_at)

    @property
    def latest(self) -> Latest:
        stored = self.membership.latest
        if stored != self._latest[0]:
            self._latest = stored, Latest()
            # One that an earlier release saved may not be readable. The next update replaces it.
            with suppress(Refused, ValueError):
                self._latest = stored, self._read(base64.b64decode(stored))
        return self._latest[1]

    @property
    def over(self) -> bool:
        """Whether the seat has nothing more to wait for."""
        gone = self.latest.update.stage is SeatStage.GONE
        return gone or (self.membership.leaving and self.gm_present is False)

    @property
    def timeline(self) -> Timeline:
        """The table with every unconfirmed tap played. Empty until the seat is admitted."""
        (update, shown), taps = self.latest, self.membership.taps
        if self._predicted[0] != (self.membership.latest, taps):
            timeline = Timeline()
            if shown.scene:
                label = dict(self.membership.labels).get(update.undo, "")
                before = self._before.get(update.undo)
                timeline = predictions.confirmed(shown.scene.table, update, label, before)
                timeline, actor = timeline.logged(shown.news), predictions.actor_of(update)
                for each in taps:
                    timeline = predictions.played(timeline, each.tap.command, actor).timeline
            self._predicted = (self.membership.latest, taps), timeline
        return self._predicted[1]

    def tap(self, command: Command) -> Outcome:
        """Play a command here and queue it for the table, unless the rules refuse it at once."""
        table, taps = self.timeline.table, self.membership.taps
        if table is None or self.membership.leaving:
            raise Refused("You have no seat at this table.")
        if len(taps) >= MAX_UNCONFIRMED:
            raise Refused(f"{MAX_UNCONFIRMED} taps are waiting for the GM already.")
        if isinstance(command, Undo) and self.timeline.undo and not command.only:
            command = evolve(command, only=self.timeline.undo[-1].command)
        outcome = predictions.played(self.timeline, command, predictions.actor_of(self.latest[0]))
        if outcome.refusal:
            return outcome
        tap = Tap(command, table.round, table.recounts)
        if len(messages.write(Request(0, taps=(tap,)))) > _LARGEST_TAP:
            raise Refused("That is too much to send in one act.")
        label = "Undo" if isinstance(command, Undo) else labels.label_of(command, table)
        if isinstance(command, AnswerPrompt):
            label = labels.with_its_answer(label, command, table)
        taps = (*taps, Unconfirmed(tap, label, messages.verdict_on(command, table)))
        self.membership = evolve(self.membership, taps=taps)
        self._predicted = (self.membership.latest, taps), outcome.timeline
        self._before = {command.id: table}
        self._ask_now()
        return outcome

    def wish(self, wish: Wish | None) -> None:
        self.membership = evolve(self.membership, wish=wish, refusals=())
        self._ask_now()

    def leave(self) -> None:
        self.membership = evolve(self.membership, leaving=True, wish=None)
        self._ask_now()

    def connected(self) -> None:
        self.gm_present, self._asked, self._away_at = None, 0, inf
        self._ask_now()

    def receive(self, topic: str, payload: bytes, now: float) -> None:
        """Handle a message from the relay, which may hold anything at all."""
        if topic != self._topic:
            if self._bells.allows(now):
                self._ask_now()
            return
        fits = len(payload) <= LARGEST_UPDATE
        opened = self._envelopes.open(Sender.GM, payload, self._shared_key) if fits else None
        if opened is None:
            return
        if not opened.same_release:
            self.other_release = not self.gm_present
            return
        with suppress(Refused):
            update, _ = messages.read(opened.message, Update)
            if update.number > self.latest.update.number:
                self._take(opened.message)
                self._follow_up(update, now)

    def outgoing(self, now: float) -> list[Packet]:
        if now >= self._away_at:
            self.gm_present, self._away_at = False, inf
        asking, member, update = now >= self._ask_at, self.membership, self.latest.update
        if not (asking or now >= self._confirm_at or self.over):
            return []
        # Requests are numbered by the clock, so that no counter has to be saved with each.
        self._number, self._confirm_at = max(self._number + 1, int(now * 1000)), inf
        if asking:
            self._ask_at = now + RETRY_SECONDS[min(self._tries, len(RETRY_SECONDS) - 1)]
            self._tries += 1
            if not self._asked:
                self._asked, self._away_at = self._number, now + PATIENCE_SECONDS
        taps = tuple(each.tap for each in member.taps[:MAX_TAPS])
        leaving = self.over or (member.leaving and len(member.taps) <= MAX_TAPS)
        request = Request(
            self._number, update.actor, update.number, asking, taps, member.wish, leaving
        )
        ticket = self._envelopes.ticket(read_invite(member.invite), self._key)
        sealed = self._envelopes.seal(Sender.SEAT, messages.write(request), self._shared_key)
        clearing = [Packet(self._topic, b"", retain=True)] * self.over
        return [Packet(self._gm_topic, self._key + ticket + sealed), *clearing]

    def _ask_now(self) -> None:
        self._ask_at, self._tries = 0, 0

    def _read(self, message: bytes) -> Latest:
        update, attached = messages.read(message, Update)
        return Latest(update, self._reader.read(messages.unpack(attached)))

    def _take(self, message: bytes) -> None:
        member, was, latest = self.membership, self.latest.update, self._read(message)
        update, stored = latest.update, base64.b64encode(message).decode()
        results = {result.id: result.refusal for result in update.results}
        if update.stage is SeatStage.GONE:
            results = {each.tap.command.id: update.farewell for each in member.taps} | results
        verdicts = {result.id: result.verdict for result in update.results}
        refusals, accepted, taps = list(member.refusals), list(member.labels), []
        for each in member.taps:
            if (refusal := results.get(each.tap.command.id)) is None:
                taps.append(each)
            elif refusal:
                answers = isinstance(each.tap.command, AnswerPrompt)
                refusals.append(f"{'Your answer to ' * answers}{each.label} didn't land. {refusal}")
            else:
                accepted.append((each.tap.command.id, each.label))
                verdict = verdicts.get(each.tap.command.id)
                if verdict and each.verdict and verdict != each.verdict:
                    refusals.append(
                        f"Your answer to {each.label} {verdict} at the table. "
                        "The roll had changed by the time that it arrived."
                    )
        standing = (*update.own_acts, update.undo)
        withdrawn = {each.refusal for each in was.failures if each.id in standing}
        withdrawn -= {each.refusal for each in update.failures}
        refusals = [each for each in refusals if each not in withdrawn]
        refusals += [each.refusal for each in update.failures if each not in was.failures]
        wish = member.wish
        if wish and wish.id in results:
            refusals += filter(None, [results[wish.id]])
            wish = None
        self._latest = stored, latest
        self.membership = evolve(
            member,
            latest=stored,
            taps=tuple(taps),
            wish=wish,
            refusals=tuple(refusals[-_KEPT_REFUSALS:]),
            old_refusals=tuple(each for each in member.old_refusals if each not in withdrawn),
            labels=tuple(accepted[-_KEPT_LABELS:]),
        )

    def _follow_up(self, update: Update, now: float) -> None:
        if update.confirm:
            self._confirm_at = min(self._confirm_at, now + CONFIRM_SECONDS)
        if update.heard > self._number:
            self._number, self._asked = update.heard, 0
            self._ask_now()
        elif self._asked and update.heard >= self._asked:
            self.gm_present, self.other_release = True, False
            self._asked, self._tries, self._away_at = 0, 0, inf
        elif not self.gm_present and self._bells.allows(now):
            self._ask_now()
        if self._asked or not self._ask_at:
            return
        member = self.membership
        wishing = member.wish is not None and member.wish.id != update.wish
        owed = member.taps or wishing or member.leaving
        self._ask_at = now + (CONFIRM_SECONDS if owed else QUIET_SECONDS)
