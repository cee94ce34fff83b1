"""What the arena adds to a plain loop, for a Python bot that does nothing.

python benchmarks/arena.py [GAMES]

Each way is a whole command, start-up included. CPU time counts the bots' processes too, except on
Windows. The least of a few runs is given.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RUNS = 3
BOT = "def choose(view):\n    return view.legal[0]\n"
LOOP = """
import sys
from p2pcards import Simulator
from p2pcards.bots import load

for seed in range(int(sys.argv[1])):
    sim, bots = Simulator("durak", seed=seed // 2), [load("fresh.py"), load("greedy")]
    while sim.due is not None:
        sim.play(bots[(sim.due + seed) % 2].choose(sim.view(sim.due)))
"""


def seconds(words, folder):
    before, start = os.times(), time.perf_counter()
    subprocess.run([sys.executable, *words], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    cpu = sum(os.times()[2:4]) - sum(before[2:4])
    return cpu, time.perf_counter() - start


def main(games="40"):
    def arena(bot):
        return ["-m", "p2pcards", "arena", "durak", bot, "greedy", "--games", games, "--jobs", "1"]

    ways = {"plain loop": ["-c", LOOP, games], "kept": arena("kept.py"), "fresh": arena("fresh.py")}
    if int(games) > 100:
        del ways["fresh"]  # It would take minutes.
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "fresh.py").write_text(BOT)
        Path(folder, "kept.py").write_text(f'p2pcards_wants = ["keep"]\n{BOT}')
        for name, words in ways.items():
            cpu, wall = map(min, zip(*(seconds(words, folder) for _ in range(RUNS)), strict=True))
            print(f"{name:<11} {cpu:5.2f} s of CPU, {wall:5.2f} s by the clock")


if __name__ == "__main__":
    main(*sys.argv[1:])
