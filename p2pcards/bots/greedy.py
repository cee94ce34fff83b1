"""A bot that looks no further than the move in hand."""

import random

from p2pcards.bots.daupun import greedy as daupun
from p2pcards.bots.durak import greedy as durak
from p2pcards.games.moves import Move
from p2pcards.games.view import View


class Greedy:
    def __init__(self, rng: random.Random) -> None:
        self._rng = rng

    def choose(self, view: View) -> Move:
        match view.game:
            case "durak":
                return durak.choose(view)
            case "daupun":
                return daupun.choose(view)
        # A game that we don't know: the cheapest cards, if any may be played.
        if plays := [move for move in view.legal if move.cards]:
            return min(plays, key=lambda move: sum(map(view.worth, move.cards)))
        return self._rng.choice(view.legal)
