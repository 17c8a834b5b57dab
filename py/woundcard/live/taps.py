"""Playing a seat's taps at the GM's table."""

from woundcard.engine import Refused
from woundcard.live import scenes, seating
from woundcard.live.messages import SeatStage, Tap
from woundcard.live.room import Seat
from woundcard.storage import reader, shapes
from woundcard.table.apply import Outcome, apply
from woundcard.table.commands import EndTurn
from woundcard.table.history import Timeline
from woundcard.table.model import Table

FAULT = "Woundcard went wrong in playing that, so nothing has changed."


def play(timeline: Timeline, seat: Seat, tap: Tap, now: int) -> Outcome:
    """A refusal leaves the timeline exactly as it was."""
    table = timeline.table
    if tap.command.id in timeline.seen.get(seat.actor, ()):
        return Outcome(timeline)
    try:
        if table is None or seat.stage is not SeatStage.SEATED:
            raise Refused("You have no seat at this table.")
        command = reader.read_command(table.rules, shapes.as_read_back(shapes.write(tap.command)))
        if isinstance(command, EndTurn) and _round_is_over(tap, table):
            raise Refused("That turn is over already.")
        command = scenes.with_real_ids(command, table)
        outcome = apply(timeline, command, seating.actor_of(seat, table), now)
    except Refused as refusal:
        return Outcome(timeline, refusal=refusal)
    except Exception:
        # The seat would send it again and again, and each time stop the GM's game.
        return Outcome(timeline, refusal=Refused(FAULT))
    return Outcome(timeline, refusal=outcome.refusal) if outcome.refusal else outcome


def _round_is_over(tap: Tap, table: Table) -> bool:
    return (tap.round, tap.recounts) != (table.round, table.recounts)
