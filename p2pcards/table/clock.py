"""This module keeps time for the state machine, which never reads the system's clock."""

import math


class Clock:
    """A `Clock` gives one `advance` its time, and collects the earliest time to wake again."""

    def __init__(self, now: float) -> None:
        self.now = now
        self.wake_at = math.inf

    def has_reached(self, deadline: float) -> bool:
        """Say whether the deadline has come. If not, the driver is asked to come back then."""
        if self.now >= deadline:
            return True
        self.wake_at = min(self.wake_at, deadline)
        return False

    def come_back_at_once(self) -> None:
        self.wake_at = self.now


class Timer:
    """A `Timer` measures one wait.

    After a reset it starts at its next use, so that an input needn't know the time.
    """

    def __init__(self) -> None:
        self._started: float | None = None
        self._about: object = None

    def reset(self) -> None:
        self._started = None

    def follow(self, about: object) -> None:
        """Reset the timer if the thing that it times has changed."""
        if about != self._about:
            self._about = about
            self.reset()

    def start(self, clock: Clock) -> float:
        """Start the timer unless it is running, and return when it started."""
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
