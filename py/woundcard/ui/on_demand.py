"""Stand-ins for the handlers of a feature that is fetched on demand."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple

from woundcard.engine import Refused
from woundcard.ui.events import Control, DialogRoute, call
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.session import Session


class Feature(NamedTuple):
    name: str
    """In `pyconfig.toml`, and of its package in `ui/`. A `path` is `module.function` there."""
    title: str

    @property
    def not_ready(self) -> dict[str, str]:
        return {
            "loading": f"{self.title} is loading…",
            "failed": f"{self.title} didn't load. Check your connection, and try again.",
        }

    def _handler(self, path: str) -> Callable[..., Any]:
        module, _, name = path.partition(".")
        handler: Callable[..., Any] = getattr(
            import_module(f"woundcard.ui.{self.name}.{module}"), name
        )
        return handler

    def builder(self, title: str, path: str) -> Callable[..., Dialog]:
        def build(session: Session, form: Form, /, **values: Any) -> Dialog:
            if waiting := self.not_ready.get(session.host.feature(self.name)):
                return Dialog(title, "common/form.html", {"fields": [], "subtitle": waiting})
            dialog: Dialog = call(self._handler(path), values, session, form)
            return dialog

        return build

    def dialog(self, name: str, title: str, path: str) -> DialogRoute:
        return DialogRoute(name, self.builder(title, path))

    def control(self, name: str, path: str) -> Control:
        def handle(session: Session, /, **values: Any) -> None:
            if waiting := self.not_ready.get(session.host.feature(self.name)):
                raise Refused(waiting)
            call(self._handler(path), values, session)

        return Control(name, handle)
