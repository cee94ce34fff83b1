"""What it costs to copy a `Simulator`, and to guess one from a view, in CPU time.

python benchmarks/simulator.py
"""

import copy
import time
import timeit
from functools import partial

from p2pcards import Simulator
from p2pcards.bots import load

MATCHES = 5


def microseconds(job, number):
    return min(timeit.repeat(job, timer=time.process_time, number=number, repeat=3)) / number * 1e6


def positions(game, moves):
    for seed in range(MATCHES):
        sim, bot = Simulator(game, seed=seed), load("greedy", seed)
        for _ in range(moves):
            if sim.due is not None:
                sim.play(bot.choose(sim.view(sim.due)))
        yield sim


def main():
    print("game    moves  deepcopy  clone  from_view  (microseconds)")
    for game in ("durak", "daupun"):
        for moves in (0, 40):
            deep = clone = guess = 0
            for sim in positions(game, moves):
                deep += microseconds(partial(copy.deepcopy, sim), 20) / MATCHES
                clone += microseconds(sim.clone, 500) / MATCHES
                guess += microseconds(partial(Simulator.from_view, sim.view(0)), 20) / MATCHES
            print(f"{game:<7} {moves:>5} {deep:>9.0f} {clone:>6.1f} {guess:>10.0f}")


if __name__ == "__main__":
    main()
