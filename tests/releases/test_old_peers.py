"""Each earlier release, installed from this repository's history, meets this version."""

import json
import subprocess
import sys

import pytest

from tests.cli.processes import Processes, unique_name
from tests.support import COMMAND, FIRST_RELEASE, needs, p2pcards, unpack

# Each has a module that no other version has, so it can't be the checkout's package by mistake.
RELEASES = {"1.0": (FIRST_RELEASE, "node.sitting"), "1.1": ("b252659", "table.waiting_room")}
BOT = "--bot", "greedy", "--patience", 60
SLOWLY = *BOT, "--delay", 0.2
THEIR_ADVICE = "runs another version of p2pcards. Upgrade whichever is older."
OUR_ADVICE = "runs an older version of p2pcards, and must upgrade"

pytestmark = pytest.mark.long  # It builds both releases.


@pytest.fixture(scope="module")
def installed():
    return {}


@pytest.fixture(params=RELEASES)
def old(request, installed, tmp_path_factory):
    """This is the command of an earlier release."""
    commit, module = RELEASES[request.param]
    if commit not in installed:
        source, site = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("site")
        needs(unpack(commit, source), f"git, and a history with commit {commit}")
        pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-build-isolation"]
        subprocess.run([*pip, "--no-index", "--target", site, source], check=True)
        installed[commit] = str(site)
    start = f"import sys; sys.path.insert(0, {installed[commit]!r}); import p2pcards.{module}"
    return [sys.executable, "-c", f"{start}; from p2pcards.__main__ import main; main()"]


@pytest.fixture
def processes(tmp_path):
    with Processes(tmp_path) as processes:
        yield processes


def start(processes, command, *arguments):
    processes.command = command
    return processes.start(*arguments)


def open_table(processes, command, *flags):
    """Return its host, and the host's address and invite."""
    host = start(processes, command, unique_name(), "host", "durak", "-o", "deck=24", *flags, *BOT)
    address = host.expect("Friends run").rstrip(")").split()[-1]
    return host, address, host.expect("Invite: ").split()[1]


def interrupt_a_match(processes, old, *flags):
    """Kill a host and its guest in the middle of their first match, and return their names."""
    names = unique_name(), "East"
    host = start(processes, old, names[0], "host", "durak", *flags, *SLOWLY)
    guest = start(processes, old, names[1], "join", host.expect("Invite: ").split()[1], *SLOWLY)
    for peer in (host, guest):
        peer.expect("attacks with")
    for peer in (host, guest):
        peer.kill()
    assert "Fair" not in host.output + guest.output
    return names, host.output


def test_it_is_told_to_upgrade_and_the_table_goes_on(old, processes):
    host, address, invite = open_table(processes, COMMAND)
    for way in (address, invite):
        comer = start(processes, old, "West", "join", way, *BOT)
        assert (comer.wait(), THEIR_ADVICE in comer.output) == (2, True), comer.output
    guest = start(processes, COMMAND, "East", "join", invite, *BOT)
    assert (host.wait(), guest.wait()) == (0, 0)
    processes.assert_all_fair(2)

    audit = processes.run(*old, "audit", *processes.folder.glob("out/East/*"))
    assert (audit.wait(), "Upgrade" in audit.output) == (4, True), audit.output


def test_our_host_is_told_of_one_that_looks_for_a_table_by_discovery(old, processes):
    """That release itself can only say that a peer in sight doesn't answer."""
    host, *_ = open_table(processes, COMMAND)
    start(processes, old, "West", "join", unique_name(), *BOT)
    assert "127.0.0.1" in host.expect(f"{OUR_ADVICE} to see this table")


def test_our_user_is_told_that_its_host_must_upgrade(old, processes):
    host, address, invite = open_table(processes, old)
    for way in ([address], [invite], [unique_name(), "--patience", 4]):
        comer = start(processes, COMMAND, "East", "join", *way)
        assert (comer.wait(), OUR_ADVICE in comer.output) == (2, True), comer.output
    assert "another version of p2pcards" in p2pcards("tables", "--wait", 4).stdout
    assert f"{address} runs another version" in p2pcards("doctor", address).stdout
    assert host.popen.poll() is None


@pytest.mark.parametrize("first", [0, 1], ids=["host first", "guest first"])
def test_a_match_that_it_left_interrupted_ends_once_both_have_upgraded(first, old, processes):
    names, before = interrupt_a_match(processes, old)
    early, late = names[first], names[1 - first]
    behind = start(processes, old, late, "resume", *BOT)
    ahead = start(processes, COMMAND, early, "resume", *BOT)
    ahead.expect(f"{late} {OUR_ADVICE}")
    behind.kill()
    assert (start(processes, COMMAND, late, "resume", *BOT).wait(), ahead.wait()) == (0, 0)
    found = processes.assert_all_fair(2)
    assert f"Match {found[0]['match'][:8]}" in before


@pytest.mark.parametrize(
    ("old", "flags"),
    [("1.0", "--games 3"), ("1.1", "--games 3"), ("1.1", "--evening")],
    indirect=["old"],
)
def test_its_series_or_evening_ends_with_the_match_that_was_interrupted(old, flags, processes):
    names, before = interrupt_a_match(processes, old, *flags.split())
    back = [start(processes, COMMAND, name, "resume", *BOT) for name in names]
    assert [each.wait() for each in back] == [0, 0]
    found = processes.assert_all_fair(2)
    assert f"Match {found[0]['match'][:8]}" in before
    for name in names:
        home = "--home", processes.home(name)
        past = json.loads(p2pcards("history", "--json", *home).stdout)
        assert [each["verdict"] for each in past["matches"]] == ["fair"]
        assert "No match was interrupted" in p2pcards("resume", *home).stderr
