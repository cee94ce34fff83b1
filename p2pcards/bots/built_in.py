"""This module holds the built-in bots, and the way in which any game's own bot is called."""

import random

from p2pcards.errors import P2PCardsError
from p2pcards.games.extras import Extras, extras_of, function_of
from p2pcards.games.moves import Move
from p2pcards.games.view import View


class RandomBot:
    """`RandomBot` is the easy bot, which plays any legal move."""

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng

    def choose(self, view: View) -> Move:
        return self._rng.choice(view.legal)


class Greedy:
    """`Greedy` plays as the game's own normal bot does, or else lays the cheapest cards."""

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng

    def choose(self, view: View) -> Move:
        reference = extras_of(view.rules).greedy
        if reference:
            return ask_games_bot(reference, view, self._rng)
        return _cheapest(view, self._rng)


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


def stand_in(view: View, rng: random.Random) -> Move:
    """Choose a legal move for a bot that failed, even if that was the game's own greedy one."""
    try:
        return Greedy(rng).choose(view)
    except P2PCardsError:
        return _cheapest(view, rng)


def ask_games_bot(reference: str, view: View, rng: random.Random) -> Move:
    """Return a legal move, or raise `P2PCardsError`. Its words name no card; its cause may."""
    try:
        return view.checked(function_of(view.rules, reference)(view, rng))
    except Exception as error:
        raise P2PCardsError(
            "The bot that came with {game} failed ({cause}). Tell the game's author.",
            game=view.game,
            cause=type(error).__name__,
        ) from error


def _cheapest(view: View, rng: random.Random) -> Move:
    """Play the cheapest cards, if any may be played."""
    plays = [move for move in view.legal if move.cards]
    if plays:
        return min(plays, key=lambda move: sum(map(view.worth, move.cards)))
    return rng.choice(view.legal)
