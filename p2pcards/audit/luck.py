"""This module compares what a player was dealt with what chance gives.

It describes a deal, and proves nothing.

An opening hand is a blind draw of a fixed size, so its odds can be counted exactly. How many
cards follow depends on the play, which depends on the cards: for those the odds are only a guide,
and are not added up over deals, where the small error would grow.
"""

import functools
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any, Literal, NamedTuple

from p2pcards.audit.replay import ReplayedDeal, replay
from p2pcards.errors import P2PCardsError
from p2pcards.store.transcript import Transcript

MOST_COUNTED_EXACTLY = 30
"""The total of more hands than this is as good as normal, and slow to count."""

Chances = Mapping[int, float]
Scope = Literal["opening", "all"]
Quantity = Literal["trumps", "worth"]


class Sample(NamedTuple):
    """A `Sample` is some cards out of a pool, and what they came to."""

    pool: tuple[int, ...]
    size: int
    total: int


Samples = dict[tuple[Scope, Quantity], list[Sample]]


class Bar(NamedTuple):
    """A `Bar` of a chart counts the totals from `low` to `high`, as seen and as chance gives."""

    low: int
    high: int
    seen: int
    expected: float


@dataclass(frozen=True)
class Measure:
    """A `Measure` compares the trumps or the worth of a player's cards with their odds."""

    scope: Scope
    quantity: Quantity
    samples: Sequence[Sample]
    """There is one for each deal."""

    @property
    def cards(self) -> int:
        return sum(sample.size for sample in self.samples)

    @property
    def got(self) -> int:
        return sum(sample.total for sample in self.samples)

    @property
    def expected(self) -> float:
        return sum(size * sum(pool) / len(pool) for pool, size, _ in self.samples)

    @property
    def exact(self) -> bool:
        return self.scope == "opening" and len(self.samples) <= MOST_COUNTED_EXACTLY

    @functools.cached_property
    def chances(self) -> Chances | None:
        """Return the chance of each total of these cards, or None where we can't fairly say."""
        if self.scope == "all" and len(self.samples) > 1:
            return None
        if len(self.samples) > MOST_COUNTED_EXACTLY:
            return _normal(self.expected, sum(map(_variance, self.samples)))
        return functools.reduce(_added, (_totals(pool, size) for pool, size, _ in self.samples))

    @property
    def so_poor(self) -> float | None:
        """Return how often chance gives this little, or less."""
        if self.chances is None:
            return None
        got = self.got
        return min(1.0, sum(chance for total, chance in self.chances.items() if total <= got))

    def curve(self, bars: int) -> list[Bar]:
        """Chart where the grand total fell among all that it might have been."""
        return _binned(Counter([self.got]), self.chances, bars) if self.chances else []

    def hand_by_hand(self, bars: int) -> list[Bar]:
        """Chart how many hands came to each total."""
        expected: dict[int, float] = defaultdict(float)
        for (pool, size), hands in Counter(sample[:2] for sample in self.samples).items():
            for total, chance in _totals(pool, size).items():
                expected[total] += hands * chance
        return _binned(Counter(sample.total for sample in self.samples), expected, bars)

    def to_json(self) -> dict[str, Any]:
        return {
            "scope": self.scope,
            "quantity": self.quantity,
            "deals": len(self.samples),
            "cards": self.cards,
            "got": self.got,
            "expected": self.expected,
            "so_poor": self.so_poor,
            "exact": self.exact,
        }


@dataclass(frozen=True)
class Record:
    """A `Record` is one player's luck at one game, over many matches."""

    game: str
    matches: int
    left_out: int
    """In so many matches the player's hand was never opened."""
    measures: Sequence[Measure]

    def to_json(self) -> dict[str, Any]:
        return {**vars(self), "measures": [measure.to_json() for measure in self.measures]}


def luck(deals: Iterable[ReplayedDeal], seat: int) -> list[Measure]:
    """Measure a seat's luck. The list is empty if its key wasn't opened."""
    return _measures([_samples(deals, seat)])


def sample_match(played: tuple[Transcript, int]) -> Samples:
    """Sum up what one seat was dealt in a match, small enough to keep for a whole history."""
    transcript, seat = played
    try:
        return _samples(replay(transcript).deals, seat)
    except P2PCardsError:
        return {}


def records(sampled: Iterable[tuple[str, Samples]]) -> list[Record]:
    """Make a record for each game, since a card's worth in one means nothing in another."""
    by_game: dict[str, list[Samples]] = defaultdict(list)
    for game, samples in sampled:
        by_game[game].append(samples)
    return [
        Record(game, len(matches) - matches.count({}), matches.count({}), _measures(matches))
        for game, matches in by_game.items()
    ]


def _samples(deals: Iterable[ReplayedDeal], seat: int) -> Samples:
    found: Samples = {}
    for deal in deals:
        for kind, sample in _sample_deal(deal, seat):
            found.setdefault(kind, []).append(sample)
    return found


def _sample_deal(deal: ReplayedDeal, seat: int) -> Iterator[tuple[tuple[Scope, Quantity], Sample]]:
    scales: dict[Quantity, Mapping[Any, int]] = {}
    if deal.trump:
        scales["trumps"] = {card: int(card.suit == deal.trump) for card in deal.worths}
    scales["worth"] = deal.worths
    hands: dict[Scope, Any] = {"opening": deal.opening.get(seat), "all": deal.received.get(seat)}
    for scope, cards in hands.items():
        for quantity, scale in scales.items() if cards else ():
            pool = tuple(sorted(scale.values()))
            yield (scope, quantity), Sample(pool, len(cards), sum(scale[card] for card in cards))


def _measures(matches: Iterable[Samples]) -> list[Measure]:
    joined: Samples = defaultdict(list)
    for match in matches:
        for kind, samples in match.items():
            joined[kind] += samples
    return [
        Measure(scope, quantity, samples)
        for (scope, quantity), samples in joined.items()
        # With no card drawn later, all of them are the opening hand over again.
        if scope == "opening" or samples != joined.get(("opening", quantity))
    ]


@functools.lru_cache(maxsize=256)
def _totals(pool: tuple[int, ...], size: int) -> Chances:
    """Find the chance of each total, by counting the hands of this size that come to it."""
    ways = [Counter({0: 1}), *(Counter[int]() for _ in range(size))]
    for value in pool:
        for held in reversed(range(size)):
            for total, count in ways[held].items():
                ways[held + 1][total + value] += count
    hands = math.comb(len(pool), size)
    return {total: count / hands for total, count in ways[size].items()}


def _added(first: Chances, second: Chances) -> Chances:
    both: dict[int, float] = defaultdict(float)
    for a, p in first.items():
        for b, q in second.items():
            both[a + b] += p * q
    return both


def _variance(sample: Sample) -> float:
    pool, size, _ = sample
    n = len(pool)
    of_one_card = (n * sum(value**2 for value in pool) - sum(pool) ** 2) / n**2
    return size * of_one_card * (n - size) / max(1, n - 1)


def _normal(mean: float, variance: float) -> Chances:
    if not variance:
        return {round(mean): 1.0}
    curve = NormalDist(mean, math.sqrt(variance))
    totals = range(math.floor(mean - 6 * curve.stdev), math.ceil(mean + 6 * curve.stdev) + 1)
    return {total: curve.cdf(total + 0.5) - curve.cdf(total - 0.5) for total in totals}


def _binned(seen: Counter[int], expected: Chances, bars: int) -> list[Bar]:
    """Make bars of one width, over what came and all that is not too rare to draw."""
    visible = max(expected.values()) / 200
    shown = [*seen, *(total for total, amount in expected.items() if amount >= visible)]
    width = math.ceil((max(shown) - min(shown) + 1) / bars)
    spans = (range(low, low + width) for low in range(min(shown), max(shown) + 1, width))
    return [
        Bar(span[0], span[-1], sum(seen[t] for t in span), sum(expected.get(t, 0) for t in span))
        for span in spans
    ]
