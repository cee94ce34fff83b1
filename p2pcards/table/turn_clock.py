"""The table's clock, as this peer runs it. It never decides what is valid."""

from p2pcards.games import running
from p2pcards.games.versions import clock_of
from p2pcards.match.referee import Referee
from p2pcards.table.clock import Clock, Timer


class TurnClock:
    def __init__(self, referee: Referee) -> None:
        self.seconds = clock_of(referee.game)
        """For each move. None at a table with no clock."""
        self._referee = referee
        self._turn = Timer()
        self._is_running = False
        self._ends: tuple[int, float] | None = None
        """The step that is being timed, and when its time is up."""

    def left(self, now: float) -> float | None:
        """For the seat that is due, if one is."""
        if not self._is_running or running.due(self._referee.game) is None:
            return None
        if self._ends is None or self._ends[0] != self._referee.step:
            return self.seconds  # The turn has only just come.
        return max(0, self._ends[1] - now)

    def has_run_out(self, is_running: bool, clock: Clock) -> bool:
        self._is_running = is_running
        if self.seconds is None or not is_running or running.due(self._referee.game) is None:
            self._ends = None
            self._turn.reset()
            return False
        self._turn.follow(self._referee.step)
        self._ends = self._referee.step, self._turn.start(clock) + self.seconds
        return self._turn.has_run(self.seconds, clock)
