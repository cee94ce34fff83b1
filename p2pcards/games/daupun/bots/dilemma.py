"""This module works out how two good players would make, and answer, one choice of a round.

Each knows its own field, and which fields the other may hold. The chooser's habits and the other's
answers are adjusted to each other in turn, until they roughly agree: a quantal response
equilibrium. Nothing says what a bet of some size means, or how often to bluff. Both follow from
what the stones are worth.
"""

import functools
import math
from collections.abc import Sequence
from operator import mul
from typing import NamedTuple

from p2pcards.games.daupun.bots.greedy import Values
from p2pcards.games.daupun.bots.stakes import Stakes, after_gaining, after_showdown, result

ROUNDS = 14
BLUR = 0.02
"""A player is e times as likely to take a course that is better by this much."""
BLUR_A_DRAW = 0.03
"""Each card that it has yet to draw adds this, since it doesn't know the field it will have."""
NAIVE = 0.2
"""This is how often a player goes just by whether its field is likely to win."""
FULL_ANTE = 4
"""Under a smaller ante few stay on a whim, so a choice is read with that much less looseness."""


class Course(NamedTuple):
    """A `Course` is one thing that the chooser may do. With both parts, the other must answer."""

    stake: int | None = None
    """It may lead to a showdown for this stake."""
    conceded: int | None = None
    """It may end the round with this gain for the chooser, or if negative for the other."""


class Dilemma:
    """A `Dilemma` is one seat's choice of courses, with the other's answers to them."""

    def __init__(
        self,
        stakes: Stakes,
        seat: int,
        courses: list[Course],
        fields: Sequence[list[Values]],
        draws_left: Sequence[int],
    ) -> None:
        """`fields` has, by seat, some that are all equally likely."""
        self._stakes, self._seat, self._courses = stakes, seat, courses
        self._ours, self._theirs = fields[seat], fields[1 - seat]
        self._blurs = [BLUR + BLUR_A_DRAW * draws for draws in draws_left]
        self._offers = [course for course in courses if None not in course]
        self._taken = {course: [1.0] * len(self._ours) for course in self._offers}
        """This has how often each of our fields makes each offer."""
        self._met = {each: [float(each.stake is not None)] * len(self._theirs) for each in courses}
        """This has how often each of their fields meets each course in a showdown."""
        self._row = functools.cache(self._against_theirs)
        self._column = functools.cache(self._against_ours)
        for number in range(ROUNDS if self._offers else 0):
            self._adjust(share=2 / (number + 2))

    def likelihood(self, course: Course, field: Values) -> float:
        """Say how often the chooser takes such a course with this field."""
        looseness = min(1, (self._stakes.ante or 1) / FULL_ANTE)
        return self._habits(field, looseness)[self._nearest(course)]

    def answers(self, offer: Course, fields: Sequence[Values]) -> list[float]:
        """Say how often the other meets an offer with each field, rather than give up."""
        assert offer.stake is not None and offer.conceded is not None
        taken, blur = self._taken[self._nearest(offer)], self._blurs[1 - self._seat]
        after, total = after_showdown(self._stakes, self._seat, offer.stake), sum(taken)
        conceded, answers = after_gaining(self._stakes, self._seat)(offer.conceded), []
        for results, strength in map(self._column, fields):
            met = sum(map(mul, taken, map(after, results))) / total
            wisely = 1 / (1 + math.exp((met - conceded) / blur))
            answers.append(wisely + NAIVE * (strength - wisely))
        return answers

    def _adjust(self, share: float) -> None:
        def move(olds: list[float], news: list[float]) -> None:
            olds[:] = [old + share * (new - old) for old, new in zip(olds, news, strict=True)]

        for offer in self._offers:
            move(self._met[offer], self.answers(offer, self._theirs))
        habits = {field: self._habits(field) for field in set(self._ours)}
        for offer in self._offers:
            move(self._taken[offer], [habits[field][offer] for field in self._ours])

    def _habits(self, field: Values, looseness: float = 1) -> dict[Course, float]:
        """Say how often the chooser takes each course with this field."""
        margins, strength = self._row(field)
        wise, naive, blur = [], [], self._blurs[self._seat] - BLUR * (1 - looseness)
        for course, (conceded, gains) in zip(self._courses, margins, strict=True):
            chance = conceded + sum(map(mul, self._met[course], gains)) / len(gains)
            wise.append(math.exp(chance / blur))
            naive.append(_appeal(course, strength))
        to_wise, to_naive = (1 - NAIVE * looseness) / sum(wise), NAIVE * looseness / sum(naive)
        shares = zip(self._courses, wise, naive, strict=True)
        return {course: one * to_wise + other * to_naive for course, one, other in shares}

    def _against_theirs(self, field: Values) -> tuple[list[tuple[float, list[float]]], float]:
        """Weigh one of our fields against all of theirs, and say how often it wins.

        Each course gets our chance if it brings no showdown, and what each showdown adds to that.
        """
        results = [result(field, theirs, self._stakes.high) for theirs in self._theirs]
        margins = []
        for course in self._courses:
            conceded = after_gaining(self._stakes, self._seat)(course.conceded or 0)
            after = after_showdown(self._stakes, self._seat, course.stake or 0)
            margins.append((conceded, [after(won) - conceded for won in results]))
        return margins, sum(won > 0 for won in results) / len(results)

    def _against_ours(self, field: Values) -> tuple[list[int], float]:
        """Return our results against one of their fields, and how often that wins."""
        results = [result(ours, field, self._stakes.high) for ours in self._ours]
        return results, sum(won < 0 for won in results) / len(results)

    def _nearest(self, course: Course) -> Course:
        """An offer of any size counts as the nearest of those that were worked out."""
        if course in self._courses:
            return course
        size = math.log1p(course.stake or 0)
        return min(self._offers, key=lambda offer: abs(math.log1p(offer.stake or 0) - size))


def _appeal(course: Course, strength: float) -> float:
    """Say how a naive player likes a course: it gives up when weak, and offers when strong."""
    if course.stake is None:
        return 1 - strength
    return 0.6 if course.conceded is None else 0.1 + strength
