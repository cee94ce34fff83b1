"""This module is Daupun's hard bot: it weighs each move on many guesses at the opponent's field.

Every figure here is a chance of winning the match, since stones beyond the goal are worthless.
"""

import functools
import random
from collections.abc import Callable
from itertools import combinations, product
from statistics import NormalDist, fmean

from p2pcards.games.daupun.bots import greedy
from p2pcards.games.daupun.bots.belief import played_out, their_fields, this_round
from p2pcards.games.daupun.bots.greedy import Change, Values, values
from p2pcards.games.daupun.bots.showdown import showdown
from p2pcards.games.daupun.rules import LEAST_BET, MOST_EXCHANGED
from p2pcards.games.daupun.scoring import STAY_AT
from p2pcards.games.moves import Move
from p2pcards.games.view import View

# The work for one move. These are counts, never time, so that a seed repeats a game.
GUESSES = 60
BETTING_GUESSES = 150
DRAWS = 30

USUAL_WINNINGS = 45
"""Trick value and bonus come to about this in a showdown with no cap."""
SHARP = 0.3
"""This is how often the opponent is feared to answer a bet as if they saw both fields."""


def choose(view: View, rng: random.Random) -> Move:
    offers = [move for move in view.legal if move.amount]
    if view.table["offer"]:
        return _Round(view, rng).answer(offers)
    if view.table["phase"] == "discard":
        return _Round(view, rng).build_field()
    return _Round(view, rng).bet_or_play(offers) if offers else greedy.plain_move(view)


class _Round:
    """A `_Round` weighs one seat's moves."""

    def __init__(self, view: View, rng: random.Random) -> None:
        assert view.seat is not None and view.scores is not None
        self._view, self._rng, self._seat = view, rng, view.seat
        self._high = view.options["tricks"] == "high"
        self._stake: int = view.table["stake"]
        self._stayed: bool = view.table["stayed"][view.seat]
        field = greedy.played_by(view, view.seat) + values(view.hand)
        self._side = greedy.side_of(view, view.seat, field)
        cap = view.options["cap"]
        self._cap = cap if isinstance(cap, int) else view.table["goal"]
        self._chance = match_chances(
            view.table["goal"] - view.scores[view.seat],
            view.table["goal"] - view.scores[1 - view.seat],
            int(view.options["ante"]) + min(self._cap, USUAL_WINNINGS),
        )
        self._theirs = their_fields(view, BETTING_GUESSES if self._stayed else GUESSES, rng)

    # What a field is worth.

    def _against(self, mine: Values, theirs: Values, stake: int) -> float:
        if sum(theirs) < STAY_AT:
            return self._chance(stake or 1)
        won = showdown(mine, theirs, self._high)
        gain = stake + min(abs(won), self._cap)
        return self._chance(gain if won > 0 else -gain if won else 0)

    def _staying(self, field: Values, stake: int) -> float:
        return sum(p * self._against(field, theirs, stake) for theirs, p in self._theirs.items())

    def _leaving(self, stake: int) -> float:
        return self._chance(-(stake or 1))

    # The discard phase.

    def build_field(self) -> Move:
        legal = self._view.legal
        chances = {
            greedy.spell(change, self._view): chance
            for change, chance in self._changes(self._stake).items()
        }
        ends = {}
        if Move("stay") in legal:
            ends[Move("stay")] = self._staying(self._side.field, self._stake)
        # Drawing costs nothing, so it leaves only once it has nothing left to draw.
        if Move("leave") in legal and not self._side.draws_left:
            ends[Move("leave")] = self._leaving(self._stake)
        chances = ends | chances  # Of equal moves, the first: no idle exchanges.
        return max(chances, key=lambda move: round(chances[move], 9))

    def _changes(self, stake: int) -> dict[Change, float]:
        """Return each sensible discard and exchange, with the chance that it leaves."""
        side, unseen = self._side, values(self._view.unseen)

        @functools.cache
        def final(field: Values) -> float:
            leaving = self._leaving(stake)
            return leaving if sum(field) < STAY_AT else max(leaving, self._staying(field, stake))

        chances = {}
        stocks = [self._rng.sample(unseen, side.draws_left) for _ in range(DRAWS)]
        for change in self._discards():
            n = len(change.gives)
            chances[change] = fmean(
                final(played_out(side.after(change, stock[:n]), self._high, iter(stock[n:])))
                for stock in stocks
            )
        for count in range(1, min(2, MOST_EXCHANGED - side.exchanged) + 1):
            for swap in product(combinations(side.field, count), combinations(side.reserve, count)):
                chances[Change(*swap)] = final(side.after(Change(*swap)).field)
        return chances

    def _discards(self) -> list[Change]:
        field, most = self._side.field, self._side.draws_left
        if self._high:
            return [Change(field[:count]) for count in range(1, most + 1)]
        return [Change((value,)) for value in sorted(set(field)) if most]

    # Betting.

    def answer(self, raises: list[Move]) -> Move:
        offer, field = self._view.table["offer"], self._side.field
        _, last = this_round(self._view)[-1]
        replaced = this_round(self._view)[-2][1].amount if last.verb == "raise" else 0
        chances = {Move("fold"): self._leaving(self._stake + (replaced or 0))}
        stake = self._stake + offer
        if self._stayed:
            chances[Move("accept")] = self._staying(field, stake)
            chances |= self._offers(raises, offer)
        else:
            as_it_is = self._staying(field, stake) if sum(field) >= STAY_AT else 0
            chances[Move("accept")] = max([as_it_is, *self._changes(stake).values()])
        return max(chances, key=chances.__getitem__)

    def bet_or_play(self, bets: list[Move]) -> Move:
        chances = {greedy.plain_move(self._view): self._staying(self._side.field, self._stake)}
        chances |= self._offers(bets, 0)
        return max(chances, key=lambda move: round(chances[move], 9))

    def _offers(self, moves: list[Move], replaced: int) -> dict[Move, float]:
        """Return a few sizes of bet or raise, each with the chance that it leaves."""
        folded = self._chance(self._stake + replaced or 1)
        chances = {}
        for move in moves:
            assert move.amount is not None
            if move.amount - replaced not in (LEAST_BET, 5, 10, 20) and move != moves[-1]:
                continue
            chances[move] = self._offering(move.amount, folded)
        return chances

    def _offering(self, amount: int, folded: float) -> float:
        """Return the chance that an offer leaves, where `folded` is the chance if they fold."""
        ahead, chance = greedy.tricks_ahead(self._view, 1 - self._seat), 0.0
        for theirs, p in self._theirs.items():
            called = self._against(self._side.field, theirs, self._stake + amount)
            sureness = greedy.confidence(theirs, ahead, self._high)
            plain = called if greedy.accepts(sureness, self._stake, amount) else folded
            chance += p * (SHARP * min(called, folded) + (1 - SHARP) * plain)
        return chance


def match_chances(i_need: int, they_need: int, usual_gain: int) -> Callable[[int], float]:
    """Give the chance of the match once we gain so many stones, or they do if it is negative."""

    @functools.cache
    def chance(gain: int) -> float:
        mine, theirs = i_need - max(gain, 0), they_need + min(gain, 0)
        if mine <= 0 or theirs <= 0:
            return float(mine <= 0)
        # The rounds to come, as a random walk with steps of the usual gain.
        spread = (usual_gain * (mine + theirs + usual_gain)) ** 0.5
        return NormalDist(0, spread).cdf(theirs - mine)

    return chance
