"""Searches an open position to the end of the game."""

from p2pcards.games.durak.bots.position import Position

_DEEPEST = 200  # Transfers can go round for longer than Python can recurse.


class Solver:
    """Says whether a seat can win, or with `or_draw` at least not lose.

    The others play perfectly, or else like the greedy bot.
    """

    def __init__(self, seat: int, *, perfect: bool, or_draw: bool = False) -> None:
        self._seat, self._perfect, self._or_draw = seat, perfect, or_draw
        self._known: dict[tuple[int, ...], bool] = {}
        self._budget = 0

    def succeeds(self, position: Position, budget: int) -> bool:
        """False also if `budget` positions were too few to tell."""
        self._budget = budget
        return self._solve(position, 0)

    def _solve(self, position: Position, depth: int) -> bool:
        if position.losers == ():
            return self._or_draw
        if self._seat not in position.playing:
            return True
        self._budget -= 1
        if position.losers or self._budget < 0 or depth > _DEEPEST:
            return False
        if position.table:
            return self._branch(position, depth + 1)
        key = (position.turn, position.left, position.limit, *position.hands)
        if key in self._known:
            return self._known[key]
        self._known[key] = self._or_draw  # Coming round to here again is a draw.
        success = self._known[key] = self._branch(position, depth + 1)
        if self._budget < 0:
            del self._known[key]
        return success

    def _branch(self, position: Position, depth: int) -> bool:
        ours = position.turn == self._seat
        if not ours and not self._perfect:
            return self._solve(position.after(position.greedy()), depth)
        for move in position.moves():
            if self._solve(position.after(move), depth) == ours:
                return ours
            if self._budget < 0:
                return False
        return not ours
