"""The fields of an effect, from what its game offers, and the effect that they describe."""

from collections.abc import Iterator, Sequence
from typing import Any

from attrs import evolve

from woundcard.engine import Grant, Refused, Repeat, Save, formulas, number, pick, text
from woundcard.engine.fields import Field
from woundcard.table.model import ITS_OWN, Effect, Table, TableCard
from woundcard.ui.card.durations import Duration
from woundcard.ui.forms import Form

_EACH_TURN, _ENDS_EARLY = "Each turn", "Ends early"
_MOMENTS = {"start": "As their turn starts", "end": "As their turn ends"}
_OPTION = "option:"


class EffectForm:
    """All but the name and the time is folded away, unless `start` has figures to look over."""

    def __init__(self, table: Table, targets: Sequence[TableCard], form: Form, start: Effect):
        self._table, self._game, self._form, self._start = table, table.rules, form, start
        self._name = text("Effect", id="name", default=start.name, hint="Such as Blessed")
        self._duration = Duration(table, form, start, several=len(targets) > 1)
        self._carrying = list(self._grant_fields())
        self._repeating = list(self._repeat_fields())
        self._ending = [*self._save_fields(), *self._other_endings()]
        self.fields = [
            self._name,
            *self._duration.fields,
            *self._repeating,
            *self._ending,
            *self._carrying,
        ]

    def effect(self) -> Effect:
        unnamed = self.unnamed()
        grants = map(self._game.effects.grant, unnamed.carries)
        conditions = [each.plain.label if each.plain else each.label for each in grants]
        name = self._form.value(self._name) or (conditions[0] if len(conditions) == 1 else "")
        return evolve(unnamed, name=self._name._replace(low=1).accept(name))

    def unnamed(self) -> Effect:
        values = self._form.values(self._ending)
        save = None
        if values["save"]:
            save = Save(values["save"], values["target"], values["save_at"] == "end")
        effect = Effect(
            "",
            carries=self._carries(),
            repeat=self._repeat(),
            save=save,
            source=values.get("source") or "",
            ends_if=values.get("ends_if") or "",
        )
        return self._duration.given_to(effect)

    def _grant_fields(self) -> Iterator[Field]:
        groups: dict[str, list[Grant]] = {}
        for grant in self._game.effects.grants:
            groups.setdefault(grant.group, []).append(grant)
        carried = self._start.carries
        for at, (group, grants) in enumerate(groups.items()):
            if switches := {each.id: each.label for each in grants if each.most == 1}:
                on = tuple(each for each in switches if each in carried)
                field = pick(group, switches, id=f"carries:{at}", several=True, default=on)
                yield field._replace(advanced=group)
            for each in (each for each in grants if each.most > 1):
                field = number(each.label, 0, each.most, id=f"amount:{each.id}", optional=True)
                fold = each.id not in carried and group
                yield field._replace(default=carried.get(each.id), advanced=fold)

    def _carries(self) -> dict[str, int]:
        carries: dict[str, int] = {}
        for field in self._carrying:
            if field.several:
                carries |= dict.fromkeys(self._form.value(field), 1)
            elif amount := self._form.value(field):
                carries[field.id.removeprefix("amount:")] = amount
        return carries

    def _repeat_fields(self) -> Iterator[Field]:
        start, keys = self._start.repeat, {key.id: key for key in self._game.effect_keys}
        where: dict[str, Any] = {"advanced": start is None and _EACH_TURN}
        labels = {key.id: key.label for key in keys.values()}
        which = pick("On each turn", labels, id="repeat", optional=True, **where)
        yield (which := which._replace(default=start and start.key))
        if (key := keys.get(str(self._form.text(which)))) is None:
            return
        amount = text("Amount", id="amount", hint="A number, or dice such as 2d6", **where)
        yield amount._replace(default=start.amount if start else "")
        given = start.values if start and start.key == key.id else {}
        for field in self._game.action(key.action).fields:
            if field.id in key.options:
                default = given.get(field.id, field.default)
                yield field._replace(id=_OPTION + field.id, default=default, **where)
        moment = "end" if start and start.at_end else "start"
        yield pick("When", _MOMENTS, id="repeat_at", default=moment, **where)

    def _repeat(self) -> Repeat | None:
        values = self._form.values(self._repeating)
        if not values["repeat"]:
            return None
        try:
            amount = str(formulas.parse(values["amount"]))
        except Refused as refusal:
            raise Refused(str(refusal), "amount") from None
        options = {
            name.removeprefix(_OPTION): value
            for name, value in values.items()
            if name.startswith(_OPTION)
        }
        return Repeat(values["repeat"], amount, values["repeat_at"] == "end", options)

    def _save_fields(self) -> Iterator[Field]:
        start, kinds = self._start.save, {each.id: each for each in self._game.effects.saves}
        where: dict[str, Any] = {"advanced": start is None and _ENDS_EARLY}
        labels = {each.id: each.label for each in kinds.values()}
        which = pick("A save each turn", labels, id="save", optional=True, **where)
        yield (which := which._replace(default=start and start.kind))
        if kind := kinds.get(str(self._form.text(which))):
            target = start.target if start else kind.usual_target
            yield number("Target number", 1, 99, id="target", default=target, **where)
            moment = "start" if start and not start.at_end else "end"
            yield pick("When to save", _MOMENTS, id="save_at", default=moment, **where)

    def _other_endings(self) -> Iterator[Field]:
        table, rules, start = self._table, self._game.effects, self._start
        if rules.concentration:
            able = {card.id: card.name for card in table.cards if not table.fallen(card)}
            if start.source == ITS_OWN:
                able[ITS_OWN] = "They do themselves"
            field = pick("Who concentrates on it", able, id="source", optional=True)
            source = start.source if start.source in able else None
            yield field._replace(default=source, advanced=not start.source and _ENDS_EARLY)
        if rules.endings:
            labels = {each.id: each.label.capitalize() for each in rules.endings}
            field = pick("Ends if they are", labels, id="ends_if", optional=True)
            yield field._replace(default=start.ends_if or None, advanced=_ENDS_EARLY)
