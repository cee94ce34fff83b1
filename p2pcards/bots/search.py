"""A bot that guesses the hidden cards many times over, and looks ahead in each guess."""

import random

from p2pcards.bots.daupun import search as daupun
from p2pcards.bots.durak import search as durak
from p2pcards.bots.greedy import Greedy
from p2pcards.games.moves import Move
from p2pcards.games.view import View


class Search:
    def __init__(self, rng: random.Random) -> None:
        self._rng = rng

    def choose(self, view: View) -> Move:
        match view.game:
            case "durak":
                return durak.choose(view, self._rng)
            case "daupun":
                return daupun.choose(view, self._rng)
        return Greedy(self._rng).choose(view)
