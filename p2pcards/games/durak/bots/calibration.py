"""This module turns what the expert's lines of play show into how often it then avoids the loss.

The judge was fitted to players who don't search, and so keep an advantage less often. The curves
here mend that. ``python -m fitting.calibration`` finds them.
"""

import math

from p2pcards.games.durak.bots.position import Position

CURVES = {"two": (1.5, -0.07), "crowd": (1.42, -0.36), "teams": (1.58, -0.15)}
"""Each kind of table has a slope and a shift, for the logarithm of the odds."""


def calibrated(safety: float, position: Position) -> float:
    if not 0 < safety < 1:
        return float(safety > 0)
    kind = "teams" if position.rules.teams else "two" if len(position.hands) == 2 else "crowd"
    slope, shift = CURVES[kind]
    return 1 / (1 + math.exp(-slope * math.log(safety / (1 - safety)) - shift))
