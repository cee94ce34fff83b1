"""Practice from a decision of a finished match, and from a new deal."""

import random

import pytest

from p2pcards import Simulator
from p2pcards.audit.turns import TurnReader
from p2pcards.games.positions import position_of, simulator_at
from p2pcards.games.registry import as_if_installed, find_game
from tests import plugins
from tests.audit.support import remember, with_identities
from tests.coach.learner import Learner
from tests.table import Table


def after_a_match(game, **options):
    learner = Learner()
    learner.home.set("name", "North")
    table = with_identities(Table(game, 2, options, seed=3), [learner.home.identity])
    remember(learner.home, table.run())
    turns = TurnReader.of_own_seat(learner.home, table.transcript()).read().turns
    return learner, table, turns


def test_with_opened_hands_the_true_cards_are_used_and_moves_can_be_taken_back():
    learner, table, turns = after_a_match("durak", deck=24)
    view = next(view for view, _ in turns[2:] if len(view.legal) > 1)
    moves = len(view.moves)
    learner.start("tryagain", match=table.charter.id.hex(), move=moves)
    said = f"Practice from move {moves + 1} of your match, with the true cards."
    assert learner.practice["says"] == said and not learner.practice["may_take_back"]

    truth = Simulator("durak", 2, view.options, deals=table.referee.opened_deals())
    for _, move in view.moves:
        truth.play(move)
    assert learner.device.practice.setup.position == position_of(
        truth, learner.device.practice.setup.position.seed
    )
    assert learner.match["seats"][1]["hidden"] == view.hands[1].hidden > 0

    start = learner.match
    while not learner.match["ending"]:
        assert learner.play(learner.legal()[0]) is None
    assert learner.reload().match["ending"]
    learner.act("rewind")
    assert learner.legal() and not learner.match["ending"]
    learner.act("rewind", to_the_start=True)
    assert [learner.match[part] for part in ("hand", "log")] == [start["hand"], start["log"]]
    assert len(learner.home.matches()) == 1


def test_without_them_the_guess_fits_what_the_seat_knew_and_says_that_it_is_one():
    learner, table, turns = after_a_match("durak", deck=24, reveal="never")
    view = next(view for view, _ in turns[2:] if len(view.legal) > 1)
    learner.start("tryagain", match=table.charter.id.hex(), move=len(view.moves))
    assert "a guess that fits what you knew" in learner.practice["origin"]
    assert learner.device.practice.view.to_json() == view.to_json()

    learner.send("stoppractising")
    learner.send("tryagain", match=table.charter.id.hex(), move=999)
    while learner.seen["preparing"]:
        reply = learner.send("prepare")
    assert "not a move of yours" in reply["refusal"] and learner.practice is None
    assert "No match has an id" in learner.send("tryagain", match="ffff", move=0)["refusal"]


def test_bots_make_one_move_each_time_that_the_page_asks():
    learner = Learner()
    learner.send("practise", game="durak", seats=3, options={"lead": "after-dealer", "dealer": 0})
    head, lines = learner.match["head"], len(learner.match["log"])
    assert learner.practice["pause"] == 1.2 and learner.match["awaited"] == [1]
    for _ in range(2):  # As from two tabs.
        learner.send("advance", head=head)
    assert len(learner.match["log"]) == lines + 1


@pytest.mark.parametrize("name", ["daupun", "hearts", "eights"])
def test_a_position_comes_back_as_it_was_kept(name):
    game = find_game(name) if name == "daupun" else plugins.example(name)
    with as_if_installed(game):
        sim, rng = Simulator(game, seed=1), random.Random(1)
        for _ in range(12):
            sim.play(rng.choice(sim.legal()))
            if sim.due is None:
                break
            copy = simulator_at(position_of(sim, 0))
            for seat in range(sim.view(0).seats):
                assert copy.view(seat).to_json() == sim.view(seat).to_json()
