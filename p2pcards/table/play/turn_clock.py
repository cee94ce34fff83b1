"""This module runs the table's move clock on this peer. It never decides what is valid."""

import math

from p2pcards.games import engine
from p2pcards.games.versions import clock_of
from p2pcards.match.referee import Referee
from p2pcards.table.clock import Clock, Stopwatch
from p2pcards.table.play.own_seats import OwnSeats

_SAVE_SECONDS = 5
"""A crash gives a seat back at most so much of its time."""


class TurnClock:
    """A `TurnClock` times each move. What our own seats have used is stored, and never refilled."""

    def __init__(self, referee: Referee, own: OwnSeats) -> None:
        self.seconds = clock_of(referee.game)
        """Each move may take so long. It is None at a table with no clock."""
        self._referee, self._own = referee, own
        self._step, used = own.setup.clock or (-1, 0)
        self._stopwatch = Stopwatch(used)
        self._is_running = False
        self._used = self._saved = used

    def left(self, now: float) -> float | None:
        """Return the seconds left to the seat that is due, if one is."""
        if self.seconds is None or not self._is_running or engine.due(self._referee.game) is None:
            return None
        if self._step != self._referee.step:
            return self.seconds  # The turn has only just come.
        return max(0, self.seconds - self._stopwatch.reading(now))

    def has_run_out(self, is_running: bool, clock: Clock) -> bool:
        self._is_running = is_running
        if self.seconds is None:
            return False
        if self._step != self._referee.step:
            self._step, self._stopwatch, self._saved = self._referee.step, Stopwatch(), 0
        due = engine.due(self._referee.game) if is_running else None
        self._stopwatch.run_if(due is not None, clock)
        is_ours = due in self._own.seats
        self._used = math.ceil(self._stopwatch.reading(clock.now)) if is_ours else self._saved
        if is_ours and self._stopwatch.has_run(self._saved + _SAVE_SECONDS, clock):
            self.save()
            clock.come_back_at_once()
        return due is not None and self._stopwatch.has_run(self.seconds, clock)

    def save(self) -> None:
        if self._used > self._saved:
            self._saved = self._used
            self._own.amend(clock=(self._step, self._used))
