"""When a player has seen a seat's notice of refusals, so that it can move under More."""

from attrs import evolve

from woundcard.live.membership import Membership
from woundcard.table.model import Table

_SEEN_AFTER = 15
"""Seconds."""
_OLD_REFUSALS = 5


class Notice:
    """It counts as seen once play has gone on under it, by the player's taps or at the table.

    `now` is this device's clock. Each method returns the membership, with a seen notice moved.
    """

    def __init__(self) -> None:
        self._played_under: tuple[tuple[str, ...], float] = ((), 0)
        """The refusals that were on show at a tap, and when the first such tap was."""
        self._first_shown: tuple[tuple[str, ...], float, object] = ((), 0, None)
        """The refusals on show, since when, and where the table then stood."""

    def at_a_tap(self, member: Membership, now: float) -> Membership:
        refusals, since = self._played_under
        if refusals != member.refusals:
            self._played_under = member.refusals, now
        elif refusals and now - since > _SEEN_AFTER:
            return self._moved(member)
        return member

    def on_show(self, member: Membership, now: float, table: Table) -> Membership:
        refusals, since, at = self._first_shown
        # In some games the story moves on with no time on the clock.
        moment = table.seconds, table.fight is None, [c.state for c in table.cards if not c.enemy]
        if refusals != member.refusals:
            self._first_shown, self._played_under = (member.refusals, now, moment), ((), 0)
        elif refusals and moment != at and now - since > _SEEN_AFTER:
            return self._moved(member)
        return member

    def _moved(self, member: Membership) -> Membership:
        self._played_under, self._first_shown = ((), 0), ((), 0, None)
        old = (*member.old_refusals[-_OLD_REFUSALS:], *member.refusals)
        return evolve(member, refusals=(), old_refusals=old)
