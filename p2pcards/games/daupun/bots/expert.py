"""This module is Daupun's expert, which chooses moves and gives their values.

It guesses the opponent's field from their discards and exchanges, and from what a good player
would have stayed, bet and accepted with. It expects a good player's answers too.
"""

import functools
import random
from collections.abc import Callable
from operator import mul
from statistics import fmean

from p2pcards.games.daupun.bots import greedy
from p2pcards.games.daupun.bots.dilemma import Course
from p2pcards.games.daupun.bots.greedy import Change, Side, Values
from p2pcards.games.daupun.bots.onlooker import betting, onlooker_of, staying
from p2pcards.games.daupun.bots.reading import best_field
from p2pcards.games.daupun.bots.stakes import after_gaining, after_showdown, result
from p2pcards.games.daupun.scoring import STAY_AT
from p2pcards.games.moves import Move
from p2pcards.games.view import View

# The work for one move. These are counts, never time, so that a seed repeats a game.
GUESSES = 120
DRAWS = 40
MOST_EXCHANGES = {True: 8, False: 40}
"""A choice weighs the exchanges that leave the best totals. If low cards win, shape counts too."""

ALWAYS_DRAWS = 7
"""Where high cards win, a card up to this is worth drawing for with no more thought."""
CAUTION = 0.01
"""An offer must be this much better than making none, since it lets the opponent raise."""


def choose(view: View, rng: random.Random) -> Move:
    return _obvious(view) or _Outlook(view, rng).best()


def values(view: View, rng: random.Random) -> dict[Move, float]:
    """Give each move its chance. The move that `choose` makes is first, and none is above it."""
    outlook = _Outlook(view, rng)
    best = _obvious(view) or outlook.best()
    most = min(1, outlook.chance(best))
    return {move: max(0, min(most, outlook.chance(move))) for move in [best, *view.legal]}


def _obvious(view: View) -> Move | None:
    """Return a move that needs no thought: the only kind there is, or a draw, which is free."""
    if len(view.legal) == 1 or all(move.verb == "play" for move in view.legal):
        return view.legal[0]
    if not any(move.verb == "discard" for move in view.legal):
        return None
    side, high = _own_side(view), view.options["tricks"] == "high"
    change = greedy.next_change(side, high)
    if change and not change.takes:
        return greedy.spell(change, view)
    if high and side.field[0] <= ALWAYS_DRAWS:
        return greedy.spell(Change(side.field[:1]), view)
    return None


def _own_side(view: View) -> Side:
    assert view.seat is not None
    field = greedy.played_by(view, view.seat) + greedy.values(view.hand)
    return greedy.side_of(view, view.seat, field)


def _change(move: Move) -> Change:
    return Change(greedy.values(move.cards), greedy.values(move.others))


class _Outlook:
    """An `_Outlook` weighs the due seat's moves, all on the same guesses.

    *Weights* say how likely each of the opponent's fields is. Where they are for only the times
    when the opponent accepts, they add up to less than 1, and a chance comes out as much smaller.
    """

    def __init__(self, view: View, rng: random.Random) -> None:
        assert view.seat is not None
        self._legal, self._seat, self._side = view.legal, view.seat, _own_side(view)
        self._onlooker = onlooker = onlooker_of(view)
        self._stakes, self._high = onlooker.stakes, onlooker.stakes.high
        self._gaining = after_gaining(self._stakes, self._seat)
        likely = onlooker.likely_fields(1 - self._seat, view.unseen, GUESSES, rng)
        self._theirs, self._weights = list(likely), tuple(likely.values())
        unseen, draws = greedy.values(view.unseen), self._side.draws_left
        self._stocks = [rng.sample(unseen, draws) for _ in range(DRAWS if draws else 0)]
        self._results = functools.cache(self._results_of)
        self._endings = functools.cache(self._endings_of)
        self._staying = functools.cache(self._staying_for)

    def best(self) -> Move:
        """Choose among the sensible moves. Of equal ones it takes the first, so none is idle."""
        by_verb: dict[str, list[Move]] = {}
        for move in self._legal:
            if move.amount in (None, *self._onlooker.sizes):
                by_verb.setdefault(move.verb, []).append(move)
        if "play" not in by_verb:
            by_verb.pop("bet", None)  # The stake can wait until both fields are settled.
        for verb, most in ("discard", 1), ("exchange", MOST_EXCHANGES[self._high]):
            by_verb[verb] = sorted(by_verb.get(verb, []), key=self._plainness)[:most]
        verbs = "stay", "discard", "leave", "exchange", "play", "fold", "accept", "bet", "raise"
        moves = [move for verb in verbs for move in by_verb.get(verb, [])]
        return max(
            moves, key=lambda move: round(self.chance(move), 9) - CAUTION * bool(move.amount)
        )

    def _plainness(self, move: Move) -> tuple[int, int]:
        """Put first the exchange that leaves the best field, and the discard of the worst card."""
        change = _change(move)
        if change.takes:
            return -greedy.merit(sum(self._side.after(change).field), self._high), len(move.cards)
        return len(move.cards), change.gives[0] if self._high else -change.gives[0]

    def chance(self, move: Move) -> float:
        onlooker, side = self._onlooker, self._side
        if move.amount:
            return self._offering(onlooker.offering(move.amount))
        if move.verb in ("fold", "leave"):
            return self._gaining(-onlooker.forfeit)
        if move.verb == "stay":
            return self._staying(self._weights, onlooker.stake)(side.field)
        if move.verb == "exchange":
            side = side.after(_change(move))
        return self._going_on(side, self._weights, onlooker.stake + onlooker.offer)

    def _offering(self, offer: Course) -> float:
        assert offer.stake is not None and offer.conceded is not None
        answers = betting(self._onlooker, self._seat).answers(offer, self._theirs)
        accepting = tuple(map(mul, self._weights, answers))
        folding = (1 - sum(accepting)) * self._gaining(offer.conceded)
        return folding + self._going_on(self._side, accepting, offer.stake)

    def _going_on(self, side: Side, weights: tuple[float, ...], stake: int) -> float:
        """Return our chance if we build the best field that we can, and then stay or leave."""
        with_field = self._staying(weights, stake)
        if self._onlooker.shown[self._seat].stayed:
            return with_field(side.field)
        leaving = sum(weights) * self._gaining(-(stake or 1))
        at_least = max(leaving, with_field(side.field))
        return fmean(max(at_least, with_field(field)) for field in self._endings(side))

    def _endings_of(self, side: Side) -> list[Values]:
        stocks = self._stocks if side.draws_left else [[]]
        return [best_field(side, stock, self._high) for stock in stocks]

    def _staying_for(self, weights: tuple[float, ...], stake: int) -> Callable[[Values], float]:
        """Give our chance on staying with any field. The opponent may answer by leaving."""
        meeting, after = weights, after_showdown(self._stakes, self._seat, stake)
        if not self._onlooker.shown[1 - self._seat].stayed:
            offer = Course(stake, stake or 1)
            answers = staying(self._onlooker, self._seat).answers(offer, self._theirs)
            meeting = tuple(map(mul, weights, answers))
        leaving = (sum(weights) - sum(meeting)) * self._gaining(stake or 1)

        @functools.cache
        def chance(field: Values) -> float:
            if sum(field) < STAY_AT:
                return 0
            return leaving + sum(map(mul, meeting, map(after, self._results(field))))

        return chance

    def _results_of(self, field: Values) -> list[int]:
        return [result(field, theirs, self._high) for theirs in self._theirs]
