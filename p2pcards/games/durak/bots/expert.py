"""This module is Durak's expert, which chooses moves and gives their values.

It has fitted networks, a look ahead, and an exact endgame.
"""

import random
from contextlib import suppress

from p2pcards.games.durak.bots.calibration import calibrated
from p2pcards.games.durak.bots.duel import TooLarge
from p2pcards.games.durak.bots.lookahead import Lookahead
from p2pcards.games.durak.bots.memory import Recall
from p2pcards.games.moves import Move
from p2pcards.games.view import View

# The work for one choice in an open ending, in attacks tried.
ENDGAME_WORK = 200_000
WORK_A_MOVE = 60_000
MOST_WEIGHED = 16
"""So many moves are weighed, where none is proved to win."""

# The work for the values of moves, beyond the choice itself.
GUESSES = 12
"""Each move is tried on so many guesses, unless that would make more than `LINES` in all."""
LINES = 60
OTHER_MOVES_WORK = 100_000
"""The moves of an open ending share this, up to `WORK_A_MOVE` each."""
UNPROVED = 0.15
"""Where that is too little, one line of play stands in, and is doubted by this much."""


def choose(view: View, rng: random.Random) -> Move:
    return _obvious(view) or _best(Lookahead(Recall(view), rng))


def values(view: View, rng: random.Random) -> dict[Move, float]:
    """Give each move its chance. The move that `choose` makes is first, and none is above it.

    That move had the most guesses, so one that seems better on a few was probably just lucky.
    """
    lookahead = Lookahead(Recall(view), rng)
    best = _obvious(view) or _best(lookahead)
    moves = list(dict.fromkeys([best, *view.legal]))
    chances = (_solved if lookahead.is_open else _guessed)(lookahead, moves)
    return {move: min(chance, chances[0]) for move, chance in zip(moves, chances, strict=True)}


def _obvious(view: View) -> Move | None:
    if len(view.legal) == 1:
        return view.legal[0]
    return next((move for move in view.legal if move.verb == "swap"), None)


def _best(lookahead: Lookahead) -> Move:
    move = _in_the_open(lookahead) if lookahead.is_open else lookahead.best()
    return lookahead.position.spell(move)


def _guessed(lookahead: Lookahead, moves: list[Move]) -> list[float]:
    """Return each move's chance, by how it differs from the first on the same guesses."""
    position, guesses = lookahead.position, min(GUESSES, max(1, LINES // len(moves)))
    safeties = [lookahead.safety(*position.read(move), guesses) for move in moves]
    luck = safeties[0] - lookahead.safety(*position.read(moves[0]), GUESSES)
    return [calibrated(safety - luck, position) for safety in safeties]


def _solved(lookahead: Lookahead, moves: list[Move]) -> list[float]:
    """Return each move's chance in an open ending, which is 0 or 1 where the work allows."""
    position, duel, chances = lookahead.position, lookahead.duel, []
    for move in moves:
        after = position.copy()
        after.play(*position.read(move))
        duel.budget = min(WORK_A_MOVE, OTHER_MOVES_WORK // len(moves))
        try:
            chances.append(float(duel.result(after, position.turn) >= 0))
        except TooLarge:
            safety = lookahead.safety(*position.read(move), guesses=1)
            chances.append(calibrated(min(max(safety, UNPROVED), 1 - UNPROVED), position))
    return chances


def _in_the_open(lookahead: Lookahead) -> int:
    """Find a forced win, or else, of the moves that end best, one that may mislead the rival."""
    position, duel = lookahead.position, lookahead.duel
    moves = list(dict.fromkeys([*lookahead.chances, *position.moves()]))
    results: dict[int, int] = {}
    work = ENDGAME_WORK
    for move in moves:
        duel.budget = allowed = min(work, WORK_A_MOVE)
        with suppress(TooLarge):
            results[move] = duel.result(position.after(move), position.turn)
        if results.get(move) == 1:
            return move
        work -= allowed - duel.budget

    def promise(move: int) -> float:
        likely = lookahead.outcome(position, move).worth
        traps = lookahead.traps(position.after(move))
        if move in results:
            return results[move] + 0.01 * likely + 0.03 * traps
        if traps and lookahead.beginners:
            likely = (likely + 1) / 2
        return 0.9 * likely + lookahead.trust(move)

    return max(moves[:MOST_WEIGHED], key=promise)
