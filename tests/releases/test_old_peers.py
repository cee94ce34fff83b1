"""Release 1.0 itself, installed from this repository's history, at one table with this version."""

import subprocess
import sys

import pytest

from tests.cli.processes import Processes, unique_name
from tests.support import COMMAND, FIRST_RELEASE, needs, unpack


@pytest.fixture(scope="module")
def old_command(tmp_path_factory):
    source, site = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("site")
    needs(unpack(FIRST_RELEASE, source), f"git, and a history with commit {FIRST_RELEASE}")
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, "--no-index", "--target", site, source], check=True)
    # Only 1.0 has a sitting, so this can't be the checkout's package by mistake.
    start = f"import sys; sys.path.insert(0, {str(site)!r}); import p2pcards.node.sitting"
    return [sys.executable, "-c", f"{start}; from p2pcards.__main__ import main; main()"]


@pytest.fixture
def processes(tmp_path):
    with Processes(tmp_path) as processes:
        yield processes


def start(processes, command, *arguments):
    processes.command = command
    return processes.start(*arguments, "--bot", "greedy", "--patience", 60)


@pytest.mark.parametrize("old", ["host", "guest"])
def test_it_plays_a_match_and_a_rematch_with_this_version(old, old_command, processes):
    commands, name = {"host": COMMAND, "guest": COMMAND, old: old_command}, unique_name()
    table = "host", "durak", "--seats", 3, "--bots", 1, "--games", 2, "-o", "deck=24"
    host = start(processes, commands["host"], name, *table)
    guest = start(processes, commands["guest"], "East", "join", name)
    assert (host.wait(), guest.wait()) == (0, 0)
    processes.assert_all_fair(2, matches=2)


@pytest.mark.parametrize("upgraded", ["host", "guest"])
def test_a_match_that_it_left_interrupted_resumes_here(upgraded, old_command, processes):
    names = {"host": unique_name(), "guest": "East"}
    ways_in = {"host": ["host", "durak"], "guest": ["join", names["host"]]}
    peers = {
        role: start(processes, old_command, names[role], *ways_in[role], "--delay", 0.05)
        for role in names
    }
    peers[upgraded].expect("attacks with")
    peers[upgraded].kill()
    peers[upgraded] = start(processes, COMMAND, names[upgraded], "resume")
    assert [peer.wait() for peer in peers.values()] == [0, 0]
    processes.assert_all_fair(2)
