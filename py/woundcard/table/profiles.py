"""From a profile to a card and back, and which card at a table an imported profile is about."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from attrs import evolve

from woundcard.engine import Game, Profile, Referee
from woundcard.engine.fields import Field, Values
from woundcard.engine.records import check_limits, fields_of
from woundcard.table import corrections
from woundcard.table.model import TableCard


class PoolFields(NamedTuple):
    label: str
    current: Field
    """The state's field for what is left of the pool."""
    maximum: Field
    """The set-up's field for the pool's maximum."""


def _state_fields(state_type: Any) -> dict[str, Field]:
    return {field.id: field for field in fields_of(state_type)}


def pools(game: Game[Any]) -> list[PoolFields]:
    """The meters of a sheet whose maximum the set-up asks for, the headline first."""
    setup = {field.id: field for field in game.setup}
    state = _state_fields(game.state)
    return [
        PoolFields(meter.label, state[meter.fact], setup[meter.max_fact])
        for meter in game.sheet(game.make({}), {}).meters
        if meter.fact in state and meter.max_fact in setup
    ]


def card_of(game: Game[Any], profile: Profile, card_id: str) -> TableCard:
    """Refused if the profile makes no valid card."""
    check_limits(profile)
    state = game.make(profile.setup)
    if profile.current:
        state = corrections.correct(game, state, Referee({}), profile.current)
    return TableCard(card_id, profile.name, state, profile.enemy, profile.group, profile.notes)


def setup_of(game: Game[Any], state: Any) -> dict[str, Any]:
    """The answers that would make this character afresh."""
    kept = _state_fields(game.state)
    return {field.id: getattr(state, field.id) for field in game.setup if field.id in kept}


def without_defaults(game: Game[Any], setup: Values) -> dict[str, Any]:
    defaults = {field.id: field.default for field in game.setup}
    return {name: value for name, value in setup.items() if value != defaults[name]}


def namesakes(profiles: Sequence[Profile], cards: Iterable[TableCard]) -> list[TableCard | None]:
    """For each profile, the card of its name. Several of one name are paired in order."""
    by_name: dict[str, list[TableCard]] = {}
    for card in cards:
        by_name.setdefault(card.name.casefold(), []).append(card)
    lists = (by_name.get(profile.name.casefold()) for profile in profiles)
    return [found.pop(0) if found else None for found in lists]


def updated(game: Game[Any], card: TableCard, profile: Profile) -> TableCard:
    """The card with what the profile states. All else, such as its effects, stays."""
    fresh = setup_of(game, game.make(profile.setup))
    stated = {name: value for name, value in fresh.items() if name in profile.setup}
    state = card.state
    # The HP left come second, so that they aren't taken for a value that follows the maximum.
    for values in (stated, profile.current):
        state = corrections.correct(game, state, Referee({}), values)
    return evolve(card, state=state, notes=card.notes or profile.notes)
