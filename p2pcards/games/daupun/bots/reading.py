"""This module guesses a seat's field from how it was built, as anyone at the table could."""

import math
import random
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from typing import NamedTuple

from p2pcards.cards import Card
from p2pcards.games.daupun.bots.greedy import WEAK_CARD, Side, Values, merit, next_change, values
from p2pcards.games.daupun.rules import MOST_EXCHANGED
from p2pcards.games.daupun.scoring import FIELD, STAY_AT
from p2pcards.games.moves import Move

TRIES_A_GUESS = 10
ODD_PLAY = 0.04
"""At least this share of the guesses take the seat to have built its field with no sense."""
FAR_FETCHED = 2e-4
"""Half of them do, where sensible play would need hidden cards that are this unlikely."""


def best_field(side: Side, drawn: Sequence[int], high: bool) -> Values:
    """Return the best field that a side can end with, if these are all the cards that it draws.

    It can take back whatever it discards, so which cards it discards makes no difference.
    """
    spare, most = sorted([*side.reserve, *drawn]), MOST_EXCHANGED - side.exchanged
    if high:
        return tuple(sorted([*side.field, *spare[::-1][:most]])[-FIELD:])
    fields = [
        kept + back
        for count in range(min(most, len(spare)) + 1)
        for kept in set(combinations(side.field, FIELD - count))
        for back in set(combinations(spare, count))
    ]
    total = max(set(map(sum, fields)), key=lambda total: merit(total, high))
    return min(tuple(sorted(field)) for field in fields if sum(field) == total)


class Shown(NamedTuple):
    """`Shown` is what one seat's moves in a round have shown of its cards."""

    laid: frozenset[Card] = frozenset()
    known: frozenset[Card] = frozenset()
    reserve: frozenset[Card] = frozenset()
    floors: Values = (0,) * FIELD
    """Each hidden card is worth at least its floor, if the seat always gave up its lowest."""
    exchanged: int = 0
    stayed: bool = False

    @property
    def side(self) -> Side:
        """This has only the part of the field that was seen."""
        return Side(values(self.laid | self.known), values(self.reserve), self.exchanged)

    def after(self, move: Move, high: bool) -> "Shown":
        floors = list(self.floors)
        for value in reversed(values(set(move.cards) - self.known)):
            if value < min(floors):
                floors = [0] * len(floors)  # It had kept a lower card than it gave up.
            floors.remove(max(floor for floor in floors if floor <= value))
        known = self.known.difference(move.cards).union(move.others)
        if move.verb == "play":
            return self._replace(laid=self.laid.union(move.cards), known=known, floors=(*floors,))
        reserve = self.reserve.union(move.cards).difference(move.others)
        stayed, exchanged = self.stayed or move.verb == "stay", self.exchanged + len(move.others)
        if high:
            spurned = values(reserve if move.verb == "stay" else move.cards)
            if move.verb == "stay" and self.side.draws_left:
                spurned += (WEAK_CARD + 1,)  # With a weak card it would have drawn.
            floors = [max((floor, *spurned)) for floor in floors]
        floors += [0] * (len(move.cards) - len(move.others))
        return Shown(self.laid, known, reserve, tuple(floors), exchanged, stayed)

    def guesses(self, unseen: Values, high: bool, count: int, rng: random.Random) -> list[Values]:
        """Guess up to `count` fields that the seat may bring to the tricks. Bets are not read."""
        side, found = self.side, []
        for hidden, rest in islice(self.hidden_cards(unseen, rng), count * TRIES_A_GUESS):
            held = Side(tuple(sorted([*side.field, *hidden])), side.reserve, side.exchanged)
            if not self.stayed:
                found.append(best_field(held, rng.sample(rest, side.draws_left), high))
            elif sum(held.field) >= STAY_AT and (high or _is_settled(held, rng)):
                found.append(held.field)
            if len(found) == count:
                break
        # So few fields fit that none came up. The highest always does.
        return found or [tuple(sorted([*side.field, *unseen[::-1][: len(self.floors)]]))]

    def hidden_cards(
        self, unseen: Values, rng: random.Random
    ) -> Iterator[tuple[list[int], list[int]]]:
        """Yield guess after guess at the hidden cards, each with those that it leaves to draw."""
        floors = sorted(self.floors, reverse=True)
        pool = unseen[bisect_left(unseen, max(values(self.laid), default=0)) :]
        fit = math.prod(1 - bisect_left(pool, floor) / len(pool) for floor in floors)
        odd_share = max(ODD_PLAY, FAR_FETCHED / (FAR_FETCHED + fit))
        while True:
            is_odd, rest = rng.random() < odd_share, list(pool)
            yield [_pop(rest, 0 if is_odd else floor, rng) for floor in floors], rest


def _is_settled(side: Side, rng: random.Random) -> bool:
    """Floors say nothing where low cards win. But few stay with a field that they could mend."""
    return not next_change(side, high=False) or rng.random() < ODD_PLAY


def _pop(pool: list[int], floor: int, rng: random.Random) -> int:
    """Take out any of the rising values from `floor` up, or else the highest."""
    return pool.pop(rng.randrange(min(bisect_left(pool, floor), len(pool) - 1), len(pool)))
