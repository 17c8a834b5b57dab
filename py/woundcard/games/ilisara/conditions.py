"""Exhaustion, and the two passing effects that another's Death Throe can leave."""

from typing import Annotated

from attrs import evolve

from woundcard.engine import Entry, Referee, Ruling, Source, number, only_if
from woundcard.engine.words import change
from woundcard.games.ilisara.character import MOST_EXHAUSTION, Character, must_be_alive

EXHAUSTION = Entry(
    "Exhaustion",
    Source.WIDER_GAME,
    "There are six levels. By the older wiki, the first halves speed and the second puts checks "
    "at Disadvantage. The rest are unknown, so the card only counts: apply and remove them by "
    "hand.",
    rulings=("gritty_exhaustion",),
)
FRIGHTENED = Entry(
    "Frightened",
    Source.RULING,
    "A Death Wail's fright lasts through your next turn. The table says what it does.",
)
SHIELDED = Entry(
    "The Guardian Spirit's shield",
    Source.RULING,
    "It stops damage, but not HP lost to Fading or bleeding. It lasts until the turn in which it "
    "was given comes round again.",
)
GRITTY = Ruling(
    "gritty_exhaustion",
    "Gritty Exhaustion",
    "The chapter offers this for a harsher game. It doesn't say how levels go, so remove them "
    "by hand.",
    {"off": "Off", "on": "A level for every second encounter since a full night's rest"},
)


@must_be_alive
def exhaust(
    character: Character,
    referee: Referee,
    levels: Annotated[int, number("Levels to add", -MOST_EXHAUSTION, MOST_EXHAUSTION)] = 1,
) -> Character:
    wanted = character.exhaustion + levels
    level = max(0, min(wanted, MOST_EXHAUSTION))
    limit = "" if level == wanted else f", the {'most' if level else 'least'} there is"
    referee.say(f"Exhaustion: {change(character.exhaustion, level)}{limit}.")
    from_effects = min(character.effect_exhaustion, level)
    return evolve(character, exhaustion=level, effect_exhaustion=from_effects)


def end_encounter(character: Character, referee: Referee) -> Character:
    if not GRITTY.switched(referee.rulings) or character.dead or character.npc:
        return character
    if not character.fought:
        referee.say("An encounter ends. Another without a full night's rest brings Exhaustion.")
        return evolve(character, fought=True)
    referee.say("A second encounter ends without a full night's rest.")
    return exhaust(evolve(character, fought=False), referee)


@must_be_alive
def frighten(character: Character, referee: Referee) -> Character:
    referee.say("Frightened for one turn.")
    return evolve(character, frightened=True, fright_begun=False)


def begin_fright(character: Character) -> Character:
    return evolve(character, fright_begun=True) if character.frightened else character


@only_if(lambda character: character.frightened, "Not Frightened.")
def calm(character: Character, referee: Referee) -> Character:
    referee.say("No longer Frightened.")
    return evolve(character, frightened=False, fright_begun=False)


@must_be_alive
def shield(character: Character, referee: Referee) -> Character:
    referee.say("Shielded by a Guardian Spirit: no damage for one round.")
    referee.in_a_round("Guardian Spirit", "end_shield")
    return evolve(character, shielded=True)


def end_shield(character: Character, referee: Referee) -> Character:
    if character.shielded:
        referee.say("The Guardian Spirit's shield is gone.")
    return evolve(character, shielded=False)
