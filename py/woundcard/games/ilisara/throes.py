"""Death Throes: one last act, and then death."""

from typing import Annotated

from attrs import evolve

from woundcard.engine import Entry, Referee, Source, only_if, target
from woundcard.games.ilisara.character import NAMES, THROE, Character, Throe
from woundcard.games.ilisara.harm import die

CURSE_LEVELS = 2
FAREWELL_HEALING = 15
AIMED_AT_ONE = (Throe.CURSE, Throe.EMPATHIC_FAREWELL, Throe.GUARDIAN_SPIRIT)

_EFFECTS = {
    Throe.ANCESTRAL_BOND: "Tonight, a last talk with up to three relatives as they dream.",
    Throe.CURSE: "One target takes 2 levels of Exhaustion.",
    Throe.DEATH_WAIL: "Every enemy nearby is Frightened for a turn.",
    Throe.EMPATHIC_FAREWELL: "One ally regains 15 HP, as from a single spell.",
    Throe.FINAL_REVELATION: "The Storyteller gives up a great secret, to pass on to the party.",
    Throe.GUARDIAN_SPIRIT: "One named person or thing takes no damage for a round.",
    Throe.HAUNTING: "The soul spends a few days in a host, able to chill them and speak in their "
    "mind, but not to steer them.",
    Throe.REVENGE: "One last attack counts as a natural 20: a critical hit, with +5 damage.",
    Throe.SELL_YOUR_SOUL: "A return in time to come, as a monstrous NPC who serves an evil god.",
}
THROES = {throe: Entry(NAMES[throe], Source.CHAPTER, text) for throe, text in _EFFECTS.items()}

DEATH_THROES = Entry(
    "Death Throes",
    Source.CHAPTER,
    "Whenever you are Dying, or as you reach −20, you may choose one of nine last acts. It "
    "happens, and you are dead.",
    "go out in a blaze of glory",
)
WHEN_THROES_ARE_OPEN = Entry(
    "When a Death Throe is allowed",
    Source.RULING,
    "While you are Comatose, Fading or both, or once after dying; never twice. The Storyteller "
    "judges who is in range, and how long a haunting lasts.",
)


def throes_on_offer(character: Character) -> bool:
    spent = character.throe is not None or character.let_go
    return (character.dying or character.dead) and not character.npc and not spent


@only_if(lambda character: not character.npc, "An ordinary NPC has no Death Throes.")
@only_if(throes_on_offer, "A Death Throe comes once, while Dying or at death.")
def death_throe(
    character: Character,
    referee: Referee,
    throe: Annotated[Throe, THROE],
    target: Annotated[str, target("Target", only_when=("throe", AIMED_AT_ONE))] = "",
    enemies: Annotated[
        tuple[str, ...], target("Nearby enemies", only_when=("throe", (Throe.DEATH_WAIL,)))
    ] = (),
) -> Character:
    referee.say(f"Death Throe, {NAMES[throe]}. {_EFFECTS[throe]}")
    match throe:
        case Throe.CURSE:
            reminder = f"Add the {CURSE_LEVELS} levels of Exhaustion to the target's own card."
            referee.send(target, "exhaust", reminder, levels=CURSE_LEVELS)
        case Throe.EMPATHIC_FAREWELL:
            reminder = f"Heal {FAREWELL_HEALING} on the ally's own card, as a single spell."
            referee.send(target, "heal", reminder, amount=FAREWELL_HEALING, spell=True)
        case Throe.GUARDIAN_SPIRIT:
            referee.send(target, "shield", "Keep damage off whatever was named, for one round.")
        case Throe.DEATH_WAIL:
            for enemy in enemies or ("",):
                referee.send(enemy, "frighten", "Mark the enemies as Frightened by hand.")
    character = evolve(character, throe=throe)
    return character if character.dead else die(character, referee)


@only_if(lambda each: each.dead and throes_on_offer(each), "There is no Death Throe to decline.")
def let_go(character: Character, referee: Referee) -> Character:
    referee.say("Goes quietly, with no Death Throe.")
    return evolve(character, let_go=True)
