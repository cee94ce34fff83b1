"""This module pairs a round: it shares sides out over tables. It knows them only by number."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from random import Random
from typing import NamedTuple

_SIDEWAYS_WORK = 1500
"""A search that is stuck steps sideways, the fewer times the more sides there are."""


class Pairing(NamedTuple):
    """A `Pairing` has each table's sides, the leaders' table first, and those who sit out."""

    tables: list[list[int]]
    byes: list[int]


def table_sizes(sides: int, allowed: Collection[int], must_be_equal: bool = False) -> list[int]:
    """Seat as many as can be, at as few tables as can be, whose sizes differ by one at most."""
    for playing in range(sides, 1, -1):
        for tables in range(-(-playing // max(allowed)), playing // min(allowed) + 1):
            size, larger = divmod(playing, tables)
            if size in allowed and (not larger or (size + 1 in allowed and not must_be_equal)):
                return [size + 1] * larger + [size] * (tables - larger)
    return []


def pair(
    sizes: Sequence[int], met: Sequence[Counter[int]], byes_had: Sequence[int], rng: Random
) -> Pairing:
    """Pair sides that are numbered by rank, from 0. `met` says how often each has met each other.

    A bye goes to the lowest of those who have had fewest. The rest fill the tables in order of
    rank, and then change places, with the nearest in rank who will do, to avoid meeting again.
    """
    ranks = range(len(met))
    resting = sorted(ranks, key=lambda side: (byes_had[side], -side))[: len(met) - sum(sizes)]
    playing = sorted(set(ranks).difference(resting))
    return Pairing(_Search(playing, sizes, met).tables_with_fewest_repeats(rng), sorted(resting))


class _Search:
    """A `_Search` swaps sides between tables for as long as that lessens the repeats."""

    def __init__(
        self, playing: list[int], sizes: Sequence[int], met: Sequence[Counter[int]]
    ) -> None:
        self._playing, self._met = playing, met
        rest = iter(playing)
        self._tables = [[next(rest) for _ in range(size)] for size in sizes]
        self._table_of = {side: table for table in self._tables for side in table}

    def tables_with_fewest_repeats(self, rng: Random) -> list[list[int]]:
        best: tuple[int, list[list[int]]] | None = None
        for _ in range(1 + _SIDEWAYS_WORK // (10 + len(self._playing))):
            sideways = self._descend()
            repeats = sum(self._repeats(side, self._table_of[side]) for side in self._playing)
            if best is None or repeats < best[0]:
                best = repeats, sorted(map(sorted, self._tables))
            if not sideways:
                break
            self._swap(*rng.choice(sideways))
        assert best is not None
        return best[1]

    def _descend(self) -> list[tuple[int, int]]:
        """Make every swap that helps, and return those that would make no difference."""
        while True:
            sideways, has_swapped = [], False
            # From the bottom up, so that the leaders are the last to be parted.
            for place, side in reversed(list(enumerate(self._playing))):
                if not self._repeats(side, self._table_of[side]):
                    continue
                for other in self._elsewhere_by_nearness(place):
                    gain = self._gain(side, other)
                    if gain > 0:
                        self._swap(side, other)
                        has_swapped = True
                        break
                    if gain == 0:
                        sideways.append((side, other))
            if not has_swapped:
                return sideways

    def _elsewhere_by_nearness(self, place: int) -> Iterator[int]:
        playing, own = self._playing, self._table_of[self._playing[place]]
        for distance in range(1, len(playing)):
            for near in (place + distance, place - distance):
                if 0 <= near < len(playing) and self._table_of[playing[near]] is not own:
                    yield playing[near]

    def _repeats(self, side: int, table: list[int], without: int | None = None) -> int:
        met = self._met[side]
        return sum(met[other] for other in table if other != without and other in met)

    def _gain(self, one: int, other: int) -> int:
        here, there = self._table_of[one], self._table_of[other]
        before = self._repeats(one, here) + self._repeats(other, there)
        return before - self._repeats(one, there, other) - self._repeats(other, here, one)

    def _swap(self, one: int, other: int) -> None:
        here, there = self._table_of[one], self._table_of[other]
        here[here.index(one)], there[there.index(other)] = other, one
        self._table_of[one], self._table_of[other] = there, here
