"""What it costs to generate a puzzle of each level, in CPU time.

python benchmarks/puzzles.py
"""

import random
import statistics
import time

from p2pcards.coach.puzzles import TOP_LEVEL, generated
from p2pcards.games.registry import find_game

PUZZLES = 10


def main() -> None:
    print("level  found  moves  median s  most s  longest step ms")
    for level in range(1, TOP_LEVEL + 1):
        totals, steps, moves = [], [], []
        for seed in range(PUZZLES):
            start = last = time.process_time()
            for puzzle in generated(find_game("durak"), level, random.Random(f"{level} {seed}")):
                steps.append(time.process_time() - last)
                last += steps[-1]
                if puzzle:
                    moves.append(len(puzzle.view.legal))
            totals.append(last - start)
        print(
            f"{level:5}  {len(moves):5}  {statistics.mean(moves):5.1f}  "
            f"{statistics.median(totals):8.2f}  {max(totals):6.2f}  {1000 * max(steps):15.0f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
