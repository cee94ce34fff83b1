"""Games to put bots in, and bots to put in them."""

import os
import shlex
import subprocess
import sys
import textwrap
from pathlib import Path

from p2pcards import Simulator
from p2pcards.bots import load

EXAMPLES = Path(__file__).parents[2] / "examples" / "bots"

DURAK_TABLES = [
    (2, {}),
    (2, {"variant": "perevodnoy", "deck": 24, "limit": "hand"}),
    (3, {"variant": "perevodnoy", "limit": "5-first", "lead": "at-dealer"}),
    (4, {"deck": 24, "lead": "after-dealer"}),
    (5, {"variant": "perevodnoy", "deck": 52, "throwers": "neighbours"}),
    (6, {"limit": "hand"}),
    (2, {"variant": "perevodnoy", "deck": 24, "showing": "yes", "swap": "yes"}),
    (3, {"variant": "perevodnoy", "transfers": "after-first", "throwers": "attacker"}),
    (3, {"throwers": "none", "swap": "yes"}),
    (4, {"teams": "yes"}),
    (4, {"teams": "yes", "variant": "perevodnoy", "showing": "yes", "swap": "yes"}),
    (6, {"teams": "yes", "variant": "perevodnoy", "throwers": "neighbours"}),
]
LONG_GAME = {"ante": 5, "cap": 10}


def turns(simulator, bots):
    """Play the match out, yielding each view with the move that is about to be made."""
    while simulator.due is not None:
        view = simulator.view(simulator.due)
        move = bots[simulator.due].choose(view)
        yield view, move
        simulator.play(move)


def played(game, names, options=None, seed=0):
    simulator = Simulator(game, len(names), options, seed=seed)
    for view, move in turns(simulator, [load(name, seed) for name in names]):
        assert str(move) in map(str, view.legal)
    return simulator


def first_view(game="durak"):
    simulator = Simulator(game, seed=1)
    return simulator.view(simulator.due)


def python_bot(folder, source, name="mine.py"):
    path = folder / name
    path.write_text(textwrap.dedent(source), encoding="utf-8")
    return str(path)


def command(script):
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join([sys.executable, str(script)])
