"""Declared values: what a person types, what a program passes, and records made of them."""

from typing import Annotated

import pytest
from attrs import frozen

from woundcard.engine import Refused, flag, number, part, pick, text
from woundcard.engine.fields import accept_all, parameters_of
from woundcard.engine.records import cells_of, check_limits, corrected, differences

BONUS = number("Bonus", -5, id="bonus")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [(" +3 ", 3), ("−2", -2), ("- 2", -2), ("–2", -2), ("007", 7), ("1,000", 1_000), ("１２", 12)],
)
def test_a_typed_number_is_what_the_person_meant(typed, meant):
    assert BONUS.parse(typed) == meant


@pytest.mark.parametrize(
    "typed",
    ["", " ", "abc", "2.5", "2,5", "1e3", "1_0", "9" * 30, "9" * 5_000, "-6", "10000", "½"],
    ids=lambda typed: typed[:9],
)
def test_anything_else_gets_a_message_by_the_field(typed):
    with pytest.raises(Refused, match=r"^Bonus .* from −5 to 9,999") as refusal:
        BONUS.parse(typed)
    assert refusal.value.field == "bonus"


def test_a_blank_is_allowed_where_the_number_is_optional():
    assert BONUS._replace(optional=True).parse(" ") is None


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *((BONUS, value) for value in (True, 2.0, "2", None, 10**5_000)),
        (flag("Tick"), 1),
        *((text("Name", blank=False), value) for value in (" ", "x" * 81, "\0", "\ud800", 3)),
        *((pick("Side", {"a": "A"}), value) for value in ("b", ["a"])),
        *((pick("Sides", {"a": "A"}, several=True), value) for value in ("a", ["a", "a"])),
    ],
    ids=lambda each: type(each).__name__,
)
def test_nothing_is_coerced(field, value):
    with pytest.raises(Refused, match=f"^{field.label} "):
        field.accept(value)


def test_a_functions_parameters_are_its_fields():
    def rule(
        state, amount: Annotated[int, number("Amount")], fire: Annotated[bool, flag("Fire")] = False
    ):
        return state

    fields = parameters_of(rule)
    assert accept_all(fields, {"amount": 3}) == {"amount": 3, "fire": False}
    with pytest.raises(Refused, match="Amount is missing"):
        accept_all(fields, {})
    with pytest.raises(Refused, match=r"“ice” is unknown here\. This takes amount and fire"):
        accept_all(fields, {"amount": 3, "ice": True})


@frozen
class Cut:
    depth: Annotated[int, number("Depth", 1, 3)]

    def __str__(self):
        return "a cut"


@frozen
class Body:
    hp: Annotated[int, number("HP")]
    cuts: Annotated[tuple[Cut, ...], part("Cuts", 2)] = ()


BODY = Body(5, (Cut(1), Cut(2)))


def test_every_value_of_a_record_can_be_corrected_by_its_path():
    paths = [cell.field.id for cell in cells_of(BODY)]
    assert paths == ["hp", "cuts.0.depth", "cuts.0.remove", "cuts.1.depth", "cuts.1.remove"]
    assert corrected(BODY, {"cuts.0.remove": True, "cuts.1.depth": 3}) == Body(5, (Cut(3),))


def test_differences_reach_into_parts():
    assert list(differences(BODY, Body(4, (Cut(1), Cut(3))))) == ["HP 5 → 4", "a cut: Depth 2 → 3"]


@pytest.mark.parametrize("body", [Body(-1), Body(1, (Cut(4),)), Body(1, (Cut(1),) * 3)])
def test_limits_reach_into_parts(body):
    with pytest.raises(Refused):
        check_limits(body)


def test_a_number_may_be_typed_as_a_sum():
    assert (BONUS.parse("1+2"), BONUS.parse("+3 + 4")) == (3, 7)
