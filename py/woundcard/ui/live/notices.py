"""When a player has seen a seat's notice of refusals, so that it can move under More."""

from attrs import evolve

from woundcard.live.membership import Membership

_SEEN_AFTER = 15
"""Seconds."""
_OLD_REFUSALS = 5


class Notice:
    """It counts as seen once play has gone on under it, by the player's taps or the table's time.

    `now` is this device's clock. Each method returns the membership, with a seen notice moved.
    """

    def __init__(self) -> None:
        self._played_under: tuple[tuple[str, ...], float] = ((), 0)
        """The refusals that were on show at a tap, and when the first such tap was."""
        self._first_shown: tuple[tuple[str, ...], float, int] = ((), 0, 0)
        """The refusals on show, and since when: by this device's clock and by the table's."""

    def at_a_tap(self, member: Membership, now: float) -> Membership:
        refusals, since = self._played_under
        if refusals != member.refusals:
            self._played_under = member.refusals, now
        elif refusals and now - since > _SEEN_AFTER:
            return self._moved(member)
        return member

    def on_show(self, member: Membership, now: float, table_seconds: int) -> Membership:
        refusals, since, at = self._first_shown
        if refusals != member.refusals:
            self._first_shown, self._played_under = (member.refusals, now, table_seconds), ((), 0)
        elif refusals and table_seconds > at and now - since > _SEEN_AFTER:
            return self._moved(member)
        return member

    def _moved(self, member: Membership) -> Membership:
        self._played_under, self._first_shown = ((), 0), ((), 0, 0)
        old = (*member.old_refusals[-_OLD_REFUSALS:], *member.refusals)
        return evolve(member, refusals=(), old_refusals=old)
