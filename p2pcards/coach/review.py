"""This module puts numbers on one seat's moves, from what that seat could know at the time.

Every figure is a chance of not losing the match, or a difference between two such chances.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, stdev

from p2pcards.bots.values import is_clearly_positive, value, values
from p2pcards.games.moves import Move
from p2pcards.games.view import View

LOOKS = range(3, 9)
"""A move is compared with the best one so many times, each on fresh guesses at the hidden cards."""
COST_ERROR = 0.02
CHANCE_ERROR = 0.035
"""The looks stop early, once the standard errors of both figures are no more than these."""
LEAST_COST = 0.02
"""Moves that differ by less count as equal."""
LEAST_MISTAKE = 0.05
"""A move that costs less is not named among the costliest."""


@dataclass(frozen=True, slots=True)
class Decision:
    """A `Decision` is one move that a seat chose, beside the best that it had."""

    number: int
    """This counts all seats' moves in the match, from 1."""
    move: Move
    best: Move
    """This is `move` itself, unless another was clearly better."""
    chance: float
    """This is the chance before the move, which `best` would have kept."""
    cost: float
    """This is how much of `chance` the move gave up. It is 0 just when `move` is `best`."""

    @property
    def after(self) -> float:
        return self.chance - self.cost


def had_a_choice(view: View) -> bool:
    return len(view.legal) > 1


def judge(view: View, move: Move | str) -> Decision:
    """Judge the move that was made from this view. The answer is always the same."""
    *_, decision = judging(view, move)
    assert decision
    return decision


def judging(view: View, move: Move | str) -> Iterator[Decision | None]:
    """Do as `judge` does in short steps, yielding None after each, and then the decision.

    The highest of many estimates is likely to be too high. So the values of all moves only pick
    the best, and the figures come from fresh looks at it and at the move that was made.
    """
    move, number = view.checked(move), len(view.moves) + 1
    best = next(iter(values(view)))
    afters: list[float] = []
    costs: list[float] = []
    for look in range(1, LOOKS[-1] + 1):
        yield None
        afters.append(value(view, move, seed=look))
        costs.append(0 if move == best else value(view, best, seed=look) - afters[-1])
        if look in LOOKS and _is_sharp(costs, COST_ERROR) and _is_sharp(afters, CHANCE_ERROR):
            break
    after, cost = fmean(afters), fmean(costs)
    if cost < LEAST_COST or not is_clearly_positive(costs):
        best, cost = move, 0.0
    yield Decision(number, move, best, min(1, after + cost), cost)


def _is_sharp(samples: list[float], error: float) -> bool:
    return stdev(samples) <= error * sqrt(len(samples))


def costliest(decisions: Iterable[Decision], most: int = 3) -> list[Decision]:
    """Return the mistakes, the costliest first. A match that was well played may have none."""
    mistakes = [decision for decision in decisions if decision.cost >= LEAST_MISTAKE]
    return sorted(mistakes, key=lambda decision: -decision.cost)[:most]


@dataclass(frozen=True, slots=True)
class Shares:
    """`Shares` divide a result between the deal, the seat's own moves, and all the rest.

    ``even + deal - costs + since`` is 0 for a loss, and otherwise 1.
    """

    even: float
    """This is any seat's chance before the cards are dealt."""
    dealt: float
    """This is the seat's chance at its first choice."""
    costs: float
    """This is what all its moves cost. It can pass 1, where chances came back and went again."""
    since: float
    """This is what it gained by the cards drawn or dealt later, and by the others' play."""

    @property
    def deal(self) -> float:
        return self.dealt - self.even


def shares(decisions: Sequence[Decision], view: View, losers: Sequence[int] | None) -> Shares:
    """Divide the result of the seat that made these decisions, given any one of its views.

    `losers` is None for a match that was not played out, as when somebody resigned. The shares
    then add up to the chance after the last decision.
    """
    even = 1 - (len(losers) / view.seats if losers else 1 / (len(view.teams) or view.seats))
    dealt, last = (decisions[0].chance, decisions[-1].after) if decisions else (even, even)
    result = last if losers is None else float(view.seat not in losers)
    costs = sum(decision.cost for decision in decisions)
    return Shares(even, dealt, costs, result - dealt + costs)
