"""What an effect can carry, the rolls that can end one, and the keys that it can press."""

from woundcard.engine import (
    Check,
    DockKey,
    EffectRules,
    Grant,
    Offer,
    Rulings,
    SaveKind,
    Tone,
    switch,
    text,
)
from woundcard.engine.effects import CONDITIONS
from woundcard.games.own_game import dying
from woundcard.games.own_game.book import book
from woundcard.games.own_game.character import Character
from woundcard.games.own_game.definition import Definition, definition

_NAME = text("A condition's name", blank=False, longest=40)


def _condition(name: str) -> Grant:
    return switch(name, name, CONDITIONS, plain=Offer(name, "add_condition", {"condition": name}))


class _AnyCondition(EffectRules):
    """An effect may outlive its condition's place in the definition."""

    def grant(self, grant_id: str) -> Grant:
        return self._grants.get(grant_id) or _condition(_NAME.accept(grant_id))


def _save(character: Character, rulings: Rulings, target: int) -> Check:
    game, terms = definition(rulings), dying.penalties(character)
    check = dying.plain_check("", game, game.dice, terms.bonus, target)
    return check._replace(
        hint=terms.hint("With a bonus of your own, give the total of all." * (not game.under))
    )


def rules(game: Definition) -> EffectRules:
    entries = book(game).each_condition
    return _AnyCondition(
        grants=tuple(_condition(name)._replace(entry=entry) for name, entry in entries.items()),
        saves=(SaveKind("save", str(game.dice), _save, max(1, min(99, game.target))),),
        keys=(
            DockKey("damage", "Damage", "damage", Tone.BAD),
            DockKey("heal", "Heal", "heal", Tone.GOOD),
        ),
    )
