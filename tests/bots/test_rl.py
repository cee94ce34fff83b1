"""The PettingZoo environment, and the example that trains in it."""

import random
import runpy
import subprocess
import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from p2pcards import IllegalMove, P2PCardsError, Simulator, rl
from p2pcards.bots.arena import Arena
from p2pcards.testing import _any_move
from tests import plugins
from tests.bots.support import DURAK_TABLES, LONG_GAME
from tests.support import ROOT

TRAINING = ROOT / "examples" / "training"
TABLES = [("durak", *table) for table in DURAK_TABLES]
TABLES += [("daupun", 2, LONG_GAME), ("daupun", 2, {"cantros": 3, "tricks": "low"})]


# It warns of a dict, which is how its own card games give a mask, and of a finished seat's mask.
@pytest.mark.filterwarnings("ignore:(Observation|Action mask numpy array is all zeros)")
@pytest.mark.parametrize("table", [("durak",), ("durak", 4, {"teams": "yes"}), ("daupun",)])
def test_pettingzoos_own_checks(table):
    api_test(rl.env(*table), num_cycles=200)
    seed_test(lambda: rl.env(*table), num_cycles=50)


@pytest.mark.parametrize("table", TABLES)
def test_it_is_the_simulators_game_with_one_action_for_each_move(table):
    env, sim, rng = rl.env(*table), Simulator(*table, seed=5), random.Random(5)
    env.reset(seed=5)
    while sim.due is not None:
        view, seen = sim.view(sim.due), env.last()[0]
        assert env.agent_selection == f"player_{sim.due}"
        assert env.observation_space(env.agent_selection).contains(seen)
        assert seen["action_mask"].sum() == len(view.legal)
        move = _any_move(view, rng)
        env.step(rl.to_action(view, move))
        sim.play(move)
    assert env.view("player_0").to_json() == sim.view(0).to_json()
    rewards = list(env.rewards.values())
    assert [seat for seat, reward in enumerate(rewards) if reward == -1] == sim.losers
    assert sum(rewards) == pytest.approx(0)


@pytest.mark.parametrize("game", ["durak", "daupun"])
def test_an_observation_is_the_same_wherever_the_hidden_cards_lie(game):
    view = Simulator(game, seed=2).view(0)
    worlds = [Simulator.from_view(view, seed) for seed in (1, 2)]
    ours, theirs = ([rl.observe(w.view(seat))["observation"] for w in worlds] for seat in (0, 1))
    assert np.array_equal(*ours)
    assert not np.array_equal(*theirs)


def test_mistakes_get_a_next_step_and_change_nothing():
    env = rl.env("durak")
    with pytest.raises(P2PCardsError, match="Call reset"):
        env.step(0)
    env.reset(seed=1)
    for action in (env.actions.index("take"), -1, 10**6, None, "pass", 2.5):
        with pytest.raises(IllegalMove, match="at which action_mask is 1"):
            env.step(action)
    assert env.view("player_0").moves == []
    with pytest.raises(P2PCardsError, match="Choose from: player_0, player_1"):
        env.observe("north")


def test_a_plug_in_needs_an_encoding(tmp_path):
    plugins.install(tmp_path)
    with plugins.found_in(tmp_path), pytest.raises(P2PCardsError, match="author can add one"):
        rl.env("misere")


def test_without_the_extra_it_says_how_to_get_it():
    script = "import sys; sys.modules['numpy'] = None; import p2pcards.api, p2pcards.rl"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stderr.strip().endswith('run: pip install ".[rl]"')


@pytest.mark.long
def test_the_example_learns_and_its_policy_takes_a_seat(tmp_path, monkeypatch):
    """The whole training takes minutes. A little of it already teaches not to take."""
    weights, bias = runpy.run_path(str(TRAINING / "train.py"))["train"]("durak", 160, 0)
    assert bias[rl.env("durak").actions.index("take")] < 0
    monkeypatch.chdir(tmp_path)
    np.savez("durak.npz", weights=weights, bias=bias)
    contest = Arena.set_up("durak", [str(TRAINING / "policy.py"), "random"], games=20, seed=0)
    policy, _ = contest.run(jobs=1)
    assert policy.wins > policy.losses
