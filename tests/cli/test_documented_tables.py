"""What the docs promise of a table, by the commands and `p2pcards.api` alone.

Nothing here knows how a table works inside, so a change to that must leave this file as it is.
"""

import json
import os
import re
import sys
from contextlib import ExitStack

import pytest
import trio

from p2pcards import api
from tests.cli.processes import TIMEOUT, Processes, unique_name
from tests.support import on_posix, p2pcards

pytestmark = pytest.mark.slow

SHORT = "-o", "deck=24"
# Seat 0 deals first and seldom loses, so a dealer who never changed would show.
SERIES = *SHORT, "-o", "dealer=0", "--games", 2
STRONG, WEAK = ("--bot", "greedy"), ("--bot", "random")
STALLING = "--delay", 600
# Only the commands take their interface from the environment.
LOOPBACK = "127.0.0.1"

# A UDP socket that is only connected is allowed: that looks a route up.
TELLING_OF_SOCKETS = """
import runpy, socket, sys

def tell(event, arguments):
    is_ip = event == "socket.__new__" and arguments[1] in (socket.AF_INET, socket.AF_INET6)
    is_tcp = is_ip and arguments[2] != socket.SOCK_DGRAM
    if is_tcp or event in ("socket.bind", "socket.sendto", "socket.sendmsg"):
        print("A socket was opened.", file=sys.stderr, flush=True)

sys.addaudithook(tell)
runpy.run_module("p2pcards", run_name="__main__")
"""


@pytest.fixture
def processes(tmp_path):
    with Processes(tmp_path) as processes:
        yield processes


@pytest.fixture
def at_terminal(processes):
    """Like `processes.start`, but what is typed comes from a terminal."""
    with ExitStack() as stack:

        def start(*arguments):
            ours, theirs = os.openpty()
            stack.callback(os.close, ours)
            stack.callback(os.close, theirs)
            redirect = "sh", "-c", 'exec "$@" <"$0"', os.ttyname(theirs)
            process = processes.start(*arguments, prefix=redirect)
            process.type = lambda line: os.write(ours, f"{line}\n".encode())
            return process

        yield start


def history(processes, name):
    return json.loads(p2pcards("history", "--json", "--home", processes.home(name)).stdout)


def played(process):
    """The audits of the transcripts that a command has named, in that order."""
    return api.audit(*re.findall(r"(?m)Transcript: (.+)$", process.output))


def losses(matches, name):
    return sum(each["seats"].index(name) in each["losers"] for each in matches)


def assert_a_series(matches, count):
    """So many fair matches, each dealt by the last one's durak, or after a draw by its dealer."""
    assert [each["verdict"] for each in matches] == ["fair"] * count
    assert len({each["match"] for each in matches}) == count
    due = matches[0]["seats"][0]
    for each in matches:
        assert each["seats"][each["options"]["dealer"]] == due
        due = each["seats"][each["losers"][0]] if each["losers"] else due


def assert_tally(process, matches):
    tally = ", ".join(f"{name} {losses(matches, name)}" for name in matches[0]["seats"])
    last = re.findall("Losses after .*", process.output)[-1]
    assert last == f"Losses after {len(matches)} matches: {tally}"


def resign(person):
    person.expect("Match code")
    person.type("resign")
    person.expect("Type yes to confirm")
    person.type("yes")


def test_play_plays_so_many_matches_with_a_tally(processes):
    me = processes.start("Me", "play", "durak", *SHORT, "-o", "dealer=1", "--games", 3)
    for line in ("resign", "yes") * 3:
        me.type(line)
    assert me.wait() == 0
    assert [(each["options"]["dealer"], each["losers"]) for each in played(me)] == [
        (1, [0]),
        (0, [0]),
        (0, [0]),
    ]
    assert re.findall("Losses after (.*)", me.output) == [
        "1 match: Me 1, Me bot 1 0",
        "2 matches: Me 2, Me bot 1 0",
        "3 matches: Me 3, Me bot 1 0",
    ]
    assert "Again?" not in me.output
    assert history(processes, "Me")["evenings"] == []


def test_an_evening_closes_after_so_many_deals_and_its_score_stays_in_the_history(processes):
    name = unique_name()
    host = processes.start(name, "host", "durak", "--evening", *SERIES, *STRONG)
    guest = processes.start("Guest", "join", host.expect("Invite: ").split()[1], *WEAK)
    assert (host.wait(), guest.wait()) == (0, 0)
    assert_a_series(matches := played(host), 2)
    score = {each: (2, losses(matches, each), 0) for each in (name, "Guest")}
    for who, process in ((name, host), ("Guest", guest)):
        rows = re.findall(r"(?m)^(\S+) +(\d) +(\d) +(\d)$", process.output)
        assert {each: tuple(map(int, numbers)) for each, *numbers in rows} == score
        [evening] = history(processes, who)["evenings"]
        assert (evening["game"], evening["deals"]) == ("durak", 2)
        kept = {
            row["name"]: (row["deals"], row["losses"], row["forfeits"]) for row in evening["score"]
        }
        assert kept == score


async def test_a_program_hosts_so_many_matches(processes):
    name, results = unique_name(), []

    async def host(task_status):
        results[:] = await api.host(
            "durak",
            bot="greedy",
            options={"deck": 24, "dealer": 0},
            games=2,
            name=name,
            home=processes.home(name),
            interface=LOOPBACK,
            out=processes.folder,
            task_status=task_status,
        )

    with trio.fail_after(TIMEOUT):
        async with trio.open_nursery() as nursery:
            guest = processes.start("Guest", "join", await nursery.start(host), *WEAK)
    assert guest.wait() == 0
    assert_a_series(matches := api.audit(*(each.transcript for each in results)), 2)
    assert [(each.match, each.seat, each.verdict, each.losers) for each in results] == [
        (each["match"], 0, "fair", each["losers"]) for each in played(guest)
    ]
    assert_tally(guest, matches)
    assert history(processes, name)["evenings"] == []


def test_a_nodes_bot_plays_so_many_matches_with_a_guest(processes):
    name = unique_name()
    node = processes.start(name, "node", *SERIES, *STRONG, "--log", "json")
    guest = processes.start("Guest", "join", json.loads(node.expect('"opened"'))["table"], *WEAK)
    assert guest.wait() == 0
    assert_a_series(matches := played(guest), 2)
    assert_tally(guest, matches)
    for each in matches:
        assert json.loads(node.expect('"played"'))["match"] == each["match"]
    assert history(processes, "Guest")["evenings"] == []
    assert node.popen.poll() is None


def test_headless_guests_leave_a_node_with_no_seat_after_so_many_deals(processes):
    node = processes.start(unique_name(), "node", *SERIES, "--bot", "none", "--log", "json")
    table = json.loads(node.expect('"opened"'))["table"]
    ann = processes.start("Ann", "join", table, *STRONG)
    ann.expect("Seated (1 of 2)")
    bo = processes.start("Bo", "join", table, *WEAK)
    assert (ann.wait(), bo.wait()) == (0, 0)
    assert_a_series(matches := played(ann), 2)
    for each in matches:
        assert json.loads(node.expect('"played"'))["match"] == each["match"]
    for name in ("Ann", "Bo"):
        assert re.search(f"(?m)^{name} +2 +{losses(matches, name)} +0$", bo.output), bo.output
    assert [each["deals"] for each in history(processes, "Bo")["evenings"]] == [2]
    assert node.popen.poll() is None


def test_a_hosts_series_killed_in_its_first_match_is_resumed_to_its_last(processes):
    name = unique_name()
    host = processes.start(name, "host", "durak", *SERIES, *STRONG, *STALLING)
    guest = processes.start("Guest", "join", host.expect("Invite: ").split()[1], *WEAK)
    for process in (host, guest):
        process.expect("Match code")
    for process in (host, guest):
        process.kill()
    back = [processes.start(who, "resume") for who in (name, "Guest")]
    assert [each.wait() for each in back] == [0, 0]
    assert_a_series(matches := played(back[0]), 2)
    assert f"Match {matches[0]['match'][:8]}" in host.output
    for process in back:
        assert_tally(process, matches)
    past = history(processes, name)
    assert (len(past["matches"]), past["evenings"]) == (2, [])


@on_posix("pair of sockets but by TCP, and trio needs one")
def test_play_stays_off_the_network_and_so_does_resuming_it_to_its_last_match(tmp_path):
    with Processes(tmp_path, [sys.executable, "-c", TELLING_OF_SOCKETS]) as processes:
        first = processes.start("Me", "play", "durak", *SERIES, *STRONG, *STALLING)
        first.expect("Match code")
        first.kill()
        back = processes.start("Me", "resume")
        assert back.wait() == 0
        assert "A socket was opened" not in first.output + back.output
        assert_a_series(matches := played(back), 2)
        assert_tally(back, matches)
        # Where there is one, it is noticed.
        processes.start(unique_name(), "host", "durak").expect("A socket was opened")


def stalled_match(processes, *flags):
    """A headless host, and a guest called Boris who never moves."""
    host = processes.start(unique_name(), "host", "durak", *SHORT, *STRONG, *flags)
    invite = host.expect("Invite: ").split()[1]
    boris = processes.start("Boris", "join", invite, *WEAK, *STALLING)
    for process in (host, boris):
        process.expect("Match code")
    return host, boris, invite


def test_a_lone_match_that_is_forfeited_exits_3(processes):
    host, boris, _ = stalled_match(processes, "--forfeit-after", 1)
    boris.kill()
    assert host.wait() == 3
    assert [(each["forfeit"], each["losers"]) for each in played(host)] == [([1], None)]


def test_giving_a_match_up_ends_the_other_command_with_3(processes):
    host, boris, _ = stalled_match(processes)
    boris.kill()
    assert p2pcards("resume", "--abandon", "--home", processes.home("Boris")).returncode == 0
    assert (host.wait(), "Boris gave this match up" in host.output) == (3, True), host.output


def test_one_more_at_a_plain_table_is_told_that_it_is_full_even_if_willing_to_wait(processes):
    *_, invite = stalled_match(processes)
    comers = ("Late", "join"), ("Patient", "join", "--wait")
    for late in [processes.start(*each, invite, *WEAK) for each in comers]:
        assert (late.wait(), "table is full" in late.output) == (2, True), late.output


async def test_whoever_finds_a_hosts_table_filled_takes_another_like_it(processes):
    name, results = unique_name(), []
    processes.start(name, "node", *SHORT, *STRONG).expect("opened")

    async def join(guest):
        home = processes.home(guest)
        results.extend(
            await api.join(name, bot="greedy", name=guest, home=home, interface=LOOPBACK)
        )

    # In one program they look at the same moment, and so both choose the one table that is open.
    with trio.fail_after(TIMEOUT):
        async with trio.open_nursery() as nursery:
            for guest in ("Ann", "Bo"):
                nursery.start_soon(join, guest)
    assert sorted((each.names, each.verdict) for each in results) == [
        ([name, "Ann"], "fair"),
        ([name, "Bo"], "fair"),
    ]


def test_only_an_evenings_table_is_listed_as_one(processes):
    expected = {}
    for command, is_evening in (
        ("host durak", False),
        ("host durak --games 2", False),
        ("host durak --evening", True),
        ("node --bot greedy", False),
        ("node --bot none", True),
    ):
        expected[name := unique_name()] = is_evening
        processes.start(name, *command.split())
    for process in processes.started:
        process.expect("Invite: ", "opened")
    listed = map(json.loads, p2pcards("tables", "--json", "--wait", 4).stdout.splitlines())
    assert {t["host"]: t["evening"] for t in listed if t["host"] in expected} == expected


@on_posix("pseudo-terminal")
@pytest.mark.parametrize("command", ["play", "host"])
def test_again_is_asked_after_the_last_match_against_ones_own_bots(command, at_terminal):
    me = at_terminal(unique_name(), command, "durak", "--bots", 1, *SHORT, "--games", 2)
    resign(me)
    for answer in ("yes", "no"):
        resign(me)
        me.expect("Again?")
        me.type(answer)
    assert (me.wait(), me.output.count("Again?")) == (0, 2)
    assert [each["losers"] for each in played(me)] == [[0]] * 3
    assert_tally(me, played(me))


@on_posix("pseudo-terminal")
def test_a_nodes_bot_plays_again_until_the_person_says_no(processes, at_terminal):
    node = processes.start(unique_name(), "node", *SHORT, *STRONG, "--log", "json")
    me = at_terminal("Me", "join", json.loads(node.expect('"opened"'))["table"])
    for answer in ("yes", "no"):
        resign(me)
        me.expect("Again?")
        me.type(answer)
    assert me.wait() == 0
    assert [(each["verdict"], each["losers"]) for each in played(me)] == [("fair", [1])] * 2
    assert history(processes, "Me")["evenings"] == []


@on_posix("pseudo-terminal")
@pytest.mark.parametrize("has_said_yes", [False, True])
def test_nobody_is_left_at_again_once_the_other_has_gone(has_said_yes, at_terminal):
    host = at_terminal(unique_name(), "host", "durak", *SHORT)
    guest = at_terminal("Guest", "join", host.expect("Invite: ").split()[1])
    resign(guest)
    for person in (host, guest):
        person.expect("Again?")
    stays, goes = (host, guest) if has_said_yes else (guest, host)
    if has_said_yes:
        stays.type("yes")
        stays.expect("Waiting for the others")
    goes.type("no")
    assert (goes.wait(), stays.wait()) == (0, 0)
    assert [each["verdict"] for each in played(stays)] == ["fair"]
