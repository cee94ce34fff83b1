"""The built-in bots, at the table."""

import random
import subprocess
import sys

import pytest

from p2pcards import Move, Simulator
from p2pcards.bots import load
from p2pcards.cards import deck
from p2pcards.coach.hints import hint
from p2pcards.games import Game, Needs
from p2pcards.games.daupun.scoring import VALUES
from tests.bots.support import DURAK_TABLES, LONG_GAME, played, turns

DURAK_DECK = deck("6 7 8 9 10 J Q K A")


def dealt(game, cards, first, second, then="", **options):
    """Seat 0 holds `first` and moves first; `then` is the top of the stock."""
    top = [card for pair in zip(first.split(), second.split(), strict=True) for card in pair]
    top += then.split()
    deal = {"dealer": 1, "deck": top + [card for card in cards if card not in top]}
    return Simulator(game, 2, options, deals=[deal])


def greedy_moves(simulator, count):
    moves = turns(simulator, [load("greedy")] * 2)
    return [str(next(moves)[1]) for _ in range(count)]


def test_greedy_plays_cheaply_defends_at_any_price_and_throws_in_no_trump():
    hands = "6H 8S 9H 9D AS AC", "9S KS 7H QC KC 10C"
    simulator = dealt("durak", DURAK_DECK, *hands, then="AH", lead="after-dealer")
    expected = ["attack 8S", "beat 8S with 9S", "attack 9D", "beat 9D with 7H", "pass"]
    assert greedy_moves(simulator, 5) == expected


def test_greedy_takes_what_it_cannot_beat():
    hands = "8S 9S 10S JS QS KS", "6S 7S 6C 7C 8C 9C"
    simulator = dealt("durak", DURAK_DECK, *hands, then="AH", lead="after-dealer")
    assert greedy_moves(simulator, 2) == ["attack 8S", "take"]


@pytest.mark.parametrize(
    ("tricks", "expected"), [("high", ["stay", "discard 2S 3S"]), ("low", ["discard KS", "stay"])]
)
def test_greedy_builds_the_field_that_wins_tricks(tricks, expected):
    simulator = dealt("daupun", VALUES, "KS QS QH JS JH", "2S 3S 6S 7S 7H", tricks=tricks)
    assert greedy_moves(simulator, 2) == expected


def test_a_strong_field_bets_and_a_weak_one_folds():
    simulator = dealt("daupun", VALUES, "KS KH KD QS QH", "4S 5S 5H 5D 6S", **LONG_GAME)
    simulator.play("stay")
    simulator.play("stay")
    bet = load("greedy").choose(simulator.view(0))
    assert bet.verb == "bet"
    simulator.play(bet)
    for bot in ("greedy", "search", "expert"):
        assert load(bot, 1).choose(simulator.view(1)) == Move("fold")


@pytest.mark.long
@pytest.mark.parametrize(("seats", "options"), DURAK_TABLES)
@pytest.mark.parametrize("name", ["search", "expert"])
def test_a_bot_finishes_durak_at_every_kind_of_table(name, seats, options):
    names = [name, "random", *["greedy"] * 4][:seats]
    assert played("durak", names, options).losers is not None


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, {"tricks": "low"}, LONG_GAME, {"cantros": 3, "ante": 10}])
@pytest.mark.parametrize(
    "names",
    [("greedy", "greedy"), ("search", "search"), ("search", "random"), ("expert", "random")],
)
def test_daupun_ends_in_a_modest_number_of_rounds(names, options):
    assert played("daupun", names, options).view(0).table["round"] <= 30


@pytest.mark.long
@pytest.mark.parametrize(("game", "options"), [("durak", {"deck": 24}), ("daupun", LONG_GAME)])
@pytest.mark.parametrize("name", ["search", "expert"])
def test_a_bot_that_thinks_beats_greedy(name, game, options):
    results = [played(game, [name, "greedy"], options, seed).losers for seed in range(10)]
    assert results.count([1]) >= 7


@pytest.mark.slow
def test_the_expert_can_take_over_at_daupun_even_with_a_lead_too_long_to_measure():
    simulator, asked = Simulator("daupun", 2, {"cantros": 3, "cap": 1}, seed=1), 0
    while simulator.scores[0] < 147:
        simulator.play("leave" if simulator.due else load("greedy").choose(simulator.view(0)))
    for view, _ in turns(simulator, [load("greedy")] * 2):
        asked += any(move.amount for move in view.legal)
        assert load("expert", 1).choose(view) in view.legal
    assert asked


def test_greedy_and_search_can_take_over_a_seat_at_any_moment():
    for seed in range(8):
        simulator = Simulator("daupun", 2, {"cantros": 3}, seed=seed)
        for view, _ in turns(simulator, [load("random", seed)] * 2):
            assert load("greedy").choose(view) in view.legal
            assert load("search", seed).choose(view) in view.legal


@pytest.mark.parametrize("name", ["random", "rabbit", "greedy", "search", "expert"])
@pytest.mark.parametrize(
    ("game", "seats", "cards"),
    [("durak", 2, DURAK_DECK), ("durak", 4, DURAK_DECK), ("daupun", 2, tuple(VALUES))],
)
def test_a_choice_does_not_depend_on_cards_hidden_from_the_bot(name, game, seats, cards):
    """Replay a game up to each move, with all that the mover hasn't seen dealt differently."""
    rng = random.Random(5)
    order = rng.sample(cards, len(cards))
    options = {"lead": "after-dealer"} if game == "durak" else {}

    def table(order):
        return Simulator(game, seats, options, deals=[{"dealer": 0, "deck": order}])

    simulator, compared = table(order), 0
    for view, _ in turns(simulator, [load("greedy")] * seats):
        swap = dict(zip(view.unseen, rng.sample(view.unseen, len(view.unseen)), strict=True))
        if game == "daupun":
            # Proofs about the other field must still hold, so go no further than its first.
            if view.table["stayed"][1 - view.seat]:
                break
        elif compared == 8:
            break
        twin = table([swap.get(card, card) for card in order])
        for _, move in view.moves:
            twin.play(move)
        other = (view.seat + 1) % seats
        if len(view.legal) > 1 and twin.view(other).hand != simulator.view(other).hand:
            assert load(name, 9).choose(twin.view(view.seat)) == load(name, 9).choose(view)
            compared += 1
    assert compared >= 3


class Race(Game):
    """Lay a card or wait. The first to lay all of them wins."""

    name = title = "race"
    seat_counts = range(2, 3)
    summary = ()
    forms = {"lay CARD": "", "wait": ""}

    def start(self):
        self.shuffle(DURAK_DECK)

    def deal(self):
        self.draw([0, 1] * 3)

    def candidates(self, hand):
        return [Move("wait"), *(Move("lay", [card]) for card in hand)]

    def check(self, move):
        return Needs(move.cards)

    def apply(self, move):
        if not self.hands[self.turn]:
            self.losers = [1 - self.turn]
        self.turn = 1 - self.turn

    def table(self):
        return {}


def test_a_game_that_no_bot_knows_is_still_played_to_its_end():
    assert played(Race, ["search", "greedy"]).losers == [1]
    assert played(Race, ["expert", "greedy"]).losers == [1]


def test_a_games_greedy_bot_plays_without_its_search():
    script = "import sys, p2pcards as p, p2pcards.bots as b; s = p.Simulator('durak'); "
    script += "b.load('greedy').choose(s.view(s.due)); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert [m for m in modules if ".durak.bots." in m] == ["p2pcards.games.durak.bots.greedy"]


def test_greedy_loads_without_subprocesses():
    script = "import sys, p2pcards.bots as b; b.load('greedy'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "p2pcards.bots.built_in" in modules
    assert "p2pcards.bots.outside" not in modules


@pytest.mark.long
@pytest.mark.parametrize("name", ["search", "expert"])
def test_a_team_that_thinks_beats_a_team_of_greedy(name):
    options = {"teams": "yes", "deck": 24}
    results = [played("durak", [name, "greedy"] * 2, options, seed).losers for seed in range(8)]
    assert results.count([1, 3]) >= 6


def test_a_hint_is_the_same_each_time_even_where_the_experts_choice_is_not():
    for view, _ in turns(Simulator("durak", seed=1), [load("greedy")] * 2):
        if len({load("expert", seed).choose(view) for seed in range(3)}) > 1:
            assert len({hint(view).move for _ in range(8)}) == 1
            return
    raise AssertionError("no choice was close")
