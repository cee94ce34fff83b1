"""This module is Durak's expert bot: fitted networks, a look ahead, and an exact endgame."""

import random
from contextlib import suppress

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


def choose(view: View, rng: random.Random) -> Move:
    if len(view.legal) == 1:
        return view.legal[0]
    for legal in view.legal:
        if legal.verb == "swap":
            return legal
    recall = Recall(view)
    lookahead = Lookahead(recall, rng)
    if recall.certain and len(recall.position.playing) == 2:
        return recall.position.spell(_in_the_open(lookahead))
    return recall.position.spell(lookahead.best())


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
        likely = lookahead.outcome(position, move, frozenset())
        traps = lookahead.traps(position.after(move))
        if move in results:
            return results[move] + 0.01 * likely + 0.03 * traps
        if traps and lookahead.beginners:
            likely = (likely + 1) / 2
        return 0.9 * likely + lookahead.trust(move)

    return max(moves[:MOST_WEIGHED], key=promise)
