"""This module turns what the expert's lines of play show into how often it then avoids the loss.

The judge was fitted to play with no search, and counts a draw as half a loss. The numbers here
mend both. ``python -m fitting.calibration`` finds them.
"""

import math

from p2pcards.games.durak.bots.position import Position

CURVES = {"two": (1.0, 0.0), "crowd": (1.0, 0.0), "teams": (1.0, 0.0)}
"""Each kind of table has a slope and a shift, for the logarithm of the odds."""
UNPROVED = 0.0, 1.0
"""These are the chances in an ending too large to solve, if its line is lost and if it is not."""


def kind_of(position: Position) -> str:
    return "teams" if position.rules.teams else "two" if len(position.hands) == 2 else "crowd"


def calibrated(safety: float, position: Position) -> float:
    if not 0 < safety < 1:
        return float(safety > 0)
    slope, shift = CURVES[kind_of(position)]
    return 1 / (1 + math.exp(-slope * math.log(safety / (1 - safety)) - shift))


def unproved(safety: float) -> float:
    lost, not_lost = UNPROVED
    return lost + safety * (not_lost - lost)
