"""The only module that touches the browser: it joins the bridge to the app."""

import json
import random
import re
from collections.abc import Iterator, MutableMapping, Sequence
from contextlib import contextmanager
from datetime import date
from importlib import import_module
from typing import Any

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


class IndexedDbArchive:
    def __init__(self) -> None:
        self._archive = js.woundcard.archive

    def works(self) -> bool:
        return bool(self._archive.works())

    def at_risk(self) -> list[str]:
        return list(json.loads(self._archive.atRisk()))

    def load(self, wanted: Sequence[str]) -> bool:
        return bool(self._archive.load(json.dumps(wanted)))

    def get(self, key: str) -> str | None:
        text = self._archive.read(key)
        return text if isinstance(text, str) else None

    def set(self, key: str, text: str) -> None:
        self._archive.write(key, text)

    def remove(self, key: str) -> None:
        self._archive.remove(key)


class CompiledTemplates(jinja2.BaseLoader):
    """Imports the modules that the build made of the templates, from whichever zip has them."""

    def load(
        self,
        environment: jinja2.Environment,
        name: str,
        globals: MutableMapping[str, Any] | None = None,
    ) -> jinja2.Template:
        try:
            module = import_module(jinja2.ModuleLoader.get_template_key(name))
        except ModuleNotFoundError:
            raise jinja2.TemplateNotFound(name) from None
        return environment.template_class.from_module_dict(environment, vars(module), globals or {})


def _address() -> str:
    """The site's own address. `woundcard serve --lan` offers one that phones can open too."""
    url = js.URL.new(".", js.location.href)
    if url.hostname in ("127.0.0.1", "localhost"):
        offer = re.search(rf"woundcard-link-host-{url.port}=([\d.]+)", js.document.cookie)
        if offer:
            url.hostname = offer[1]
    return str(url.href)


def _sent(frame: Frame) -> str:
    # One string crosses to JavaScript: a line of JSON, then the HTML.
    return f"{json.dumps(frame.details)}\n{frame.html}"


def start() -> None:
    dice = random.SystemRandom()
    host = Host(
        storage=LocalStorage(),
        address=_address,
        archive=IndexedDbArchive(),
        die=lambda sides: dice.randint(1, sides),
        today=date.today,
        feature=js.woundcardFeatures.want,
    )
    app = App(host, CompiledTemplates())
    js.woundcard.connect(
        create_proxy(lambda event: _sent(app.dispatch(json.loads(event)))),
        create_proxy(lambda: _sent(app.think())),
    )
