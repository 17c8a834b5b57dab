"""Characters from another tool. Each joins the table, or updates the card of its name."""

from woundcard.engine import Refused
from woundcard.engine.records import differences
from woundcard.table import fights, profiles, turns
from woundcard.table.commands import ImportCards
from woundcard.table.model import TableCard
from woundcard.table.transaction import Transaction


def take(tx: Transaction, command: ImportCards) -> None:
    here, newcomers = profiles.namesakes(command.profiles, tx.cards.values()), list[TableCard]()
    for at, (profile, card) in enumerate(zip(command.profiles, here, strict=True)):
        if card is None:
            newcomers.append(profiles.card_of(tx.game, profile, f"{command.id[:16]}{at}"))
            continue
        try:
            tx.put(after := profiles.updated(tx.game, card, profile))
        except Refused as refusal:
            raise Refused(f"{card.name} can't be updated. {refusal}") from None
        changes = "; ".join(differences(card.state, after.state, tx.game.wording))
        tx.say(f"Updated from {command.source}: {changes or 'no change'}.", after)
    if any(card.id in tx.cards for card in newcomers):
        raise Refused("Those characters are here already.")
    with turns.rearranging(tx):
        for card in newcomers:
            tx.put(card)
            tx.say(f"Added to the table, from {command.source}.", card)
        fights.slot_in_newcomers(tx, {card.id for card in newcomers}, None)


def must_wait(tx: Transaction, command: ImportCards) -> bool:
    """An update comes after any roll that its card owes."""
    here = profiles.namesakes(command.profiles, tx.cards.values())
    return any(card.queue for card in here if card)
