"""Losing HP: the blow, the fall and death."""

from typing import Annotated

from attrs import evolve

from woundcard.engine import Amount, Entry, Referee, Ruling, Source, flag, only_if
from woundcard.engine.words import change
from woundcard.games.ilisara.character import DEATH, FADING_DCS, Character, must_be_alive
from woundcard.games.ilisara.injuries import take_injury
from woundcard.games.ilisara.nights import before_losing_hp, with_none_owed

HIT_WHILE_DOWN = Entry(
    "Damage at 0 HP or less",
    Source.RULING,
    "Damage or bleeding that leaves you on 0 or less makes you Comatose again, and starts Fading "
    "afresh if it had stopped. A Fading that still runs keeps its DC. Only a fall from above 0, "
    "with both effects gone, brings another injury.",
)
NPCS = Entry(
    "NPCs at 0 HP",
    Source.CHAPTER,
    "An NPC dies at 0, unless whoever struck last calls the blow nonlethal. The Storyteller may "
    "give a much-loved ally the same Dying rules as the players.",
    "handling the death of NPCs",
)
BELOVED_TOO_LATE = Entry(
    "Full Dying rules after the blow",
    Source.RULING,
    "An NPC who has dropped takes the fall again as a player character would have, with all the "
    "damage that went past 0, nonlethal or not. At −20 that is still death, with a Death Throe. "
    "Fading starts now.",
    rulings=("overkill",),
)
NONLETHAL = Entry(
    "Nonlethal blows",
    Source.RULING,
    "A spared NPC lies senseless on 0, with no injury and no Fading, until healed. The attacker "
    "can decide as the blow lands. It makes no difference to a player character.",
)
LETHALITY = Entry(
    "Advice on lethality",
    Source.CHAPTER,
    "Fights should be dangerous, and falls to 0 rare. For a harder game, use stronger foes, or "
    "goals other than killing. When someone dies, give the table time to grieve.",
    "combat, handling death, Storyteller notes",
)
INJURY_AT_ZERO = Ruling(
    "injury_at",
    "An injury at exactly 0",
    "The chapter gives the injury at 0 HP in one place, and below 0 in another. Either way, one "
    "fall brings one injury.",
    {"zero": "It comes at 0 or less", "below_zero": "It waits until HP go below 0"},
)
OVERKILL = Ruling(
    "overkill",
    "Damage past 0",
    "The chapter tracks negative HP, but doesn't say whether the blow that fells you goes past 0.",
    {"carries": "It carries on, and can kill outright", "stops": "The felling blow stops at 0"},
)


@must_be_alive
def damage(
    character: Character,
    referee: Referee,
    amount: Amount,
    nonlethal: Annotated[bool, flag("Nonlethal", hint="Spares an NPC")] = False,
) -> Character:
    if not amount:
        referee.say("Takes no damage.")
        return character
    if character.takes_no_damage:
        referee.say(f"The Guardian Spirit turns aside {amount} damage.")
        return character
    character = before_losing_hp(character, referee)
    if nonlethal and not character.npc and amount >= character.hp:
        referee.say("A nonlethal blow spares only an ordinary NPC.")
    return suffer(character, referee, amount, f"Takes {amount}", nonlethal=nonlethal)


def suffer(
    character: Character, referee: Referee, amount: int, cause: str, *, nonlethal: bool = False
) -> Character:
    """Lose HP to a blow or to bleeding."""
    character = before_losing_hp(character, referee)
    hp = character.hp - amount
    stops = character.hp > 0 and OVERKILL.switched(referee.rulings)
    if hp < 0 and character.npc and not stops and -character.overkill > DEATH:
        character = evolve(character, overkill=character.overkill - hp)
    if hp < 0 and (character.npc or stops):
        hp, cause = 0, f"{cause}, stopping at 0"
    referee.say(f"{cause}: {change(character.hp, hp)}.")
    return drop_to(character, referee, hp, nonlethal=nonlethal)


def drop_to(
    character: Character, referee: Referee, hp: int, *, nonlethal: bool = False
) -> Character:
    fresh_fall = character.hp > 0 and not character.dying
    character = evolve(character if hp > 0 else with_none_owed(character), hp=hp)
    if hp > 0:
        return character
    if character.npc and nonlethal:
        referee.say("Out cold: the blow was nonlethal.")
        return character
    if character.npc or hp <= DEATH:
        return die(character, referee)
    if fresh_fall:
        referee.say("Dying: Comatose and Fading. Falls prone, and drops anything held.")
    elif not character.fading:
        referee.say(f"Comatose, and Fading again from DC {FADING_DCS[0]}.")
    elif not character.comatose:
        referee.say("Comatose again, and still Fading.")
    owed = fresh_fall or character.injury_owed
    character = evolve(character, comatose=True, fading=True, injury_owed=owed)
    return take_owed_injury(character, referee)


def take_owed_injury(character: Character, referee: Referee) -> Character:
    if not character.injury_owed or character.hp > 0:
        return character
    if character.hp == 0 and INJURY_AT_ZERO.switched(referee.rulings):
        referee.say("The injury waits until HP go below 0.")
        return character
    return take_injury(evolve(character, injury_owed=False), referee)


def out_of_danger(character: Character) -> Character:
    """Someone who is back on their feet above 0 has escaped an injury that was waiting."""
    if character.injury_owed and character.hp > 0 and not character.dying:
        return evolve(character, injury_owed=False)
    return character


def die(character: Character, referee: Referee) -> Character:
    if character.npc or character.throe:
        referee.say("Dies.")
    else:
        referee.say("Dies. A Death Throe is still on offer.")
    return evolve(
        character,
        dead=True,
        comatose=False,
        fading=False,
        failures=0,
        injury_owed=False,
        frightened=False,
        fright_begun=False,
        shielded=False,
    )


@only_if(lambda each: each.npc and each.dead, "Only an ordinary NPC who was killed can be spared.")
def spare(character: Character, referee: Referee) -> Character:
    referee.say("Only out cold: the last blow was nonlethal.")
    return evolve(character, hp=0, dead=False, throe=None, let_go=False)


@only_if(lambda each: each.npc, "This character follows the full Dying rules already.")
def make_beloved(character: Character, referee: Referee) -> Character:
    """Give an NPC the players' rules. One who has already dropped takes that fall under them."""
    referee.say("A beloved ally: follows the full Dying rules from now on.")
    hp, character = -character.overkill, evolve(character, npc=False, overkill=0)
    if character.hp > 0:
        return character
    if hp:
        referee.say(f"The damage past 0 now counts: {change(0, hp)}.")
    standing_again = evolve(character, hp=1, dead=False, throe=None, let_go=False)
    return drop_to(standing_again, referee, hp)
