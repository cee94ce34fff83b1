"""Time as the machine knows it: a number that the driver gives, and one that it gets back."""

import math


class Clock:
    """Made for one `advance`. It collects the earliest time at which anything wants another."""

    def __init__(self, now: float) -> None:
        self.now = now
        self.wake_at = math.inf

    def has_reached(self, deadline: float) -> bool:
        """If not, the driver will be asked to come back then."""
        if self.now >= deadline:
            return True
        self.wake_at = min(self.wake_at, deadline)
        return False

    def come_back_at_once(self) -> None:
        self.wake_at = self.now


class Timer:
    """It starts when it is first read, so that an input can reset it without knowing the time."""

    def __init__(self) -> None:
        self._started: float | None = None
        self._about: object = None

    def reset(self) -> None:
        self._started = None

    def follow(self, about: object) -> None:
        """Reset, if what it times is not what it was."""
        if about != self._about:
            self._about = about
            self.reset()

    def has_run(self, seconds: float, clock: Clock) -> bool:
        if self._started is None:
            self._started = clock.now
        return clock.has_reached(self._started + seconds)
