"""Whether the coach's chances are honest, whether it finds real mistakes, and how long it takes.

    python -m benchmarks.coach [chances] [mistakes] [speed] [--table NAME]... [--results FILE]

``docs/performance.md`` has the method. With `--results`, each match is added to that file as it is
measured, and a later run goes on from there. Nothing was fitted or tuned on these seeds.
"""

import argparse
import json
import math
import random
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple

from benchmarks import playouts
from p2pcards import Simulator
from p2pcards.audit import verdict
from p2pcards.audit.turns import TurnReader
from p2pcards.bots import load
from p2pcards.coach.review import LEAST_MISTAKE, costliest, had_a_choice, judge
from p2pcards.coach.reviewer import Reviewer
from p2pcards.crypto.elgamal import SecretKey
from p2pcards.store.transcript import Transcript
from tests.table import Table as EncryptedTable


class Table(NamedTuple):
    game: str
    seats: int
    options: dict
    matches: dict
    """How many matches each part takes."""


def counts(chances, mistakes, speed=0):
    return {"chances": chances, "mistakes": mistakes, "speed": speed}


TABLES = {
    "two": Table("durak", 2, {}, counts(400, 25, 10)),
    "four": Table("durak", 4, {}, counts(800, 25)),
    "teams": Table("durak", 4, {"teams": "yes"}, counts(300, 25)),
    "designer": Table("daupun", 2, {}, counts(500, 25, 10)),
    "long": Table("daupun", 2, {"ante": 5, "cap": 10}, counts(400, 25, 10)),
}
FIRST_SEED = 20_000

PLANTED_COST = 0.2
PLANTS_TRIED = 20
SIEVES = {"durak": (6, 24, 100), "daupun": (2, 5, 24)}
"""A plant must show its cost on so many worlds, and then again on more. Each lot is fresh."""


def played_on(match, seed):
    """Yield each view and move, as experts play a match to its end."""
    expert = load("expert", seed)
    while match.due is not None:
        view = match.view(match.due)
        move = view.checked(expert.choose(view))
        yield view, move
        match.play(move)


def replayed(table, seed, moves):
    """Yield each view and move of a match again."""
    match = Simulator(table.game, table.seats, table.options, seed)
    for move in moves:
        view = match.view(match.due)
        yield view, view.checked(move)
        match.play(move)


def sampling(view):
    """Say how often such a choice is sampled. Most of Daupun's are alike: early, and near even."""
    if view.game == "durak":
        return 0.15
    return 0.5 if view.table["stayed"][1 - view.seat] else 0.03


# Each part measures one seed, and returns what its report needs.


def chances(table, seed):
    match, rng = Simulator(table.game, table.seats, table.options, seed), random.Random(seed)
    turns = list(played_on(match, seed))
    judged = []
    for view, move in turns:
        if had_a_choice(view) and rng.random() < sampling(view):
            decision, avoided = judge(view, move), view.seat not in match.losers
            judged.append((decision.chance, avoided, 1 / sampling(view), decision.cost))
    return {"moves": [str(move) for _, move in turns], "judged": judged}


def mistakes(table, seed, moves):
    rng, turns = random.Random(seed), list(replayed(table, seed, moves))
    choices = [(view, move) for view, move in turns if had_a_choice(view)]
    weights = [sampling(view) for view, _ in choices]
    for view, move in rng.choices(choices, weights, k=PLANTS_TRIED):
        others = [other for other in view.legal if other != move]
        verb = rng.choice(sorted({other.verb for other in others}))
        plant = rng.choice([other for other in others if other.verb == verb])
        costs = getattr(playouts, table.game)(view, move, plant, rng)
        for worlds in SIEVES[table.game]:
            cost = fmean(islice(costs, worlds))
            if cost < PLANTED_COST * (1 if worlds == SIEVES[table.game][-1] else 0.75):
                break
        else:
            before = turns[: len(view.moves)]
            return {"cost": cost, **review_with(table, seed, before, view, plant)}
    return None


def review_with(table, seed, before, view, plant):
    """Have experts play on from a planted move, and review the seat that made it."""
    match = Simulator(table.game, table.seats, table.options, seed)
    for _, move in [*before, (view, plant)]:
        match.play(move)
    turns = [*before, (view, plant), *played_on(match, seed)]
    decisions = [judge(v, move) for v, move in turns if v.seat == view.seat and had_a_choice(v)]
    [planted] = (decision for decision in decisions if decision.number == len(before) + 1)
    named = costliest(decisions)
    return {
        "move": f"{planted.number}. {plant}",
        "stated": planted.cost,
        "named": planted in named,
        "first": [planted] == named[:1],
    }


def speed(table, seed):
    """`greedy` plays the expert, since a review takes longest over moves that it disagrees with."""
    bots = load("greedy", seed), load("expert", seed)
    match = EncryptedTable(table.game, table.seats, table.options, seed)
    match.choose = lambda view: bots[view.seat].choose(view)
    data = match.run().transcript().encode()
    # A new process has nothing left over from the expert's work on this match.
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(timed, data, match.keys[0].scalar).result()


def timed(data, scalar):
    audits, steps = [], []
    for _ in range(3):
        start = time.process_time()
        assert verdict.judge(Transcript.decode(data)).verdict == "fair"
        audits.append(time.process_time() - start)
    reviewer = Reviewer(TurnReader(Transcript.decode(data), 0, SecretKey(scalar)))
    while not reviewer.is_done:
        start = time.process_time()
        reviewer.advance()
        steps.append(time.process_time() - start)
    return {"audit": median(audits), "review": sum(steps), "step": max(steps)}


# The reports.


def report_chances(name, matches):
    """The standard error is taken between matches, since one match's choices share its result."""
    for fifth in range(5):
        within = [[j for j in m["judged"] if min(4, int(5 * j[0])) == fifth] for m in matches]
        within = [judged for judged in within if judged]
        if not within:
            continue
        stated, avoided, weights, _ = zip(*(j for judged in within for j in judged), strict=True)
        gap = fmean(avoided, weights) - fmean(stated, weights)
        strays = (sum(w * (a - s - gap) for s, a, w, _ in judged) for judged in within)
        print(
            f"{name:9} {20 * fifth:2}-{20 * fifth + 20:3}%: stated {fmean(stated, weights):5.1%},"
            f" avoided {fmean(avoided, weights):5.1%}, gap {100 * gap:+5.1f}"
            f" ± {100 * math.hypot(*strays) / sum(weights):.1f},"
            f" {len(stated)} choices in {len(within)} matches"
        )
    costs = [cost for match in matches for *_, cost in match["judged"]]
    blamed = sum(cost >= LEAST_MISTAKE for cost in costs)
    print(f"{name:9} {len(matches)} matches; {blamed} of {len(costs)} expert's moves are mistakes")


def report_mistakes(name, matches):
    for label, most in ("all", math.inf), ("under 35 points", 0.35):
        plants = [plant for plant in matches if plant and plant["cost"] < most]
        named, first = (sum(plant[key] for plant in plants) for key in ("named", "first"))
        print(f"{name:9} plants, {label}: {named} of {len(plants)} named, {first} first")


def report_speed(name, matches):
    ratios = [match["review"] / match["audit"] for match in matches]
    print(
        f"{name:9} {len(matches)} reviews: median {median(m['review'] for m in matches):.2f} s,"
        f" {median(ratios):.0f} audits, at most {max(ratios):.0f};"
        f" longest step {max(match['step'] for match in matches):.2f} s"
    )


REPORTS = {"chances": report_chances, "mistakes": report_mistakes, "speed": report_speed}


class Results:
    """Every measured match, by its part, table and number. They may be kept in a file."""

    def __init__(self, file):
        self._file = file
        lines = file.read_text().splitlines() if file and file.exists() else []
        self.found = {tuple(key): result for key, result in map(json.loads, lines)}

    def of(self, part, name, number):
        key, table, seed = (part, name, number), TABLES[name], FIRST_SEED + number
        if key not in self.found:
            if part == "mistakes":
                result = mistakes(table, seed, self.of("chances", name, number)["moves"])
            else:
                result = (chances if part == "chances" else speed)(table, seed)
            self.found[key] = result
            if self._file:
                with self._file.open("a") as file:
                    print(json.dumps([key, result]), file=file)
        return self.found[key]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(REPORTS)}; by default all")
    parser.add_argument("--table", action="append", choices=TABLES)
    parser.add_argument("--results", type=Path)
    asked = parser.parse_args()
    results = Results(asked.results)
    for part in asked.parts or REPORTS:
        for name in asked.table or TABLES:
            if count := TABLES[name].matches[part]:
                REPORTS[part](name, [results.of(part, name, number) for number in range(count)])


if __name__ == "__main__":
    main()
