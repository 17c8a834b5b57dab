"""The saves and cards that are measured."""

from collections.abc import Iterator, Mapping
from itertools import cycle

from attrs import evolve
from playwright.sync_api import Page

import woundcard
from woundcard.engine.fields import NO_VALUES
from woundcard.storage.keyed import MemoryStorage
from woundcard.storage.links import read_link
from woundcard.storage.saves import Saves
from woundcard.table.apply import apply
from woundcard.table.commands import Act
from woundcard.table.history import Timeline
from woundcard.table.model import Encounter, Line, Table, TableCard, new_id

LOG_LINES = 1_000
UNDO_STEPS = 100


def _seated(card: woundcard.Card, name: str) -> TableCard:
    return evolve(read_link(card.link()).cards[0], id=new_id(), name=name)


def crowd(size: int) -> Table:
    """A table where everyone has a row of their own, and a daily timer at a minute of their own."""
    bleeding = woundcard.new("ilisara", "Hero", max_hp=900).play(
        "add_injury", injury="internal_bleeding"
    )
    cards = (_seated(bleeding.play("wait", minutes=at), f"Hero {at + 1}") for at in range(size))
    return Table("ilisara", new_id(), "The crowd", cards=tuple(cards))


def with_off_stage(table: Table) -> Table:
    """The table with 500 enemies prepared: 50 encounters, each of four kinds that are its own."""
    encounters = []
    for at in range(50):
        cards = [
            evolve(_seated(enemy, f"{enemy.name} {number + 1}"), enemy=True)
            for kind, count in enumerate((5, 3, 1, 1))
            for enemy in [
                woundcard.new(table.game, f"Foe {at}{'abcd'[kind]}", max_hp=4 * at + kind + 1)
            ]
            for number in range(count)
        ]
        encounters.append(Encounter(new_id(), f"Encounter {at + 1}", tuple(cards)))
    return evolve(table, off_stage=tuple(encounters))


def lone_card() -> Table:
    hurt = woundcard.new("immortal-legacy", "Oren", max_hp=900).play(
        "add_condition", condition="prone"
    )
    return Table(hurt.game, new_id(), cards=(_seated(hurt, hurt.name),))


def with_history(table: Table) -> dict[str, str]:
    """Storage that holds the table after a long evening."""
    storage = MemoryStorage()
    saves = Saves(storage)
    timeline = Timeline(table).logged([Line("Takes 3: 20 → 17.", "Hero 1")] * LOG_LINES)
    for _, card in zip(range(UNDO_STEPS), cycle(table.cards)):
        assert timeline.table
        action = "direct_damage" if table.game == "immortal-legacy" else "damage"
        hit = Act(action, {card.id: {"amount": 1}})
        timeline = apply(timeline, hit, now=saves.tick()).timeline
    saves.commit({table.id: timeline})
    return storage.texts


def install(
    page: Page, site: str, table: Table | None, documents: Mapping[str, str] = NO_VALUES
) -> None:
    """Make this table all that the site has saved, with its first card open."""
    texts = {}
    if table:
        texts = with_history(table) | {"place": f"table/{table.id}/{table.cards[0].id}"}
    texts |= documents
    page.goto(f"{site}licences.txt")
    page.evaluate(
        """texts => {
            localStorage.clear();
            const prefix = `woundcard:${new URL(".", location.href).pathname}:`;
            for (const key in texts) localStorage.setItem(prefix + key, texts[key]);
        }""",
        texts,
    )


def dying() -> Iterator[woundcard.Card]:
    """The costliest ordinary dying question of each game that has one."""
    yield woundcard.new("lifeblood", "Kalan").play("damage", amount=11)
    yield woundcard.new("ilisara", "Mira", max_hp=30).play("damage", amount=30, answers=[2])
    house = {"mortality_table": "house"}
    yield woundcard.new("echelon", "Tor", vitality=3, rulings=house).play("damage", amount=99)
    yield woundcard.new("fifth-edition", "Wren", max_hp=24).play("damage", amount=24)


def three_hazards() -> woundcard.Card:
    card = woundcard.new("immortal-legacy", "Oren", stamina=14)
    for condition in ("exposed", "dehydrated", "starving"):
        card = card.play("add_condition", condition=condition, answers=[10])
    return card


def maimed() -> woundcard.Card:
    card = woundcard.new("ilisara", "Mira", max_hp=40, stamina=3)
    return card.play("add_injury", injury="maimed")


def injury_to_come() -> woundcard.Card:
    """On exactly 0 HP, with up to three dice of injuries still to be rolled."""
    rulings = {"injury_at": "below_zero", "maimed_dice": "two"}
    return woundcard.new("ilisara", "Mira", max_hp=30, rulings=rulings).play("damage", amount=30)
