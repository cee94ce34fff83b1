"""This module turns what the expert's lines of play show into how often it then avoids the loss.

The judge was fitted to players who don't search, and so keep an advantage less often. The curves
here mend that. ``python -m fitting.calibration`` finds them.
"""

import math

from p2pcards.games.durak.bots.position import Position

CURVES = {
    "two": (1.2, 0.02),
    "crowd": (1.36, -0.36),
    "crowd, no stock": (1.05, 0.07),
    "teams": (1.01, -0.15),
}
"""Each kind of position has a slope and a shift, for the logarithm of the odds."""


def kind_of(position: Position) -> str:
    if position.rules.teams:
        return "teams"
    if len(position.hands) == 2:
        return "two"
    return "crowd" if position.left else "crowd, no stock"


def calibrated(safety: float, position: Position) -> float:
    if not 0 < safety < 1:
        return float(safety > 0)
    slope, shift = CURVES[kind_of(position)]
    return 1 / (1 + math.exp(-slope * math.log(safety / (1 - safety)) - shift))
