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


def test_it_is_told_to_upgrade_for_a_newer_house_rule_and_the_table_goes_on(old_command, processes):
    name = unique_name()
    table = "host", "durak", "--preset", "two", "--bots", 2, "--games", 2, "-o", "deck=24"
    host = start(processes, COMMAND, name, *table)
    old = start(processes, old_command, "West", "join", name)
    assert old.wait() == 2
    assert "needs version 2 of the rules" in old.output and "Upgrade" in old.output
    guest = start(processes, COMMAND, "East", "join", name)
    assert (host.wait(), guest.wait()) == (0, 0)
    found = processes.assert_all_fair(2, matches=2)
    assert all(each["losers"] in ([], [0, 2], [1, 3]) for each in found)

    audit = processes.run(*old_command, "audit", *processes.folder.glob("out/East/*"))
    assert audit.wait() == 4
    assert "Upgrade" in audit.output


def test_at_an_evenings_table_it_makes_everybody_play_version_1(old_command, processes):
    name = unique_name()
    table = "host", "durak", "--evening", "--seats", 3, "--games", 2, "-o", "deck=24"
    host = start(processes, COMMAND, name, *table)
    guests = [start(processes, old_command, "West", "join", name)]
    guests.append(start(processes, COMMAND, "East", "join", name))
    assert [each.wait() for each in (host, *guests)] == [0, 0, 0]
    assert "played as release 1.0 plays" in host.output
    assert [each["started"] for each in processes.assert_all_fair(3, matches=2)] == [None] * 6


def test_it_is_shown_a_nodes_other_tables_but_none_that_has_no_host(old_command, processes):
    name, config = unique_name(), processes.folder / "node.toml"
    config.write_text('[[table]]\nbot = "none"\n[[table]]\ngame = "daupun"\n')
    processes.start(name, "node", "--config", config).expect("daupun")
    listed = processes.run(*old_command, "tables")
    listed.wait()
    [line] = [line for line in listed.output.splitlines() if name in line]
    assert "Daupun" in line
