"""Regaining HP, and curing an injury outright."""

from collections import Counter
from typing import Annotated

from attrs import evolve

from woundcard.engine import (
    Amount,
    Choice,
    Entry,
    Option,
    Referee,
    Source,
    flag,
    number,
    only_if,
)
from woundcard.engine.injury_tables import Named, place_of
from woundcard.engine.words import change, counted, listed
from woundcard.games.ilisara.bleeding import is_undressed
from woundcard.games.ilisara.character import (
    DAYS_TO_MEND,
    MOST_INJURIES,
    MOST_MARKS,
    Character,
    Injury,
    Kind,
    must_be_alive,
)
from woundcard.games.ilisara.harm import out_of_danger
from woundcard.games.ilisara.nights import with_nights_counted, with_none_owed

CURING_SPELL = 15

SPELL_CURE = Entry(
    "Curing by magic",
    Source.CHAPTER,
    "A Lingering Injury vanishes when one spell heals you for at least 15.",
    "recovering",
)
WHICH_SPELLS_CURE = Entry(
    "Which healing cures",
    Source.RULING,
    "What counts is the amount rolled for you, even at full HP or while Dying. Each such spell "
    "cures one injury of your choice, and heals as usual. Potions don't cure, nor do smaller "
    "spells added together. Empathic Farewell does.",
)
HEALING_THE_DYING = Entry(
    "Healing the Dying",
    Source.RULING,
    "Healing counts up from the negative number, and can pass 0. You stay Comatose and Fading, "
    "on the same DC, with more failures to spare.",
)

Which = Annotated[int, number("The injury's place on the card", 0, MOST_INJURIES, hidden=True)]


@only_if(lambda character: not character.dead, "The dead are past healing.")
def heal(
    character: Character,
    referee: Referee,
    amount: Amount,
    spell: Annotated[bool, flag("Single spell", hint="15 or more cures an injury")] = False,
) -> Character:
    cause = f"{'A spell heals' if spell else 'Heals'} {amount}"
    if spell and character.injuries and amount >= CURING_SPELL:
        # The cure comes first, as it may give back maximum HP for the healing to fill.
        character = cure(character, referee, _injury_to_cure(character, referee), "by the spell")
        return regain(character, referee, amount, cause)
    character = regain(character, referee, amount, cause)
    if spell and character.injuries:
        referee.say(f"A spell must heal {CURING_SPELL} or more to cure an injury.")
    elif character.injuries and amount >= CURING_SPELL:
        referee.say("No injury is cured, as this was not marked as a single spell.")
    return character


def regain(character: Character, referee: Referee, amount: int, cause: str) -> Character:
    hp = min(character.hp + amount, character.maximum)
    if character.hp == character.maximum:
        referee.say(f"{cause}, but HP are already at the maximum of {hp}.")
    else:
        capped = ", the maximum" if hp < character.hp + amount else ""
        referee.say(f"{cause}: {change(character.hp, hp)}{capped}.")
    if character.dying:
        effects = ["Comatose"] * character.comatose + ["Fading"] * character.fading
        referee.say(f"Still {listed(effects)}: healing doesn't end that.")
    elif character.out_cold and hp > 0:
        referee.say("Comes round.")
    character = character if hp < character.maximum else with_none_owed(character)
    return out_of_danger(evolve(character, hp=hp, overkill=0 if hp else character.overkill))


def _injury_to_cure(character: Character, referee: Referee) -> int:
    """A second injury of one kind is `open_wound_2`, and so on."""
    seen: Counter[str] = Counter()
    options = []
    for injury in character.injuries:
        seen[injury.id] += 1
        copy = seen[injury.id]
        name = injury.id if copy == 1 else f"{injury.id}_{copy}"
        options.append(Option(name, str(injury), _condition_of(injury)))
    choice = Choice(
        "Injury to cure",
        tuple(options),
        hint="One for each spell.",
        entry=SPELL_CURE,
        id="injury_to_cure",
    )
    return [option.id for option in options].index(referee.choose(choice))


def _condition_of(injury: Injury) -> str:
    undressed = ", and not yet dressed" if is_undressed(injury) else ""
    return f"{counted(DAYS_TO_MEND - injury.progress, 'day')} in bed to go{undressed}."


def cure(character: Character, referee: Referee, which: int, how: str) -> Character:
    injury = character.injuries[which]
    cured = (with_nights_counted(character) if injury.drained else character).with_injury(which)
    referee.say(f"{injury} is cured {how}.")
    if cured.maximum != character.maximum:
        referee.say(f"Maximum HP come back: {change(character.maximum, cured.maximum)}.")
    if injury.kind is Kind.AGGRAVATED_WOUND:
        referee.say("It leaves a prominent scar.")
        return evolve(cured, scars=min(cured.scars + 1, MOST_MARKS))
    return cured


@must_be_alive
def cure_injury(
    character: Character, referee: Referee, which: Which, named: Named = ""
) -> Character:
    which = place_of(character.injuries, which, named)
    return cure(character, referee, which, "by the Storyteller's word")
