"""Places: the part of the view that the browser's history holds, and that a reload returns to."""

from urllib.parse import parse_qsl, urlencode

from attrs import evolve

from woundcard.engine import Standing
from woundcard.table.model import Table, TableCard
from woundcard.table.progress import Progress
from woundcard.ui import kept_amount
from woundcard.ui.session import Session
from woundcard.ui.view import SEAT, Dock, Screen, View

_LATER = "@later-"
_SCREENS = {screen.value: screen for screen in (Screen.TABLE, Screen.PLAYERS)}


def go(
    session: Session, screen: Screen, table: str = "", card: str = "", *, in_row: bool = False
) -> None:
    view = session.view
    if table != view.table:
        view.selection, view.receipt, view.spread = None, None, frozenset()
        view.put_off, view.just_arrived = {}, True
    if (table, card) != (view.table, view.card):
        view.picks = {}
    arrived = table != view.table or view.screen not in _SCREENS.values()
    view.screen, view.table, view.card, view.in_row = screen, table, card, in_row
    view.dialog, view.arrival, view.dock = None, None, Dock()
    view.news, view.making_rolls, view.invite, view.inviting = "", False, "", False
    view.following_turn = False
    if arrived:
        fold_the_fallen(session)


def fold_the_fallen(session: Session) -> None:
    view = session.view
    if table := session.timeline.table:
        kept_open = {view.card} - view.folded
        view.folded = frozenset(card.id for card in table.cards if _folds(table, card)) - kept_open


def _folds(table: Table, card: TableCard) -> bool:
    """A dead hero stays in view while their row has news, such as a last way to save them."""
    if card.queue or not table.fallen(card):
        return False
    return card.enemy or not table.rules.sheet(card.state, table.rulings).due


def turn_to(view: View, card_id: str) -> None:
    """Open a card that the GM hasn't tapped, unless they are choosing targets."""
    if card_id != view.card and view.selection is None:
        view.in_row = view.in_row or not view.card
        view.open_card(card_id)


def follow_the_turn(session: Session, before: Table, after: Table, *, next_turn: bool) -> None:
    """Open the card of whoever now acts, but first that of anyone whose turn has left a roll."""
    view = session.view
    moved = _turn_of(before) != _turn_of(after)
    if after.lone or not after.turn or not (moved or view.following_turn):
        return
    able = [card for card in Progress(after).acting if not after.fallen(card)]
    owing = [card for card in after.cards if card.queue]
    if not after.round_over:
        put_off = {card.id for card in before.cards if card.queue}
        owing = [
            card for card in owing if (card.id not in put_off if moved else card.id == view.card)
        ]
    if after.fight is None and _is_dying(before, view.card) and not next_turn:
        able = []  # The rounds are played for this card, so it stays open.
    was, now = before.card(view.card), after.card(view.card)
    if was and now and not now.enemy and after.fallen(now) and not before.fallen(was):
        able = []  # A hero who has just died may still have a last act.
    first = next(iter(owing + able), None)
    if first and not view.making_rolls:
        turn_to(view, first.id)
    view.following_turn = bool(owing) and first not in able
    if moved:
        fold_the_fallen(session)
        if able:
            session.say(f"{able[0].row_name}’s turn.")


def _is_dying(table: Table, card_id: str) -> bool:
    card = table.card(card_id)
    return card is not None and table.rules.standing(card.state, table.rulings) is Standing.DYING


def _turn_of(table: Table) -> tuple[str, int, bool]:
    return table.turn, table.round, table.round_over


def place_of(view: View) -> str:
    """Dice that are half entered, or put off, belong to it, so that a reload keeps them."""
    dock = view.dock
    dice = {"@roll": dock.prompt, "@typed": dock.typed, "@total": "1" * dock.as_total}
    later = {_LATER + card: prompt for card, prompt in view.put_off.items()}
    query = urlencode(view.picks | later | (dice if dock.prompt and dock.typed else {}))
    row = "/row" if view.card and view.in_row else ""
    return f"{view.screen}/{view.table}/{view.card}{row}" + (f"?{query}" if query else "")


def go_to(session: Session, place: str) -> None:
    path, _, query = place.partition("?")
    screen, table, card, row = [*path.split("/"), "", "", ""][:4]
    go(session, _SCREENS.get(screen, Screen.HOME), table, card, in_row=bool(row))
    named = dict(parse_qsl(query))
    prompt, typed, as_total = (named.pop(name, "") for name in ("@roll", "@typed", "@total"))
    later = [name for name in named if name.startswith(_LATER)]
    put_off = {name.removeprefix(_LATER): named.pop(name) for name in later}
    session.view.put_off = session.view.put_off | put_off
    session.view.picks, session.view.dock = named, Dock(typed, prompt, bool(as_total))


def depth_of(session: Session) -> int:
    """How many presses of Back lead home from here."""
    view, table = session.view, session.timeline.table
    if view.at_a_seat:
        return 1
    if table is None or view.screen in (Screen.HOME, Screen.ARRIVAL):
        return 0
    return 2 if view.screen is Screen.PLAYERS or (view.card and not table.lone) else 1


def settle_view(session: Session) -> None:
    """Step back from anything that an undo, or another tab, has taken away."""
    view, table = session.view, session.timeline.table
    if view.at_a_seat and session.live is None and (view.dock.typed or view.put_off):
        return  # After a reload, a roll that is half entered or put off waits for its seat.
    if table is None and view.table.startswith(SEAT):
        view.open_card("")
    elif table is None:
        if view.screen in _SCREENS.values():
            go(session, Screen.HOME)
        view.table = view.card = ""
    elif table.lone:
        view.card, view.selection = table.cards[0].id, None
    elif view.card and table.card(view.card) is None:
        go(session, view.screen, view.table)
    if table and view.selection:
        # What can't be seen isn't selected.
        hidden = frozenset() if "" in view.spread else view.folded
        view.selection &= {card.id for card in table.cards} - hidden
    for card_id, prompt in view.put_off.items() if table else ():
        card = session.table.card(card_id)
        if not (card and (asked := session.waiting_on(card)) and asked.id == prompt):
            view.take_up(card_id)
    if view.dock.prompt:
        asked = session.waiting_on(session.card) if view.card else None
        if asked is None or asked.id != view.dock.prompt:
            view.dock = evolve(view.dock, typed="", prompt="", as_total=False)
    kept_amount.give_back(session)
