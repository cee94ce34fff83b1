"""Plays what train.py has learnt, from GAME.npz in the current folder.

Try it:  p2pcards play durak --bot examples/training/policy.py
"""

import functools
from pathlib import Path

import numpy as np

from p2pcards import Move, View, rl

p2pcards_wants = ["keep"]  # Loading numpy takes longer than a whole match.


@functools.cache
def learnt(game: str) -> tuple[np.ndarray, np.ndarray]:
    if not Path(f"{game}.npz").is_file():
        raise SystemExit(f"There is no {game}.npz here. First run: python train.py {game}")
    with np.load(f"{game}.npz") as saved:
        return saved["weights"], saved["bias"]


def choose(view: View) -> Move:
    weights, bias = learnt(view.game)
    seen = rl.observe(view)
    if weights.shape != (len(seen["action_mask"]), len(seen["observation"])):
        raise SystemExit("It was trained for other seats or options. Play with the defaults.")
    legal = np.flatnonzero(seen["action_mask"])
    scores = weights[legal] @ seen["observation"] + bias[legal]
    return rl.to_move(view, legal[scores.argmax()])
