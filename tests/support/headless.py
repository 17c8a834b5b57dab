"""The page without a browser: its HTML parsed, and its controls used as the bridge uses them."""

import base64
import json
import random
from datetime import date
from functools import cache
from html.parser import HTMLParser

import jinja2

from woundcard import games
from woundcard.storage.keyed import MemoryStorage
from woundcard.ui.app import App
from woundcard.ui.host import Host
from woundcard.ui.playing import play
from woundcard.ui.templating import environment

_VOID = {"br", "hr", "img", "input"}


class Element:
    def __init__(self, tag, attributes=(), parent=None):
        self.tag, self.parent = tag, parent
        self.attributes = {name: value or "" for name, value in attributes}
        self.content = []

    def __getitem__(self, name):
        return self.attributes[name]

    def __contains__(self, name):
        return name in self.attributes

    def __repr__(self):
        return f"<{self.tag} {self.attributes}>"

    def __iter__(self):
        """Every element inside this one."""
        for each in self.content:
            if isinstance(each, Element):
                yield each
                yield from each

    @property
    def text(self):
        return "".join(each if isinstance(each, str) else each.text for each in self.content)

    @property
    def dataset(self):
        named = ((name.split("-"), value) for name, value in self.attributes.items())
        return {
            words[1] + "".join(map(str.title, words[2:])): value
            for words, value in named
            if words[0] == "data"
        }

    def by_id(self, wanted):
        return next((each for each in self if each.attributes.get("id") == wanted), None)


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = self.root = Element("#app")

    def handle_starttag(self, tag, attrs):
        element = Element(tag, attrs, self.open)
        self.open.content.append(element)
        if tag not in _VOID:
            self.open = element

    def handle_endtag(self, tag):
        assert tag == self.open.tag, f"</{tag}> closes {self.open}"
        self.open = self.open.parent

    def handle_data(self, data):
        self.open.content.append(data)


def parse(html):
    parser = _Parser()
    parser.feed(html)
    parser.close()
    assert parser.open is parser.root, f"{parser.open} is never closed"
    return parser.root


class _CompiledOnce(jinja2.PackageLoader):
    """Each tab has an environment of its own, and compiling for each would take most of a test."""

    def load(self, environment, name, globals=None):
        return environment.template_class.from_code(environment, _code(name), globals)


@cache
def _code(name):
    templates = environment(_TEMPLATES)
    source, filename, _ = _TEMPLATES.get_source(templates, name)
    return templates.compile(source, name, filename)


_TEMPLATES = _CompiledOnce("woundcard", "ui")


class Tab:
    """One visit. Any fault dialog fails the test, unless `expects_faults` is set."""

    def __init__(
        self,
        storage=None,
        *,
        place="",
        link="",
        seed=0,
        today=date(2030, 6, 15),
        archive=None,
        relay=None,
        features=(),
    ):
        self.storage = MemoryStorage() if storage is None else storage
        self.html, self._page = "", None
        self.expects_faults = False
        self.today = today
        # Drawing a QR code for every Share would slow the tests.
        self.features = {"qr": "loading", **dict(features)}
        dice = random.Random(seed)
        host = Host(
            self.storage,
            lambda: "https://example.org/woundcard/",
            lambda sides: dice.randint(1, sides),
            lambda: self.today,
            lambda name: self.features.get(name, "ready"),
            archive=archive,
            relay=relay,
        )
        self.app = App(host, _TEMPLATES)
        self.send(action="start", place=place, link=link)

    def send(self, **event):
        self._show(self.app.dispatch(event))
        while self.details["running"] or self.details["loading"]:
            if self.details["loading"]:
                self.app.session.host.archive.finish_loading()
            self._show(
                self.app.dispatch({"action": "continue" if self.details["running"] else "redraw"})
            )
        return self

    def think(self, slices=10_000):
        """Work on the odds, as the bridge does between taps."""
        for _ in range(slices):
            if not self.details["thinking"]:
                break
            self._show(self.app.think())
        return self

    def _show(self, frame):
        self.details = frame.details
        if frame.html and not frame.details["overlay"]:
            self.html, self._page = frame.html, None
        if not self.expects_faults:
            assert not self.fault, self.fault
        return self

    def reopened(self):
        """Another visit to the same place, on a copy of the storage."""
        copy = MemoryStorage(self.storage.texts)
        return Tab(copy, place=self.details["place"], today=self.today)

    @property
    def page(self):
        if self._page is None:
            self._page = parse(self.html)
        return self._page

    @property
    def dialog(self):
        return next((each for each in self.page.content if _is(each, "dialog")), None)

    @property
    def front(self):
        """The open dialog, or else the page."""
        return self.dialog or self.page

    @property
    def fault(self):
        return self.page.by_id("fault-details").text if 'id="fault-details"' in self.html else ""

    @property
    def tables(self):
        return self.app.session.workspace.tables()

    @property
    def facts(self):
        return {each["data-fact"]: each["data-value"] for each in self.page if "data-fact" in each}

    @property
    def download(self):
        (effect,) = self.details["browserEffects"]
        return effect["text"]

    def controls(self, **data):
        """What can be pressed, by a finger or a key, and has these `data-` attributes."""
        return [
            each
            for each in self.front
            if ("data-do" in each or "data-action" in each)
            and each.tag in ("button", "span")
            and "disabled" not in each
            and data.items() <= each.dataset.items()
        ]

    def fields(self):
        return [each for each in self.front if "name" in each]

    def field(self, name):
        return next(each for each in self.fields() if each["name"] in (name, f"@{name}"))

    def press(self, control):
        return self.send(**control.dataset)

    def tap(self, action, **data):
        found = self.controls(action=action, **data)
        assert found, (
            f"no control for {action} {data} in: {' '.join(self.front.text.split())[:900]}"
        )
        return self.press(found[0])

    def enter(self, field, value):
        return self.send(**{"do": "draft", **field.dataset, "name": field["name"], "value": value})

    def fill(self, **values):
        for name, value in values.items():
            self.enter(self.field(name), str(value))
        return self

    def submit(self, **values):
        return self.fill(**values).send(action="submit")

    def healthy(self, game):
        """From the first screen, make the game's sample character, unhurt."""
        name, setup = games.load(game).sample
        return self.tap("new-character", game=game).submit(name=name, **setup)

    def hit(self, amount, key="damage"):
        return self.type(amount).tap(key)

    def type(self, text):
        """As a keyboard does: each character goes to the dock."""
        for character in str(text):
            self.send(**self.page.by_id("any-key").dataset, text=character)
        return self

    def act(self, action, **values):
        """Open one of the game's actions, whether or not the card offers it just now."""
        return self.send(do="offer", action=action, values=json.dumps(values))

    def settle_rolls(self):
        while self.page.by_id("prompt"):
            self.press((self.controls(action="roll") or self.controls(action="answer"))[0])
        return self

    def open_file(self, text):
        content = text.encode()
        return self.send(
            action="file", size=len(content), base64=base64.b64encode(content).decode()
        )


def _is(node, tag):
    return isinstance(node, Element) and node.tag == tag


def alone(game, **options):
    """The game's sample character, unhurt."""
    return Tab(**options).healthy(game)


def at_a_table(game, **options):
    """Two heroes and a group of four enemies, with the first hero's card open."""
    tab = Tab(**options).tap("new-table", game=game).submit()
    for name in ("Ana", "Bo"):
        tab.tap("add").submit(name=name)
    return tab.tap("add").submit(kind="enemy0", count=4).tap("card")


def given(tab, command):
    """Play a command that would take many taps to enter."""
    play(tab.app.session, command)
    tab.app.session.workspace.commit()


def two_heroes(game):
    """A table with no enemies, and the ids of its heroes."""
    tab = Tab().tap("new-table", game=game).submit()
    for name in ("Ana", "Bo"):
        tab.tap("add").submit(name=name)
    return tab, *(card.id for card in tab.app.session.table.cards)
