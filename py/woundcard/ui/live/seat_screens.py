"""A seat's screens: the list of heroes to choose from, a hero's card, or the player view."""

from collections.abc import Iterable
from functools import lru_cache, partial
from typing import Any, NamedTuple

from woundcard import games
from woundcard.engine import Offer, Standing, Tone
from woundcard.engine.words import figure
from woundcard.live.messages import SeatStage
from woundcard.live.news import NEW_RULINGS
from woundcard.live.scenes import SeatView
from woundcard.table import actors, waiting
from woundcard.table.commands import AnswerPrompt, TakeBack
from woundcard.table.model import Line, Table
from woundcard.table.progress import Progress
from woundcard.table.viewers import PLAYERS, Place, turn_order, view_for
from woundcard.ui.card import dock_view, effects, forecasts, previews, rolls
from woundcard.ui.card.next_roll import next_roll
from woundcard.ui.card.view import CardView, card_view
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.going_live import relay_name
from woundcard.ui.live.sitting import Sitting, sitting_at
from woundcard.ui.places import go
from woundcard.ui.session import ScreenPlan, Session
from woundcard.ui.table import player_view

_PLACE_IN_THE_ROUND = ("round", "turn", "ended", "owed")


class TurnChip(NamedTuple):
    """A place in the turn order."""

    name: str
    acting: bool
    hero: str = ""
    own: bool = False
    look: str = ""
    tone: Tone = Tone.PLAIN


def screen(seat: Sitting) -> ScreenPlan:
    if seat.own:
        return "live/seat.html", partial(_playing, seat)
    if seat.end.latest.update.stage is SeatStage.SEATED and seat.timeline.table:
        return "live/watching.html", partial(_watching, seat)
    return "live/lobby.html", partial(_connection, seat)


def _connection(seat: Sitting, session: Session) -> dict[str, Any]:
    end, member, lobby = seat.end, seat.record, seat.end.latest.shown.lobby
    if seat.up is False:
        state = "no-relay"
    elif not seat.serving:
        state = "other-tab"
    elif end.other_release:
        state = "other-release"
    else:
        state = {True: "live", False: "gm-away", None: "connecting"}[seat.up and end.gm_present]
    return {
        "state": state,
        "relay": relay_name(session),
        "unconfirmed": [each.label for each in member.taps],
        "refusals": list(dict.fromkeys(member.refusals)),
        "old_refusals": list(dict.fromkeys(member.old_refusals)),
        "leaving": member.leaving,
        "wish": member.wish,
        "lobby": lobby,
        "own_ids": end.latest.update.cards,
        "game_title": (lobby.title or games.GAMES[lobby.game].title) if lobby else "",
    }


def _watching(seat: Sitting, session: Session) -> dict[str, Any]:
    scene = seat.end.latest.shown.scene
    assert scene is not None
    view = view_for(scene.table, PLAYERS)._replace(others=scene.others)
    line_up = player_view.line_up(session.odds, scene.table, view, scene.order)
    return _connection(seat, session) | line_up | {"who_left": seat.who_left}


def _playing(seat: Sitting, session: Session) -> dict[str, Any]:
    table, card, timeline = session.table, session.card, session.timeline
    own, asked = card in seat.own, session.waiting_on(card)
    way_out = asked and rolls.way_out(timeline, card, asked)
    if way_out and way_out.event == "take-back" and not seat.may(TakeBack(way_out.value, card.id)):
        way_out = None
    dock = dock_view.context(session, helping=not own)
    if not own:
        dock = _for_an_ally(table, dock)
    undo = timeline.undo[-1].label if timeline.undo else ""
    acting = table.taking_turns and card in Progress(table).acting
    return _connection(seat, session) | {
        "table": table,
        "game": table.rules,
        "own": own,
        "chips": list(_chips(session, seat, table)),
        "undo": undo,
        "card_view": _without_others_controls(
            seat, table, card_view(session.odds, table, card), own=own
        ),
        "answers": asked and seat.may(AnswerPrompt(card.id, asked.id, "")),
        "way_out": way_out,
        "held_for": waiting.cause(table) if table.held and not asked else "",
        "has_a_turn": acting,
        "acting": acting,
        "forecasts": list(forecasts.forecasts(session, card)) if own else [],
        "chance": (forecasts.headline if own else forecasts.chance_to_live)(session, card),
        "next_roll": next_roll(session, card) if own else None,
        "own_log": _lines_about(card.id, list(timeline.latest(40)))[:4],
        "receipt": None,
        "dock": dock,
    }


def _lines_about(card_id: str, lines: list[Line]) -> list[Line]:
    """Its own, and changes of rulings, which bear on every card."""
    return [
        line
        for line in lines
        if line.card == card_id or (line.text.startswith(NEW_RULINGS) and not line.card)
    ]


def _order_after_taps(scene: SeatView, table: Table) -> Iterable[Place]:
    """The seat's table knows where the turn has got to, but only the GM's who is still in it."""
    if all(getattr(table, each) == getattr(scene.table, each) for each in _PLACE_IN_THE_ROUND):
        return scene.order
    rows = {card_id: place.cards for place in scene.order for card_id in place.cards}

    def as_at_the_table(place: Place) -> Place:
        known = (rows[card_id] for card_id in place.cards if card_id in rows)
        return place._replace(cards=next(known, ()))

    return map(as_at_the_table, turn_order(table))


def _chips(session: Session, seat: Sitting, table: Table) -> Iterable[TurnChip]:
    scene, own = seat.end.latest.shown.scene, seat.end.latest.update.cards
    assert scene is not None
    enemies = {each.id: each for each in scene.others}
    for place in _order_after_taps(scene, table) if seat.record.taps else scene.order:
        for card in filter(None, (table.card(each) for each in place.cards if each not in enemies)):
            state, pending = previews.so_far(session.odds, table, card, whole=False)
            look = _look(table.game, tuple(table.rulings.items()), state)
            # A figure is still true while more is to land, but a word may be from before the fall.
            if pending and card.queue and not look[0][0].isdigit() and look[1] is not Tone.BAD:
                look = "Pending", Tone.WARN
            yield TurnChip(card.name, place.acting, card.id, card.id in own, *look)
        if seen := [enemies[each] for each in place.cards if each in enemies]:
            words = seen[0].look if len(seen) == 1 else f"{len(seen)} left"
            yield TurnChip(place.name, place.acting, look=words)


@lru_cache(maxsize=64)
def _look(game_id: str, ruled: tuple[tuple[str, Any], ...], state: Any) -> tuple[str, Tone]:
    rulings = dict(ruled)
    game = games.load(game_id).under(rulings)
    sheet, up = game.sheet(state, rulings), game.standing(state, rulings) is Standing.UP
    pools = [each for each in sheet.meters if not (each.minor or each.spare)]
    figures = " · ".join(f"{figure(each.value)} / {each.maximum}" for each in pools)
    in_numbers = up and sheet.tone is not Tone.BAD and all(each.value > 0 for each in pools)
    return figures if in_numbers else sheet.status, sheet.tone


def _may_play(table: Table, action_id: str, *, own: bool) -> bool:
    action = table.rules.action(action_id)
    if own:
        return not action.moves_the_story
    return actors.is_aid(table.rules, action)


def _without_others_controls(
    seat: Sitting, table: Table, shown: CardView, *, own: bool
) -> CardView:
    """The card without the buttons that are the GM's, or another player's."""

    def allowed(offers: Iterable[Offer]) -> tuple[Offer, ...]:
        return tuple(each for each in offers if _may_play(table, each.action, own=own))

    sheet = shown.sheet
    notes = tuple(note._replace(offers=allowed(note.offers)) for note in sheet.notes)
    on_notes = () if own else tuple(offer for note in notes for offer in note.offers)
    held = [
        act if seat.may(TakeBack(act.id, shown.card.id)) else act._replace(id="")
        for act in shown.held
    ]
    sheet = sheet._replace(offers=(*on_notes, *allowed(sheet.offers)), notes=notes)
    return shown._replace(sheet=sheet, held=held)


def _for_an_ally(table: Table, dock: dict[str, Any]) -> dict[str, Any]:
    keys = [key for key in dock["buttons"] if _may_play(table, key.action, own=False)]
    options = {option for key in keys for option in key.options}
    return dock | {
        "buttons": keys,
        "shortcuts": {key.id: "Enter" for key in keys[:1]},
        "ticks": [field for field in dock["ticks"] if field.id in options],
        "picks": [each for each in dock["picks"] if each[0].id in options],
    }


def open_hero(session: Session, *, card: str) -> None:
    go(session, session.view.screen, session.view.table, card)


def more(session: Session, _form: Form) -> Dialog:
    seat, table = sitting_at(session), session.timeline.table
    card = table.card(session.view.card) if table else None
    listed = []
    if table and card:
        state = previews.as_shown(session.odds, table, card).state
        listed = [
            action
            for action in table.rules.actions
            if action.listed
            and action.when(state, table.rulings)
            and _may_play(table, action.id, own=card in seat.own)
        ]
    context: dict[str, Any] = {
        "card": card,
        "own": card in seat.own,
        "actions": listed,
        "seated": bool(table),
    }
    saved = [each.name for each in effects.saved(session)] if card in seat.own else []
    return Dialog("More", "live/more.html", _connection(seat, session) | context | {"saved": saved})


def choose_a_hero(session: Session, _form: Form) -> Dialog:
    return Dialog("Play a hero", "live/choose.html", _connection(sitting_at(session), session))
