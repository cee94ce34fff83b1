"""Piles, restocks and chosen words at the plain dealer, and what `check_game` says of mistakes."""

import pickle
import random
from itertools import permutations

import pytest

from p2pcards import Card, IllegalMove, Move, P2PCardsError, Simulator
from p2pcards.bots import pickles
from p2pcards.cli.terminal.boards import board, choices
from p2pcards.cli.terminal.simulated import SimulatedGame
from p2pcards.cli.terminal.typed import interpret
from p2pcards.games import Needs, deck, engine
from p2pcards.games.registry import as_if_installed
from p2pcards.games.saved import Recorder, SavedGame
from p2pcards.testing import _any_move, check_game
from p2pcards.translator import Translator
from tests.games.test_determinize import worlds_along
from tests.muddle import Muddle
from tests.table import NAMES

HANDS = ["10S JS QH KD", "QS KS 10H JH", "AS KH AH 10D"]


def dealt(*moves, game=Muddle, **deal):
    top = [card for each in zip(*map(str.split, HANDS), strict=True) for card in each]
    cards = list(dict.fromkeys([*top, *deck("10 J Q K A")]))
    sim = Simulator(game, 3, deals=[{"dealer": 0, "deck": cards, **deal}])
    for move in moves:
        sim.play(move)
    return sim


@pytest.mark.slow
def test_the_kit_takes_a_class_that_is_not_installed():
    check_game(Muddle, matches=2)
    with pytest.raises(TypeError, match="a game's name, or a subclass"):
        check_game(Muddle(2))


def test_the_rules_and_the_other_seats_get_only_a_count():
    sim = dealt("hide 10S JS", "trade QS for KS", "void AS S")
    assert [str(move) for _, move in sim.view(0).moves] == [
        "hide 2",
        "trade QS for 1",
        "void spades 1",
    ]
    assert [pile.cards for pile in sim.view(1).piles] == [None, ("KS",), None]
    assert "KS" in sim.view(0).unseen and "KS" not in sim.view(1).unseen
    assert list(map(len, sim.view(0).hands)) == [2, 2, 3]


@pytest.mark.parametrize(
    ("move", "why"),
    [
        ("hide AS", "You don't hold AS"),
        ("hide 2", "Write that move as: hide CARDS"),
        ("hide", "Write that move as: hide CARDS"),
        ("hide 10S 10S", "same card twice"),
        ("trade 10S for 10S", "same card twice"),
        ("void 10S spades", "You hold that suit"),
        ("void 10S trumps", "Write that move as: void CARDS SUIT"),
        ("bid middle 1", r"Write that move as: bid high\|low N"),
    ],
)
def test_a_wrong_move_is_refused(move, why):
    with pytest.raises(IllegalMove, match=why):
        dealt(move)


def test_known_cards_go_back_into_hiding():
    sim = dealt("play QH", "take")
    assert sim.view(0).hands[1].known == {"QH"}
    for move in ("bid low 1", "bid low 1", "hide KS"):
        sim.play(move)
    view = sim.view(0)
    assert (view.hands[1].known, view.hands[1].hidden, "QH" in view.unseen) == (set(), 4, True)
    assert "QH" in sim.view(1).hand


def test_a_known_card_can_be_the_one_set_aside_and_a_claim_is_about_the_rest():
    before = "play KD", "take", "bid low 1", "bid low 1"
    assert dealt(*before, "void KD diamonds").view(1).piles[0].cards == ("KD",)
    with pytest.raises(IllegalMove, match="You hold that suit"):
        dealt(*before, "void QS diamonds")


def test_a_whole_hand_can_be_set_aside():
    assert dealt(*("hide 10S JS", "draw", "draw"), "hide QH KD").view(0).hand == ()


def test_a_pile_is_turned_up_or_given():
    view = dealt("hide 10S JS", "pile up").view(2)
    assert view.table["laid"] == ["10S", "JS"] and not {"10S", "JS"} & set(view.unseen)
    sim = dealt("hide 10S JS", "pile left")
    assert {"10S", "JS"} <= set(sim.view(1).hand) & set(sim.view(2).unseen)
    assert sim.view(2).hands[1].known == set()


def test_a_restock_leaves_the_hands_alone():
    sim = dealt("play 10S", "play QS")
    hands = [sim.view(seat).hand for seat in range(3)]
    sim.play("restock")
    assert [sim.view(seat).hand for seat in range(3)] == hands
    assert {"10S", "QS"} <= set(sim.view(0).unseen) & set(sim._stock)
    assert sim._game.stock == len(sim._stock) == 10


def test_a_restock_of_no_cards_leaves_the_stock_in_its_order():
    idle = then(lambda game: game.restock([]))
    assert dealt("bid low 1", game=idle)._stock == dealt("bid low 1")._stock


def test_a_deal_can_fix_its_piles_and_restocks():
    order = ["10S", *dealt()._stock]
    sim = dealt("play 10S", "restock", "draw", "hide 1", restocks=[order], piles=[["QH"]])
    assert "10S" in sim.view(2).hand and sim.view(0).piles[0].cards == ("QH",)
    with pytest.raises(P2PCardsError, match="A restock must hold"):
        dealt("play JS", "restock", restocks=[order])


def test_a_saved_game_and_a_kept_bot_follow_piles_and_restocks(tmp_path):
    sim, rng, bot = Recorder(Muddle, 3, seed=1), random.Random(1), pickles.Receiver()
    last = bot.read(pickles.whole(sim.view(0), 0))
    while sim.due is not None:
        sim.play(_any_move(sim.view(sim.due), rng))
        assert bot.read(pickles.further(sim.view(0), last)).to_json() == sim.view(0).to_json()
        last = sim.view(0)
    sim.saved(["a", "b", "c"]).write(tmp_path / "saved")
    saved = SavedGame.read(tmp_path / "saved")
    assert saved.deals[0].piles and saved.deals[0].restocks
    with as_if_installed(Muddle):
        assert SimulatedGame(saved).view(0).to_json() == last.to_json()


@pytest.mark.parametrize("seats", [2, 3])
def test_a_guessed_world_gives_its_view_back(seats):
    for seed in range(3):
        assert len(list(worlds_along(Simulator(Muddle, seats, seed=seed), seed))) == 41


class Small(Muddle):
    CARDS = tuple(map(Card, ["10S", "JS", "10H", "JH", "10D", "JD"]))

    def start(self):
        self.laid, self.made = [], 0
        self.shuffle(self.CARDS)

    def deal(self):
        self.draw([0, 0, 1])

    def apply(self, move):
        super().apply(move)
        self.turn %= 2


def every_way(sim, script):
    """Plays the log's moves, with any cards that could have been set aside or drawn next."""
    if not script:
        yield sim
        return
    for move in (move for move in sim.legal() if script[0].startswith(move.verb)):
        twin = sim.clone()
        twin.play(move)
        if str(twin.view(0).moves[-1][1]) == script[0]:
            for _ in range(len(twin._stock) if move.verb == "restock" else 1):
                yield from every_way(twin, script[1:])
                twin._stock.rotate()


@pytest.mark.slow
@pytest.mark.parametrize(
    "script",
    [
        "lack spades, bid low 1, hide 1, pile left, draw, lack hearts",
        "play 10S, take, draw, hide 1, pile back, hide 1",
        "play 10S, take, lack diamonds, void spades 1, pile back",
        "hide 1, lack hearts, pile left, draw, lack diamonds, play 10H",
        "lack hearts, play 10H, restock, lack spades, draw",
    ],
)
def test_the_worlds_guessed_are_just_those_that_could_be(script):
    """For seat 2, which holds nothing, against every shuffle and every choice."""

    def hands(sim):
        return sim.view(0).hand, sim.view(1).hand

    possible = set()
    for top in permutations(Small.CARDS, 4):
        if top[0] < top[1]:
            cards = list(dict.fromkeys([*top, *Small.CARDS]))
            sim = Simulator(Small, 3, deals=[{"dealer": 0, "deck": cards}])
            for end in every_way(sim, script.split(", ")):
                possible.add(hands(end))
                view = end.view(2)
    assert {hands(Simulator.from_view(view, seed)) for seed in range(500)} == possible


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("hide 10s js", "hide 10S JS"),
        ("lack c", "lack clubs"),
        ("lack ♣", "lack clubs"),
        ("lack трефы", "lack clubs"),
        ("void qh hearts", "void QH hearts"),
        ("void qh h", "void QH hearts"),
        ("kd d", "void KD diamonds"),
        ("bid h 2", "bid high 2"),
    ],
)
def test_words_and_suits_are_read_as_people_type_them(typed, meant):
    with as_if_installed(Muddle):
        assert list(map(str, interpret(typed, dealt().view(0)))) == [meant]


def test_a_word_that_is_left_out_is_asked_for_and_a_wrong_one_explained():
    with as_if_installed(Muddle):
        view = dealt().view(0)
        assert [move.link for move in interpret("bid 2", view)] == ["high", "low"]
        with pytest.raises(IllegalMove, match="You hold that suit"):
            interpret("lack s", view)


def test_a_terminal_shows_the_piles_and_the_words_to_choose():
    sim, tr = dealt("hide 10S", "pile left", "hide AS AH"), Translator(names=NAMES)
    lying = "Face down, from South: 2 cards"
    assert board(sim.view(0), tr)[-3:-1] == [lying, "Passed to East: 10♠"]
    sim.play("hide JS")
    assert board(sim.view(0), tr)[-3:-1] == [lying, "You set aside: J♠"]
    assert "Received from North: 10♠" in board(sim.view(1), tr)
    offered = choices(sim.view(1), tr)
    assert "pile up/left/back  |  bid high/low 1…2  |  lack diamonds/clubs" in offered


def test_a_suit_is_named_by_its_letter_too():
    for given in ("lack C", "lack club", Move("lack", link="C")):
        move = dealt().view(0).checked(given)
        assert (str(move), move.suit) == ("lack clubs", "C")


def test_an_older_plug_in_keeps_a_letter_that_is_its_own_word():
    older = variant(
        forms={"bid C N": ""},
        candidates=lambda game, hand: [Move("bid", link="C", amount=1)],
        complete=lambda game, move: Move("bid", link=move.link.upper(), amount=1),
    )
    assert list(map(str, dealt("bid c", game=older).legal())) == ["bid C 1"]


def test_no_card_is_both_shown_and_set_aside():
    showing = variant(check=lambda game, move: Needs([Card("JS")]))
    with pytest.raises(IllegalMove, match="You don't hold JS"):
        dealt("hide JS", game=showing)
    sim = dealt("hide 10S QH", game=showing)
    assert sim.view(0).hand == ("KD",)
    with pytest.raises(IllegalMove, match="don't hold so many"):
        dealt("hide 10S JS QH KD", game=showing)


def test_the_rules_never_see_a_count_above_the_hand():
    game = dealt(game=variant(check=lambda game, move: [Needs()][move.amount]))._game
    with pytest.raises(IllegalMove, match="don't hold so many"):
        engine.examine(game, Move("hide", amount=5))


def test_a_pile_that_the_end_overtakes_is_never_seen():
    def act(game):
        game.give_pile(game.piles()[0], 1)
        game.losers = [1]

    assert dealt("hide JS", game=then(act)).view(1).piles[0].cards is None


def variant(**members):
    return type("Variant", (Muddle,), members)


def then(act):
    def apply(game, move):
        Muddle.apply(game, move)
        act(game)

    return variant(apply=apply)


def starting_with(cards):
    def start(game):
        game.laid, game.made = [], 0
        game.shuffle(cards)

    return variant(start=start)


def with_form(form):
    return variant(forms=Muddle.forms | {form: ""})


def giving_twice(game):
    for pile in game.piles() * 2:
        game.give_pile(pile, 0)


def giving_one_that_is_up(game):
    for pile in game.piles():
        game.turn_up_pile(pile)
        game.give_pile(pile._replace(state="up"), 0)


def giving(out, to):
    def act(game):
        for pile in game.piles():
            game.out.add((pile.owner + out) % game.seats)
            game.give_pile(pile, to(pile.owner, game.seats))

    return act


def miscounting(game):
    game.stock += 1
    game.draw([0])


def restocking_with_one_out(game):
    game.out.add(1)
    game.restock([])


def after_a_shuffle(act):
    def both(game):
        game.shuffle(game.deck)
        act(game)

    return then(both)


MISTAKES = {
    "restock is asked for after shuffle": after_a_shuffle(lambda game: game.restock(game.laid)),
    "a pile is asked for after shuffle": after_a_shuffle(giving_twice),
    "repeated card: AS": starting_with([*deck("10 J Q K A"), Card("AS")]),
    "unknown placeholder RANK": with_form("ask RANK"),
    "unknown placeholder: who": then(lambda game: game.tell("{who} moves.", seat=0)),
    "must be a verb, then": with_form("ask N CARD"),
    "one HIDDEN and no N": with_form("ask HIDDEN N"),
    "its verb's only one": with_form("hide CARD"),
    "draw 1 from an empty stock": then(lambda game: game.draw([0])),
    "they draw 1 from an empty": then(miscounting),
    "draw 8 from a stock of 4": starting_with(deck("A")),
    "AS, which is not on the table": then(lambda game: game.restock([Card("AS")] * 2)),
    "which is not on the table": then(lambda game: game.restock(game.laid * 2)),
    "restock needs every seat": then(restocking_with_one_out),
    "no longer lies face down": then(giving_twice),
    "pile 0 no longer lies face down": then(giving_one_that_is_up),
    "only its owner can open pile 0": then(giving(0, lambda owner, seats: (owner + 1) % seats)),
    "which is not in": then(giving(1, lambda owner, seats: (owner + 1) % seats)),
    "seat 9, which is not in": then(giving(1, lambda owner, seats: 9)),
}


@pytest.mark.parametrize("named", MISTAKES)
def test_the_kit_names_a_mistake(named):
    with pytest.raises(AssertionError, match=named):
        check_game(MISTAKES[named])


def test_at_a_table_a_mistake_is_one_line_and_a_repeated_card_is_still_dropped():
    with pytest.raises(P2PCardsError, match=r"^The rules of muddle have a mistake: they") as raised:
        Simulator(MISTAKES["draw 8 from a stock of 4"])
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)
    assert len(Simulator(MISTAKES["repeated card: AS"]).view(0).deck) == 20


def test_an_older_plug_in_may_use_the_new_names_for_its_own_ends():
    class Older(Muddle):
        forms = {"play CARD": ""}
        restock = give_pile = turn_up_pile = None

        def start(self):
            self.piles = {}
            super().start()

        def candidates(self, hand):
            return [Move("play", [card]) for card in hand]

        def check(self, move):
            return Needs(move.cards)

        def apply(self, move):
            self.losers = [0]

    check_game(Older, matches=1)
