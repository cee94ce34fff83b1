"""This module holds the hard and expert bots: the game's own, or else the next level down."""

import random

from p2pcards.bots.greedy import Greedy, ask_games_bot
from p2pcards.games.extras import Extras, extras_of
from p2pcards.games.moves import Move
from p2pcards.games.view import View


class Search:
    """`Search` plays as the game's own hard bot does, or else as `Greedy`."""

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng

    def choose(self, view: View) -> Move:
        reference = self._reference(extras_of(view.rules))
        if reference:
            return ask_games_bot(reference, view, self._rng)
        return Greedy(self._rng).choose(view)

    def _reference(self, extras: Extras) -> str:
        return extras.search


class Expert(Search):
    """`Expert` plays as the game's own strongest bot does, or else as `Search`."""

    def _reference(self, extras: Extras) -> str:
        return extras.expert or extras.search
