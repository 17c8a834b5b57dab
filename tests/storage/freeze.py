"""Writes the frozen samples of the present format: `cd tests && python -m storage.freeze`.

Name games after it to write only theirs. Once a version is released, its samples never change.
"""

import json
import sys
from pathlib import Path

import attrs
from attrs import evolve

from storage.frozen import defaults_of, record_defaults, whole
from support.tables import answering, asked
from woundcard import games
from woundcard.engine import Tone
from woundcard.engine.effects import Repeat, Save
from woundcard.storage.files import TableExport, make_file
from woundcard.storage.formats import FORMAT
from woundcard.storage.keyed import MemoryStorage
from woundcard.storage.links import make_link, read_link
from woundcard.storage.saves import Saves
from woundcard.table import commands as c
from woundcard.table.apply import apply
from woundcard.table.exports import for_export
from woundcard.table.model import Command, Effect, Encounter, Fight, Job, Skip, Table, TableCard
from woundcard.table.viewers import EVERYTHING

FOLDER = Path(__file__).with_name(f"version{FORMAT}")

_PARTS = (TableCard, Effect, Job, Encounter, Fight, Skip)

RULINGS = {
    "echelon": {
        "mortality_table": "own",
        "mortality_faces": [[1, 1, "death"], [2, 20, "no_effect"]],
    },
    "fifth-edition": {"edition": "2014", "death_save_dc": 12, "injury_when": "fall"},
    "ilisara": {"overkill": "stops", "own_injuries": [["Frostbite", "Numb fingers.", 5]]},
    "own-game": {
        "name": "Our grim game",
        "at_zero": "track",
        "track_end": 6,
        "target": 8,
        "second": "spent",
        "injury_when": "fall",
        "injury_dice": "d4",
        "injuries": [[1, 3, "Gash", "It stings.", 2, "days", 1, 1], [4, None, "Lost ear"]],
        "conditions": [["Cursed", "Nothing goes right."]],
        "rests": [["Breather", 10, "minutes", "d4+1", False, True]],
    },
}


class Evening:
    def __init__(self):
        self.storage = MemoryStorage()
        self.saves, self.sent = Saves(self.storage), 0

    @property
    def timeline(self):
        return self.saves.timeline("camp")

    def play(self, command, name=""):
        self.sent += 1
        command = evolve(command, id=name or f"step{self.sent}")
        outcome = apply(self.timeline, command, now=self.saves.tick())
        assert outcome.refusal is None, outcome.refusal
        self.saves.commit({"camp": outcome.timeline})

    def answer_all(self):
        table = self.timeline.table
        while owing := next((card.id for card in table.cards if card.queue), None):
            prompt = asked(table, owing).prompt
            given = (2,) * prompt.dice.thrown if prompt.dice else next(iter(prompt.open_options()))
            self.play(answering(table, owing, given))
            table = self.timeline.table


def played(game_id):
    """A fight in which a roll waits, with acts held behind it and one step undone."""
    rulings = games.load(game_id).accept_rulings(
        {"round_seconds": "10", **RULINGS.get(game_id, {})}
    )
    game, evening = games.load(game_id).under(rulings), Evening()
    hero, enemy = dict(game.sample.setup), game.enemies[0]
    hurt, mend = (
        next(key for key in game.dock if key.tone is each) for each in (Tone.BAD, Tone.GOOD)
    )
    evening.play(c.CreateTable(Table(game_id, "camp", "The camp", rulings)))
    evening.play(c.AddCards("Ana", hero, notes="Owes Bo 5 gold.\nAfraid of <wolves>."), "ana")
    evening.play(c.AddCards("Zoë 龍", hero), "zoe")
    evening.play(c.AddCards(enemy.name, dict(enemy.setup), 2, True, enemy.name), "foe")
    evening.play(c.AddEncounter("The crypt"), "crypt")
    evening.play(c.AddCards("Wight", dict(enemy.setup), 2, True, encounter="crypt"), "wight")
    evening.play(c.StartFight("The toll bridge", {"ana": "15", "foe": "12.5", "zoe": "3"}))

    pool = game.sheet(game.make(hero), rulings).meters[0].value
    evening.play(c.Act(hurt.action, {"ana": {**hurt.values, "amount": pool + 1}}))
    evening.answer_all()
    evening.play(c.NextRound())
    evening.answer_all()
    kind = game.effects.saves[0]
    venom = Effect(
        "Venom",
        left=3,
        carries={grant.id: 1 for grant in game.effects.grants[:1]},
        repeat=Repeat(game.effect_keys[0].id, "d4"),
        save=Save(kind.id, kind.usual_target),
    )
    evening.play(c.AddEffect(("zoe",), venom))
    evening.answer_all()

    # Of these two dice, only the first is thrown.
    evening.play(c.Act(hurt.action, {"zoe": dict(hurt.values)}, dice="d4+d6"))
    evening.play(answering(evening.timeline.table, "zoe", 1))
    evening.play(c.Act(mend.action, {"zoe": {**mend.values, "amount": 1}}))
    evening.play(c.NextRound())
    evening.play(c.Act(hurt.action, {"foe": {**hurt.values, "amount": 1}}))
    evening.play(c.RenameTable("The other camp"))
    evening.play(c.Undo())
    return evening


def _write(path, value):
    text = value if isinstance(value, str) else json.dumps(value, indent=1, ensure_ascii=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text + "\n", "utf-8")


def freeze(game_id, folder=FOLDER):
    evening, folder = played(game_id), folder / game_id
    timeline = evening.timeline
    table, log = timeline.table, tuple(reversed(list(timeline.latest())))
    link, first = make_link(for_export(table, EVERYTHING)), timeline
    for _ in range(steps := len(timeline.undo) - 2):
        first = first.undone(0)
    expected = {
        "table": whole(table),
        "link": whole(read_link(link)),
        "log": list(map(str, log)),
        "redone": timeline.redone(0).table.name,
        "steps": steps,
        "first": whole(first.table),
    }
    _write(folder / "save.json", evening.storage.texts)
    _write(folder / "link.txt", link)
    _write(folder / "file.json", make_file([TableExport(table, log)]))
    _write(folder / "expected.json", expected)
    _write(folder / "defaults.json", defaults_of(games.load(game_id)))


def stored_defaults():
    """Those of a table, of all that it holds, and of the commands that it may hold."""
    kinds = (each for each in vars(c).values() if isinstance(each, type) and attrs.has(each))
    found = record_defaults(Table, *(each for each in kinds if issubclass(each, Command)), *_PARTS)
    # A command's id is made afresh each time.
    return {name: value for name, value in found.items() if not name.endswith(".id") or not value}


if __name__ == "__main__":
    for each in sys.argv[1:] or games.GAMES:
        freeze(each)
    if not sys.argv[1:]:
        _write(FOLDER / "defaults.json", stored_defaults())
