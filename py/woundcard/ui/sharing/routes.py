"""The controls and dialogs that send cards away, and take them in."""

from woundcard.ui import going_live
from woundcard.ui.events import Control, DialogRoute, Route
from woundcard.ui.sharing import arrivals, printing, share

SHARING: tuple[Route, ...] = (
    Control("go-live", going_live.go_live),
    DialogRoute("share", share.share),
    DialogRoute("share-encounter", share.share_encounter),
    Control("link", arrivals.open_link),
    DialogRoute("paste", arrivals.paste_link),
    Control("file", arrivals.open_file),
    Control("keep", arrivals.keep),
    Control("keep-one", arrivals.keep_one),
    Control("keep-mine", arrivals.keep_mine),
    Control("keep-both", arrivals.keep_both),
    Control("decline", arrivals.decline),
    Control("print", printing.print_cards),
    Control("before-print", printing.lay_out_every_card, from_player=False),
    Control("after-print", printing.put_the_printout_away, from_player=False),
)
