"""This module searches an open position to the end of the game."""

from p2pcards.games.durak.bots.position import Position

_DEEPEST = 200  # Transfers can go round for longer than Python can recurse.


class Solver:
    """A `Solver` says whether a seat's side can win, or with `or_draw` at least not lose.

    The others play perfectly, or else like the greedy bot.
    """

    def __init__(self, seat: int, *, perfect: bool, or_draw: bool = False) -> None:
        self._seat, self._perfect, self._or_draw = seat, perfect, or_draw
        self._known: dict[tuple[int, ...], bool] = {}
        self._budget = 0

    def succeeds(self, position: Position, budget: int) -> bool:
        """Search, and return False also if `budget` positions were too few to tell."""
        self._budget = budget
        return self._solve(position.copy(), 0)

    def _solve(self, position: Position, depth: int) -> bool:
        """Solve, and use the position up: where there is no choice, play on without a copy."""
        while True:
            if position.losers == ():
                return self._or_draw
            if position.has_won(self._seat):
                return True
            self._budget -= 1
            if position.losers or self._budget < 0 or depth > _DEEPEST:
                return False
            depth += 1
            if not position.table:
                return self._lead(position, depth)
            if self._perfect or position.turn == self._seat:
                return self._branch(position, depth)
            position.play(position.greedy())

    def _lead(self, position: Position, depth: int) -> bool:
        key = position.key_between_bouts()
        if key in self._known:
            return self._known[key]
        self._known[key] = self._or_draw  # Coming round to here again is a draw.
        success = self._known[key] = self._branch(position, depth)
        if self._budget < 0:
            del self._known[key]
        return success

    def _branch(self, position: Position, depth: int) -> bool:
        ours = position.turn == self._seat
        *others, last = position.moves() if ours or self._perfect else [position.greedy()]
        for move in others:
            if self._solve(position.after(move), depth) == ours:
                return ours
            if self._budget < 0:
                return False
        position.play(last)
        success = self._solve(position, depth)
        return success and (ours or self._budget >= 0)
