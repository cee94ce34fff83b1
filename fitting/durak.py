"""Fits a policy and a judge for Durak, from nothing, by playing against a mixed pool.

    python -m fitting.durak two|crowd [--rounds N] [--seed N] [--out FILE]

The method is proximal policy optimisation. Each round plays some games and then goes over the
learner's choices once. The judge, which sees every hand, learns who is going to win. The policy,
which sees only its own, is moved towards the choices after which the judge's opinion rose. It also
learns to guess its rival's hidden cards.
"""

import argparse
import random
import time
from collections import Counter
from pathlib import Path

import numpy as np

from fitting import selfplay
from fitting.learner import Floats, Learner, Units, forward, units
from fitting.selfplay import EARLIER, GREEDY, LEARNER, POOL, Choice, Game, unpacked
from fitting.weights import encoded
from p2pcards.games.durak.bots import features, instinct
from p2pcards.games.durak.bots.features import PLAIN, PLANE, RANKS, SLOTS

ROUNDS = {"two": 2800, "crowd": 700}
GAMES_A_ROUND = 384
BATCH = 2048
RATE = 0.02
"""At the start. It falls evenly to nothing, and so does most of `CURIOSITY`."""
CURIOSITY = 0.08
"""The reward for keeping several moves likely."""
TRACE = 0.5
"""How much of a choice's credit comes from later than the seat's next choice."""
CLIP = 0.2
GUESSING = 0.1
"""How much guessing the rival's hand counts beside playing well."""
ROUNDS_A_SELF = 50
"""How often the learner is copied into the pool."""

_HIDDEN = [units((108, True), (84, False)), units((48, True), (48, False))]
_PLANE = (PLAIN, True), (RANKS, False)


def _inputs(crowded: bool, width: int) -> Units:
    planes = features.PLANES[crowded]
    return units(*_PLANE * planes, (width - planes * PLANE, False))


class Fitting:
    def __init__(self, crowded: bool, seed: int) -> None:
        self._crowded = crowded
        self._rng, self._noise = random.Random(seed), np.random.default_rng(seed)
        self._policy_width = features.POLICY_WIDTH[crowded]
        self._judge_width = features.JUDGE_WIDTH[crowded]
        outputs = units(*_PLANE, (SLOTS - PLANE, False), *_PLANE)
        self.policy = Learner(
            [_inputs(crowded, self._policy_width), *_HIDDEN, outputs], self._noise
        )
        self.judge = Learner(
            [_inputs(crowded, self._judge_width), *_HIDDEN, units((1, False))], self._noise
        )
        self._selves: list[list[Floats]] = []
        self.against_greedy: Counter[int] = Counter()

    def round(self, number: int, remaining: float) -> None:
        if number % ROUNDS_A_SELF == 0:
            self._selves.append([matrix.copy() for matrix in self.policy.matrices])
        games = self._play()
        choices, judge_rows, gains, worths = self._credit(games)
        gains /= gains.std()
        order = self._noise.permutation(len(choices))
        rate, curiosity = RATE * remaining, CURIOSITY * (0.25 + 0.75 * remaining)
        for batch in np.array_split(order, max(1, len(order) // BATCH)):
            activity = forward(self.judge.matrices, judge_rows[batch])
            self.judge.step(activity, activity[-1] - worths[batch, None], rate)
            self._improve([choices[i] for i in batch.tolist()], gains[batch], rate, curiosity)

    def _play(self) -> list[Game]:
        rng = self._rng
        opponents = rng.choices(list(POOL), list(POOL.values()), k=GAMES_A_ROUND)
        games = [
            selfplay.deal(*selfplay.random_table(self._crowded, rng), o, rng) for o in opponents
        ]
        earlier = rng.choice(self._selves[len(self._selves) // 2 :])
        selfplay.play(games, {LEARNER: self.policy.matrices, EARLIER: earlier}, rng)
        for game in games:
            if GREEDY in game.players:
                self.against_greedy[game.result(game.players.index(LEARNER))] += 1
        return games

    def _credit(self, games: list[Game]) -> tuple[list[Choice], Floats, Floats, Floats]:
        """Each choice, its row for the judge, what it gained, and what its position was worth."""
        runs = [(made, game.result(seat)) for game in games for seat, made in enumerate(game.made)]
        choices = [choice for made, _ in runs for choice in made]
        rows = unpacked([choice.judge_row for choice in choices], self._judge_width)
        opinions = forward(self.judge.matrices, rows)[-1][:, 0]
        before, gains, end = opinions.tolist(), [0.0] * len(choices), 0
        for made, result in runs:
            end += len(made)
            after, gain = float(result), 0.0
            for place in reversed(range(end - len(made), end)):
                gain = gains[place] = after - before[place] + TRACE * gain
                after = before[place]
        gained = np.array(gains, np.float32)
        return choices, rows, gained, opinions + gained

    def _improve(self, choices: list[Choice], gains: Floats, rate: float, curiosity: float) -> None:
        rows = unpacked([choice.policy_row for choice in choices], self._policy_width)
        activity = forward(self.policy.matrices, rows)
        open_slots = unpacked([choice.open_slots for choice in choices], SLOTS)
        chances = selfplay.chances_of(activity[-1], open_slots)
        made = np.arange(len(choices)), np.array([choice.slot for choice in choices])

        # A choice whose chance has already moved far enough pulls no more.
        ratios = chances[made] / np.array([choice.chance for choice in choices], np.float32)
        pulls = gains * ratios * (np.sign(gains) * (ratios - 1) < CLIP)
        playing = chances * pulls[:, None]
        playing[made] -= pulls
        logs = np.log(chances + 1e-12)
        playing += curiosity * chances * (logs - (chances * logs).sum(1, keepdims=True))

        unseen = rows[:, features.HIDDEN_PLANE * PLANE :][:, :PLANE]
        held = unpacked([choice.rivals_hand for choice in choices], PLANE)
        guessed = 0.5 + 0.5 * np.tanh(activity[-1][:, SLOTS:] / 2)
        guessing = GUESSING * unseen * (guessed - held)
        self.policy.step(activity, np.hstack([playing, guessing]), rate)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=ROUNDS)
    parser.add_argument("--rounds", type=int, help="by default, as many as the package's had")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, help="by default, over the package's weights")
    asked = parser.parse_args()
    crowded, rounds = asked.table == "crowd", asked.rounds or ROUNDS[asked.table]
    fitting = Fitting(crowded, asked.seed)
    for number in range(rounds):
        fitting.round(number, remaining=1 - number / rounds)
        if (number + 1) % max(1, rounds // 20) == 0:
            results = fitting.against_greedy
            won = results[1] / max(1, results[1] + results[-1])
            print(f"Round {number + 1}, {time.process_time():.0f} s: {won:.1%} against greedy")
            results.clear()
    out = asked.out or Path(instinct.__file__).with_name(instinct.WEIGHTS[crowded])
    out.write_bytes(encoded(fitting.policy.matrices, fitting.judge.matrices))


if __name__ == "__main__":
    main()
