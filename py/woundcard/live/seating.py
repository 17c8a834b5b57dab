"""The GM's decisions about seats. Each returns the room, and the timeline if that can change."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve

from woundcard.engine import Refused
from woundcard.live.messages import SeatStage, TapResult, Wish, refused
from woundcard.live.room import MAX_SEATED, MAX_UNSEATED, Room, Seat, new_secret
from woundcard.live.scenes import scene_of
from woundcard.storage.links import make_link, read_link
from woundcard.table import ancestry, off_stage
from woundcard.table.actors import Actor
from woundcard.table.apply import apply
from woundcard.table.commands import Receive
from woundcard.table.exports import for_export, left_behind
from woundcard.table.history import Timeline
from woundcard.table.model import Table, TableCard
from woundcard.table.viewers import Viewer

REMOVED = "The GM has removed you from the table."
ENDED = "The GM has ended the live table."
LEFT = "You have left the table."
EXPIRED = "The GM has made a new invite. Scan the new code to join."


def heroes_of(seat: Seat, table: Table) -> list[TableCard]:
    """Those of its cards that are on stage, and on the players' side."""
    return [card for card in table.cards if card.id in seat.cards and not card.enemy]


def actor_of(seat: Seat, table: Table) -> Actor:
    heroes = heroes_of(seat, table)
    name = heroes[0].name if heroes else ""
    return Actor(seat.actor, frozenset(card.id for card in heroes), name)


def taken(room: Room) -> set[str]:
    return {card_id for seat in room.seats.values() for card_id in seat.cards}


def wished_card(wish: Wish, table: Table) -> TableCard | None:
    """The card that a seat would play, or None if it would only watch."""
    if wish.brought:
        sent = read_link(wish.brought)
        if sent.game != table.game or len(sent.cards) != 1:
            raise Refused("That card belongs to another game.")
        return evolve(sent.cards[0], enemy=False, group="", notes="")
    card = table.card(wish.hero)
    if wish.hero and (card is None or card.enemy):
        raise Refused("That hero is no longer at the table.")
    return card


def changed(room: Room, key: str, **changes: Any) -> Room:
    return evolve(room, seats=room.seats | {key: evolve(room.seats[key], **changes)})


def with_visitor(room: Room, key: str, seat: Seat) -> Room:
    unseated = [each for each in room.seats if room.seats[each].stage is not SeatStage.SEATED]
    unseated.sort(key=lambda each: (room.seats[each].present, room.seats[each].wish is not None))
    forgotten = unseated[: max(0, len(unseated) + 1 - MAX_UNSEATED)]
    return evolve(room, seats=_without(room.seats, *forgotten) | {key: seat})


def _without(seats: Mapping[str, Seat], *keys: str) -> dict[str, Seat]:
    return {key: seat for key, seat in seats.items() if key not in keys}


def forget(room: Room, key: str) -> Room:
    return evolve(room, seats=_without(room.seats, key))


def _asking(room: Room, key: str, wish_id: str) -> tuple[Seat, Wish]:
    seat = room.seats.get(key)
    if seat is None or seat.wish is None or seat.wish.id != wish_id:
        raise Refused("That player is no longer asking for that.")
    return seat, seat.wish


def admit(
    room: Room, timeline: Timeline, key: str, wish_id: str, now: int
) -> tuple[Room, Timeline]:
    """A hero that another seat has is moved to this one."""
    (seat, wish), table = _asking(room, key, wish_id), timeline.table
    assert table is not None
    seated = sum(each.stage is SeatStage.SEATED for each in room.seats.values())
    if seat.stage is not SeatStage.SEATED and seated >= MAX_SEATED:
        raise Refused(f"A live table has {MAX_SEATED} seats. Remove one first.")
    card = wished_card(wish, table)
    if card and wish.brought:
        timeline = _with_brought(timeline, table, card, now)
    given = (card.id,) if card else ()
    for other_key, other in room.seats.items():
        kept = tuple(each for each in other.cards if each not in given)
        room = changed(room, other_key, cards=kept + given * (other_key == key))
    results = (*seat.results, TapResult(wish.id))
    return changed(room, key, stage=SeatStage.SEATED, wish=None, results=results), timeline


def replaces(brought: TableCard, here: TableCard) -> bool:
    """Not if the phone's card has nothing of its own: it is older, or only what a seat last saw."""
    return not (ancestry.comes_from(here, brought) or ancestry.is_a_seats_copy(brought))


def _with_brought(timeline: Timeline, table: Table, card: TableCard, now: int) -> Timeline:
    here = table.card(card.id)
    if (here and here.enemy) or card.id in off_stage.card_ids(table.off_stage):
        raise Refused(
            f"{card.name} is here already, off stage or among the enemies. "
            "Bring them on as a hero first."
        )
    if here and not replaces(card, here):
        return timeline
    outcome = apply(
        timeline, Receive("a player’s phone", (card,), label=f"Let in {card.name}"), now=now
    )
    if outcome.refusal:
        raise outcome.refusal
    return outcome.timeline


def decline(room: Room, key: str, wish_id: str) -> Room:
    seat, wish = _asking(room, key, wish_id)
    no = refused(wish.id, "The GM didn't let that in.")
    return changed(room, key, wish=None, results=(*seat.results, no))


def part_with(room: Room, timeline: Timeline, key: str, why: str) -> tuple[Room, Timeline]:
    """The seat goes, with its cards as they now stand."""
    seat, table, links = room.seats.get(key), timeline.table, []
    if seat is None or seat.stage is SeatStage.GONE:
        return room, timeline
    for card in heroes_of(seat, table) if table else ():
        assert table is not None
        stays, leaves = ancestry.parted(card, seat.actor)
        alone = for_export(table, Viewer(only=[card.id]))
        links.append(make_link(evolve(alone, cards=(evolve(alone.cards[0], past=leaves),))))
        cards = (evolve(each, past=stays) if each is card else each for each in table.cards)
        table = evolve(table, cards=tuple(cards))
    if table and table.held and (held := left_behind(scene_of(table).table, seat.cards)):
        why += f" Not on your card, as it still waits at the table: {'; '.join(held[:3])}."
    room = changed(
        room,
        key,
        stage=SeatStage.GONE,
        cards=(),
        wish=None,
        farewell=why,
        was_seated=seat.stage is SeatStage.SEATED,
        parting=tuple(links),
        parted_at=table.seconds if table and links else 0,
    )
    return room, timeline._replace(table=table)


def with_new_invite(room: Room) -> Room:
    """Those who are seated stay. The old invite lets nobody else in."""
    for key, seat in room.seats.items():
        if seat.stage is SeatStage.VISITING:
            room = changed(room, key, stage=SeatStage.GONE, wish=None, farewell=EXPIRED)
    return evolve(room, invite_secret=new_secret())


def end(room: Room, timeline: Timeline) -> tuple[Room, Timeline]:
    for key in room.seats:
        room, timeline = part_with(room, timeline, key, ENDED)
    return evolve(room, ended=True, invite_secret=new_secret(), news=()), timeline
