"""The page's one entry: an event goes in, and a frame comes out."""

import traceback
from copy import copy
from typing import Any, NamedTuple

import jinja2

from woundcard.engine import Refused
from woundcard.ui import routes as handlers
from woundcard.ui.host import Host
from woundcard.ui.places import depth_of, place_of, settle_view
from woundcard.ui.screens import Screens
from woundcard.ui.session import DIALOGS, HANDLERS, Event, Session
from woundcard.ui.table import receipts
from woundcard.ui.templating import environment
from woundcard.ui.view import Dock, Screen, View


class Frame(NamedTuple):
    html: str
    """Empty if nothing on show has changed."""
    details: dict[str, Any]


class App:
    def __init__(self, host: Host, templates: jinja2.BaseLoader) -> None:
        self.session = Session(host)
        self._screens = Screens(self.session, environment(templates))

    def dispatch(self, event: Event) -> Frame:
        """Handle, render, then save: so a fault at any point leaves the state as it was."""
        session = self.session
        session.start_tap()
        before = copy(session.view)
        try:
            session.saves.refresh()
            settle_view(session)
            self._handle(event)
            html = self._screens.render()
            return self._frame(self._save(html))
        except Exception:
            return self._after_fault(before)

    def think(self) -> Frame:
        """Spend one slice on the odds."""
        self.session.start_tap()
        try:
            return self._frame(self._screens.render() if self.session.odds.think() else "")
        except Exception:
            return self._after_fault(self.session.view)

    def _handle(self, event: Event) -> None:
        session, name = self.session, event.get("do") or event["action"]
        if name not in handlers.UNPROMPTED:
            session.view.message = ""
        try:
            if name in DIALOGS:
                session.open(name, **{key: event[key] for key in event.keys() - {"do", "name"}})
            else:
                HANDLERS[name](session, event)
        except Refused as refusal:
            if name == "submit" and session.view.popup:
                session.view.popup.form.error = refusal
                session.spoken.append(str(refusal))
            else:
                session.tell(str(refusal), refused=True)
        settle_view(session)
        receipts.show_when_ready(session)

    def _save(self, html: str) -> str:
        session, saves = self.session, self.session.saves
        if not (session.staged or session.backed_up):
            return html
        trouble = saves.trouble
        saves.commit(session.staged, session.backed_up)
        session.staged = {}
        if saves.trouble == trouble and not session.backed_up:
            return html
        if saves.trouble:
            session.spoken.append(f"Not saved. {saves.trouble}")
        return self._screens.render()

    def _after_fault(self, view: View) -> Frame:
        session, details = self.session, traceback.format_exc()
        browser_effects = session.browser_effects
        session.start_tap()
        # A download changes nothing, and may be the way out when no screen can be drawn.
        session.browser_effects = [
            effect for effect in browser_effects if effect["do"] == "download"
        ]
        session.view = view
        view.dock = Dock()
        session.open("fault", details=details)
        try:
            settle_view(session)
            return self._frame(self._screens.render())
        except Exception:
            frame = self._frame(self._screens.render_fault(details))
            return frame._replace(details=frame.details | {"stamp": None})

    def _frame(self, html: str) -> Frame:
        session, view, saves = self.session, self.session.view, self.session.saves
        table = session.timeline().table
        card = table.card(view.card) if table else None
        at_rest = view.popup is None and view.selection is None and view.dock == Dock()
        repaintable = at_rest and view.screen is not Screen.ARRIVAL and not view.printing
        details = {
            "title": f"{table.title} · Woundcard" if table else "Woundcard",
            "place": place_of(view),
            "depth": depth_of(session),
            "dialog": view.popup is not None,
            "holdsLink": view.screen is Screen.ARRIVAL,
            "prompting": bool(card and card.queue),
            "spoken": " ".join(session.spoken),
            "browserEffects": session.browser_effects,
            "thinking": session.odds.busy,
            "headKey": saves.head_key,
            "saved": saves.head_text is not None,
            # What the early paint must find in storage if it is to show this frame again.
            "stamp": [saves.head_key, saves.head_text]
            if repaintable and not saves.trouble
            else None,
        }
        return Frame(html, details)
