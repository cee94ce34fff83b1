"""This module holds the built-in bots, and the way in which any game's own bot is called."""

import random
from typing import Protocol

from p2pcards.bots.ladder import Level
from p2pcards.errors import P2PCardsError
from p2pcards.games.extras import Extras, extras_of, function_of
from p2pcards.games.moves import Move
from p2pcards.games.timeout_move import timeout_move
from p2pcards.games.view import View

TIMID_SHARE = 0.22
"""This share of a beginner's slips are giving in. The rest are overspending."""
MOST_OVERSPENT = 3
"""A beginner who overspends picks among so many of the next dearer moves."""


class BuiltInBot(Protocol):
    """A `BuiltInBot` always answers with a legal `Move`, and keeps nothing between moves."""

    def choose(self, view: View) -> Move: ...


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


class Slipping:
    """`Slipping` makes a beginner's mistakes: it gives in, or pays a little more than `Greedy`."""

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng

    def choose(self, view: View) -> Move:
        if self._rng.random() < TIMID_SHARE:
            return timeout_move(view)

        def price(move: Move) -> tuple[int, int]:
            own = (card for card in (*move.cards, *move.others) if card in view.hand)
            return sum(map(view.worth, own)), move.amount or 0

        plain = Greedy(self._rng).choose(view)
        alike = (m for m in view.legal if (m.verb, len(m.cards)) == (plain.verb, len(plain.cards)))
        dearer = sorted((move for move in alike if price(move) > price(plain)), key=price)
        return self._rng.choice(dearer[:MOST_OVERSPENT] or [plain])


class Lapsing:
    """`Lapsing` plays as one bot, but for a share of its moves as a simpler one."""

    def __init__(
        self, usual: BuiltInBot, simpler: BuiltInBot, share: float, rng: random.Random
    ) -> None:
        self._usual, self._simpler, self._share, self._rng = usual, simpler, share, rng

    def choose(self, view: View) -> Move:
        return (self._simpler if self._rng.random() < self._share else self._usual).choose(view)


def bot_of(level: Level, rng: random.Random, expert: BuiltInBot | None = None) -> BuiltInBot:
    """Make a level's bot. A table gives its own `expert`, which thinks in another process."""
    ways: dict[str, tuple[BuiltInBot, BuiltInBot]] = {
        "random": (RandomBot(rng), RandomBot(rng)),
        "greedy": (Greedy(rng), Slipping(rng)),
        "search": (Search(rng), Greedy(rng)),
        "expert": (expert or Expert(rng), Search(rng)),
    }
    usual, simpler = ways[level.plays_as]
    return Lapsing(usual, simpler, level.lapses, rng) if level.lapses else usual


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
