"""Odds worked out between taps, in slices, for whatever the screen is showing."""

from collections.abc import Callable, Hashable
from time import perf_counter
from typing import Any

from woundcard.engine import Refused, Working

SLICE_SECONDS = 0.010
_REMEMBERED = 600


class OddsScheduler:
    def __init__(self) -> None:
        self._answers: dict[Hashable, Any] = {}
        self._wanted: dict[Hashable, Callable[[], Working[Any]]] = {}
        self._asked = 0
        self._shared: dict[str, Any] = {}
        self._under_way: tuple[Hashable, Working[Any]] | None = None

    @property
    def busy(self) -> bool:
        return bool(self._wanted)

    def new_screen(self) -> None:
        """Drop the questions of the last screen. One that the next asks again carries on."""
        # The oldest answers go, but never one that the screen has just asked for.
        while len(self._answers) > _REMEMBERED + self._asked:
            del self._answers[next(iter(self._answers))]
        self._wanted, self._shared, self._asked = {}, {}, 0

    def once(self, name: str, make: Callable[[], Any]) -> Any:
        """Something that this screen's questions have in common."""
        if name not in self._shared:
            self._shared[name] = make()
        return self._shared[name]

    def answer(self, key: Hashable, work: Callable[[], Working[Any]]) -> Any:
        """The answer, or the `Refused` that came instead, or None while it isn't known yet."""
        self._asked += 1
        if key in self._answers:
            self._answers[key] = self._answers.pop(key)
            return self._answers[key]
        self._wanted[key] = work
        return None

    def think(self, seconds: float = SLICE_SECONDS) -> bool:
        """Work for one slice. True if there is a new answer to show."""
        deadline, answered = perf_counter() + seconds, False
        while self._wanted and perf_counter() < deadline:
            key = next(iter(self._wanted))
            try:
                if self._under_way is None or self._under_way[0] != key:
                    self._under_way = (key, self._wanted[key]())
                work = self._under_way[1]
                while perf_counter() < deadline:
                    next(work)
            except StopIteration as end:
                answered = self._settle(key, end.value)
            except Refused as refusal:
                answered = self._settle(key, refusal.with_traceback(None))
            except Exception:
                # Without an answer, every redraw would meet the same fault again.
                self._settle(key, Refused("This can't be worked out."))
                raise
        return answered

    def _settle(self, key: Hashable, answer: Any) -> bool:
        self._answers[key] = answer
        self._under_way = None
        del self._wanted[key]
        return True
