"""The parts that games are built from: modifiers, conditions, timers, guards and rulings."""

from typing import Annotated, NamedTuple

import pytest
from attrs import evolve, frozen

from woundcard.engine import (
    Action,
    Activity,
    Clock,
    Conditions,
    Consequences,
    Dice,
    Edge,
    Entry,
    Modifier,
    Modifiers,
    Referee,
    Refused,
    Ruling,
    Source,
    Timer,
    number,
    only_if,
    rows,
    text,
    with_timers,
)

BETTER, WORSE = Modifier("High", edge=Edge.ADVANTAGE), Modifier("Ill", edge=Edge.DISADVANTAGE)


def test_a_check_takes_its_bonus_its_dice_and_its_hint_from_its_modifiers():
    check = Modifiers([Modifier("Wits", 3), WORSE, WORSE]).check("Try", Dice(2, 6), 9, "Or fall.")
    assert (check.bonus, check.dice) == (3, Dice(2, 6, -1))
    assert check.hint.startswith("Wits +3, Ill (disadvantage)")
    assert Modifiers([BETTER, WORSE, WORSE]).edge is Edge.NEITHER


CONDITIONS = Conditions(
    {name: Entry(name.title(), Source.CHAPTER, "") for name in ("out", "down", "slow", "ghost")},
    {
        "out": Consequences(implies=("down",)),
        "down": Consequences({"attack": Modifier(bonus=-4)}, implies=("slow",)),
        "ghost": Consequences(blocks=("down",)),
    },
)


def test_conditions_imply_others_to_any_depth():
    assert CONDITIONS.in_force(["out"]) == {"out": None, "down": "out", "slow": "down"}
    (modifier,) = CONDITIONS.modifiers("attack", ["down", "out", "down"])
    assert (modifier.label, modifier.bonus, modifier.entry.title) == ("Down", -4, "Down")


def test_a_suspended_condition_implies_nothing():
    assert CONDITIONS.in_force(["out", "ghost"]) == {"out": None, "ghost": None}
    assert CONDITIONS.in_force(["down", "ghost"], immune=["ghost"]).keys() == {"down", "slow"}
    assert CONDITIONS.in_force(["out"], immune=["down"]) == {"out": None}


@frozen
class Fuse:
    left: int
    rounds: bool = False


@frozen
class Keg:
    fuses: tuple[Fuse, ...]


CLOCK = with_timers(
    Clock(),
    Timer(
        lambda _keg, fuse: fuse.left,
        "left",
        lambda keg, _referee, at: evolve(keg, fuses=keg.fuses[:at] + keg.fuses[at + 1 :]),
        "the fuse",
        each="fuses",
        pace=lambda _fuse, activity: {"fan": 2, "douse": 0}.get(activity.action, 1),
        in_rounds=lambda fuse: fuse.rounds,
    ),
)


def test_a_timer_runs_at_the_pace_of_the_activity_and_stays_due():
    keg = Keg((Fuse(9), Fuse(5)))
    assert CLOCK.due(keg, Activity("fan")) == (3, "the fuse")
    assert CLOCK.due(keg, Activity("douse")) is None
    assert CLOCK.fire(keg, Referee({})) == keg
    keg = CLOCK.elapse(keg, 3, Activity("fan"))
    assert CLOCK.due(keg, Activity("douse")).seconds == 0
    assert CLOCK.fire(keg, Referee({})) == Keg((Fuse(3),))


def test_a_timer_in_rounds_ignores_seconds():
    keg = Keg((Fuse(1, rounds=True), Fuse(5)))
    assert CLOCK.needs_rounds(keg, {}) == "the fuse"
    assert CLOCK.elapse(keg, 4, Activity()) == Keg((Fuse(1, rounds=True), Fuse(1)))
    assert CLOCK.end_round(keg, Referee({})) == Keg((Fuse(0, rounds=True), Fuse(5)))


def test_one_statement_both_refuses_a_rule_and_closes_its_action():
    @only_if(lambda state: state > 0, "None left.")
    @only_if(lambda state: state % 2 == 0, "Odd.")
    def split(state, _referee, ways: Annotated[int, number("Ways")] = 2):
        return state // ways

    action = Action("split", "Split", split)
    assert [action.why_not(state, {}) for state in (-1, 3, 4)] == ["None left.", "Odd.", ""]
    assert [field.id for field in action.fields] == ["ways"]
    assert split(4, Referee({})) == 2
    with pytest.raises(Refused, match="Odd"):
        split(3, Referee({}))


class Scar(NamedTuple):
    face: Annotated[int, number("Face", 1, 6)]
    words: Annotated[str, text("Words")] = ""


def test_rulings_of_text_and_rows():
    name = Ruling("name", "Name", "", takes=text("Name", default="Grit"))
    assert (name.of({}), name.of({"name": ""}), name.describe("Luck")) == ("Grit", "", "“Luck”")
    scars = Ruling("scars", "Scars", "", takes=rows("Scars", Scar, most=2))
    assert scars.accept([[1, "Limp"], {"face": 2}]) == (Scar(1, "Limp"), Scar(2))
    for value, complaint in {((7,),): "row 1: Face", ((1,),) * 3: "at most 2", 5: "a list"}.items():
        with pytest.raises(Refused, match=complaint):
            scars.accept(value)
