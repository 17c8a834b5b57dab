"""A dying roll that a player began on their own card stands for their next one in the fight."""

from collections import Counter
from collections.abc import Collection

from attrs import evolve

from woundcard.engine.rounds import TURN, Phase
from woundcard.table import ancestry
from woundcard.table.model import JobKind, Table, TableCard
from woundcard.table.progress import Progress
from woundcard.table.transaction import Transaction

NOTICE = "The turn that waits in it stands for its next here, so the dying roll won't come twice."


def in_link(mine: TableCard, sent: TableCard, table: Table) -> list[Phase]:
    """The phases of a turn that wait in a dying hero's link, and that this table didn't queue."""
    dying = table.rules.clock.needs_rounds(sent.state, table.rulings)
    if not (dying and table.fight and table.card(mine.id)) or mine.enemy:
        return []
    place = Progress(table).place(mine.id)
    newer = ancestry.relation(sent, mine) is ancestry.Relation.NEWER
    to_come = {Phase.START_TURN: place > 0, Phase.END_TURN: place >= 0}
    # A state changes only when a job is done, so the one that was waiting here has been played.
    answered = newer and sent.state != mine.state
    still_here = mine.queue[1:] if answered else mine.queue
    new = Counter(job.stage for job in sent.queue) - Counter(job.stage for job in still_here)
    return [each for each in TURN if new[JobKind(each)] and (newer or to_come[each])]


def mark(tx: Transaction, card_id: str, phases: Collection[Phase] = ()) -> None:
    """The game's rule is passed over in these phases of the card's next turn, and in no other."""
    if (fight := tx.header.fight) is None:
        return
    started, ended = (
        (*(each for each in marked if each != card_id), *[card_id] * (phase in phases))
        for phase, marked in zip(TURN, (fight.started_ahead, fight.ended_ahead), strict=True)
    )
    tx.set(fight=evolve(fight, started_ahead=started, ended_ahead=ended))


def marks_of(tx: Transaction, card_id: str) -> list[Phase]:
    fight = tx.header.fight
    marked = (fight.started_ahead, fight.ended_ahead) if fight else ((), ())
    return [phase for phase, cards in zip(TURN, marked, strict=True) if card_id in cards]


def use(tx: Transaction, card_id: str, phase: Phase) -> bool:
    """Whether this phase was played ahead. If so, the mark is spent."""
    if phase not in (marks := marks_of(tx, card_id)):
        return False
    mark(tx, card_id, [each for each in marks if each is not phase])
    return True
