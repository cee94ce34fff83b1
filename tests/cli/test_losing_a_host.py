"""An evening's host is killed, and real commands go on without it or come back to it."""

import json

import pytest

from tests.cli.processes import Processes, unique_name
from tests.lan.conftest import lan  # noqa: F401
from tests.support import on_posix

SHORT = "-o", "deck=24"
BOT = "--bot", "greedy"


@pytest.fixture
def processes(tmp_path):
    with Processes(tmp_path) as processes:
        yield processes


@pytest.mark.parametrize(
    "is_taken_over",
    [
        pytest.param(False, id="at once", marks=pytest.mark.slow),
        pytest.param(True, id="after a takeover", marks=pytest.mark.long),
    ],
)
def test_a_node_that_is_restarted_in_its_first_deal_files_all_three(is_taken_over, processes):
    name, command = unique_name(), ("node", "--bot", "none", "--games", 3, *SHORT, "--log", "json")
    node = processes.start(name, *command)
    table = json.loads(node.expect('"opened"'))["table"]
    delay = 0.3 if is_taken_over else 0.1
    guests = [
        processes.start(each, "join", table, *BOT, "--delay", delay) for each in ("Ann", "Bo")
    ]
    guests[0].expect("attacks with")
    node.kill()
    assert '"played"' not in node.output
    if is_taken_over:
        guests[0].expect("the host now")
    node = processes.start(name, *command)
    assert [each.wait() for each in guests] == [0, 0]
    filed = {json.loads(node.expect('"played"'))["match"] for _ in range(3)}
    assert {each["match"] for each in processes.assert_all_fair(3, matches=3)} == filed


def between_matches(processes, *flags):
    """Return an evening's host, its invite, and a guest. They have played once, and wait."""
    name = unique_name()
    host = processes.start_at_terminal(name, "host", "durak", "--evening", *SHORT, *flags)
    host.name, host.table = name, host.expect("Table ").split()[1].rstrip(":")
    invite = host.expect("Invite: ").split()[1]
    east = processes.start_at_terminal("East", "join", invite)
    for answer, question in (("resign", "Match code"), ("yes", "Type yes to confirm")):
        east.expect(question)
        east.type(answer)
    for person in (host, east):
        person.expect("Again?")
    return host, invite, east


def assert_dealt_in(late, east):
    east.expect("Late")
    east.type("yes")
    assert "Late" in east.expect(", with ")
    assert late.expect("Match code") == east.expect("Match code")


@pytest.mark.long
@on_posix("pseudo-terminal")
@pytest.mark.parametrize("way", ["nothing", "id", "invite"])
def test_whoever_comes_as_the_host_dies_gets_in(way, processes, lan):  # noqa: F811
    lan.tool("up", 1)  # On a shared loopback, `join` could pick another test's table.
    processes.command = [*lan.on(1), *processes.command]
    host, invite, east = between_matches(processes)
    host.kill()
    named = {"nothing": [], "id": [host.table], "invite": [invite]}[way]
    late = processes.start("Late", "join", "--wait", *named, *BOT)
    east.expect("You are the host now")
    assert_dealt_in(late, east)


@pytest.mark.long
@on_posix("pseudo-terminal")
def test_the_old_invite_works_after_a_takeover_with_its_author_gone(processes):
    host, invite, east = between_matches(processes)
    host.kill()
    east.expect("You are the host now")
    assert_dealt_in(processes.start("Late", "join", invite, *BOT), east)


@pytest.mark.long
@on_posix("pseudo-terminal")
def test_a_private_tables_old_invite_works_once_its_author_is_a_guest(processes):
    host, invite, east = between_matches(processes, "--private")
    host.kill()
    east.expect("You are the host now")
    new_invite = east.expect("Invite: ").split()[1]
    processes.start("South", "join", new_invite, *BOT).expect("Tonight")
    back = processes.start(host.name, "resume", *BOT)
    back.expect("East is the host now")
    assert_dealt_in(processes.start("Late", "join", invite, *BOT), east)
