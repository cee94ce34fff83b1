"""This module follows a round as an onlooker would, and reads what each choice told of a field."""

import functools
import random
from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import accumulate
from math import isqrt, prod

from p2pcards.cards import Card
from p2pcards.games.daupun.bots.belief import this_round
from p2pcards.games.daupun.bots.dilemma import Course, Dilemma
from p2pcards.games.daupun.bots.greedy import Values, values
from p2pcards.games.daupun.bots.reading import Shown
from p2pcards.games.daupun.bots.stakes import Stakes
from p2pcards.games.daupun.rules import BETTING_TRICKS, LEAST_BET
from p2pcards.games.daupun.scoring import VALUES
from p2pcards.games.moves import Move
from p2pcards.games.view import View

# The work for one dilemma. These are counts, never time, so that a seed repeats a game.
GUESSES = 60
FIELDS = 14
"""So many of a seat's guessed fields stand for them all."""
MOST_TELLS = 4
"""Only so many of a seat's latest choices are read."""

Tell = Callable[[Values], float]
"""A `Tell` says how often a seat would have chosen as it did, with a given field."""


@dataclass(frozen=True, eq=False)
class Onlooker:
    """An `Onlooker` knows all that is public at one moment of a round."""

    stakes: Stakes
    stake: int
    offer: int = 0
    replaced: int = 0
    """This is the offer that a raise replaced."""
    has_bet: bool = False
    """This says whether the turn's one bet is used."""
    shown: tuple[Shown, ...] = (Shown(), Shown())
    tells: tuple[tuple[Tell, ...], ...] = ((), ())

    def likely_fields(
        self, seat: int, unseen: Iterable[Card], guesses: int, rng: random.Random
    ) -> dict[Values, float]:
        """Return the fields that the seat may bring to the tricks, each with its chance."""
        counts = Counter(self.shown[seat].guesses(values(unseen), self.stakes.high, guesses, rng))
        weights = {f: n * prod(tell(f) for tell in self.tells[seat]) for f, n in counts.items()}
        total = sum(weights.values())
        return {field: weight / total for field, weight in weights.items()}

    @property
    def forfeit(self) -> int:
        """Whoever folds or leaves now gives the other this much."""
        return self.stake + self.replaced or 1

    @property
    def sizes(self) -> list[int]:
        """These are a small, a middling and the largest offer that could be made now."""
        most = self.stakes.goal - self.stake
        if most < max(LEAST_BET, self.offer + 1):
            return []
        small = min(most, 2 * self.offer or LEAST_BET)
        return sorted({small, isqrt(small * most), most})

    def offering(self, amount: int) -> Course:
        return Course(self.stake + amount, self.stake + self.offer or 1)

    def course_of(self, seat: int, move: Move) -> Course:
        if move.amount:
            return self.offering(move.amount)
        if move.verb == "stay" and not self.shown[1 - seat].stayed:
            return self.offering(0)  # The other may answer by leaving.
        return Course(self.stake + self.offer)

    def dilemma(self, seat: int, courses: list[Course], draws_left: list[int]) -> Dilemma:
        """Work out the seat's choice between these, and giving up where it may."""
        if self.offer or not all(shown.stayed for shown in self.shown):
            courses = [Course(conceded=-self.forfeit), *courses]
        return Dilemma(self.stakes, seat, courses, self._typical_fields, draws_left)

    @functools.cached_property
    def _typical_fields(self) -> list[list[Values]]:
        """These are, by seat, its likely fields at even steps from the lowest to the highest."""
        unseen = set(VALUES).difference(*(s.laid | s.known | s.reserve for s in self.shown))
        typical = []
        for seat in range(2):
            chances = self.likely_fields(seat, unseen, GUESSES, random.Random(seat))
            fields = sorted(chances, key=sum)
            ends = list(accumulate(map(chances.__getitem__, fields)))
            typical.append([fields[bisect(ends, (n + 0.5) / FIELDS)] for n in range(FIELDS)])
        return typical


def onlooker_of(view: View) -> Onlooker:
    onlooker = _at_the_deal(Stakes.of(view))
    for seat, move in this_round(view):
        onlooker = _after(onlooker, seat, move)
    return onlooker


# Nothing below depends on a hand or a seed. So a round's next view finds most of its work done.


@functools.lru_cache(16)
def staying(onlooker: Onlooker, seat: int) -> Dilemma:
    """Work out the seat's choice of whether to stay."""
    return onlooker.dilemma(seat, [onlooker.course_of(seat, Move("stay"))], [0, 0])


@functools.lru_cache(16)
def betting(onlooker: Onlooker, seat: int) -> Dilemma:
    """Work out the seat's choice of whether to bet, or of how to answer a bet."""
    quietly = Course(onlooker.stake + onlooker.offer)
    draws_left = [0 if shown.stayed else shown.side.draws_left for shown in onlooker.shown]
    return onlooker.dilemma(seat, [quietly, *map(onlooker.offering, onlooker.sizes)], draws_left)


@functools.lru_cache(4)
def _at_the_deal(stakes: Stakes) -> Onlooker:
    return Onlooker(stakes, stakes.ante)


@functools.lru_cache(256)
def _after(before: Onlooker, seat: int, move: Move) -> Onlooker:
    shown, tells = list(before.shown), list(before.tells)
    shown[seat] = shown[seat].after(move, before.stakes.high)
    if dilemma := _settled_by(before, seat, move):
        course = before.course_of(seat, move)
        tell: Tell = functools.cache(functools.partial(dilemma.likelihood, course))
        tells[seat] = (*tells[seat], tell)[-MOST_TELLS:]
    onlooker = replace(before, shown=tuple(shown), tells=tuple(tells))
    if move.amount:
        return replace(onlooker, offer=move.amount, replaced=before.offer, has_bet=True)
    if move.verb == "accept":
        return replace(onlooker, stake=before.stake + before.offer, offer=0, replaced=0)
    return replace(onlooker, has_bet=False)


def _settled_by(before: Onlooker, seat: int, move: Move) -> Dilemma | None:
    """Return the dilemma that a move settled, if that tells anything of the field."""
    if move.verb == "stay":
        return staying(before, seat)
    if move.verb == "play":
        could_bet = not before.has_bet and len(before.shown[seat].laid) < BETTING_TRICKS
        return betting(before, seat) if could_bet and before.sizes else None
    if move.amount and before.replaced and move.amount < 1.5 * before.offer:
        return None  # A war of small raises could go on for a hundred moves.
    return None if move.cards else betting(before, seat)
