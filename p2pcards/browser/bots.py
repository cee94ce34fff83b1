"""This module plays the bots of a table that a browser hosts.

They think in the engine's worker, so the page never freezes. The worker has one thread, so a bot
thinks only when the page has been shown all that there is, and within its pause before the move.
"""

import math
import random
from typing import NamedTuple

from p2pcards.bots import load
from p2pcards.bots.built_in import stand_in
from p2pcards.games.moves import Move
from p2pcards.table import Match, Table


class _Turn(NamedTuple):
    """A `_Turn` is one step of a match at which a bot of ours is due."""

    match: Match
    step: int
    seat: int
    bot: str


class Bots:
    """`Bots` chooses and makes the moves of our bots at one table."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._turn: _Turn | None = None
        self._move: Move | None = None
        self._play_at = math.inf

    def step(self, now: float) -> float:
        """Make the move that was chosen, if it is time. Return when to step again."""
        turn = self._due()
        if turn != self._turn:
            self._turn, self._move = turn, None
            self._play_at = now + self._table.options.bot_delay
        if turn is None or self._move is None:
            return math.inf
        if now < self._play_at:
            return self._play_at
        turn.match.play(self._move, turn.seat)
        self._turn = None
        return now

    def think(self) -> bool:
        """Choose a move if one is wanted, and say whether one was."""
        turn = self._turn
        if turn is None or self._move is not None:
            return False
        view = turn.match.view_of(turn.seat)
        try:
            self._move = view.checked(load(turn.bot).choose(view))
        except Exception:  # A plug-in's own bot may fail, and the match must go on.
            self._move = stand_in(view, random.Random())
        return True

    def _due(self) -> _Turn | None:
        if match := self._table.match:
            for own in match.setup.own_seats:
                if own.bot and match.must_move(own.seat):
                    return _Turn(match, match.step, own.seat, own.bot)
        return None
