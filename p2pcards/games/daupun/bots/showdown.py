"""This module repeats Daupun's scoring from two fields' values, fast enough to search.

The tests hold it to the game's own.
"""

from p2pcards.games.daupun.bots.greedy import Values
from p2pcards.games.daupun.scoring import FIELD, STAY_AT


def showdown(mine: Values, theirs: Values, high: bool) -> int:
    """Return trick value and bonus before any cap: positive if `mine` wins, 0 for a draw."""
    tricks = []
    ahead = 0
    for position, a, b in zip(range(FIELD, 0, -1), mine, theirs, strict=True):
        if a != b:
            won = (a > b) == high
            tricks.append((position + abs(a - b), position, won))
            ahead += 1 if won else -1
    if not tricks:
        return 0
    tricks.sort()
    standing = tricks[-3:] if len(tricks) >= 3 else tricks[-1:]
    weights = [weight for weight, _, won in standing if won]
    sign, field = 1, mine
    if 2 * len(weights) < len(standing):
        weights = [weight for weight, _, won in standing if not won]
        sign, field = -1, theirs
    k = sum(field) - (STAY_AT - 1) if ahead * sign > 0 else 0
    return sign * (sum(weights) * len(weights) + k * (k + 1) // 2)
