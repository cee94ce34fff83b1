import random
import re
from collections import Counter
from contextlib import suppress
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from p2pcards import Card, IllegalMove, Move, Simulator, testing
from p2pcards.errors import BadInput
from p2pcards.games import registry
from p2pcards.games.durak import Durak
from tests.support import ROOT


@pytest.mark.long
@pytest.mark.parametrize("name", registry.game_names())
def test_every_registered_game_passes_the_kit(name):
    testing.check_game(name, matches=2)


@st.composite
def durak_tables(draw):
    options = {o.name: draw(st.sampled_from(o.values)) for o in Durak.house_rules}
    seats = draw(st.integers(2, 4 if options["deck"] == 24 else 6))
    if options["dealer"] != "random":
        options["dealer"] %= seats
    if seats not in (4, 6):
        options["teams"] = "no"
    if options["variant"] == "podkidnoy":
        options |= {"transfers": "always", "showing": "no"}
    return seats, options, draw(st.integers(0, 2**32))


@pytest.mark.slow
@given(durak_tables())
@settings(max_examples=8)
def test_the_plain_and_encrypted_dealers_give_the_same_game(table):
    seats, options, seed = table
    testing._play_encrypted(Durak, seats, options, random.Random(seed))


@pytest.mark.long
@pytest.mark.parametrize("seats", range(2, 7))
def test_under_any_options_each_card_is_in_one_place_and_some_move_is_legal(seats):
    rules = [option for option in Durak.house_rules if option.name != "dealer"]
    tables = []
    for values in product(*(option.values for option in rules)):
        options = {option.name: value for option, value in zip(rules, values, strict=True)}
        with suppress(BadInput):
            Durak(seats, options)
            tables.append(options)
    for seed, options in enumerate(random.Random(seats).sample(tables, 120)):
        sim = Simulator("durak", seats, options | {"dealer": ["random", 1][seed % 2]}, seed=seed)
        rng, game = random.Random(seed), sim._game
        while sim.due is not None:
            places = [sim._stock, game.discarded, game.cards_in_bout, *sim._hidden]
            places += [[game.trump_card] * game.trump_in_stock, *(h.known for h in game.hands)]
            assert Counter(card for place in places for card in place) == Counter(game.deck)
            moves = sim.legal()
            sim.play(rng.choice(moves) if rng.random() < 0.3 else moves[0])
        assert sim.losers == [] or tuple(sim.losers) == game.side(sim.losers[0])


class ForgetsAMove(Durak):
    def candidates(self, hand):
        return [move for move in super().candidates(hand) if move.verb != "pass" or len(hand) < 5]


class ChangesWhenAsked(Durak):
    def check(self, move):
        self.takes_in_a_row = -1
        return super().check(move)


class SharesState(Durak):
    def start(self):
        super().start()
        self.log = [[]]

    def apply(self, move):
        self.log[0].append(move)
        super().apply(move)


class CopiesCards(Durak):
    def apply(self, move):
        self.give(0, move.cards)
        self.give(1, move.cards)
        super().apply(move)


class SwapsWrongly(Durak):
    def _swap(self, card):
        super()._swap(card)
        self.give((self.turn + 1) % self.seats, [self.first_trump_card])


class BlamesOnePartner(Durak):
    def apply(self, move):
        super().apply(move)
        self.losers = self.losers and self.losers[:1]


class GetsStuck(Durak):
    def check(self, move):
        if self.bout:
            raise IllegalMove("No.")
        return super().check(move)


@pytest.mark.parametrize(
    ("game", "complaint"),
    [
        (ForgetsAMove, "candidates must offer|always be legal"),
        (ChangesWhenAsked, "must change nothing"),
        (SharesState, "share no mutable state"),
        (CopiesCards, "two places"),
        (GetsStuck, "always be legal"),
        (SwapsWrongly, "two places|both dealers"),
        (BlamesOnePartner, "lose together"),
    ],
)
def test_the_kit_catches_a_broken_game(game, complaint, monkeypatch):
    monkeypatch.setattr(testing, "find_game", lambda name: game)
    with pytest.raises(AssertionError, match=complaint):
        testing.check_game("durak")


@pytest.mark.parametrize("package", ["match", "net", "audit", "store", "crypto"])
def test_the_machinery_names_no_game(package):
    files = list((ROOT / "p2pcards" / package).rglob("*.py"))
    assert files
    assert [f.name for f in files if re.search("(?i)durak|daupun", f.read_text("utf-8"))] == []


def test_a_view_checks_a_move_for_its_own_seat_only():
    sim = Simulator("daupun", seed=4)
    mover, waiting = sim.view(sim.due), sim.view(1 - sim.due)
    assert mover.checked("BET") == mover.complete("bet") == Move("bet", amount=2)
    with pytest.raises(IllegalMove, match="not your turn"):
        waiting.checked("bet")
    with pytest.raises(IllegalMove, match="You don't hold"):
        mover.checked(mover.likely(waiting.hand[:1]))


def test_a_view_holds_no_other_hidden_card():
    sim = Simulator("durak", 3, seed=4)
    secret = sim._hidden[1] | sim._hidden[2] | set(sim._stock)
    shown = sim.view(0).to_json()
    assert set(shown.pop("unseen")) == secret
    assert not secret & set(re.findall(r"\w+", str(shown)))


@given(
    st.text(max_size=30) | st.from_regex(r"[a-z]{1,5}( (10|[2-9JQKA])[SHDCshdc]| with| \d){0,4}")
)
def test_any_text_is_a_move_that_reads_back_or_is_refused(text):
    try:
        move = Move.parse(text)
    except IllegalMove as refusal:
        assert str(refusal).isprintable()
    else:
        assert Move.parse(str(move)) == move


def test_cards_equal_their_notation_and_sort_by_suit_then_rank():
    assert sorted(map(Card, ["2c", "10h", "AS", "9H"])) == ["AS", "9H", "10H", "2C"]
    assert str(Move.parse(" Exchange  3h 2s FOR qd ks ")) == "exchange 2S 3H for KS QD"
