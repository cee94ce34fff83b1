"""Clones of a simulator, and worlds guessed from a view."""

import copy
import random
from collections import Counter
from itertools import combinations

import pytest

from p2pcards import Move, P2PCardsError, Simulator, View
from p2pcards.bots import load
from p2pcards.games import Game, Lacks, Needs, Totals, deck
from p2pcards.testing import _any_move, _check_cards
from tests import plugins
from tests.bots.support import LONG_GAME


def everything(sim):
    return [sim.view(seat).to_json() for seat in range(sim._game.seats)], list(sim._stock)


def play_out(sim):
    bot = load("greedy", 1)
    while sim.due is not None:
        sim.play(bot.choose(sim.view(sim.due)))
    return everything(sim)


@pytest.mark.parametrize("copier", [Simulator.clone, copy.copy])
@pytest.mark.parametrize(("game", "options"), [("durak", {}), ("daupun", LONG_GAME)])
def test_a_copy_shares_nothing_and_has_the_same_shuffles_to_come(game, options, copier):
    sim = Simulator(game, options=options, seed=3)
    before, twin = everything(sim), copier(sim)
    ending = play_out(twin)
    assert everything(sim) == before != ending
    assert play_out(sim) == ending


def test_a_clone_keeps_its_own_fixed_deals():
    cards = list(Simulator("daupun").view(0).deck)
    sim = Simulator("daupun", deals=[{"dealer": 0, "deck": cards}] * 2)
    twin = sim.clone()
    twin.play("leave")
    sim.play("leave")
    assert everything(sim) == everything(twin)


def worlds_along(sim, seed, most=60):
    """Each view of a random match, with a world that gives that very view back."""
    rng = random.Random(seed)
    for number in range(most):
        seat = rng.choice([None, *range(sim._game.seats)])
        view = View(sim._game, None) if seat is None else sim.view(seat)
        world = Simulator.from_view(view, number)
        _check_cards(world)
        assert seat is None or world.view(seat).to_json() == view.to_json()
        yield view, world
        if sim.due is None:
            return
        sim.play(_any_move(sim.view(sim.due), rng))


@pytest.mark.parametrize("seats", [2, 3, 6])
def test_nobody_was_dealt_a_trump_below_the_lowest(seats):
    tested = 0
    for seed in range(12):
        sim = Simulator("durak", seats, seed=seed)
        first = sim.view(sim.due)
        lowest = min(first.hands[sim.due].known, default=None)
        for view, world in worlds_along(sim, seed, most=25):
            if lowest and view.table["stock"] == first.table["stock"]:
                lower = {c for c in view.unseen if c.suit == lowest.suit and c.rank < lowest.rank}
                assert not lower & set().union(*world._hidden)
                tested += bool(lower)
    assert tested or seats == 6  # There the whole deck is dealt.


def test_a_field_that_stayed_is_worth_25_and_holds_nothing_below_what_it_played():
    tested = 0
    for seed in range(8):
        sim, bot = Simulator("daupun", seed=seed), load("greedy", seed)
        while sim.due is not None and sim.view(0).table["round"] == 1:
            view = sim.view(0)
            if view.table["stayed"][1]:
                laid = [view.worth(m.cards[0]) for s, m in view.moves if (s, m.verb) == (1, "play")]
                for guess in range(5):
                    held = list(map(view.worth, Simulator.from_view(view, guess).view(1).hand))
                    assert sum(held + laid) >= 25
                    assert min(held, default=10) >= max(laid, default=0)
                    tested += bool(laid)
            sim.play(bot.choose(sim.view(sim.due)))
    assert tested > 100


def test_a_plug_in_written_for_1_0_keeps_its_voids(tmp_path):
    plugins.install_1_0(tmp_path)
    tested = 0
    with plugins.found_in(tmp_path):
        for seed in range(5):
            for view, world in worlds_along(Simulator("misere", 4, {"cards": 8}, seed), seed):
                for number, (seat, move) in enumerate(view.moves):
                    led = view.moves[number - number % 4][1].cards[0].suit
                    if move.cards[0].suit != led:
                        assert led not in {card.suit for card in world.view(seat).hand}
                        tested += 1
    assert tested > 100


class Boasts(Game):
    """Seat 0 holds two of eight cards, and may claim, draw and show as it likes."""

    name = title = "boasts"
    seat_counts = range(2, 3)
    forms = {"high": "", "plain": "", "draw": "", "play CARD": ""}
    CARDS = deck("2 3 4 5 6 7 8 9")[:8]

    def start(self):
        self.shuffle(self.CARDS)

    def deal(self):
        self.draw([0, 0])

    def candidates(self, hand):
        return [*map(Move, ("high", "plain", "draw")), *(Move("play", [card]) for card in hand)]

    def check(self, move):
        high = Totals({card: card.rank for card in self.deck}, 13, "Too low.")
        claims = {"high": [high], "plain": [Lacks(["9S", "2S"], "Not plain.")]}
        return Needs(move.cards, claims.get(move.verb, ()))

    def apply(self, move):
        self.draw([0] * (move.verb == "draw"))

    def table(self):
        return {}


@pytest.mark.parametrize(
    "moves", ["high, draw, play 8S", "plain, draw, play 9S", "plain, draw, play 5S, high, draw"]
)
def test_worlds_are_as_likely_as_the_shuffles_that_lead_to_them(moves):
    """A claim binds the cards held when it was made, whatever was drawn and shown later."""
    shuffles = Counter()
    for pair in combinations(Boasts.CARDS, 2):
        rest = [card for card in Boasts.CARDS if card not in pair]
        for drawn in ((a, b) for a in rest for b in rest if a != b):
            cards = list(dict.fromkeys([*pair, *drawn, *rest]))
            sim = Simulator(Boasts, deals=[{"dealer": 0, "deck": cards}])
            try:
                for move in moves.split(", "):
                    sim.play(move)
            except P2PCardsError:
                continue
            shuffles[sim.view(0).hand] += 1
            view = sim.view(1)
    guesses = Counter(Simulator.from_view(view, seed).view(0).hand for seed in range(1500))
    assert guesses.keys() == shuffles.keys()
    apart = sum(abs(guesses[hand] / 1500 - n / shuffles.total()) for hand, n in shuffles.items())
    assert apart / 2 < 0.07


def test_a_seed_gives_one_world_which_plays_to_an_end_and_leaves_the_view_alone():
    view = Simulator("durak", 3, seed=1).view(0)
    before = copy.deepcopy(view).to_json()
    first, again, other = (play_out(Simulator.from_view(view, seed)) for seed in (1, 1, 2))
    assert first == again != other
    assert view.to_json() == before


def test_a_view_from_before_the_deal_is_dealt():
    assert len(Simulator.from_view(View(Boasts(2), None), 1).view(0).hand) == 2


def test_json_is_no_view():
    with pytest.raises(P2PCardsError, match="takes a View"):
        Simulator.from_view(Simulator("durak").view(0).to_json())
