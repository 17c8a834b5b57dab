"""The live table's controls and dialogs. They join the routing table when the feature loads."""

from woundcard.ui.events import Control, DialogRoute, Route
from woundcard.ui.live import gm_screens, joining, seat_screens

ROUTES: tuple[Route, ...] = (
    DialogRoute("live", gm_screens.live_table),
    Control("admit", gm_screens.admit),
    Control("turn-away", gm_screens.turn_away),
    Control("remove-seat", gm_screens.remove_seat),
    Control("new-invite", gm_screens.new_invite),
    Control("end-live", gm_screens.end_live),
    Control("dismiss-release", gm_screens.put_notice_away),
    Control("join", joining.join),
    Control("claim", joining.claim),
    Control("watch", joining.watch),
    Control("withdraw", joining.withdraw),
    DialogRoute("bring", joining.choose_a_card),
    Control("bring-card", joining.bring),
    Control("leave", joining.leave),
    Control("dismiss-refusals", joining.put_refusals_away),
    Control("hero", seat_screens.open_hero),
    DialogRoute("seat-more", seat_screens.more),
    DialogRoute("choose-hero", seat_screens.choose_a_hero),
)
