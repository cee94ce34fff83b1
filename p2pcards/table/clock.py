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
    """After a reset it starts at its next use, so that an input needn't know the time."""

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

    def start(self, clock: Clock) -> float:
        """Unless it is running. Returns when it started."""
        if self._started is None:
            self._started = clock.now
        return self._started

    def has_run(self, seconds: float, clock: Clock) -> bool:
        return clock.has_reached(self.start(clock) + seconds)


class Stopwatch:
    """A stopwatch adds up the time for which it runs, so stopping it refills nothing."""

    def __init__(self, seconds: float = 0) -> None:
        self._earlier = seconds
        self._since: float | None = None

    def run_if(self, is_running: bool, clock: Clock) -> None:
        if is_running and self._since is None:
            self._since = clock.now
        elif not is_running:
            self._earlier, self._since = self.reading(clock.now), None

    def reading(self, now: float) -> float:
        return self._earlier + (0 if self._since is None else now - self._since)

    def has_run(self, seconds: float, clock: Clock) -> bool:
        if self._since is None:
            return self._earlier >= seconds
        return clock.has_reached(self._since + seconds - self._earlier)
