"""An arena that is interrupted, or stopped by a fault, still gives its totals."""

import json
import os
import signal
import subprocess
import time

import pytest
from typer.testing import CliRunner

from p2pcards.bots.arena import Arena
from p2pcards.bots.outside import BotFault
from p2pcards.cli.main import app
from tests.bots.support import python_bot
from tests.support import COMMAND, on_posix


def arena(*words):
    return CliRunner().invoke(app, ["arena", "durak", "greedy", "random", "--jobs=1", *words])


def stop_at(deal, stop, monkeypatch):
    play_deal = Arena._play_deal

    def until_stopped(contest, number, *rest):
        return stop() if number == deal else play_deal(contest, number, *rest)

    monkeypatch.setattr(Arena, "_play_deal", until_stopped)


def fail():
    raise BotFault("It broke.")


def results_in(printed):
    results = json.loads(printed)
    return results | {"bots": [row | {"ms_per_move": 0} for row in results["bots"]]}


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, None])
def test_the_totals_are_those_of_a_shorter_run(stop, monkeypatch):
    shorter = results_in(arena("--games=6", "--json").stdout)
    stop_at(3, (lambda: signal.raise_signal(stop)) if stop else fail, monkeypatch)
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)  # CI may ignore it.
    try:
        stopped = arena("--games=100", "--json")
    finally:
        signal.signal(signal.SIGINT, handler)
    assert results_in(stopped.stdout) == shorter | {"planned": 100}
    assert stopped.stderr == "Stopped early. Games counted: 6 of 100.\n"
    assert stopped.exit_code == 130 if stop else isinstance(stopped.exception, BotFault)


def test_a_run_that_finished_no_deal_says_so(monkeypatch):
    stop_at(0, lambda: signal.raise_signal(signal.SIGTERM), monkeypatch)
    stopped = arena()
    assert (stopped.exit_code, stopped.stdout) == (130, "")
    assert "there are no totals" in stopped.stderr


@on_posix("SIGTERM to catch")
def test_stopping_does_not_wait_for_workers_whose_bots_are_slow(tmp_path):
    slow = "import time\ndef choose(view): open('thinking', 'w').close(); time.sleep(600)"
    words = ["arena", "durak", python_bot(tmp_path, slow), "greedy", "--jobs=2", "--games=1000000"]
    with subprocess.Popen([*COMMAND, *words], cwd=tmp_path, stderr=subprocess.PIPE) as running:
        try:
            while running.poll() is None and not os.path.exists(tmp_path / "thinking"):
                time.sleep(0.02)
            running.terminate()
            said = running.communicate(timeout=90)[1].decode()
        finally:
            running.kill()
    assert (running.returncode, said.split()[:2]) == (130, ["Stopped", "before"])
    assert "Traceback" not in said
