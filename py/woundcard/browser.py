"""The only module that touches the browser: it joins the bridge to the app."""

import asyncio
import json
import random
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

import jinja2
import js
from pyodide.ffi import JsException, create_proxy

from woundcard.storage.keyed import StorageError, StorageFullError
from woundcard.ui.app import App, Frame
from woundcard.ui.host import Host


@contextmanager
def _storage_errors() -> Iterator[None]:
    try:
        yield
    except JsException as error:
        full = getattr(error, "name", "") == "QuotaExceededError"
        raise (StorageFullError if full else StorageError)(str(error)) from None


class LocalStorage:
    def __init__(self) -> None:
        self._storage = js.woundcard.storage

    def get(self, key: str) -> str | None:
        with _storage_errors():
            text = self._storage.read(key)
        return text if isinstance(text, str) else None

    def set(self, key: str, text: str) -> None:
        with _storage_errors():
            self._storage.write(key, text)

    def remove(self, key: str) -> None:
        with _storage_errors():
            self._storage.remove(key)

    def names(self) -> list[str]:
        with _storage_errors():
            return list(json.loads(self._storage.names()))


class QrLibrary:
    """Installs segno from the site's own wheel, the first time that it is asked for."""

    def __init__(self) -> None:
        self._installing: asyncio.Future[None] | None = None
        self._installed = False

    def ready(self) -> bool:
        if not self._installed and self._installing is None:
            self._installing = asyncio.ensure_future(self._install())
        return self._installed

    async def _install(self) -> None:
        import pyodide_js

        wheel = js.URL.new(js.document.documentElement.dataset.qrWheel, js.location.href).href
        try:
            await pyodide_js.loadPackage("micropip")
            import micropip

            await micropip.install(wheel)
        except Exception as error:
            # The link works without its code, and the next redraw of Share tries again.
            js.console.warn(f"The QR code library didn't load: {error}")
            self._installing = None
            return
        self._installed = True
        js.setTimeout(js.woundcard.redraw)


def _sent(frame: Frame) -> str:
    # One string crosses to JavaScript: a line of JSON, then the HTML.
    return f"{json.dumps(frame.details)}\n{frame.html}"


def start() -> None:
    dice = random.SystemRandom()
    host = Host(
        storage=LocalStorage(),
        address=js.URL.new(".", js.location.href).href,
        die=lambda sides: dice.randint(1, sides),
        today=date.today,
        qr_ready=QrLibrary().ready,
    )
    app = App(host, jinja2.ModuleLoader("compiled_templates"))
    js.woundcard.connect(
        create_proxy(lambda event: _sent(app.dispatch(json.loads(event)))),
        create_proxy(lambda: _sent(app.think())),
    )
