"""Fits the curves that turn what the lines of Durak's expert show into chances.

    python -m fitting.calibration

Experts play each other. At every other choice, the move that was made is tried on fresh guesses,
and a logistic regression sets that against how the match ended. The numbers that it prints belong
in ``p2pcards/games/durak/bots/calibration.py``.
"""

import random
from typing import NamedTuple

import numpy as np

from p2pcards import Simulator
from p2pcards.games.durak.bots import expert
from p2pcards.games.durak.bots.lookahead import Lookahead
from p2pcards.games.durak.bots.memory import Recall

MATCHES = {"two": 87, "crowd": 64, "teams": 32}
SEATS = {"two": (2,), "crowd": (4, 3, 4, 5), "teams": (4,)}
FIRST_SEED = 1_000_000
"""The benchmarks' seeds are all lower."""


class Sample(NamedTuple):
    """A `Sample` is what the lines showed for one move, and what came of it."""

    is_open: bool
    safety: float
    avoided: bool


def samples(kind: str, number: int) -> list[Sample]:
    seed, seats = FIRST_SEED + number, SEATS[kind][number % len(SEATS[kind])]
    options = {"teams": "yes" if kind == "teams" else "no"}
    match, rng, found = Simulator("durak", seats, options, seed), random.Random(seed), []
    while match.due is not None:
        view = match.view(match.due)
        move = expert.choose(view, rng)
        if len(view.legal) > 1 and rng.random() < 0.5:
            lookahead = Lookahead(Recall(view), rng)
            safety = lookahead.safety(*lookahead.position.read(move), expert.GUESSES)
            found.append((view.seat, lookahead.is_open, safety))
        match.play(move)
    losers = match.losers or ()
    return [Sample(is_open, safety, seat not in losers) for seat, is_open, safety in found]


def curve(found: list[Sample]) -> tuple[float, float]:
    """Return the slope and shift that make the results likeliest, by Newton's method."""
    unsure = [sample for sample in found if 0 < sample.safety < 1 and not sample.is_open]
    safeties = np.array([sample.safety for sample in unsure])
    avoided = np.array([sample.avoided for sample in unsure])
    inputs = np.column_stack([np.log(safeties / (1 - safeties)), np.ones(len(unsure))])
    fitted = np.zeros(2)
    for _ in range(20):
        chances = 1 / (1 + np.exp(-inputs @ fitted))
        curvature = inputs.T * (chances * (1 - chances)) @ inputs
        fitted += np.linalg.solve(curvature, inputs.T @ (avoided - chances))
    slope, shift = fitted.round(2).tolist()
    return slope, shift


def main() -> None:
    curves = {}
    for kind, matches in MATCHES.items():
        curves[kind] = curve([each for number in range(matches) for each in samples(kind, number)])
    print("CURVES =", curves)


if __name__ == "__main__":
    main()
