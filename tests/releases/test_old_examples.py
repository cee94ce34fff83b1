"""Each earlier release's examples, taken from this repository's history, run on this version.

`cheat.py` is left out: it uses private modules on purpose, and those may change.
"""

import json
import os
import re
import runpy
import subprocess
import sys

import numpy as np
import pytest

from p2pcards.bots.arena import Arena
from tests.bots.support import command, played
from tests.cli.processes import TIMEOUT, Processes, unique_name
from tests.releases.test_old_peers import RELEASES
from tests.support import ROOT, needs, unpack

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def examples_of(tmp_path_factory):
    """This maps each release to its folder of examples."""
    folders = {}
    for release, (commit, _) in RELEASES.items():
        source = tmp_path_factory.mktemp("source")
        needs(unpack(commit, source), f"git, and a history with commit {commit}")
        folders[release] = source / "examples"
    return folders


@pytest.fixture(params=RELEASES)
def examples(request, examples_of):
    return examples_of[request.param]


def python(*arguments, **options):
    """Run Python, which must succeed, and return what it printed."""
    done = subprocess.run(
        [sys.executable, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        timeout=TIMEOUT,
        **options,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_bots_play_whole_games(examples):
    thrifty, lines = str(examples / "bots" / "thrifty.py"), command(examples / "bots" / "lines.py")
    assert played("durak", [thrifty, lines]).losers is not None
    assert played("daupun", [lines, "greedy"]).losers is not None


def test_the_api_example_plays_a_fair_match(examples):
    assert python(examples / "play_from_python.py").startswith("fair: ")


@pytest.mark.parametrize("release", RELEASES)
def test_the_second_verifier_passes_a_match_of_its_own_release(examples_of, release):
    transcript = ROOT / "tests" / "releases" / release / "daupun-fair.p2pcards"
    python(examples_of[release] / "second_verifier.py", transcript)


@pytest.mark.parametrize(
    ("release", "folder"),
    [("1.0", "plugin"), ("1.1", "plugin"), ("1.1", "hearts"), ("1.1", "eights")],
)
def test_a_game_installs_and_passes_its_own_test(examples_of, release, folder, tmp_path):
    source = examples_of[release] / folder
    install = "-m", "pip", "install", "-q", "--no-deps", "--no-build-isolation", "--no-index"
    python(*install, "--target", tmp_path, source)
    [test] = source.glob("test_*.py")
    script = "import runpy, sys; runpy.run_path(sys.argv[1])['test_it_keeps_the_contract']()"
    python("-c", script, test, env=os.environ | {"PYTHONPATH": str(tmp_path)})


def test_the_node_starts_as_its_unit_says_and_plays(examples, tmp_path):
    unit = (examples / "node" / "p2pcards.service").read_text("utf-8")
    arguments = *re.search("ExecStart=(.*)", unit)[1].split()[1:-1], examples / "node" / "node.toml"
    with Processes(tmp_path) as processes:
        node = processes.start(unique_name(), *arguments, "--log", "json", "--delay", 0)
        table = json.loads(node.expect('"game": "daupun"'))["table"]
        assert processes.start("Guest", "join", table, "--bot", "greedy").wait() == 0
        assert json.loads(node.expect('"played"'))["verdict"] == "fair"


def test_a_policy_is_trained_and_takes_a_seat(examples_of, tmp_path, monkeypatch):
    training = examples_of["1.1"] / "training"
    weights, bias = runpy.run_path(str(training / "train.py"))["train"]("durak", 32, 0)
    monkeypatch.chdir(tmp_path)
    np.savez("durak.npz", weights=weights, bias=bias)
    contest = Arena.set_up("durak", [str(training / "policy.py"), "random"], games=2, seed=0)
    policy, _ = contest.run(jobs=1)
    assert policy.wins + policy.losses + policy.draws == 2
