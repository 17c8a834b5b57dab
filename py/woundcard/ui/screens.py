"""The screen on show, and the dialog over it, as HTML."""

from collections.abc import Callable
from time import perf_counter
from typing import Any

import jinja2
from markupsafe import Markup

from woundcard.engine import Refused
from woundcard.ui import dialogs, going_live
from woundcard.ui.forms import Dialog
from woundcard.ui.home import screen as home
from woundcard.ui.session import Running, Session
from woundcard.ui.sharing import arrivals
from woundcard.ui.table import player_view
from woundcard.ui.table.screen import TableScreen
from woundcard.ui.view import Screen

PROGRESS_AFTER_SECONDS = 0.2


class Screens:
    def __init__(self, session: Session, templates: jinja2.Environment) -> None:
        self._session = session
        self._templates = templates
        self._table = TableScreen(templates)
        self._screens = {
            Screen.HOME: ("home/screen.html", home.context),
            Screen.TABLE: ("table/screen.html", self._table.context),
            Screen.PLAYERS: ("table/player-view.html", player_view.context),
            Screen.ARRIVAL: ("sharing/arrival.html", arrivals.context),
        }

    def render(self) -> str:
        session, view = self._session, self._session.view
        session.odds.new_screen()
        dialog = self._dialog()
        template, context = going_live.screen(session) or self._screens[view.screen]
        page = self._html(
            template,
            context(session),
            **going_live.context(session),
            view=view,
            trouble=session.saves.trouble,
            squeezed_out=session.saves.squeezed_out(),
            download=session.download,
            set_aside=session.saves.set_aside(),
        )
        if dialog is None or view.dialog is None:
            return page
        body = self._html(dialog.template, dialog.context, form=view.dialog.form)
        foot = dialog.foot and self._html(dialog.foot, dialog.context, form=view.dialog.form)
        return page + self._html(
            "common/dialog.html", view=view, dialog=dialog, body=body, foot=foot
        )

    def draw_ahead(self) -> list[Callable[[], None]]:
        at_a_table = self._session.view.screen is Screen.TABLE
        return self._table.draw_ahead(self._session) if at_a_table else []

    def render_progress(self, running: Running) -> str:
        """Nothing for a command that may be over in a moment: a dialog would only flash."""
        if running.quiet or perf_counter() - running.started < PROGRESS_AFTER_SECONDS:
            return ""
        return self._html("common/progress.html", running=running)

    def render_fault(self, details: str) -> str:
        """The last resort, for when the screen itself is what fails."""
        self._session.odds.new_screen()
        self._session.view.dialog = None
        return self._html("common/fault-screen.html", details=details)

    def _html(self, template: str, *context: Any, **more: Any) -> Markup:
        return Markup(self._templates.get_template(template).render(*context, **more))

    def _dialog(self) -> Dialog | None:
        view = self._session.view
        try:
            return dialogs.build(self._session, view.dialog) if view.dialog else None
        except Refused as refusal:
            view.dialog = None
            self._session.tell(str(refusal), refused=True)
            return None
