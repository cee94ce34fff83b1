"""The example game, installed as its author would install it."""

import importlib
import json
import re
import subprocess
import sys

import pytest

from p2pcards import wire
from p2pcards.audit.verdict import judge
from p2pcards.games import Lacks, Needs, engine, registry
from p2pcards.games.page_files import page_files
from tests import cheats, plugins
from tests.cli.processes import Processes, unique_name
from tests.plugins import EXAMPLE
from tests.support import p2pcards
from tests.table import Table

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    target = tmp_path_factory.mktemp("plugin")
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, "--no-index", "--target", target, EXAMPLE], check=True)
    return {"PYTHONPATH": str(target)}


@pytest.fixture
def registered(installed):
    with plugins.found_in(installed["PYTHONPATH"]):
        yield


def test_it_is_short_and_needs_only_the_public_names():
    sources = [path.read_text("utf-8") for path in EXAMPLE.glob("misere/*.py")]
    assert max(len(source.splitlines()) for source in sources) <= 100
    imports = re.findall(r"(?m)^from (p2pcards\S*) import (.*)", "".join(sources))
    assert {module for module, _ in imports} == {
        "p2pcards",
        "p2pcards.games",
        "p2pcards.games.boards",
    }
    for module, names in imports:
        assert set(names.split(", ")) <= set(importlib.import_module(module).__all__)


def test_its_page_and_its_russian_are_installed_with_it(registered, installed):
    assert page_files(registry.find_game("misere")).keys() == {"board.js", "board.css"}
    assert p2pcards("rules", "misere", "--lang=ru", env=installed).stdout.startswith(
        "Мизер\nБерите"
    )


def test_it_is_played_in_a_terminal_on_its_own_board(installed):
    played = p2pcards("play", "misere", "--lang=ru", stdin="resign\nyes\n", env=installed)
    assert played.returncode == 0
    assert "0 взяток" in played.stdout and "Мизер достаётся: " in played.stdout


def test_its_own_test_runs_the_kit(registered):
    scope = {}
    exec((EXAMPLE / "test_misere.py").read_text("utf-8"), scope)
    scope["test_it_keeps_the_contract"]()
    assert "misere" in registry.game_names()


def test_it_plays_over_the_network_and_audits(installed, tmp_path):
    demo = p2pcards("demo", "misere", "--seats", 3, "--out", tmp_path, env=installed)
    assert demo.returncode == 0, demo.stderr
    audit = p2pcards("audit", "--json", *tmp_path.iterdir(), env=installed)
    found = list(map(json.loads, audit.stdout.splitlines()))
    assert [(f["verdict"], len(f["moves"])) for f in found] == [("fair", 18)] * 3
    without = p2pcards("audit", "--json", next(tmp_path.iterdir()))
    assert (without.returncode, json.loads(without.stdout)["culprits"]) == (4, [])
    assert "not installed" in without.stdout


def test_it_plays_with_the_example_of_release_1_0(installed, tmp_path):
    plugins.install_1_0(tmp_path / "site")
    name = unique_name()
    with Processes(tmp_path) as processes:
        flags = "--bot", "greedy", "--bots", 1
        host = processes.start(name, "host", "misere", *flags, env=installed)
        host.expect("Seated")
        flags = "--bot", "search", "--home", tmp_path / "guest"
        guest = p2pcards("join", name, *flags, env=plugins.environment(tmp_path / "site"))
    assert (guest.returncode, "Fair: " in guest.stdout) == (0, True)


def test_a_peer_that_lacks_the_game_is_told_before_it_sits(installed, tmp_path):
    name = unique_name()
    with Processes(tmp_path) as processes:
        host = processes.start(name, "host", "misere", "--bot", "greedy", env=installed)
        host.expect("Seated")
        guest = p2pcards("join", name, "--bot", "greedy", "--home", tmp_path / "guest")
    assert (guest.returncode, "'misere' is not installed" in guest.stderr) == (2, True)
    assert "2 of 3" not in host.output


def test_failing_to_follow_suit_is_refused_with_evidence(registered):
    table = Table("misere", 3, seed=1)
    seat, view = cheats.run_to_move(table, lambda view: 0 < len(view.legal) < len(view.hand))
    card = next(card for card in view.hand if card.suit != view.table["trick"][0][1].suit)
    [claim] = engine.examine(table.referee.game, view.complete(f"play {card}")).claims
    needs = Needs([card], [Lacks(claim.cards, "")])
    step = table.referee.step
    table.send(
        table.entry(seat, wire.encode(cheats.disclosing(table, seat, f"play {card}", needs)))
    )
    found = judge(table.transcript())
    assert (found.verdict, found.culprits, table.referee.step) == ("cheated", [seat], step)
    assert "You must follow suit." in str(found.reason)


def test_a_broken_plugin_hides_no_other_game(tmp_path):
    info = tmp_path / "broken-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: broken\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[p2pcards.games]\nbroken = nowhere:Game\n")
    env = {"PYTHONPATH": str(tmp_path)}
    assert "durak" in p2pcards("rules", env=env).stdout
    assert "installed but broken" in p2pcards("rules", "broken", env=env).stderr
