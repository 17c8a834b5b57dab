"""The card's controls and dialogs."""

from woundcard.ui.card import actions, dock, editing, forecasts, info_dialogs, rolls, rulings
from woundcard.ui.events import Control, DialogRoute, Route

CARD: tuple[Route, ...] = (
    Control("type", dock.type_key),
    Control("backspace", dock.erase),
    Control("clear", dock.clear),
    Control("tick", dock.toggle_tick),
    Control("pick", dock.remember_pick),
    Control("as-total", dock.toggle_total),
    Control("later", dock.toggle_later),
    Control("dock", dock.press_key),
    Control("rolled", dock.enter_roll),
    Control("answer", rolls.answer),
    Control("always", rolls.answer_for_good),
    Control("roll", rolls.roll_for_me),
    Control("roll-rest", rolls.roll_the_rest),
    Control("take-back", rolls.take_back),
    Control("undo-act", rolls.undo_act),
    Control("carry-on", rolls.carry_on),
    Control("stop-skip", rolls.stop_skip),
    Control("offer", actions.take_offer),
    DialogRoute("action-form", actions.action_form),
    DialogRoute("helpers-bonus", forecasts.helpers_bonus),
    DialogRoute("correct", editing.correct),
    DialogRoute("notes", editing.name_and_notes),
    DialogRoute("effect", editing.custom_effect),
    Control("end-effect", editing.end_effect),
    DialogRoute("rulings", rulings.rulings),
    Control("ruling", rulings.switch_ruling),
    Control("make-usual", rulings.make_usual),
    Control("add-row", rulings.add_row),
    Control("remove-row", rulings.remove_row),
    DialogRoute("why", info_dialogs.explain),
    DialogRoute("reference", info_dialogs.reference),
)
