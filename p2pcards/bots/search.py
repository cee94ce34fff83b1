"""The hard bot: the game's own, or else the normal one."""

import random

from p2pcards.bots.greedy import Greedy, ask_games_bot
from p2pcards.games.extras import extras_of
from p2pcards.games.moves import Move
from p2pcards.games.view import View


class Search:
    def __init__(self, rng: random.Random) -> None:
        self._rng = rng

    def choose(self, view: View) -> Move:
        reference = extras_of(view.rules).search
        if reference:
            return ask_games_bot(reference, view, self._rng)
        return Greedy(self._rng).choose(view)
