"""Seat 1 deals throughout, so seat 0 is the cutter."""

import pytest

from p2pcards import IllegalMove, Simulator
from p2pcards.games.daupun.scoring import VALUES
from tests.games.test_durak import cards, hand, legal, play

STRONG = "5S 6S 7S JS QS", "5H 6H 7H JH KH"


def dealt(cutter=STRONG[0], dealer=STRONG[1], pile="", rounds=1, **options):
    top = [card for pair in zip(cards(cutter), cards(dealer), strict=True) for card in pair]
    top += cards(pile)
    deal = {"dealer": 1, "deck": top + [card for card in VALUES if card not in top]}
    return Simulator("daupun", options=options, deals=[deal] * (rounds + 1))


def showdown(sim):
    play(sim, "stay, stay")
    for _ in range(10):
        sim.play(sim.legal()[0])
    return sim


def verbs(sim):
    return {move.verb for move in sim.legal()}


def test_the_worked_example():
    sim = dealt("2S 4S 5S JS KS", "3H 4H 6H 6D 7H")
    play(sim, "stay, stay, bet, accept")
    for _ in range(10):
        sim.play(sim.legal()[0])
    tricks = sim.view(0).table["last_round"]["tricks"]
    assert [(t["weight"], t["winner"], t["annulled"]) for t in tricks] == [
        (6, 1, False),
        (4, None, True),
        (4, 1, False),
        (4, 0, False),
        (4, 0, True),
    ]
    assert sim.scores == [0, 22]


@pytest.mark.parametrize(
    ("cutter", "dealer", "options", "annulled", "scores"),
    [
        # No tie: weights 6 5 4 3 2. (6+5+4)×3 and a bonus for 30.
        ("4S 5S 6S 7S JS", "3H 4H 5H 6H 7H", {}, [4, 5], [45 + 21, 0]),
        # The same when low wins: the bonus for 25 is 1.
        ("4S 5S 6S 7S JS", "3H 4H 5H 6H 7H", {"tricks": "low"}, [4, 5], [0, 45 + 1]),
        ("4S 5S 6S 7S JS", "3H 4H 5H 6H 7H", {"cap": 10, "ante": 5}, [4, 5], [15, 0]),
        # One tie, then the lightest: (5+4+3)×3 and a bonus for 29.
        ("3S 5S 6S 7S JS", "3H 4H 5H 6H 7H", {}, [1, 5], [36 + 15, 0]),
        # Two ties: (4+3+2)×3 and a bonus for 28.
        ("3S 4S 6S 7S JS", "3H 4H 5H 6H 7H", {}, [1, 2], [27 + 10, 0]),
        # Three ties leave two, and the lighter goes: 3×1 and a bonus for 27.
        ("3S 4S 5S 7S JS", "3H 4H 5H 6H 7H", {}, [1, 2, 3, 5], [3 + 6, 0]),
        # Two remain at weight 3: the later goes, and one trick each gives no bonus.
        ("3S 4S 5S 7S 7C", "3H 4H 5H 6H QH", {}, [1, 2, 3, 5], [3, 0]),
        # Four ties: 2×1 and a bonus for 26.
        ("3S 4S 5S 6S JS", "3H 4H 5H 6H 7H", {}, [1, 2, 3, 4], [2 + 3, 0]),
        # Five ties: nobody gains, not even the ante.
        ("3S 4S 5S 6S 7S", "3H 4H 5H 6H 7H", {"ante": 5}, [1, 2, 3, 4, 5], [0, 0]),
        # The winner took two of five, so there is no bonus: (9+8)×2.
        ("6S 6C 6D 7S 7C", "2H 2D 7H JH JD", {}, [4, 5], [34, 0]),
    ],
)
def test_scoring(cutter, dealer, options, annulled, scores):
    sim = showdown(dealt(cutter, dealer, cantros=3, **options))
    tricks = sim.view(0).table["last_round"]["tricks"]
    assert [n for n, trick in enumerate(tricks, 1) if trick["annulled"]] == annulled
    assert sim.scores == scores


@pytest.mark.parametrize(
    ("moves", "stake", "due", "scores"),
    [
        ("bet, accept", 2, 0, [0, 0]),
        ("bet 2, raise 5, accept", 5, 0, [0, 0]),
        ("bet 2, raise 5, raise 9, accept", 9, 0, [0, 0]),
        ("bet 3, accept, discard 5S, bet 4, accept", 7, 1, [0, 0]),
        ("bet 9, fold", 0, 0, [1, 0]),
        ("bet 2, raise 5, fold", 0, 0, [0, 2]),
        ("bet 2, raise 5, raise 9, fold", 0, 0, [5, 0]),
        ("bet 3, accept, discard 5S, bet 4, fold", 0, 0, [0, 3]),
        ("bet 3, accept, discard 5S, bet 4, raise 6, fold", 0, 0, [7, 0]),
        ("bet 2, raise 5, accept, discard 5S, leave", 0, 0, [5, 0]),
        ("leave", 0, 0, [0, 1]),
        ("stay, bet 4, accept", 4, 1, [0, 0]),
        ("stay, stay, play 5S, bet 4, accept", 4, 1, [0, 0]),
    ],
)
def test_each_way_a_bet_can_end(moves, stake, due, scores):
    sim = play(dealt(), moves)
    assert (sim.view(0).table["stake"], sim.due, sim.scores) == (stake, due, scores)


@pytest.mark.parametrize(
    ("ante", "moves", "last", "told"),
    [
        (
            5,
            "bet 20, raise 21",
            "fold",
            "stake of 5 and the 20 offered before the raise: 25 stones",
        ),
        (5, "bet 20", "fold", "gains the stake: 5 stones"),
        (0, "stay", "leave", "Nothing is at stake, so seat 0 gains the least: 1 stone"),
        (10, "bet 40, accept, discard 5S", "leave", "gains the stake: 50 stones"),
    ],
)
def test_giving_up_costs_what_was_foretold_and_is_explained(ante, moves, last, told):
    sim = play(dealt(ante=ante), moves)
    forfeit = sim.view(sim.due).table["forfeit"]
    sim.play(last)
    assert forfeit == {"stones": sum(sim.scores), "match": sim.losers is not None}
    assert any(told in str(event.text) for event in sim._game.history)


EXCHANGED_FIVE = "discard 5S 6S 7S, stay, exchange AS 2S 3S for 5S 6S 7S, exchange 5S 6S for AS 2S"
THREE_TRICKS = "stay, stay, play 5S, play 5H, play 6S, play 6H, play 7S, play 7H"


@pytest.mark.parametrize(
    ("moves", "refused", "reason"),
    [
        ("bet, accept", "stay", "must discard or exchange"),
        ("bet, accept", "leave", "must discard or exchange"),
        ("bet, accept", "bet", "already bet"),
        ("bet", "stay", "Answer the bet"),
        ("bet 5", "raise 5", "more than the offer"),
        ("bet 5", "raise 51", "may not pass 50"),
        ("bet 49, accept, discard 5S", "bet", "may not pass 50"),
        ("stay", "bet 1", "least bet is 2"),
        ("stay", "fold", "no bet to answer"),
        ("stay", "play 5H", "when both players have stayed"),
        ("discard 5S 6S 7S, stay", "stay", "25 or more"),
        ("discard 5S 6S 7S, stay", "discard AS 2S 3S", "room for 2 more"),
        ("discard 5S, stay, exchange AS for 5S", "discard 6S", "after an exchange"),
        ("discard 5S, discard 5H", "exchange 6S for 5H", "not in your reserve"),
        ("discard 5S 6S, stay", "exchange AS for 5S 6S", "as many"),
        ("discard 5S 6S 7S JS, stay", "exchange AS 2S 3S 4S for 5S 6S 7S JS", "one to three"),
        (EXCHANGED_FIVE, "exchange AS for 5S", "exchanged five cards"),
        ("discard 5S 6S 7S JS QS, stay", "discard AS", "reserve is full"),
        (EXCHANGED_FIVE, "bet", "neither discard nor exchange"),
        ("stay, stay", "play 6S", "lowest value"),
        ("stay, stay", "leave", "tricks have begun"),
        (THREE_TRICKS, "bet", "after the third trick"),
    ],
)
def test_refusals(moves, refused, reason):
    with pytest.raises(IllegalMove, match=reason):
        play(dealt(pile="AS 2S 3S 4S"), moves).play(refused)


def test_staying_needs_exactly_25():
    assert "stay" in legal(dealt("3S 4S 5S 6S 7S"))
    assert "stay" not in legal(dealt("2S 4S 5S 6S 7S"))


def test_a_player_who_cannot_reach_25_can_still_leave():
    assert legal(play(dealt(pile="AS 2S 3S"), EXCHANGED_FIVE)) <= {"leave", "stay"}
    sim = play(dealt("AC AD 2C 2D 3C", pile="AS 2S 3S"), "discard AC AD 2C, stay")
    play(sim, "exchange AS 2S 3S for AC AD 2C, exchange AC AD for AS 2S")
    assert legal(sim) == {"leave"}


def test_an_exchange_is_face_up_and_the_other_goes_on_alone():
    sim = play(dealt(pile="AS"), "discard 5S, stay, exchange AS for 5S")
    view = sim.view(1)
    assert (sim.due, view.hands[0].known, view.table["reserves"][0]) == (0, {"5S"}, ["AS"])
    assert hand(sim, 0) == set(cards(STRONG[0]))


def test_between_equal_values_the_player_chooses():
    sim = play(dealt("5S 5C 7S JS QS"), "stay, stay")
    assert {move for move in legal(sim) if "play" in move} == {"play 5S", "play 5C"}


@pytest.mark.parametrize(
    ("first", "second", "leader"),
    [("5S", "5C", 0), ("5D", "5C", 1), ("5D", "5H", 0), ("5H", "5S", 1), ("4S", "5H", 1)],
)
def test_the_winner_leads_and_after_a_tie_the_higher_suit(first, second, leader):
    sim = dealt(f"{first} 6S 7S JS QS", f"{second} 6H 7H JH KH")
    assert play(sim, f"stay, stay, play {first}, play {second}").due == leader


def test_the_third_trick_still_takes_bets():
    assert "bet" in verbs(play(dealt(), THREE_TRICKS.rpartition(",")[0]))


@pytest.mark.parametrize("cantros", [1, 2, 3])
def test_the_match_goes_to_the_first_with_the_agreed_cantros(cantros):
    sim = dealt(rounds=15, cantros=cantros, ante=10)
    for _ in range(5 * cantros):
        assert sim.losers is None
        sim.play("leave")
    assert (sim.losers, sim.scores) == ([0], [0, 50 * cantros])


def test_the_dealer_is_picked_anew_each_round():
    sim = Simulator("daupun", seed=1)
    dealers = {play(sim, "leave").view(0).table["dealer"] for _ in range(12)}
    assert dealers == {0, 1}


def test_presets():
    game = type(Simulator("daupun")._game)
    assert game(2, game.preset("designers")).options == game(2).options
    assert game.preset("long") == {"ante": 5, "cap": 10}
