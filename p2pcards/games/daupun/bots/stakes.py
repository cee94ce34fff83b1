"""This module says what a round's stones are worth: every figure is a chance of the match."""

import functools
from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from p2pcards.games.daupun.bots.greedy import Values
from p2pcards.games.daupun.bots.search import USUAL_WINNINGS
from p2pcards.games.daupun.bots.showdown import showdown
from p2pcards.games.daupun.scoring import STAY_AT
from p2pcards.games.view import View

# How the rounds between experts end. The rest are left for the ante, or for one stone.
FOR_THE_MATCH = 0.02
"""This share is played out for enough stones to end the match."""
PLAYED_OUT = 0.4
"""This share would bring a usual showdown if leaving cost as much. It falls with that cost."""


class Stakes(NamedTuple):
    """`Stakes` are all that a round is played under: the options, and the score before it."""

    high: bool
    ante: int
    cap: int
    goal: int
    scores: tuple[int, ...]

    @classmethod
    def of(cls, view: View) -> "Stakes":
        options, goal = view.options, view.table["goal"]
        cap = options["cap"] if isinstance(options["cap"], int) else goal
        scores = tuple(view.scores or ())
        return cls(options["tricks"] == "high", int(options["ante"]), cap, goal, scores)


@functools.lru_cache(4)
def after_gaining(stakes: Stakes, seat: int) -> Callable[[int], float]:
    """Give the seat's chance once it gains so many stones, or loses them if that is negative."""
    mine, theirs = (stakes.goal - stakes.scores[each] for each in (seat, 1 - seat))
    chances = _between_rounds(stakes.goal, stakes.ante, stakes.cap)
    return lambda gain: chances[max(0, mine - max(gain, 0))][max(0, theirs + min(gain, 0))]


@functools.lru_cache(2)
def _between_rounds(goal: int, ante: int, cap: int) -> list[list[float]]:
    """Give a seat's chance of the match, by the stones that it needs and that the other does."""
    leaving, usual = ante or 1, ante + min(cap, USUAL_WINNINGS)
    played_out = PLAYED_OUT * leaving / usual
    shares = (goal, FOR_THE_MATCH), (usual, played_out), (leaving, 1 - FOR_THE_MATCH - played_out)
    chances = [[float(mine == 0)] * (goal + 1) for mine in range(goal + 1)]
    for mine, theirs in product(range(1, goal + 1), repeat=2):
        for gain, share in shares:
            won, lost = chances[max(0, mine - gain)][theirs], chances[mine][max(0, theirs - gain)]
            chances[mine][theirs] += share * (won + lost) / 2
    return chances


@functools.lru_cache(512)
def after_showdown(stakes: Stakes, seat: int, stake: int) -> Callable[[int], float]:
    """Give the seat's chance after a showdown for this stake, from its `result`."""
    chance = after_gaining(stakes, seat)

    @functools.cache
    def after(won: int) -> float:
        gain = stake + min(abs(won), stakes.cap)
        return chance(gain if won > 0 else -gain if won else 0)

    return after


@functools.lru_cache(1 << 15)
def result(mine: Values, theirs: Values, high: bool) -> int:
    """Score two fields as `showdown` does. One that can't stay loses little beyond the stake."""
    if min(sum(mine), sum(theirs)) < STAY_AT:
        return (sum(mine) >= STAY_AT) - (sum(theirs) >= STAY_AT)
    return showdown(mine, theirs, high)
