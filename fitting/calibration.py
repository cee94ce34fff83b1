"""Fits the curves that turn what the lines of Durak's expert show into chances.

    python -m fitting.calibration

Experts play each other. At one choice in five, the move that was made is tried on fresh guesses, as
often as in a review, and a logistic regression sets that against how the match ended. The numbers
that it prints belong in ``p2pcards/games/durak/bots/calibration.py``.
"""

import random
from statistics import fmean
from typing import NamedTuple

import numpy as np

from p2pcards import Simulator
from p2pcards.games.durak.bots import expert
from p2pcards.games.durak.bots.calibration import CURVES, kind_of
from p2pcards.games.durak.bots.lookahead import Lookahead
from p2pcards.games.durak.bots.memory import Recall

MATCHES = 400
LOOKS = 3
SEATS = {"two": (2,), "crowd": (4, 3, 4, 5), "teams": (4,)}
FIRST_SEED = 1_000_000
"""The benchmarks' seeds are all lower."""


class Sample(NamedTuple):
    """A `Sample` is what the lines showed for one move, and what came of it."""

    kind: str
    safety: float
    avoided: bool


def samples(table: str, number: int) -> list[Sample]:
    seed, seats = FIRST_SEED + number, SEATS[table][number % len(SEATS[table])]
    options = {"teams": "yes" if table == "teams" else "no"}
    match, rng, found = Simulator("durak", seats, options, seed), random.Random(seed), []
    while match.due is not None:
        view = match.view(match.due)
        move = expert.choose(view, rng)
        if len(view.legal) > 1 and rng.random() < 0.2:
            recall, safeties = Recall(view), list[float]()
            while len(safeties) < LOOKS and not (look := Lookahead(recall, rng)).is_open:
                safeties.append(look.safety(*look.position.read(move), expert.GUESSES))
            if safeties:
                found.append((view.seat, kind_of(look.position), fmean(safeties)))
        match.play(move)
    losers = match.losers or ()
    return [Sample(kind, safety, seat not in losers) for seat, kind, safety in found]


def curve(found: list[Sample]) -> tuple[float, float]:
    """Return the slope and shift that make the results likeliest, by Newton's method."""
    unsure = [sample for sample in found if 0 < sample.safety < 1]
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
    found = [each for table in SEATS for n in range(MATCHES) for each in samples(table, n)]
    curves = {kind: curve([each for each in found if each.kind == kind]) for kind in CURVES}
    print("CURVES =", curves)


if __name__ == "__main__":
    main()
