"""The two examples that use piles and restocks, installed as their author would install them."""

import importlib
import json
import re
import runpy
import subprocess
import sys

import pytest

from p2pcards import IllegalMove, Simulator
from p2pcards.bots import load
from p2pcards.cards import PACK
from p2pcards.games.registry import find_game
from tests import plugins
from tests.games.test_determinize import worlds_along
from tests.support import ROOT, p2pcards

BOTH = pytest.mark.parametrize("name", ["hearts", "eights"])


@pytest.fixture(scope="module", autouse=True)
def installed(tmp_path_factory):
    target = tmp_path_factory.mktemp("examples")
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-build-isolation"]
    folders = ROOT / "examples" / "hearts", ROOT / "examples" / "eights"
    subprocess.run([*pip, "--no-index", "--target", target, *folders], check=True)
    with plugins.found_in(target):
        yield plugins.environment(target)


@BOTH
def test_it_uses_public_names_only(name):
    sources = "".join(path.read_text("utf-8") for path in ROOT.glob(f"examples/{name}/{name}/*.py"))
    imports = re.findall(r"(?m)^from (p2pcards\S*) import (.*)", sources)
    assert {module for module, _ in imports} == {"p2pcards", "p2pcards.games"}
    for module, names in imports:
        assert set(names.split(", ")) <= set(importlib.import_module(module).__all__)
    assert not re.search(r"\._[a-z]", sources)


@pytest.mark.slow
@BOTH
def test_its_own_test_runs_the_kit(name):
    runpy.run_path(ROOT / "examples" / name / f"test_{name}.py")["test_it_keeps_the_contract"]()


@pytest.mark.long
@BOTH
def test_a_demo_ends_fair_and_its_audit_plays_it_again(name, installed, tmp_path):
    demo = p2pcards("demo", name, "--seats", 4, "--out", tmp_path, env=installed)
    assert demo.returncode == 0, demo.stderr
    found = json.loads(p2pcards("audit", "--json", next(tmp_path.iterdir()), env=installed).stdout)
    sim = Simulator(name, 4, deals=found["deals"])
    for made in found["moves"]:
        sim.play(made["move"])
    assert (found["verdict"], found["losers"]) == ("fair", sim.losers)


def dealt(name, hands, stock="", **options):
    """Seat 0 moves first."""
    top = [card for each in zip(*map(str.split, hands), strict=True) for card in each]
    cards = list(dict.fromkeys([*top, *stock.split(), *PACK]))
    return Simulator(name, len(hands), options, deals=[{"dealer": len(hands) - 1, "deck": cards}])


def play(sim, moves):
    for move in moves.split(", "):
        sim.play(move)
    return sim


def refused(sim, move, why):
    with pytest.raises(IllegalMove, match=why):
        sim.play(move)


def suit_each():
    """After the pass, each seat holds ten cards of its own suit and three of the seat before's."""
    return dealt("hearts", [" ".join(c for c in PACK if c.suit == suit) for suit in "CDSH"])


PASSES = "pass QC KC AC, pass 2D 3D 4D, pass 2S 3S 4S, pass 2H 3H 4H"


def test_everybody_passes_three_before_anybody_receives():
    sim = suit_each()
    refused(sim, "pass 2C 3C", "Pass three")
    refused(sim, "play 2C", "Pass three")
    *first, last = PASSES.split(", ")
    assert len(play(sim, ", ".join(first)).view(1).hand) == 10
    assert play(sim, last).view(1).hand[-3:] == ("QC", "KC", "AC")
    refused(sim, "pass 2C 3C 4C", "no passing now")


def test_the_rules_of_the_tricks():
    sim = play(suit_each(), PASSES)
    refused(sim, "play 3C", "two of clubs leads")
    refused(play(sim, "play 2C"), "play 5D", "follow suit")
    refused(play(sim, "play QC"), "play QS", "No points in the first")
    refused(play(sim, "play 5S"), "play 5H", "No points in the first")
    play(sim, "play 2S, play 5D, play 2D")
    assert play(sim, "play 5H, play 2H").scores == [0, 2, 0, 0]


def test_a_heart_is_not_led_before_one_is_played():
    sim = play(suit_each(), "pass 3C 4C 5C, pass 2D 3D 4D, pass 2S 3S 4S, pass 2H 3H 4H")
    play(sim, "play 2C, play 3C, play 5S, play 2S, play 4C, play 6S, play 3S, play AC")
    refused(sim, "play 2H", "No heart has been played")
    assert "2H" in play(sim, "play KC, play 5C, play 7S, play 5H").view(0).hand
    sim.play("play 2H")


def test_shooting_the_moon():
    sim = suit_each()
    play(sim, "pass 3C 4C 5C, pass 2D 3D 4D, pass 2S 3S 4S, pass QH KH AH")
    play(sim, "play 2C, play 3C, play 5S, play 2S, play 4C, play 6S, play 3S, play AC")
    while sim.due is not None:
        sim.play(sim.legal()[-1])
    assert (sim.scores, sim.losers) == ([0, 26, 26, 26], [1, 2, 3])


def test_a_longer_match_passes_each_way_until_its_target():
    sim, bot, ways = Simulator("hearts", options={"target": 100}, seed=1), load("greedy"), []
    while sim.due is not None:
        view = sim.view(sim.due)
        if len(view.hand) == 13 and view.hands[view.seat].known:
            ways.append({(pile.receiver - pile.owner) % 4 for pile in view.piles})
        sim.play(bot.choose(view))
    assert ways[:5] == [{1}, {3}, {2}, set(), {1}]
    assert max(sim.scores) >= 100 and sum(sim.scores) % 26 == 0


def test_a_guess_at_hearts_remembers_the_pass_and_the_voids():
    tested = 0
    for view, world in worlds_along(Simulator("hearts", seed=2), 2):
        plays = [(seat, move.cards[0]) for seat, move in view.moves if move.cards]
        for number, (seat, card) in enumerate(plays):
            if card.suit != (led := plays[number - number % 4][1].suit):
                assert led not in {each.suit for each in world.view(seat).hand}
        for pile in view.piles:
            if pile.cards and pile.state == "given":
                assert set(pile.cards) - set(dict(map(reversed, plays))) <= set(
                    world.view(pile.receiver).hand
                )
                tested += 1
    assert tested > 40


def test_an_eight_names_a_suit_and_a_draw_needs_an_excuse():
    sim = dealt("eights", ["8S 2H 3H 4H 5H 6H 7H", "2D 3D 4D 5D 6D 7D 9S"], "8D KS")
    assert sim.view(0).table["top card"] == "KS"
    refused(sim, "draw", "a card that you can play")
    refused(sim, "play 8S", "Name a suit")
    refused(sim, "wild 2H hearts", "Only an eight")
    assert [move.suit for move in sim.legal()] == list("SHDC")
    refused(play(sim, "wild 8S H"), "play 9S", "Match the suit")
    assert len(play(sim, "draw, play 2H, play 2D").view(1).hand) == 7


def test_the_discards_go_back_when_the_stock_runs_out():
    for seed in range(100):
        sim, bot = Simulator(find_game("eights"), 6, seed=seed), load("random", seed)
        while sim.due is not None and (sim._game.stock or sim.legal()[0].verb != "draw"):
            sim.play(bot.choose(sim.view(sim.due)))
        if sim.due is not None:
            break
    *under, top = sim._game.discards
    view = play(sim, "draw").view(sim.due)
    assert (view.table["top card"], view.table["stock"]) == (top, len(under) - 1)
    assert len(list(worlds_along(sim, 0, most=10))) > 1
