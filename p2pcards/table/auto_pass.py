"""Passing for a player who has no other move."""

from random import Random

from p2pcards.games.moves import Move
from p2pcards.games.view import View
from p2pcards.table.clock import Clock

PASS = Move("pass")
_SECONDS = (0.8, 3.0)
"""An instant pass would tell the others that there was nothing to think about."""


class AutoPass:
    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._turn: View | None = None
        self._due_at = 0.0

    def is_due(self, view: View, clock: Clock) -> bool:
        """`view` is one object for as long as the turn lasts."""
        if view.legal != [PASS]:
            return False
        if view is not self._turn:
            self._turn = view
            self._due_at = clock.now + self._rng.uniform(*_SECONDS)
        return clock.has_reached(self._due_at)
