"""How often each level of the ladder beats the one below, at two-seat Durak.

python benchmarks/ladder.py [--games N] [--seed N] [--jobs N] [LEVEL...]

Each deal is played from both seats, and the standard error is taken between whole deals. It exits
with 1 if a step is outside 58 to 72%. All eleven steps take about 40 minutes of CPU.
"""

import argparse
import sys
from itertools import pairwise
from statistics import NormalDist

from p2pcards.bots.arena import Arena
from p2pcards.bots.ladder import LADDER, level_called
from p2pcards.bots.tally import CONFIDENCE

LEAST, MOST = 0.58, 0.72
GAMES = {"greedy": 1500, "search": 480, "expert": 160}
"""The slower a level thinks, the fewer games it plays."""


def measure(level, below, games, seed, jobs):
    games = games or GAMES[level.plays_as]
    row, _ = Arena.set_up("durak", [level.name, below.name], games=games, seed=seed).run(jobs)
    low, high = row.interval
    error = (high - low) / 2 / NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    print(
        f"{level.animal:<8} beats {below.animal:<8} {row.win_rate:.1%} ± {error:.1%}   "
        f"won {row.wins}, lost {row.losses}, drew {row.draws}",
        flush=True,
    )
    return LEAST <= row.win_rate <= MOST


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", type=level_called)
    parser.add_argument("--games", type=int)
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--jobs", type=int)
    given = parser.parse_args()
    steps = [step for step in pairwise(LADDER) if step[1] in (given.levels or LADDER)]
    are_even = [measure(up, below, given.games, given.seed, given.jobs) for below, up in steps]
    sys.exit(not all(are_even))


if __name__ == "__main__":
    main()
