"""Effects in a player's words."""

from collections.abc import Iterator, Mapping
from typing import Any

from woundcard.engine import Game
from woundcard.engine.effects import CONDITIONS, OTHER, Repeat
from woundcard.engine.fields import NO_VALUES, Kind
from woundcard.engine.words import counted, duration, listed
from woundcard.table.model import ITS_OWN, Effect, Table, Until


def time_left(effect: Effect, table: Table, others: Mapping[str, str] = NO_VALUES) -> str:
    """`others` names the rows of cards that a viewer's `table` leaves out."""
    if effect.until is Until.ENDED:
        ends = {table.rules.effects.grant(each).until for each in effect.carries}
        by_rule = ends.pop() if len(ends) == 1 and not effect.repeat else ""
        return "until saved against" if effect.save else f"until {by_rule or 'ended'}"
    if effect.until is Until.SECONDS:
        return duration(effect.left) if effect.left else "ending"
    card = table.card(effect.anchor)
    anchor = card.row_name if card else others.get(effect.anchor)
    edge = "start" if effect.until is Until.TURN_START else "end"
    if effect.until is not Until.ROUNDS and effect.anchor == ITS_OWN:
        return f"until the {edge} of their own next turn"
    if effect.until is Until.ROUNDS or anchor is None:
        return counted(effect.left, table.rules.round_word)
    return f"until the {edge} of {anchor}’s next turn"


def in_brief(effect: Effect, table: Table, others: Mapping[str, str] = NO_VALUES) -> str:
    """For a chip or a row: `Hold (paralyzed) · 10 rounds`."""
    grants = [(table.rules.effects.grant(each), n) for each, n in effect.carries.items()]
    notable = [
        str(amount) if grant.most > 1 else grant.label.lower()
        for grant, amount in grants
        if grant.most > 1
        or (grant.group == CONDITIONS and grant.label.casefold() not in effect.name.casefold())
    ]
    if effect.source == ITS_OWN and not (effect.carries or effect.repeat or effect.save):
        notable = ["concentrating"]
    name = effect.name + f" ({', '.join(notable)})" * bool(notable)
    if effect.until is Until.ENDED:
        return name + " · save ends" * bool(effect.save)
    return f"{name} · {time_left(effect, table, others)}"


def what_it_does(game: Game[Any], effect: Effect) -> Iterator[str]:
    """It never says who concentrates, since players read it in the log."""
    groups: dict[str, list[str]] = {}
    for grant, amount in ((game.effects.grant(each), n) for each, n in effect.carries.items()):
        if grant.most > 1:
            yield f"{_lowered(grant.label)} {amount}"
        elif grant.group != CONDITIONS or grant.label != effect.name:
            groups.setdefault(grant.group, []).append(_lowered(grant.label))
    for group, labels in groups.items():
        yield f"{_lowered(group)} " * (group not in (CONDITIONS, OTHER)) + listed(labels)
    if repeat := effect.repeat:
        yield f"{_pressing(game, repeat)} {_moment(at_end=repeat.at_end)}"
    if save := effect.save:
        label = game.effects.save(save.kind).label
        article = "an" if label[0] in "AEIOU" else "a"
        yield f"{article} {label} save against {save.target} {_moment(at_end=save.at_end)}"
    if effect.ends_if:
        yield f"ends if {game.effects.ending(effect.ends_if).label}"


def _pressing(game: Game[Any], repeat: Repeat) -> str:
    key = game.effect_key(repeat.key)
    options = [
        (field.label if field.kind is Kind.FLAG else field.show(repeat.values[field.id])).lower()
        for field in game.action(key.action).fields
        if repeat.values.get(field.id)
    ]
    return f"{key.label} {repeat.amount}" + f" ({', '.join(options)})" * bool(options)


def _moment(*, at_end: bool) -> str:
    return f"as each turn {'ends' if at_end else 'starts'}"


def _lowered(label: str) -> str:
    return label[:1].lower() + label[1:]
