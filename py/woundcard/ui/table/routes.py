"""The table's controls and dialogs."""

from woundcard.ui.events import Control, DialogRoute, Route
from woundcard.ui.table import menus, party, player_view, receipts, seating, selection, turns

TABLE: tuple[Route, ...] = (
    Control("next", turns.next_turn),
    Control("round", turns.next_round),
    Control("end-turn", turns.end_turn),
    Control("next-roll", turns.open_next_roll),
    DialogRoute("waiting", turns.waiting_rolls),
    DialogRoute("order", turns.order),
    Control("shift", turns.shift_row),
    Control("give-turn", turns.give_turn),
    DialogRoute("add", seating.add),
    Control("remove", seating.remove),
    Control("clear-fallen", seating.clear_fallen),
    Control("spread", selection.toggle_group),
    Control("selecting", selection.toggle_selecting),
    Control("select", selection.select),
    Control("span", party.wait_so_long),
    DialogRoute("party-form", party.party_form),
    DialogRoute("time", party.time_menu),
    DialogRoute("receipt", receipts.receipt_dialog),
    Control("dismiss-receipt", receipts.dismiss_receipt),
    Control("player-view", player_view.turn_the_screen_round),
    DialogRoute("more", menus.more),
    DialogRoute("log", menus.log),
)
