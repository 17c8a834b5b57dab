"""Events and the routing table. A handler's keyword parameters declare its event, with types."""

import inspect
import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeVar

from woundcard.engine.fields import Values

Result = TypeVar("Result")


class Event(NamedTuple):
    name: str
    values: Mapping[str, Any]

    @staticmethod
    def of(sent: Mapping[str, Any]) -> "Event":
        """From a control's `data-` attributes. Its name is its `data-do`, or its `data-action`."""
        return Event(sent.get("do") or sent["action"], sent)


class Control(NamedTuple):
    """`handler(session, *, …)` is called when a control of this name is used."""

    name: str
    handler: Callable[..., None]
    from_player: bool = True
    """False for what the browser reports by itself, which leaves a message standing."""


class DialogRoute(NamedTuple):
    """A control of this name opens the dialog that `build(session, form, *, …)` describes."""

    name: str
    build: Callable[..., Any]


Route = Control | DialogRoute

_FROM_TEXT: dict[Any, Callable[[str], Any]] = {
    int: int,
    bool: lambda text: text != "false",
    Values: json.loads,
}


def routing_table(*groups: Iterable[Route]) -> dict[str, Route]:
    table: dict[str, Route] = {}
    for route in (route for group in groups for route in group):
        if table.setdefault(route.name, route) is not route:
            raise ValueError(f"Two routes are named “{route.name}”.")
    return table


def call(function: Callable[..., Result], values: Mapping[str, Any], *leading: object) -> Result:
    """Call a handler with the values that it declares, each turned into its declared type."""
    code = function.__code__
    if code.co_flags & inspect.CO_VARKEYWORDS:
        # It stands in for a handler that is fetched on demand.
        return function(*leading, **values)
    declared = code.co_varnames[code.co_argcount : code.co_argcount + code.co_kwonlyargcount]
    typed = {}
    for name in filter(values.__contains__, declared):
        value, read = values[name], _FROM_TEXT.get(function.__annotations__[name])
        typed[name] = read(value) if read and isinstance(value, str) else value
    return function(*leading, **typed)
