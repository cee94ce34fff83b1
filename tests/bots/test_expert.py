"""The expert's parts: its solver, its networks, its guesses, and the fitting of its weights."""

import json
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from fitting import selfplay
from fitting.learner import forward
from p2pcards import Move, Simulator
from p2pcards.bots import load
from p2pcards.games.daupun.bots.belief import their_fields
from p2pcards.games.daupun.bots.greedy import played_by
from p2pcards.games.daupun.bots.onlooker import onlooker_of
from p2pcards.games.daupun.scoring import VALUES
from p2pcards.games.durak import Durak
from p2pcards.games.durak.bots import features, instinct
from p2pcards.games.durak.bots.duel import Duel, TooLarge
from p2pcards.games.durak.bots.endgame import Solver
from p2pcards.games.durak.bots.lookahead import Lookahead
from p2pcards.games.durak.bots.memory import Memory, Recall
from p2pcards.games.durak.bots.network import Network, stored_networks
from p2pcards.games.durak.bots.position import Position, Rules
from tests.bots.support import DURAK_TABLES, LONG_GAME, turns
from tests.bots.test_built_in import dealt
from tests.bots.test_engines import open_game

ROOT = Path(__file__).parents[2]


def ending(options, rng, most):
    """Two hands of few ranks, so that there is much to throw in, and no stock."""
    rules = Rules(Durak(2, {"deck": 24, **options}).options, "H")
    cards = rng.sample([bit for card, bit in rules.deck.bit.items() if card.rank < 13], most)
    cut = rng.randrange(2, most - 1)
    return Position(rules, [sum(cards[:cut]), sum(cards[cut:])], [], 0)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"throwers": "none"},
        {"limit": "5-first"},
        {"variant": "perevodnoy"},
        {"variant": "perevodnoy", "showing": "yes", "limit": "hand"},
    ],
)
def test_a_duel_is_solved_as_by_trying_every_move_of_a_position(options):
    rng, results = random.Random(1), []
    for _ in range(300):
        # With transfers, trying every move takes far longer.
        position = ending(options, rng, most=rng.randint(4, 6 if "variant" in options else 8))
        for _ in range(rng.randrange(3)):
            if position.losers is None:
                position.play(rng.choice(position.moves()))
        seat, duel = rng.randrange(2), Duel(position.rules)
        duel.budget = 10**6
        wins, holds = (
            Solver(seat, perfect=True, or_draw=or_draw).succeeds(position, 10**6)
            for or_draw in (False, True)
        )
        results.append(duel.result(position, seat))
        assert results[-1] == wins + holds - 1
    assert set(results) == {-1, 0, 1}


def test_a_seat_that_is_out_shares_its_partners_ending():
    rules = Rules(Durak(4, {"teams": "yes"}).options, "S")
    hands = [rules.deck.bits(hand.split()) for hand in ("9C", "6H 7H", "AS", "")]
    position = Position(rules, hands, [], 0)
    for move in ("attack 9C", "take", "pass"):
        position.play(*position.read(Move.parse(move)))
    assert (position.playing, position.turn) == ((1, 2), 2)
    duel = Duel(rules)
    duel.budget = 1000
    assert [duel.result(position, seat) for seat in range(4)] == [1, -1, 1, -1]


def test_a_duel_stops_at_its_budget_and_can_then_go_on():
    position = ending({}, random.Random(2), most=12)
    fresh, stopped = Duel(position.rules), Duel(position.rules)
    fresh.budget = 10**6
    expected = fresh.result(position, 0)
    stopped.budget = (10**6 - fresh.budget) // 2
    with pytest.raises(TooLarge):
        stopped.result(position, 0)
    stopped.budget = 10**6
    assert stopped.result(position, 0) == expected


def test_the_expert_never_lets_a_won_ending_go():
    won = 0
    for seed in range(12):
        simulator, position = open_game(2, {"deck": 24}, seed)
        bots, duel, is_won = [load("greedy"), load("greedy")], Duel(position.rules), False
        duel.budget = 10**7
        for _, move in turns(simulator, bots):
            position.play(*position.read(move))
            if not position.left and not is_won and sum(position.hands).bit_count() <= 11:
                is_won = duel.result(position, 0) == 1
                bots[:] = load("expert", seed), load("search", seed)
        won += is_won
        assert simulator.losers == [1] or not is_won
    assert won >= 3


def positions(crowded, games):
    """Of games at random tables, with random moves."""
    rng = random.Random(3)
    for _ in range(games):
        game = selfplay.deal(*selfplay.random_table(crowded, rng), selfplay.LEARNER, rng)
        for _ in range(200):
            if game.position.losers is None:
                yield game.position, game.memory, game.layout
                game.memory.play(game.position, rng.choice(game.position.moves()))


@pytest.mark.parametrize("crowded", [False, True])
def test_packed_integers_give_what_plain_matrices_do(crowded):
    content = Path(instinct.__file__).with_name(instinct.WEIGHTS[crowded]).read_bytes()
    stored = stored_networks(content)
    rows = [], []
    for position, memory, layout in positions(crowded, 4):
        rows[0].append(layout.for_policy(position, memory))
        rows[1].append(layout.for_judge(position, memory, rows[0][-1]))
    widths = features.POLICY_WIDTH[crowded], features.JUDGE_WIDTH[crowded]
    for layers, inputs, width in zip(stored, rows, widths, strict=True):
        assert max(inputs).bit_length() <= width == len(layers[0].rows) - 1
        matrices = [
            np.array([np.frombuffer(row, np.int8) for row in layer.rows]) * layer.scale
            for layer in layers
        ]
        expected = forward(matrices, selfplay.unpacked(inputs, width))[-1]
        outputs = [np.array(sums) * unit for sums, unit in map(Network(layers), inputs)]
        assert np.abs(outputs - expected).max() < 0.02 * np.abs(expected).max()


@pytest.mark.parametrize("crowded", [False, True])
def test_the_policy_reads_no_hidden_card_and_the_judge_does(crowded):
    rng, judge_differed = random.Random(4), 0
    for position, memory, layout in positions(crowded, 6):
        twin, seat = position.copy(), position.turn
        own = position.hands[seat]
        hidden = [card for card in position.rules.deck.card if not card & (memory.seen | own)]
        rng.shuffle(hidden)
        for other in set(position.playing) - {seat}:
            known = position.hands[other] & memory.seen
            count = (position.hands[other] ^ known).bit_count()
            twin.hands[other] = known | sum(hidden.pop() for _ in range(count))
        twin.stock = [*position.stock[:1], *hidden]
        row = layout.for_policy(position, memory)
        assert layout.for_policy(twin, memory) == row
        judged = [layout.for_judge(each, memory, row) for each in (position, twin)]
        judge_differed += judged[0] != judged[1]
    assert judge_differed


@pytest.mark.parametrize(("seats", "options"), DURAK_TABLES)
def test_a_view_recalls_what_was_watched_and_its_guesses_fit(seats, options):
    simulator, position = open_game(seats, {**options, "lead": "after-dealer"}, seed=1)
    bits, rng = position.rules.deck.bits, random.Random(1)
    watched = Memory(seats, bits([simulator.view(0).table["trump_card"]]))
    for view, move in turns(simulator, [load("random", 1), *[load("greedy")] * 5]):
        if len(view.moves) % 4 == 0:
            recall = Recall(view)
            if not position.stock:  # A replay doesn't know who was dealt the turned-up card.
                watched.surprises = recall.memory.surprises.copy()
            assert vars(recall.memory) == vars(watched)
            guess = Lookahead(recall, rng).guess()
            assert guess.hands[view.seat] == bits(view.hand)
            for hand, seen in zip(guess.hands, view.hands, strict=True):
                assert hand.bit_count() == len(seen) and not bits(seen.known) & ~hand
            everywhere = sum(guess.hands) + sum(guess.stock[: guess.left]) + guess.table
            assert everywhere + bits(view.table["discarded"]) == guess.rules.deck.whole
        watched.play(position, *position.read(move))


def test_no_choice_of_a_whole_game_depends_on_a_hidden_card():
    """Each is asked again in another world that agrees with the seat's view."""
    simulator, compared = Simulator("durak", 2, {"deck": 24}, seed=6), 0
    for view, _ in turns(simulator, [load("expert", 1), load("greedy")]):
        twin = Simulator.from_view(view, seed=len(view.moves))
        rival = 1 - view.seat
        if len(view.legal) > 1 and twin.view(rival).hand != simulator.view(rival).hand:
            assert load("expert", 9).choose(twin.view(view.seat)) == load("expert", 9).choose(view)
            compared += 1
    assert compared >= 8


def test_a_discard_at_daupun_tells_that_the_kept_cards_are_no_lower():
    simulator = dealt("daupun", VALUES, "7S QS QH KS KH", "2S 3S 4S 5S 6S", **LONG_GAME)
    simulator.play("discard 7S")
    simulator.play("discard 2S")
    simulator.play("stay")
    view = simulator.view(1)
    read, unread = (
        sum(chance for field, chance in fields.items() if field[1] >= 7)
        for fields in (
            onlooker_of(view).likely_fields(0, view.unseen, 200, random.Random(1)),
            their_fields(view, 200, random.Random(1)),
        )
    )
    assert read > 1.5 * unread


@pytest.mark.parametrize("options", [LONG_GAME, {**LONG_GAME, "tricks": "low"}])
def test_a_reading_at_daupun_fits_what_the_opponent_proved(options):
    simulator, rng, checked = Simulator("daupun", 2, options, seed=2), random.Random(2), 0
    for view, _ in turns(simulator, [load("greedy")] * 2):
        if view.table["phase"] == "tricks":
            laid = played_by(view, 1 - view.seat)
            for field in onlooker_of(view).likely_fields(1 - view.seat, view.unseen, 10, rng):
                assert (len(field), field[: len(laid)]) == (5, laid) and sum(field) >= 25
                checked += 1
    assert checked


@pytest.mark.long
def test_a_seed_repeats_a_fitting_whose_weights_play(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")

    def fitted(seed):
        out = tmp_path / "weights"
        words = "-m", "fitting.durak", "two", "--rounds=1", f"--seed={seed}", f"--out={out}"
        subprocess.run([sys.executable, *words], cwd=ROOT, check=True)
        return out.read_bytes()

    first = fitted(1)
    assert first == fitted(1) != fitted(2)
    policy, judge = map(Network, stored_networks(first))
    assert (len(policy(1)[0]), len(judge(1)[0])) == (features.SLOTS + features.PLANE, 1)


@pytest.mark.long
def test_the_yardstick_plays_in_the_arena():
    words = "arena durak benchmarks/yardstick.py random -o deck=24 --games 2 --jobs 1 --json"
    command = [sys.executable, "-m", "p2pcards", *words.split()]
    result = json.loads(subprocess.check_output(command, cwd=ROOT))
    assert result["bots"][0]["wins"] == 2
