"""The arena: its pairing, its statistics and its command."""

import json
import random
import re
import subprocess
from dataclasses import replace

import pytest
import typer
from typer.testing import CliRunner

from p2pcards import P2PCardsError, Simulator
from p2pcards.bots.arena import Arena
from p2pcards.bots.tally import ArenaRow, DealTally
from p2pcards.cli.commands.arena import arena
from tests.bots.support import EXAMPLES, command, python_bot
from tests.support import COMMAND


@pytest.fixture
def run(monkeypatch):
    monkeypatch.setenv("P2PCARDS_LANG", "en")
    app = typer.Typer()
    app.command()(arena)
    return lambda *words: CliRunner().invoke(app, words, catch_exceptions=False).stdout


@pytest.mark.parametrize(("game", "seats"), [("durak", 2), ("durak", 3), ("daupun", 2)])
def test_pairing_cancels_luck_so_that_equal_bots_tie_exactly(game, seats):
    standings = Arena.set_up(game, ["greedy"], seats=seats, games=12, seed=1).run(jobs=1)
    assert len({(row.wins, row.losses, row.draws) for row in standings}) == 1
    assert standings[0].win_rate == pytest.approx(1 - 1 / seats)


@pytest.mark.parametrize(
    ("bots", "seats", "rows"),
    [
        (["greedy", "random"], None, ["greedy", "random"]),
        (["greedy", "random"], 6, ["greedy", "random"]),
        (["greedy", "random", "random"], None, ["greedy + random", "random"]),
    ],
)
def test_with_teams_it_counts_by_team(bots, seats, rows):
    contest = Arena.set_up("durak", bots, seats=seats, options={"teams": "yes"}, games=20, seed=1)
    first, second = contest.run(jobs=1)
    assert ([first.bot, second.bot], contest.deals) == (rows, 10)
    assert (first.wins, first.losses) == (second.losses, second.wins)
    assert first.wins + first.losses + first.draws == 20
    assert first.wins > first.losses


def test_the_seed_decides_the_results_and_the_number_of_processes_does_not():
    def results(seed, jobs):
        contest = Arena.set_up("durak", ["random"], options={"deck": 24}, games=30, seed=seed)
        standings = contest.run(jobs)
        assert {row.wins + row.losses + row.draws for row in standings} == {30}
        return [replace(row, ms_per_move=0) for row in standings]

    assert results(1, jobs=1) == results(1, jobs=2) != results(2, jobs=1)


@pytest.mark.parametrize("shared_luck", [0, 1])
def test_the_interval_covers_the_truth_however_a_deals_games_hang_together(shared_luck):
    rng, covered = random.Random(1), 0
    for _ in range(400):
        deals = []
        for _ in range(100):
            first = rng.random() < 0.8
            wins = first + (first if shared_luck else rng.random() < 0.8)
            deals.append(DealTally(wins, 2 - wins))
        low, high = ArenaRow.of("bot", deals).interval
        covered += low <= 0.8 <= high
    assert 0.92 <= covered / 400 <= 0.98


def test_a_clean_sweep_still_leaves_doubt_and_draws_alone_give_no_rate():
    assert ArenaRow.of("bot", [DealTally(wins=2)] * 10).interval == pytest.approx(
        (0.722, 1), abs=1e-3
    )
    assert ArenaRow.of("bot", [DealTally(draws=2)]).win_rate is None


def test_the_command_plays_the_examples_and_prints_json(run):
    bots = [str(EXAMPLES / "thrifty.py"), command(EXAMPLES / "lines.py")]
    words = ["--seats=3", "-o", "deck=24", "--preset=perevodnoy", "--games=2", "--json"]
    results = json.loads(run("durak", *bots, *words))
    assert (results["games"], results["deals"], results["seats"]) == (3, 1, 3)
    assert (results["options"]["variant"], results["options"]["deck"]) == ("perevodnoy", 24)
    assert [row["bot"] for row in results["bots"]] == [*bots, bots[1]]
    assert {row["wins"] + row["losses"] + row["draws"] for row in results["bots"]} == {3}


def test_the_command_prints_a_table(run):
    heading, first, _, summary = run("durak", "greedy", "--games=1", "--seed=2").splitlines()
    assert "95% interval" in heading
    assert first.split()[:5] == ["greedy", "1", "1", "0", "50.0%"]
    assert summary.startswith("2 games: 1 deal from seed 2")


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_faulty_bot_stops_the_arena_with_the_reason(jobs, tmp_path):
    bot = python_bot(tmp_path, "def choose(view): return 'dance'")
    with pytest.raises(P2PCardsError, match=r"no legal move\. This game has no move dance"):
        Arena.set_up("durak", [bot, "greedy"], games=100, seed=0).run(jobs)


def test_more_bots_than_seats_are_refused():
    with pytest.raises(P2PCardsError, match="from one to 2 bots"):
        Arena.set_up("durak", ["greedy"] * 3, seats=2, games=2, seed=0)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_crash_shows_the_bots_own_traceback_once(jobs, tmp_path):
    python_bot(tmp_path, "def choose(view):\n    return {}['no such key']")
    command = [*COMMAND, "arena", "durak", "mine.py", "greedy", f"--jobs={jobs}"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr.count("Traceback")) == (2, 1)
    assert re.findall(r'File ".*?(\w+\.py)", line (\d+)', done.stderr) == [("mine.py", "2")]
    assert "KeyError: 'no such key'\nThe bot 'mine.py' crashed" in done.stderr


def test_a_command_that_shuts_its_output_first_is_still_heard_out(tmp_path, capfd):
    source = "import os, time; os.close(1); time.sleep(0.1); os.write(2, b'last words')"
    with pytest.raises(P2PCardsError, match="crashed"):
        Arena.set_up("durak", [command(python_bot(tmp_path, source))], games=1, seed=0).run(1)
    assert "last words" in capfd.readouterr().err


def test_an_illegal_move_is_named_with_all_that_it_takes_to_repeat_it(tmp_path):
    source = "def choose(view): return view.legal[0] if len(view.moves) < 4 else 'attack 2S'"
    with pytest.raises(P2PCardsError) as stopped:
        Arena.set_up("durak", [python_bot(tmp_path, source)], games=2, seed=7).run(1)
    told = str(stopped.value)
    assert "It answered 'attack 2S'.\nThat was move 5 of deal 1 (seed 7;" in told
    again = Simulator("durak", seed=int(re.search(r"seed=(\d+)", told)[1]))
    for _ in range(4):
        again.play(again.legal()[0])
    hand = " ".join(again.view(again.due).hand)
    assert f"in seat {again.due}.\nIts hand: {hand}\nLegal: {again.legal()[0]}" in told
