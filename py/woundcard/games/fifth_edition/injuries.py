"""Injuries, for a table that plays with the house rule."""

from collections.abc import Iterator
from typing import Annotated

from attrs import evolve

from woundcard.engine import (
    Chip,
    Offer,
    Part,
    Referee,
    Source,
    Timer,
    Tone,
    Why,
    injury_tables,
    number,
    round_seconds,
)
from woundcard.engine.injury_tables import MOST_INJURIES, Span
from woundcard.engine.words import listed
from woundcard.games.fifth_edition.creature import Creature, Injury, Status
from woundcard.games.fifth_edition.house_rules import INJURIES, INJURY_DICE, INJURY_WHEN

Which = Annotated[int, number("The injury's place on the card", 0, MOST_INJURIES, hidden=True)]


def after_a_hit(creature: Creature, referee: Referee, *, fell: bool, critical: bool) -> Creature:
    rulings = referee.rulings
    calls_for = {"fall": fell, "critical": critical, "either": fell or critical}
    spared = creature.monster or creature.status is Status.DEAD
    if spared or not calls_for.get(INJURY_WHEN.of(rulings)):
        return creature
    dice = injury_tables.dice_in(INJURY_DICE.of(rulings))
    row = injury_tables.roll_on(INJURIES.of(rulings), dice, referee, INJURY_WHEN.entry)
    if not injury_tables.takes(row, len(creature.injuries), referee, "a long rest"):
        return creature
    left = injury_tables.seconds_of(row, round_seconds(rulings))
    injury = Injury(row.name, row.text, left, row.unit is Span.REST)
    return evolve(creature, injuries=(*creature.injuries, injury))


def cure_injury(
    creature: Creature, referee: Referee, which: Which, named: injury_tables.Named = ""
) -> Creature:
    injuries = creature.injuries
    which = injury_tables.place_of(injuries, which, named)
    referee.say(f"Mended: {injuries[which]}.")
    return evolve(creature, injuries=injuries[:which] + injuries[which + 1 :])


def after_a_long_rest(creature: Creature, referee: Referee) -> Creature:
    if mended := [each.name for each in creature.injuries if each.until_rest]:
        referee.say(f"Mended: {listed(mended)}.")
    return evolve(creature, injuries=tuple(e for e in creature.injuries if not e.until_rest))


MENDING = Timer(
    lambda creature, injury: None if creature.status is Status.DEAD else injury.left,
    "left",
    cure_injury,
    lambda injury: f"the end of {injury}",
    each="injuries",
)


def time_left(injury: Injury) -> str:
    if injury.until_rest and injury.left is None:
        return "until a long rest"
    return injury_tables.time_left(injury.left, until_rest=False)


def chips(creature: Creature) -> Iterator[Chip]:
    for which, injury in enumerate(creature.injuries):
        lasts = time_left(injury)
        parts = (Part(injury.text or injury.name, lasts, Source.RULING),)
        cure = Offer(f"Cure {injury} now", "cure_injury", {"which": which, "named": str(injury)})
        yield Chip(
            f"{injury} · {lasts}",
            Why(INJURY_WHEN.entry, parts, (cure,)),
            Tone.WARN,
            "injuries",
            permanent=injury.permanent,
        )


def keep_scars(before: Creature, mended: Creature) -> Creature:
    return evolve(mended, injuries=tuple(each for each in before.injuries if each.permanent))
