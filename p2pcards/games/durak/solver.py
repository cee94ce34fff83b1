"""This module proves what each move brings in an ending: two players left, and no stock."""

import random
from contextlib import suppress

from p2pcards.games.durak.bots.belief import Belief
from p2pcards.games.durak.bots.duel import Duel, TooLarge
from p2pcards.games.moves import Move
from p2pcards.games.view import View


def outcomes(view: View, effort: int) -> dict[Move, int]:
    if view.table["stock"] or view.seats - len(view.table["out"]) != 2:
        return {}
    position = Belief(view).sample(random.Random(0))  # Every unseen card is in the other hand.
    duel = Duel(position.rules)
    duel.budget = effort
    found = {}
    for move in view.legal:
        after = position.copy()
        after.play(*position.read(move))
        with suppress(TooLarge):
            found[move] = duel.result(after, position.turn)
    if position.rules.is_perevodnoy:
        # Transfers can go round, and the search calls that a draw even where a win lies beyond.
        return {move: result for move, result in found.items() if result}
    return found
