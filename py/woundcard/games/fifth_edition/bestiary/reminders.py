"""Traits about harm that the card doesn't play. They go into a creature's notes."""

_REMINDERS = {
    "all_spells": "Spell attacks miss it, and it passes every save against magic.",
    "berserk": "On {} HP or fewer as its turn starts, a d6 of 6 sends it berserk.",
    "blinding_burst": "Bursts on death: all within {} ft are blinded, unless they save ({}).",
    "blood_frenzy": "Has advantage to hit anyone who is short of full HP.",
    "bursts": "Bursts on death: all within {} ft take {}. A save ({}) {} it.",
    "carapace": "Magic Missile and spells aimed at range do nothing. On a d6 of 6 they rebound.",
    "catches_rocks": "Catches a thrown rock unharmed, with a save (Dex 10).",
    "consume_life": "Can kill a neighbour at 0 HP who fails a save (Con 10), and so heal 3d6.",
    "draconic": "Resists one of acid, cold, fire, lightning or poison: pick it in Correct.",
    "evasion": "Where a Dex save halves damage, it takes none on a pass and half on a failure.",
    "fears_fire": "After fire damage: disadvantage to attack and on checks, through its next turn.",
    "freezes": "After cold damage: 20 ft slower, through its next turn.",
    "fury": "While bloodied, has advantage on {}.",
    "goes_home": "Slain away from {}, it is whole again there {}.",
    "guards": "Takes half of each hit on its amulet's wearer, rounded up, from within 60 ft.",
    "heads": "Five heads: 25 damage in a turn kills one, and it dies with the last. As its turn "
    "ends, two grow for each one lost and it heals {}, unless fire has hurt it since its last.",
    "heart": "While its heart is whole, it returns {} after death.",
    "incorporeal": "Takes 1d10 force for ending its turn within something solid.",
    "lair": "Has one more Legendary Resistance in its lair.",
    "lemure": "Slain in the Nine Hells, it returns after {}. Holy water or a blessed slayer can "
    "prevent that.",
    "lich": "While the vessel of its soul lasts, it returns {} after death.",
    "limb_grows": "After a day it withers, or on a d12 of 12 becomes a troll.",
    "limbs": "Bloodied, and dealt 15 slashing in one turn, it sheds a Troll Limb (4 a day). Each "
    "is a level of exhaustion until it next heals.",
    "low_spells": "Ignores spells up to level 6, and has advantage on saves against other magic.",
    "magic_resistance": "Has advantage on saves against magic.",
    "master": "Its own vampire can still charm it.",
    "mind_blank": "Its immunity to being charmed comes from Mind Blank.",
    "mist": "At 0 HP away from its resting place, it flees as mist, except from sunlight or "
    "running water. If it gets home in 2 hours, it revives on 1 HP an hour later.",
    "other_ac": "AC {} {}.",
    "pierced_by_the_blessed": "Double the piercing damage of a weapon whose wielder has Bless.",
    "pierced_by_the_good": "Double the piercing damage of a magic weapon in good hands.",
    "resists_spells": "Halve damage from spells. Its resistance to weapons comes from Stoneskin.",
    "returns": "Returns, whole, {} after death.",
    "running_water": "Takes 20 acid for ending its turn in running water.",
    "shares_damage": "While it holds someone, each hit on it is split evenly between the two.",
    "splits": "Lightning or slashing splits it in two, if it has 10 HP and is Medium or more. Each "
    "half is a size smaller, with half the HP.",
    "splits_bloodied": "Lightning, slashing or becoming bloodied splits it in two, if it has 10 HP "
    "and is Medium or more. Each half is a size smaller, with half the HP.",
    "stake": "Staked while helpless in its resting place, it is paralyzed.",
    "stake_destroys": "A stake through the heart can destroy it while it is helpless.",
    "sunlight": "Takes 20 radiant for starting its turn in sunlight.",
    "tendrils": "Each tendril is a target apart: AC 20, 10 HP. Its own HP don't suffer.",
    "unless": "Only {} stops it from returning, whole, {} after death.",
    "vampire_regeneration": "Sunlight, running water and holy water also stop its regeneration.",
    "water": "Takes {} cold for each gallon of water, or each 5 ft that it wades.",
}


def reminder(name: str, *figures: str) -> str:
    return _REMINDERS[name].format(*figures)
