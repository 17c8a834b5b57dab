"""The only module that touches the browser: it joins the bridge to the app."""

import gc
import json
import random
import re
import time
from collections.abc import Iterator, MutableMapping, Sequence
from contextlib import contextmanager
from datetime import date
from functools import cached_property
from importlib import import_module
from typing import Any

import jinja2
import js
from pyodide.ffi import JsException, create_proxy, to_js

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


class TweetNacl:
    def __init__(self, script: Any) -> None:
        self._script = script

    def public_key(self, secret_key: bytes) -> bytes:
        return _bytes(self._script.publicKey(to_js(secret_key)))

    def shared_key(self, public_key: bytes, secret_key: bytes) -> bytes:
        return _bytes(self._script.sharedKey(to_js(public_key), to_js(secret_key)))

    def box(self, message: bytes, nonce: bytes, shared_key: bytes) -> bytes:
        return _bytes(self._script.box(to_js(message), to_js(nonce), to_js(shared_key)))

    def unbox(self, sealed: bytes, nonce: bytes, shared_key: bytes) -> bytes | None:
        opened = self._script.unbox(to_js(sealed), to_js(nonce), to_js(shared_key))
        return None if opened is None else _bytes(opened)

    def hash(self, message: bytes) -> bytes:
        return _bytes(self._script.hash(to_js(message)))


def _bytes(array: Any) -> bytes:
    return bytes(array.to_bytes())


class MqttRelay:
    """`static/js/features/live.js`, as `ui.host.Relay` describes it."""

    def __init__(self, address: str, build: str) -> None:
        self.address, self.build = address, build

    @cached_property
    def _script(self) -> Any:
        return js.woundcardFeatures.scripts.live

    def cipher(self) -> TweetNacl:
        return TweetNacl(self._script)

    def now(self) -> float:
        return time.time()

    def open(self, name: str, topics: Sequence[str], will_topic: str, will: bytes) -> None:
        self._script.open(name, " ".join(topics), will_topic, to_js(will))

    def send(self, name: str, topic: str, payload: bytes, retain: bool) -> None:
        self._script.send(name, topic, to_js(payload), retain)

    def close(self, name: str) -> None:
        self._script.close(name)

    def take(self) -> tuple[str, str, str, bytes] | None:
        if (arrival := self._script.take()) is None:
            return None
        name, kind, topic, payload = arrival
        return name, kind, topic, _bytes(payload)

    def wake_in(self, seconds: float, *, writing: bool) -> None:
        self._script.wakeIn(seconds, writing)

    def note(self, key: str, text: str) -> None:
        self._script.note(key, text)

    def recall(self, key: str) -> str:
        text = self._script.recall(key)
        return text if isinstance(text, str) else ""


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


def _dispatch(app: App, event: str) -> str:
    """Garbage is collected between taps. In mid-tap, the collector would find a frame's templates
    still in use, and keep them for so long that memory grew."""
    gc.disable()
    try:
        return _sent(app.dispatch(json.loads(event)))
    finally:
        gc.collect(0)
        gc.enable()


def start() -> None:
    dice, site = random.SystemRandom(), js.document.documentElement.dataset
    host = Host(
        storage=LocalStorage(),
        address=_address,
        archive=IndexedDbArchive(),
        die=lambda sides: dice.randint(1, sides),
        today=date.today,
        relay=MqttRelay(site.relay, site.build) if site.relay else None,
        feature=js.woundcardFeatures.want,
    )
    app = App(host, CompiledTemplates())
    js.woundcard.connect(
        create_proxy(lambda event: _dispatch(app, event)),
        create_proxy(lambda: _sent(app.think())),
    )
