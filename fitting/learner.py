"""A small network that can be fitted, and that treats the three plain suits alike.

Every unit either belongs to one plain suit, and has a twin for each of the other two, or belongs
to none. Weights that a swap of suits would exchange are kept equal, so that what is learnt about
one suit is learnt about all.
"""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Units = list[tuple[int, int | None]]
"""For each unit of a layer: a number that it shares with its twins, and its suit."""

MOMENTUM = 0.9
DECAY = 0.02
"""How much each step shrinks the weights, beside the rate."""


def units(*runs: tuple[int, bool]) -> Units:
    """From runs of so many units, which come in threes by suit or else have none."""
    layer: Units = []
    for count, suited in runs:
        start = len(layer)
        for n in range(count):
            layer.append((start + n - n % 3, n % 3) if suited else (start + n, None))
    return layer


class _Tie:
    """Which weights between two layers are to be equal."""

    def __init__(self, below: Units, above: Units) -> None:
        def columns(layer: Units) -> NDArray[np.int64]:
            return np.array([(kind, -1 if suit is None else suit) for kind, suit in layer]).T

        (kinds, suits), (kinds_above, suits_above) = columns(below), columns(above)
        same_suit = (suits[:, None] == suits_above) & (suits_above >= 0)
        names = (kinds[:, None] * len(above) + kinds_above) * 2 + same_suit
        _, self._group, self._sizes = np.unique(
            names.ravel(), return_inverse=True, return_counts=True
        )
        self._shape = names.shape

    def averaged(self, matrix: Floats) -> Floats:
        means = np.bincount(self._group, matrix.ravel()) / self._sizes
        return means.astype(np.float32)[self._group].reshape(self._shape)

    def random(self, rng: np.random.Generator) -> Floats:
        return rng.standard_normal(len(self._sizes), np.float32)[self._group].reshape(self._shape)


class Learner:
    """Each layer is a matrix whose last row is the bias. All but the last are rectified."""

    def __init__(self, layers: list[Units], rng: np.random.Generator) -> None:
        self._ties = [
            _Tie([*below, (len(below), None)], above) for below, above in pairwise(layers)
        ]
        self.matrices = [tie.random(rng) for tie in self._ties]
        for matrix in self.matrices:
            matrix *= (2 / len(matrix)) ** 0.5
        self.matrices[-1] *= 0.05
        self._momenta = [np.zeros_like(matrix) for matrix in self.matrices]

    def step(self, activity: list[Floats], slope: Floats, rate: float) -> None:
        """Go down a loss, given its `slope` at each of the outputs that `forward` gave."""
        for depth in reversed(range(len(self.matrices))):
            matrix, below = self.matrices[depth], activity[depth]
            gradient = np.vstack([below.T @ slope, slope.sum(0)])
            if depth:
                slope = slope @ matrix[:-1].T
                slope *= below > 0
            momentum = self._momenta[depth]
            momentum *= MOMENTUM
            momentum += gradient
            tie = self._ties[depth]
            # Tied again afterwards, since rounding would slowly part the twins.
            direction = tie.averaged(_evened(tie.averaged(momentum)))
            matrix *= 1 - rate * DECAY
            matrix -= rate * direction


def forward(matrices: list[Floats], inputs: Floats) -> list[Floats]:
    """The activity of every layer, from the inputs to the outputs."""
    activity = [inputs]
    for matrix in matrices:
        sums = activity[-1] @ matrix[:-1]
        sums += matrix[-1]
        if matrix is not matrices[-1]:
            np.maximum(sums, 0, out=sums)
        activity.append(sums)
    return activity


def _evened(matrix: Floats) -> Floats:
    """Nearly the closest orthogonal matrix, by Newton-Schulz steps, as in the Muon optimiser.

    Rare patterns are then learnt as fast as common ones.
    """
    if matrix.shape[0] < matrix.shape[1]:
        return _evened(matrix.T).T
    matrix = matrix / (np.linalg.norm(matrix) + 1e-12)
    for _ in range(4):
        gram = matrix.T @ matrix
        matrix = 3.4445 * matrix + matrix @ (2.0315 * gram @ gram - 4.775 * gram)
    return matrix
