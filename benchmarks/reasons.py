"""The share of real mistakes that the coach has a reason for: python -m benchmarks.reasons

A careless player meets normal bots: it plays as they do, but for one move in three, which is
random. A mistake is a move that its review would grade as an inaccuracy or worse.
"""

import argparse
import random
from collections.abc import Iterator
from itertools import count, islice

from p2pcards import Simulator
from p2pcards.bots import load
from p2pcards.coach.reasons import reason_for
from p2pcards.coach.review import LEAST_MISTAKE, Decision, had_a_choice, judge
from p2pcards.games.options import Options
from p2pcards.games.view import View

TABLES: dict[str, tuple[str, int, Options]] = {
    "Durak, two seats": ("durak", 2, {}),
    "Perevodnoy, two seats": ("durak", 2, {"variant": "perevodnoy"}),
    "Durak, four seats": ("durak", 4, {}),
    "Durak, teams": ("durak", 4, {"teams": "yes"}),
    "Daupun": ("daupun", 2, {}),
}


def mistakes(
    game: str, seats: int, options: Options, first: int
) -> Iterator[tuple[View, Decision]]:
    for seed in count(first):
        match, rng = Simulator(game, seats, options, seed=seed), random.Random(seed)
        bot = load("greedy", seed)
        while match.due is not None:
            view = match.view(match.due)
            move = bot.choose(view)
            if view.seat == 0 and had_a_choice(view):
                if rng.random() < 1 / 3:
                    verb = rng.choice(sorted({each.verb for each in view.legal}))
                    move = rng.choice([each for each in view.legal if each.verb == verb])
                if (decision := judge(view, move)).cost >= LEAST_MISTAKE:
                    yield view, decision
            match.play(move)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mistakes", type=int, default=60, help="at each table")
    parser.add_argument("--seed", type=int, default=10_000, help="of the first match")
    arguments = parser.parse_args()
    for name, table in TABLES.items():
        found = list(islice(mistakes(*table, arguments.seed), arguments.mistakes))
        explained = sum(bool(reason_for(view, each.best, each.move)) for view, each in found)
        print(f"{name}: a reason for {explained} of {len(found)} mistakes", flush=True)


if __name__ == "__main__":
    main()
