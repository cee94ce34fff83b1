"""Is one honest shuffler enough? A chi-square test of cards over positions in the deck.

Three seats deal Durak by the real protocol, with every proof made and checked. Two of them
"shuffle" by the identity permutation. The honest one sits first, in the middle and last in turn.
In the control all three use the identity, and the test must reject.

    python benchmarks/uniformity.py [--deals N]
"""

import argparse
import secrets
import sys
from collections import Counter
from collections.abc import Sequence
from random import SystemRandom
from statistics import NormalDist
from typing import Any, NamedTuple

from p2pcards.cards import Card
from p2pcards.crypto.elgamal import SecretKey
from p2pcards.crypto.group import random_scalar
from p2pcards.crypto.signing import Identity
from p2pcards.games.registry import find_game
from p2pcards.match.charter import Member, draw_up
from p2pcards.match.hands import point_card
from p2pcards.match.referee import Referee
from p2pcards.match.seat import Seat

PLACES = ("first", "in the middle", "last")
CONTROL_DEALS = 200
REJECT_BELOW = 0.001


class NeverPermutes(SystemRandom):
    """A shuffle takes its permutation from `sample`. Masks and proofs stay random."""

    def sample(self, population: Any, k: int, *, counts: Any = None) -> list[Any]:
        return list(population)[:k]


class ChiSquare(NamedTuple):
    statistic: float
    freedom: int
    p: float


def dealt_deck(honest: int | None) -> list[Card]:
    """Run a match up to its first move, and read its deck with everybody's keys."""
    identities = [Identity(secrets.token_bytes(32)) for _ in PLACES]
    members = tuple(Member("bot", each.key, secrets.token_bytes(32)) for each in identities)
    referee = Referee(draw_up(find_game("durak")(len(members)), members))
    keys = [SecretKey(random_scalar(SystemRandom())) for _ in members]
    seats = [
        Seat(referee, n, identities[n], keys[n], SystemRandom() if n == honest else NeverPermutes())
        for n in range(len(members))
    ]
    while any(seat.act_automatically() for seat in seats):
        pass
    joint = SecretKey(sum(key.scalar for key in keys))
    return [point_card(joint.decrypt(card)) for card in referee.dealer.deals[0].deck]


def chi_square(decks: Sequence[Sequence[Card]]) -> ChiSquare:
    n = len(decks[0])
    expected = len(decks) / n
    seen = Counter(cell for deck in decks for cell in enumerate(deck))
    pearson = sum(
        (seen[place, card] - expected) ** 2 / expected for place in range(n) for card in decks[0]
    )
    # A deck fills each row and column of the table exactly once. So Pearson's sum has the mean
    # n(n - 1), and is n/(n - 1) times a chi-square of (n - 1)² degrees of freedom.
    statistic, freedom = pearson * (n - 1) / n, (n - 1) ** 2
    # Wilson and Hilferty: with so many degrees, the cube root is as good as normal.
    spread = 2 / (9 * freedom)
    below = NormalDist(1 - spread, spread**0.5).cdf((statistic / freedom) ** (1 / 3))
    return ChiSquare(statistic, freedom, 1 - below)


def looks_uniform(label: str, decks: Sequence[Sequence[Card]]) -> bool:
    statistic, freedom, p = chi_square(decks)
    print(
        f"{label:<26} {len(decks):>5} deals   chi-square {statistic:>8.1f} on {freedom} degrees   "
        f"p = {p:.3f}   {'uniform' if p >= REJECT_BELOW else 'rejected'}",
        flush=True,
    )
    return p >= REJECT_BELOW


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=2100, help="in all (default: %(default)s)")
    each = max(1, parser.parse_args().deals // len(PLACES))

    passed, together = [], []
    for honest, place in enumerate(PLACES):
        decks = [dealt_deck(honest) for _ in range(each)]
        passed.append(looks_uniform(f"honest seat {place}", decks))
        together += decks
    passed.append(looks_uniform("together", together))
    control = [dealt_deck(None) for _ in range(min(each, CONTROL_DEALS))]
    passed.append(not looks_uniform("control: no honest seat", control))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
