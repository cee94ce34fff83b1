"""The search's fast rules agree with the real ones, and its guesses with what it was shown."""

import random

import pytest

from p2pcards import Simulator
from p2pcards.bots import load
from p2pcards.cards import PACK
from p2pcards.games import engine
from p2pcards.games.daupun.bots.belief import their_fields
from p2pcards.games.daupun.bots.greedy import played_by, values
from p2pcards.games.daupun.bots.showdown import showdown
from p2pcards.games.daupun.scoring import VALUES, Trick, score
from p2pcards.games.durak.bots.belief import Belief
from p2pcards.games.durak.bots.endgame import Solver
from p2pcards.games.durak.bots.position import Position, Rules
from tests.bots.support import DURAK_TABLES, LONG_GAME, turns

pytestmark = pytest.mark.slow


def open_game(seats, options, seed):
    """One deal, in the simulator and as a `Position`."""
    size = options.get("deck", 36)
    cards = random.Random(seed).sample([c for c in PACK if c.rank > 14 - size // 4], size)
    simulator = Simulator("durak", seats, options, deals=[{"dealer": 0, "deck": cards}])
    view = simulator.view(0)
    rules = Rules(view.options, view.table["trump"])
    hands = [rules.deck.bits(simulator.view(seat).hand) for seat in range(seats)]
    stock = [rules.deck.bit[card] for card in cards[6 * seats :]]
    return simulator, Position(rules, hands, stock[:1] + stock[:0:-1], simulator.due)


@pytest.mark.parametrize(("seats", "options"), DURAK_TABLES)
def test_a_position_keeps_step_with_the_simulator(seats, options):
    for seed in range(6):
        simulator, position = open_game(seats, options, seed)
        bots = [load("random" if (seat + seed) % 2 else "greedy", seed) for seat in range(seats)]
        for view, move in turns(simulator, bots):
            assert (position.turn, position.left) == (view.due, view.table["stock"])
            assert position.hands[view.due] == position.rules.deck.bits(view.hand)
            offered = {position.spell(each) for each in position.moves()}
            assert offered <= set(view.legal)
            if position.unbeaten.bit_count() < 2:
                assert offered >= {each for each in view.legal if len(each.cards) < 2}
                assert position.spell(position.greedy()) == load("greedy").choose(view)
            position.play(*position.read(move))
        assert list(position.losers) == simulator.losers


@pytest.mark.parametrize(("seats", "options"), DURAK_TABLES)
def test_a_guess_at_durak_fits_everything_that_was_seen(seats, options):
    simulator, rng = Simulator("durak", seats, options, seed=3), random.Random(3)
    for view, _ in turns(simulator, [load("random", 1), *[load("greedy")] * 5]):
        guess = Belief(view).sample(rng)
        bits = guess.rules.deck.bits
        assert (guess.turn, guess.left) == (view.due, view.table["stock"])
        assert guess.hands[view.seat] == bits(view.hand)
        for hand, seen in zip(guess.hands, view.hands, strict=True):
            assert hand.bit_count() == len(seen)
            assert not bits(seen.known) & ~hand
        everywhere = sum(guess.hands) + sum(guess.stock[: guess.left]) + guess.table
        assert everywhere + bits(view.table["discarded"]) == guess.rules.deck.whole


def test_the_solver_agrees_with_trying_every_legal_move():
    def can_win(view, hidden, seat):
        game = view._state
        if game.losers is not None:
            return game.losers == [1 - seat]
        results = (can_win(*after(view, hidden, move), seat) for move in view.legal)
        return any(results) if view.due == seat else all(results)

    def after(view, hidden, move):
        game = engine.snapshot(view._state)
        engine.play(game, move)
        return type(view)(game, game.turn, hidden[game.turn] & game.unseen), hidden

    verdicts = []
    for seed in range(60):
        simulator, position = open_game(2, {"deck": 24}, seed)
        for view, move in turns(simulator, [load("greedy")] * 2):
            if not position.left and sum(map(len, view.hands)) <= 7:
                hidden = [simulator.view(seat)._hidden for seat in range(2)]
                verdicts.append(can_win(view, hidden, view.due))
                assert Solver(view.due, perfect=True).succeeds(position, 10**6) == verdicts[-1]
                break
            position.play(*position.read(move))
    assert min(verdicts.count(True), verdicts.count(False)) >= 5


@pytest.mark.parametrize("high", [True, False])
def test_a_showdown_scores_as_the_game_does(high):
    rng = random.Random(1)
    # From few values as well, for ties on up to five tricks.
    for pool in [list(VALUES), [card for card in VALUES if VALUES[card] in (5, 6, 10)]] * 400:
        cards = rng.sample(pool, 10)
        fields = [sorted(field, key=VALUES.get) for field in (cards[:5], cards[5:])]
        pairs = enumerate(zip(*fields, strict=True), 1)
        outcome = score([Trick.between(pair, n, high) for n, pair in pairs], 0, None)
        expected = outcome.gain if outcome.winner == 0 else -outcome.gain
        assert showdown(*map(values, fields), high) == expected


def test_a_guess_at_daupun_fits_what_the_opponent_proved():
    simulator, rng, checked = Simulator("daupun", 2, LONG_GAME, seed=2), random.Random(2), 0
    for view, _ in turns(simulator, [load("greedy")] * 2):
        if view.table["phase"] == "tricks":
            laid = played_by(view, 1 - view.seat)
            assert len(laid) + len(view.hands[1 - view.seat]) == 5
            for field in their_fields(view, 10, rng):
                assert (len(field), field[: len(laid)]) == (5, laid)
                assert sum(field) >= 25
                checked += 1
    assert checked
