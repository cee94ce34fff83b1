"""This module lets the expert bot think in other processes.

A thread is not enough for so much work. Each call into the cryptography lets go of the
interpreter, and would then queue behind the thinking thread to get it back, hundreds of times in
one shuffle. The expert keeps nothing between moves, so a few processes serve all of a peer's seats.
"""

import trio

from p2pcards.bots.outside import Outside
from p2pcards.games.moves import Move
from p2pcards.games.view import View

PROCESSES = 2


class Experts:
    """`Experts` is a small pool of processes that choose the moves of all our expert seats."""

    def __init__(self) -> None:
        self.seats = 0
        """The pool serves so many seats."""
        self.threads = trio.CapacityLimiter(PROCESSES)
        """This limits the threads that call `choose`, so that each finds an idle process."""
        # Each starts at its first move, so one table needs only one.
        self._all = [Outside("expert", quiet=True) for _ in range(PROCESSES)]
        self._idle = self._all.copy()

    def choose(self, view: View) -> Move:
        expert = self._idle.pop()
        try:
            return expert.choose(view)
        finally:
            self._idle.append(expert)

    def close(self) -> None:
        for expert in self._all:
            expert.close()
