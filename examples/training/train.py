"""Trains a linear policy against the random bot, by REINFORCE, with numpy alone.

    python examples/training/train.py durak
    p2pcards arena durak examples/training/policy.py random

It writes GAME.npz in the current folder, where policy.py looks for it.
"""

import argparse

import numpy as np

from p2pcards import P2PCardsError, rl
from p2pcards.bots import load

BATCH = 20
"""Matches for each update."""
RATE = 0.003
BIAS_RATE = 0.1
"""An action's bias is one number beside hundreds of weights, so it may move faster."""


class Adam:
    """Steps of about `rate` each, so that rare actions are learnt as fast as common ones."""

    def __init__(self, values, rate):
        self.values, self.rate = values, rate
        self.mean, self.square, self.steps = np.zeros_like(values), np.zeros_like(values), 0

    def climb(self, slope):
        self.steps += 1
        self.mean += 0.1 * (slope - self.mean)
        self.square += 0.01 * (slope**2 - self.square)
        mean, square = self.mean / (1 - 0.9**self.steps), self.square / (1 - 0.99**self.steps)
        self.values += self.rate * mean / (np.sqrt(square) + 1e-8)


def play(env, learner, opponent, weights, bias, rng):
    """One match. Returns the learner's reward, and its choices with how each could be likelier."""
    env.reset()
    choices = []
    for agent in env.agent_iter():
        seen, _, over, _, _ = env.last(observe=agent == learner)
        if over:
            break
        if agent == learner:
            features, legal = seen["observation"], np.flatnonzero(seen["action_mask"])
            scores = weights[legal] @ features + bias[legal]
            chances = np.exp(scores - scores.max())
            chances /= chances.sum()
            action = rng.choice(legal, p=chances)
            choices.append((features, legal, (legal == action) - chances))
            env.step(action)
        else:
            view = env.view(agent)
            env.step(rl.to_action(view, opponent.choose(view)))
    return env.rewards[learner], choices


def train(game, matches, seed):
    env, opponent, rng = rl.env(game), load("random", seed), np.random.default_rng(seed)
    env.reset(seed=seed)
    learner = env.possible_agents[0]  # A coin picks the dealer, so one seat is as good as another.
    [size] = env.observation_space(learner)["observation"].shape
    weights, bias = np.zeros((len(env.actions), size)), np.zeros(len(env.actions))
    weights_adam, bias_adam, recent = Adam(weights, RATE), Adam(bias, BIAS_RATE), []
    for played in range(BATCH, matches + BATCH, BATCH):
        batch = [play(env, learner, opponent, weights, bias, rng) for _ in range(BATCH)]
        usual = np.mean([reward for reward, _ in batch])
        weights_slope, bias_slope = np.zeros_like(weights), np.zeros_like(bias)
        for reward, choices in batch:
            for features, legal, slope in choices:
                weights_slope[legal] += np.outer((reward - usual) * slope, features)
                bias_slope[legal] += (reward - usual) * slope
        weights_adam.climb(weights_slope)
        bias_adam.climb(bias_slope)
        recent += [reward > 0 for reward, _ in batch]
        if played % 500 == 0:
            print(f"{played} matches: won {np.mean(recent[-500:]):.0%} of the last 500")
    return weights, bias


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game")
    parser.add_argument("--matches", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    if given.matches < 1 or given.seed < 0:
        parser.error("Give --matches 1 or more, and --seed 0 or more.")
    try:
        weights, bias = train(given.game, given.matches, given.seed)
        np.savez(f"{given.game.lower()}.npz", weights=weights, bias=bias)
    except (P2PCardsError, OSError) as error:
        parser.error(str(error))
    print(f"Written: {given.game.lower()}.npz")


if __name__ == "__main__":
    main()
