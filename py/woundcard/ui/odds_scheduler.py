"""Odds worked out between taps, in slices, for whatever the screen is showing."""

from collections.abc import Callable, Hashable
from time import perf_counter
from typing import Any

from woundcard.engine import Refused, Working

SLICE_SECONDS = 0.010
_REMEMBERED = 600
_STEPS_AT_ONCE = 150
"""How much of a tap's previews is worked out before it is drawn. The rest follow."""


class OddsScheduler:
    def __init__(self) -> None:
        self._answers: dict[Hashable, Any] = {}
        self._wanted: dict[Hashable, Callable[[], Working[Any]]] = {}
        self._asked = 0
        self._shared: dict[str, Any] = {}
        self._last: dict[str, Any] = {}
        self._under_way: dict[Hashable, Working[Any]] = {}
        self._steps_left = _STEPS_AT_ONCE

    @property
    def busy(self) -> bool:
        return bool(self._wanted)

    def new_tap(self) -> None:
        self._steps_left = _STEPS_AT_ONCE

    def new_screen(self) -> None:
        """Drop the questions of the last screen. One that the next asks again carries on."""
        # The oldest answers go, but never one that the screen has just asked for.
        while len(self._answers) > _REMEMBERED + self._asked:
            del self._answers[next(iter(self._answers))]
        self._under_way = {
            key: work for key, work in self._under_way.items() if key in self._wanted
        }
        self._wanted, self._shared, self._asked = {}, {}, 0

    def once(self, name: str, make: Callable[[Any], Any]) -> Any:
        """Something that this screen's questions have in common. `make` is given the last one."""
        if name not in self._shared:
            self._shared[name] = self._last[name] = make(self._last.get(name))
        return self._shared[name]

    def answer(self, key: Hashable, work: Callable[[], Working[Any]]) -> Any:
        """The answer, or the `Refused` that came instead, or None while it isn't known yet."""
        self._asked += 1
        if key in self._answers:
            self._answers[key] = self._answers.pop(key)
            return self._answers[key]
        self._wanted[key] = work
        return None

    def answer_now_if_quick(self, key: Hashable, work: Callable[[], Working[Any]]) -> Any:
        """As `answer`, for what is usually too small to be worth a second frame."""
        if (known := self.answer(key, work)) is not None or self._steps_left <= 0:
            return known
        self._work_on(key, self._spend_a_step)
        return self._answers.get(key)

    def _spend_a_step(self) -> bool:
        self._steps_left -= 1
        return self._steps_left >= 0

    def think(self, seconds: float = SLICE_SECONDS) -> bool:
        """Work for one slice. True if there is a new answer to show."""
        self._steps_left = 0  # The redraw that follows is part of this slice.
        deadline, wanted = perf_counter() + seconds, len(self._wanted)
        while self._wanted and perf_counter() < deadline:
            self._work_on(next(iter(self._wanted)), lambda: perf_counter() < deadline)
        return len(self._wanted) < wanted

    def _work_on(self, key: Hashable, goes_on: Callable[[], bool]) -> None:
        try:
            if (work := self._under_way.get(key)) is None:
                work = self._under_way[key] = self._wanted[key]()
            while goes_on():
                next(work)
        except StopIteration as end:
            self._settle(key, end.value)
        except Refused as refusal:
            self._settle(key, refusal.with_traceback(None))
        except Exception:
            # Without an answer, every redraw would meet the same fault again.
            self._settle(key, Refused("This can't be worked out."))
            raise

    def _settle(self, key: Hashable, answer: Any) -> None:
        self._answers[key] = answer
        self._under_way.pop(key, None)
        del self._wanted[key]
