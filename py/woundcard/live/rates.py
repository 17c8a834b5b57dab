"""A limit on how often something may happen."""


class Rate:
    def __init__(self, per_second: float, burst: int) -> None:
        self._per_second, self._burst = per_second, burst
        self._left = float(burst)
        self._last = 0.0

    def allows(self, now: float) -> bool:
        gained = max(0, now - self._last) * self._per_second
        self._left, self._last = min(self._burst, self._left + gained), now
        if self._left < 1:
            return False
        self._left -= 1
        return True
