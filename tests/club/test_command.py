"""`p2pcards club`, with real programs as its members."""

import json
import re
import subprocess

import pytest

from tests.cli.processes import TIMEOUT, Processes, unique_name
from tests.support import COMMAND, p2pcards


@pytest.mark.slow
def test_json_has_only_the_ranking_and_everybody_exits_0(tmp_path):
    name, out = unique_name(), tmp_path / "season"
    flags = ["--players=2", "--rounds=1", "--json", "--no-phones", "-o", "deck=24", "--port=0"]
    command = [
        *COMMAND,
        "club",
        *flags,
        f"--name={name}",
        f"--home={tmp_path}/club",
        f"--out={out}",
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with Processes(tmp_path) as processes, subprocess.Popen(command, **pipes) as club:
        try:
            said = next(line for line in club.stderr if "Invite: " in line)
            members = [
                processes.start(who, "join", table, "--wait", "--bot", "greedy", "--port=0")
                for who, table in (("Ann", said.split()[-1]), ("Boris", name))
            ]
            ranking, log = club.communicate(timeout=TIMEOUT)
        finally:
            club.kill()
        assert [club.returncode, *(each.wait() for each in members)] == [0, 0, 0], log
    first, second = map(json.loads, ranking.splitlines())
    assert list(first) == ["place", "name", "key", "points"]
    assert (first["place"], second["place"], first["points"] + second["points"]) == (1, 2, 3)
    for each in members:
        assert "Round 1, table 1" in each.output
        assert f"Champion: {first['name']}" in each.output
    assert re.search(f"(?m){name}.*{first['name']}$", p2pcards("standings", out).stdout)


@pytest.mark.long
@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--players", "201"], "from 2 to 200 players"),
        (["--rounds", "0"], "from 1 to 50 rounds"),
        (["daupun", "--seats", "4"], "can't be played with 4 seats"),
        (["-o", "teams=yes", "--players", "3"], "a table takes 4"),
    ],
)
def test_a_night_that_could_not_be_played_is_refused(tmp_path, flags, said):
    done = p2pcards("club", *flags, "--home", tmp_path, "--no-browser")
    assert (done.returncode, said in done.stderr) == (2, True), done.stderr


@pytest.mark.slow
def test_a_club_never_takes_the_players_own_home(tmp_path):
    flags = "--players=2", "--no-phones", "--port=0"
    with Processes(tmp_path) as processes:
        club = processes.run(*COMMAND, "club", *flags, env={"P2PCARDS_HOME": str(tmp_path / "own")})
        club.expect("Invite: ")
    assert [path.name for path in (tmp_path / "own").iterdir()] == ["club"]
