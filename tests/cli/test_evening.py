"""Evenings, forfeits and "Again?", with real processes."""

import json
import os
import re
import subprocess

import pytest

from tests.cli.processes import Processes, unique_name
from tests.support import COMMAND, on_posix, p2pcards

SHORT = "-o", "deck=24"


@pytest.fixture
def processes(tmp_path):
    with Processes(tmp_path) as processes:
        yield processes


@pytest.mark.long
def test_a_forfeited_deal_counts_and_a_latecomer_plays_the_next(processes):
    name, headless = unique_name(), ("--bot", "greedy", "--forfeit-after", 2)
    table = "host", "durak", "--evening", "--games", 2, "--seats", 3, *SHORT
    host = processes.start(name, *table, *headless)
    east = processes.start("East", "join", name, *headless)
    east.expect("Seated (2 of 3)")
    boris = processes.start("Boris", "join", name, "--bot", "greedy", "--delay", 600)
    boris.expect("Match code")
    late = processes.start("Late", "join", name, "--wait", *headless)
    late.expect("You wait for the next")
    boris.kill()
    assert [each.wait() for each in (host, east, late)] == [0, 0, 0]
    found = {each["match"]: each for each in processes.audit()}.values()
    assert sorted((each["verdict"], each["forfeit"], each["seats"][2]) for each in found) == [
        ("fair", None, "Late"),
        ("unfinished", [2], "Boris"),
    ]
    assert "cheat" not in host.output.lower()
    for process in (host, east, late):
        assert re.search(r"(?m)^Boris +1 +0 +1$", process.output)


@pytest.mark.slow
def test_a_node_with_no_seat_gathers_two_guests_and_files_their_match(processes):
    name = unique_name()
    node = processes.start(name, "node", "--bot", "none", *SHORT)
    guests = [processes.start(each, "join", name, "--bot", "greedy") for each in ("Ann", "Bo")]
    assert [each.wait() for each in guests] == [0, 0]
    assert "has no seat" in guests[0].output and "what a spectator sees" in guests[0].output
    node.expect("played")
    assert sorted(processes.assert_all_fair(3)[0]["seats"]) == ["Ann", "Bo"]


@on_posix("pseudo-terminal")
def test_a_person_at_a_terminal_is_asked_again(tmp_path):
    ours, theirs = os.openpty()
    command = [*COMMAND, "play", "durak", "--home", tmp_path, "--delay", "0"]
    with subprocess.Popen(command, stdin=theirs, stdout=subprocess.PIPE, text=True) as process:

        def answer(question, line):
            assert any(question in said for said in process.stdout)
            os.write(ours, f"{line}\n".encode())

        for again in ("yes", "no"):
            answer("Match code", "resign")
            answer("Type yes to confirm", "yes")
            answer("Again?", again)
        assert process.wait(60) == 0
    os.close(ours)
    os.close(theirs)
    matches = json.loads(p2pcards("history", "--json", "--home", tmp_path).stdout)["matches"]
    assert [(each["verdict"], each["outcome"]) for each in matches] == [("fair", "lost")] * 2


@pytest.mark.slow
@on_posix("pseudo-terminal")
def test_whoever_is_left_at_again_is_told_why_and_the_leaver_is_not(processes):
    host = processes.start_at_terminal(unique_name(), "host", "durak", *SHORT)
    guest = processes.start_at_terminal("Guest", "join", host.expect("Invite: ").split()[1])
    for question, answer in (("Match code", "resign"), ("Type yes to confirm", "yes")):
        guest.expect(question)
        guest.type(answer)
    for person in (host, guest):
        person.expect("Again?")
    guest.type("no")
    assert (guest.wait(), host.wait()) == (0, 0)
    assert "No rematch without Guest." in host.output and "No rematch" not in guest.output
