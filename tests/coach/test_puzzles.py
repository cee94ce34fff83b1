"""Puzzles, held to a search of every line of play by the real rules."""

import random

import pytest

from p2pcards import Simulator, bots
from p2pcards.coach import puzzles
from p2pcards.games import engine
from p2pcards.games.moves import Move
from p2pcards.games.positions import simulator_at
from p2pcards.games.puzzles import outcomes
from p2pcards.games.registry import find_game
from tests.audit.support import remember, with_identities
from tests.coach.learner import Learner
from tests.stacking import stack
from tests.table import Table

DURAK = find_game("durak")


def wins(sim, seat, won, seen):
    """Say whether a win can be forced without coming to a position `seen` and not yet `won`."""
    if sim.due is None:
        return bool(sim.losers) and seat not in sim.losers
    view = sim.view(sim.due)
    state = [view.table[name] for name in ("bout", "defender", "limit", "taking", "shown")]
    key = repr((sim.due, state, [sim.view(each).hand for each in range(view.seats)]))
    if key not in won and key not in seen:
        seen.add(key)
        results = (wins(after(sim, move), seat, won, seen) for move in view.legal)
        if any(results) if sim.due == seat else all(results):
            won.add(key)
    return key in won


def after(sim, move):
    twin = sim.clone()
    twin.play(move)
    return twin


def winning_moves(sim):
    """Transfers can come round, so search again until no further position is found to be won."""
    won = set()
    while True:
        count, seen = len(won), set()
        found = [str(move) for move in sim.legal() if wins(after(sim, move), sim.due, won, seen)]
        if len(won) == count:
            return found


def generate(level, seed):
    return next(filter(None, puzzles.generated(DURAK, level, random.Random(seed))))


def cards_in(puzzle):
    return sum(map(len, puzzle.view.hands))


@pytest.mark.parametrize(
    ("level", "seeds"),
    [(1, 1), (2, 1), (3, 1)]
    + [pytest.param(level, 10, marks=pytest.mark.long) for level in range(1, 6)],
)
def test_a_generated_puzzle_has_just_one_winning_move(level, seeds):
    for seed in range(seeds):
        puzzle = generate(level, seed)
        [winner] = winning_moves(simulator_at(puzzle.setup.position))
        assert str(puzzle.hint(puzzle.view).move) == winner
        assert cards_in(puzzle) in (level + 2, level + 3) and puzzle.view.table["stock"] == 0
        if level >= 3:
            assert str(bots.load("normal").choose(puzzle.view)) != winner


@pytest.mark.parametrize("matches", [3, pytest.param(30, marks=pytest.mark.long)])
@pytest.mark.parametrize(
    ("seats", "options"),
    [
        (2, {"variant": "perevodnoy", "showing": "yes"}),
        (3, {"throwers": "none"}),
        (4, {"teams": "yes"}),
    ],
)
def test_the_solver_agrees_under_house_rules_too(seats, options, matches):
    compared = 0
    for seed in range(matches):
        sim, bot = Simulator("durak", seats, {"deck": 24, **options}, seed), bots.load("normal")
        while sim.due is not None:
            view = sim.view(sim.due)
            if sum(map(len, view.hands)) <= 5 and (found := outcomes(view, 100_000)):
                winners = winning_moves(sim)
                assert all((str(move) in winners) == (found[move] == 1) for move in found)
                compared += 1
            sim.play(bot.choose(view))
    assert compared


def solve(learner):
    while not learner.match["ending"]:
        assert learner.play(winning_moves(learner.device.practice._sim)[0]) is None


def test_clean_solutions_raise_the_streak_and_the_level_and_help_ends_a_streak():
    learner = Learner()
    for _ in range(2):
        learner.start("findpuzzle", game="durak")
        assert learner.practice["title"] == "Puzzle, level 1"
        assert all(seat["known"] and not seat["hidden"] for seat in learner.match["seats"])
        solve(learner)
    assert learner.match["ending"]["headline"] == "Solved!"
    learner.reload().act("rewind", to_the_start=True)
    solve(learner)  # It counts only once.
    counts = {"solved": 2, "streak": 2, "best": 2, "level": 2}
    assert counts.items() <= learner.progress("durak").items()

    learner.start("findpuzzle", game="durak")
    assert learner.practice["title"] == "Puzzle, level 2"
    before, [winner] = learner.match, winning_moves(learner.device.practice._sim)
    learner.play(next(move for move in learner.legal() if move != winner))
    assert "Try another move" in learner.practice["says"] and learner.match == before
    solve(learner.reload())
    assert (counts | {"streak": 0}).items() <= learner.progress("durak").items()

    learner.start("findpuzzle", game="durak")
    while not learner.match["ending"]:
        assert learner.play(learner.send("hint")["hint"]["move"]) is None
    assert learner.practice["is_solved"] and learner.progress("durak")["solved"] == 2
    assert "no puzzles" in learner.send("findpuzzle", game="daupun")["refusal"]


def test_the_first_puzzle_comes_from_a_lost_match_and_only_once():
    learner = Learner()
    hands = "9D 9H QD JH JC QC", "9S QH 10S 9C 10C KD"
    rng, options = stack(
        "durak", hands, "JD AC AH QS AS 10D KH KS JS AD 10H KC", 0, {"deck": 24}, 0
    )
    table = Table(options=options)
    table.rng = rng
    remember(learner.home, with_identities(table, [learner.home.identity]).run())

    learner.send("findpuzzle", game="durak")
    assert learner.send("prepare") is None and learner.seen["preparing"]["rounds"] == 1
    learner.start("prepare")
    assert learner.practice["title"] == "A puzzle from your match"
    puzzle = learner.device.practice
    moves, so_far = engine.moves(table.referee.game), puzzle.view.moves
    assert moves[: len(so_far) + 1] == [*so_far, (0, Move.parse("beat 9C with KD"))]
    assert winning_moves(puzzle._sim) == ["beat 9C with AC"]
    solve(learner)
    assert learner.practice["is_solved"]
    assert learner.practice["recap"] == "In the match, your move was: beat 9♣ with K♦."
    assert learner.start("findpuzzle", game="durak").practice["title"] == "Puzzle, level 1"
