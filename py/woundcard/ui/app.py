"""The page's one entry: an event goes in, and a frame comes out."""

import traceback
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from copy import copy
from time import perf_counter
from typing import Any, NamedTuple

import jinja2
from attrs import evolve

from woundcard.engine import Refused
from woundcard.storage.archive import NotLoadedYet
from woundcard.ui import going_live, playing
from woundcard.ui.events import Control, Event, call
from woundcard.ui.host import Host
from woundcard.ui.places import depth_of, place_of, settle_view
from woundcard.ui.routes import ROUTES
from woundcard.ui.screens import Screens
from woundcard.ui.session import Reply, Running, Session
from woundcard.ui.table import fights, receipts
from woundcard.ui.templating import environment
from woundcard.ui.view import Dock, Screen, View

CONTINUE = "continue"
"""The bridge sends this for as long as frames say `running`."""


class Frame(NamedTuple):
    html: str
    """Empty if nothing on show has changed."""
    details: dict[str, Any]


class App:
    def __init__(self, host: Host, templates: jinja2.BaseLoader) -> None:
        self.session = Session(host, ROUTES)
        self._screens = Screens(self.session, environment(templates))
        self._backlog: deque[Event] = deque()
        """Events that came while a long command was running."""
        self._awaits_archive = False
        """Whether the first of them needs history that is still loading."""

    def dispatch(self, sent: Mapping[str, Any]) -> Frame:
        """Handle, render, then save: so a fault at any point leaves the state as it was."""
        session, event = self.session, Event.of(sent)
        session.reply, before = Reply(), copy(session.view)
        session.odds.new_tap()
        try:
            session.saves.refresh()
            if not session.running:
                going_live.before(session, event)
            settle_view(session)
            self._take(event)
            if not session.running:
                going_live.after(session)
            if session.workspace.staged and not session.running:
                self._spread_a_large_change()
            if session.running:
                return self._frame(self._screens.render_progress(session.running))
            return self._frame(self._save("" if session.reply.unchanged else self._render()))
        except Exception:
            return self._after_fault(before)

    def think(self) -> Frame:
        """Spend one slice on the odds."""
        self.session.reply = Reply()
        try:
            answered = self.session.odds.think() and not self.session.running
            return self._frame(self._render() if answered else "")
        except Exception:
            return self._after_fault(self.session.view)

    def _spread_a_large_change(self) -> None:
        """Draw the rows of a large change, and then save it, each in slices of its own."""

        def work(tasks: list[Callable[[], None]]) -> Iterator[bool]:
            for task in tasks:
                task()
                yield False
            yield True
            self._save("")
            yield True

        if tasks := self._screens.draw_ahead():
            self.session.running = Running("Saving", perf_counter(), work(tasks), quiet=True)

    def _render(self) -> str:
        try:
            return self._screens.render()
        except NotLoadedYet:
            self.session.reply.loading = True
            return ""

    def _take(self, event: Event) -> None:
        running = self.session.running
        if running and event.name in ("stop-running", "close"):
            running.stop = True
        elif event.name != CONTINUE:
            self._backlog.append(event)
        if running and event.name == CONTINUE:
            self._handle_when_loaded(event)
        # Only CONTINUE takes up earlier taps: a redraw may come while another tab is the writer.
        elif self._backlog and not running and (event.name == CONTINUE or len(self._backlog) == 1):
            self._handle_when_loaded(self._backlog.popleft())
        else:
            self.session.reply.loading = self._awaits_archive

    def _handle_when_loaded(self, event: Event) -> None:
        """An event that needs archived history is taken back, and stays first in line."""
        session = self.session
        before, self._awaits_archive = evolve(session.view, dock=copy(session.view.dock)), False
        try:
            self._handle(event)
        except NotLoadedYet:
            session.reply, session.running, session.view = Reply(loading=True), None, before
            session.workspace.discard()
            if event.name == CONTINUE:
                session.tell(
                    "That didn't land: the log was still loading. Try again.", refused=True
                )
            else:
                self._backlog.appendleft(event)
                self._awaits_archive = True

    def _handle(self, event: Event) -> None:
        session, view = self.session, self.session.view
        try:
            if event.name == CONTINUE:
                playing.run_a_slice(session)
            else:
                self._route(event)
        except Refused as refusal:
            session.reply.refusal = str(refusal)
            if event.name == "submit" and view.dialog:
                view.dialog.form.error = refusal
                session.say(str(refusal))
            else:
                session.tell(str(refusal), refused=True)
        settle_view(session)
        if not session.running:
            receipts.show_when_ready(session)
            fights.offer_rest_when_ready(session)

    def _route(self, event: Event) -> None:
        session, route = self.session, self.session.routes[event.name]
        if not isinstance(route, Control) or route.from_player:
            session.view.message, session.view.printing = "", None
        if isinstance(route, Control):
            call(route.handler, event.values, session)
        else:
            session.open(route.name, **{k: v for k, v in event.values.items() if k != "name"})

    def _save(self, html: str) -> str:
        session, saves = self.session, self.session.saves
        before, backed_up = (saves.trouble, saves.squeezed_out()), session.workspace.backed_up
        session.workspace.commit()
        if session.live:
            session.live.after_save()
        if (saves.trouble, saves.squeezed_out()) == before and not backed_up:
            return html
        if saves.trouble:
            session.say(f"Not saved. {saves.trouble}")
        elif saves.squeezed_out():
            session.say("Storage is full. Download old logs and deleted tables to keep them.")
        return self._render()

    def _after_fault(self, view: View) -> Frame:
        session, details = self.session, traceback.format_exc()
        # A download changes nothing, and may be the way out when no screen can be drawn.
        downloads = [each for each in session.reply.browser_effects if each["do"] == "download"]
        session.reply, session.running, session.view = Reply(browser_effects=downloads), None, view
        session.workspace.discard()
        view.dock = Dock()
        session.open("fault", details=details)
        try:
            settle_view(session)
            return self._frame(self._render())
        except Exception:
            frame = self._frame(self._screens.render_fault(details))
            return frame._replace(details=frame.details | {"stamp": None})

    def _frame(self, html: str) -> Frame:
        session, view, saves = self.session, self.session.view, self.session.saves
        table, running = session.timeline.table, bool(session.running or self._backlog)
        at_rest = view.dialog is None and view.selection is None and view.dock == Dock()
        repaintable = (
            at_rest
            and view.screen is not Screen.ARRIVAL
            and not (view.printing or view.keys_hidden or running)
        )
        # A live screen would claim to be connected, and take taps before it could send them.
        repaintable = repaintable and not going_live.is_live(session)
        unsaved = saves.would_lose_play or view.holds_a_draft_game
        details = {
            "title": f"{table.title} · Woundcard" if table else "Woundcard",
            "place": place_of(view),
            "depth": depth_of(session),
            "dialog": view.dialog is not None,
            "holdsLink": view.screen is Screen.ARRIVAL,
            "refusal": session.reply.refusal,
            "spoken": " ".join(session.reply.spoken),
            "browserEffects": session.reply.browser_effects,
            "running": running,
            "saving": bool(session.workspace.staged),
            "overlay": session.running is not None,
            "thinking": session.odds.busy and not running,
            "loading": session.reply.loading,
            "unsaved": unsaved,
            "headKey": saves.head_key,
            "saved": saves.head_text is not None,
            # What the early paint must find in storage if it is to show this frame again.
            "stamp": [saves.head_key, saves.head_text]
            if repaintable and not (saves.trouble or unsaved or session.download)
            else None,
        }
        return Frame(html, details)
