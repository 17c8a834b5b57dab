"""What a seat is shown of the table, and how it reads that back.

Nothing here may depend on a hidden value, not even a counter: a seat hears only when it changes.
"""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from attrs import evolve, frozen

from woundcard import games
from woundcard.engine import Refused
from woundcard.storage import reader, shapes
from woundcard.storage.formats import Raw
from woundcard.table import ancestry
from woundcard.table import commands as c
from woundcard.table.actors import PLAYERS_COMMANDS
from woundcard.table.model import Command, Line, Table, TableCard
from woundcard.table.viewers import PLAYERS, Glimpse, Place, turn_order, view_for

_SHOWN_WHILE_HELD = (*PLAYERS_COMMANDS, c.EndFight, c.NextRound, c.NextTurn)
"""A turn or a fight's end may kill a hero, so what is entered behind it must be seen to wait."""


@frozen
class LobbyHero:
    id: str
    name: str
    taken: bool = False


@frozen
class Lobby:
    """All that someone can see who has the invite, but has not been let in."""

    name: str
    game: str
    heroes: tuple[LobbyHero, ...] = ()
    title: str = ""
    """The game's name, if the GM has made it."""


class SeatView(NamedTuple):
    table: Table
    """The heroes whole, and a blank stand-in for each enemy, so that a seat can play turns."""
    others: tuple[Glimpse, ...]
    order: tuple[Place, ...]

    @property
    def heroes(self) -> list[TableCard]:
        return [card for card in self.table.cards if not card.enemy]


class Shown(NamedTuple):
    lobby: Lobby | None = None
    scene: SeatView | None = None
    news: tuple[Line, ...] = ()
    parting: tuple[str, ...] = ()
    """For a seat that has gone: a link to each of its cards."""
    parted_at: int = 0
    table_id: str = ""
    """A card that leaves a fight names it by this, so that no round is played twice."""


def lobby_of(table: Table, taken: Collection[str]) -> Lobby:
    heroes = (
        LobbyHero(card.id, card.name, card.id in taken) for card in table.cards if not card.enemy
    )
    title = table.game_title if table.rules.named_by else ""
    return Lobby(table.name or "Live table", table.game, tuple(heroes), title)


def scene_of(table: Table) -> SeatView:
    view = view_for(table, PLAYERS)
    # This table's own mark counts the GM's saves, the hidden ones too.
    cards = {
        card.id: evolve(card, past=ancestry.played_elsewhere(card, table))
        for card in view.table.cards
    }
    blank = table.rules.make({}) if view.others else None
    peaceful = {card.id for card in table.cards if card.peaceful}
    for each in view.others:
        if each.on_its_feet or each.id == table.turn:
            group = each.row_name if each.row_name != each.name else ""
            cards[each.id] = TableCard(
                each.id, each.name, blank, enemy=True, group=group, peaceful=each.id in peaceful
            )
    shown = evolve(
        view.table,
        id="",
        name=table.name or "Live table",
        cards=tuple(cards[card.id] for card in table.cards if card.id in cards),
        held=tuple(each for each in view.table.held if isinstance(each, _SHOWN_WHILE_HELD)),
        past="",
        holder="",
    )
    return SeatView(with_public_ids(shown), view.others, tuple(turn_order(table)))


def with_public_ids(table: Table) -> Table:
    return evolve(table, cards=tuple(map(_with_public_ids, table.cards)))


def _with_public_ids(card: TableCard) -> TableCard:
    """A job's id counts all that its command queued, on enemies too. This counts on one card.

    It counts from the back of the queue, so that an id stays the same as the queue is played.
    """
    if not card.queue:
        return card
    left, queue = Counter(job.command for job in card.queue), []
    for job in card.queue:
        queue.append(evolve(job, id=f"{job.command}.{left[job.command]}"))
        left[job.command] -= 1
    return evolve(card, queue=tuple(queue))


def with_real_ids(command: Command, table: Table) -> Command:
    """A seat's command, naming jobs as the GM's table does."""
    if not isinstance(command, c.AnswerPrompt | c.TakeBack):
        return command
    card = table.card(command.card)
    pairs = zip(_with_public_ids(card).queue, card.queue, strict=True) if card else ()
    real = {public.id: job.id for public, job in pairs}
    if isinstance(command, c.TakeBack):
        return evolve(command, act=real.get(command.act, "")) if "." in command.act else command
    job, slash, question = command.prompt.partition("/")
    # The act that asks it may be held, and so have no job yet.
    act = job.partition(".")[0]
    held = act if any(each.id == act for each in table.held) else ""
    return evolve(command, prompt=real.get(job, held) + slash + question)


def write_scene(scene: SeatView) -> Raw:
    others, order = ([each._asdict() for each in part] for part in (scene.others, scene.order))
    return {"table": shapes.write(scene.table), "others": others, "order": order}


class ShownReader:
    """Reads each card once, since most are the same in one update as in the last."""

    def __init__(self) -> None:
        self._known: Mapping[str, tuple[Any, TableCard]] = {}
        self._game = ""

    def read(self, raw: Raw) -> Shown:
        lobby = shapes.read(raw["lobby"], Lobby, "The lobby") if "lobby" in raw else None
        if lobby:
            games.load(lobby.game)
            for name in (lobby.name, lobby.title, *(hero.name + hero.id for hero in lobby.heroes)):
                reader.check_label(name)
        return Shown(
            lobby,
            self._scene(raw["scene"]) if "scene" in raw else None,
            reader.read_lines(raw.get("news", [])),
            shapes.read(raw.get("parting", []), tuple[str, ...], "The cards"),
            shapes.read(raw.get("parted_at", 0), int, "The clock"),
            shapes.read(raw.get("table_id", ""), str, "The table's id"),
        )

    def _scene(self, raw: object) -> SeatView:
        parts = shapes.only(raw, "table", "others", "order", what="The scene")
        header = dict(shapes.read(parts["table"], dict[str, Any], "The table"))
        raw_cards = shapes.read(header.pop("cards", []), tuple[dict[str, Any], ...], "The cards")
        table, read = reader.read_table(header), {}
        known = self._known if table.game == self._game else {}
        for each in raw_cards:
            was, card = known.get(str(each.get("id")), (None, None))
            card = card if card and was == each else reader.read_card(table.rules, each)
            read[card.id] = each, card
        if len(read) < len(raw_cards):
            raise Refused("Two cards have the same id.")
        self._known, self._game = read, table.game
        others = tuple(
            shapes.read_named(each, Glimpse, "An enemy")
            for each in shapes.read(parts["others"], tuple[Any, ...], "The enemies")
        )
        for glimpse in others:
            reader.check_label(glimpse.name + glimpse.row_name + glimpse.look)
        order = tuple(
            shapes.read_named(each, Place, "A place")
            for each in shapes.read(parts["order"], tuple[Any, ...], "The turn order")
        )
        for place in order:
            reader.check_label(place.name)
        return SeatView(
            evolve(table, cards=tuple(card for _, card in read.values())), others, order
        )
