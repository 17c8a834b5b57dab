"""A seeded monkey uses whatever is on the screen. WOUNDCARD_MONKEYS=50 makes a long campaign."""

import os
import random
from collections import Counter

import pytest

from support.headless import alone, at_a_table
from woundcard.games import GAMES
from woundcard.storage.files import read_file
from woundcard.storage.keyed import MemoryStorage
from woundcard.storage.links import read_link
from woundcard.storage.saves import Saves

MONKEYS = int(os.environ.get("WOUNDCARD_MONKEYS", "1"))
MOVES = 300
NUMBERS = ["0", "1", "1", "2", "3", "5", "9", "20", "-1", "-7", "", "x"]
TEXTS = ["", " ", "Ana", "Bandit", "Bandit 2", "<b>&", "ع", "a.b:c", "x" * 80, "x" * 81]
REFERENCES = ("for", "aria-labelledby", "aria-describedby", "data-copy")
# Left alone, the monkey would spend most of its time on the first screen.
RARE = {"home", "delete-table", "sample", "new-character", "new-table", "remove", "copy-table"}


class Monkey:
    def __init__(self, tab, seed):
        self.tab, self.random = tab, random.Random(seed)
        self.links, self.files = [], []

    def move(self):
        tab, luck = self.tab, self.random.random()
        if luck < 0.03:
            self.do_as_a_browser_does()
        elif luck < 0.15 and (keys := tab.controls(do="dock") or tab.controls(action="rolled")):
            # Most of the rules begin where a pool ends.
            pools = [each["data-value"] for each in tab.page.by_id("hand") if "data-fact" in each]
            felling = [pool for pool in pools[:1] if pool.isdigit()] * 6
            for digit in self.random.choice(["1", "2", "4", "6", "9", "15", *felling]):
                tab.tap("digit", digit=digit)
            tab.press(self.random.choice([keys[0], *keys]))
        elif luck < 0.35 and tab.front.by_id("submit"):
            tab.submit()
        elif luck < 0.35 and (rolls := tab.controls(action="roll") + tab.controls(action="answer")):
            tab.press(self.random.choice(rolls))
        elif luck < 0.45 and (offers := tab.controls(do="offer")):
            tab.press(self.random.choice(offers))
        elif luck > (0.45 if tab.dialog else 0.95) and tab.fields():
            field = self.random.choice(tab.fields())
            tab.enter(field, self.value_for(field))
        else:
            self.press_something()
        self.remember()

    def press_something(self):
        """Each kind of control is as likely as another, however many of it there are."""
        kinds = {}
        for control in self.tab.controls():
            if control.attributes.get("id") == "any-key":
                control.attributes["data-text"] = self.random.choice("+-*/d. x")
            kinds.setdefault(control.dataset.get("action") or control["data-do"], []).append(
                control
            )
        weights = [0.1 if kind in RARE else 3 if kind in ("more", "why") else 1 for kind in kinds]
        self.tab.press(self.random.choice(self.random.choices([*kinds.values()], weights)[0]))

    def value_for(self, field):
        choice, kind = self.random.choice, field.attributes.get("type")
        if field.tag == "select":
            return choice([option["value"] for option in field])
        if "data-several" in field:
            boxes = [each for each in self.tab.fields() if each["name"] == field["name"]]
            return [box["value"] for box in boxes if ("checked" in box) != (box is field)]
        if kind in ("checkbox", "radio"):
            return field["value"] if kind == "radio" else "" if "checked" in field else "on"
        ends = [field[end] for end in ("data-low", "data-high") if end in field]
        return choice(NUMBERS + ends if "inputmode" in field else TEXTS)

    def do_as_a_browser_does(self):
        tab, choice = self.tab, self.random.choice
        match choice(["reload", "link", "file", "print", "persistence"]):
            case "reload":
                self.tab = tab.reopened()
            case "link" if self.links:
                tab.send(action="link", text=choice(self.links))
            case "file" if self.files:
                tab.open_file(choice(self.files))
            case "print":
                check_markup(tab.send(action="before-print").page)
                tab.send(action="after-print")
            case "persistence":
                tab.send(action="persistence", granted=False)

    def remember(self):
        tab = self.tab
        if link := tab.page.by_id("link"):
            read_link(link["value"])
            self.links.append(link["value"])
        for effect in tab.details["browserEffects"]:
            if effect["do"] == "print":
                tab.send(action="after-print")
            elif effect["name"].endswith(".json"):
                read_file(effect["text"].encode())
                self.files.append(effect["text"])


def check_markup(page):
    ids = Counter(each["id"] for each in page if "id" in each)
    assert [name for name, count in ids.items() if count > 1] == []
    wanted = {each[name] for each in page for name in REFERENCES if name in each}
    assert wanted - ids.keys() == set()


def check_save(tab):
    saves = Saves(MemoryStorage(tab.storage.texts))
    assert {
        each: line.table for each, line in saves.timelines().items() if line.table
    } == tab.tables
    assert saves.set_aside() == []


@pytest.mark.parametrize("seed", range(MONKEYS))
@pytest.mark.parametrize("start", [alone, at_a_table])
@pytest.mark.parametrize("game", GAMES)
def test_no_run_of_taps_breaks_the_page_or_the_save(game, start, seed):
    monkey = Monkey(start(game, seed=seed), f"{game} {start.__name__} {seed}")
    saved = None
    for move in range(MOVES):
        monkey.move()
        tab = monkey.tab.think(slices=int(move % 5 == 0))
        check_markup(tab.page)
        if saved != tab.storage.texts:
            check_save(tab)
            saved = dict(tab.storage.texts)
