import pytest

from p2pcards import IllegalMove
from p2pcards.cli.terminal.boards import board, choices
from p2pcards.cli.terminal.typed import interpret
from p2pcards.translator import Translator
from tests.games.test_daupun import EXCHANGED_FIVE, dealt
from tests.games.test_durak import play, position

HANDS = "7S 7D 10H QC AS", "7C 7H 9S 10C KD"


def meant(sim, line):
    return list(map(str, interpret(line, sim.view(sim.due))))


@pytest.mark.parametrize(
    ("line", "moves"),
    [
        *((line, ["attack 7S"]) for line in ("7s", "7♠", "7♠️", " ATTACK   7 s ", "a 7s", "7п")),
        *((line, ["attack 10H"]) for line in ("10h", "th", "10", "t", "ход 10ч")),
        *((line, ["attack 7S 7D"]) for line in ("7d 7s", "7s,7d", "7s7d", "7 7", "7s and 7d")),
        *((line, ["attack QC"]) for line in ("q", "дт", "дк")),
        ("as", ["attack AS"]),
        ("7", ["attack 7S", "attack 7D"]),
    ],
)
def test_an_attack_as_typed(line, moves):
    assert meant(position(*HANDS), line) == moves


@pytest.mark.parametrize(
    ("line", "moves"),
    [
        *((line, ["beat 7S with 9S"]) for line in ("9s", "b 9s", "beat 7s with 9s", "9s on 7s")),
        *((line, ["take"]) for line in ("take", "t", "ta", "Беру")),
        *((line, ["transfer 7C"]) for line in ("7c", "перевести 7т", "tr 7c")),
        ("7h", ["beat 7S with 7H", "transfer 7H"]),
        ("beat 7h", ["beat 7S with 7H"]),
    ],
)
def test_a_defence_as_typed(line, moves):
    assert meant(play(position(*HANDS, variant="perevodnoy"), "attack 7S"), line) == moves


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("kd", "higher card of its suit"),
        ("8s", "You don't hold 8S"),
        ("beat 8s with 9s", "8S is not waiting|Write that move"),
        ("transfer 7c", "no transferring in Podkidnoy"),
        ("pass", "You are defending"),
        ("sing", "not a move or a card"),
        ("\x1b[A", "."),
        ("!!", "Type a move"),
    ],
)
def test_a_wrong_line_gets_the_reason(line, reason):
    with pytest.raises(IllegalMove, match=reason):
        meant(play(position(*HANDS), "attack 7S"), line)


@pytest.mark.parametrize(
    ("line", "move"),
    [
        ("bet", "bet 2"),
        ("bet 10", "bet 10"),
        ("ставка 7", "bet 7"),
        ("s", "stay"),
        ("d 8s 9s", "discard JS QS"),
        ("x", None),
        ("ex 1s 5s", "exchange AS for 5S"),
        ("exchange as for 5s", "exchange AS for 5S"),
    ],
)
def test_daupun_as_typed(line, move):
    sim = play(dealt(pile="AS"), "discard 5S, stay")
    if move is None:
        with pytest.raises(IllegalMove):
            meant(sim, line)
    else:
        assert meant(sim, line) == [move]


@pytest.mark.parametrize("line", ["as", "exchange as", "exchange as for 5s"])
def test_a_sixth_exchange_is_refused_as_one(line):
    sim = play(dealt(pile="AS 2S 3S"), EXCHANGED_FIVE)
    with pytest.raises(IllegalMove, match="You have exchanged five cards"):
        meant(sim, line)


def test_two_cards_are_too_many_for_the_fifth_exchange():
    moves = "discard 5S 6S, stay, exchange AS 2S for 5S 6S, exchange 5S 6S for AS 2S"
    with pytest.raises(IllegalMove, match="may exchange 1 more card in"):
        meant(play(dealt(pile="AS 2S"), moves), "as 2s")


@pytest.mark.parametrize("line", ["7c", "transfer 7c", "beat 7c", "7c 7h"])
def test_a_transfer_to_a_hand_that_is_too_short_is_refused_as_one(line):
    sim = play(position("7S AS", HANDS[1], variant="perevodnoy"), "attack 7S")
    with pytest.raises(IllegalMove, match="can't transfer: seat 0 holds too few cards"):
        meant(sim, line)


def test_the_durak_board_sorts_trumps_last_and_lists_the_moves():
    view = play(position(*HANDS, stock="6S 6H"), "attack 7S").view(1)
    tr = Translator(names=["North", "East"])
    assert board(view, tr) == [
        "Trumps 6♥   Stock 2   Discarded 0",
        "  North  4 cards   attacks",
        "→ East   5 cards   defends",
        "Table:     7♠/··",
        "Your hand: 7♣ 9♠ 10♣ K♦ 7♥",
    ]
    assert choices(view, tr) == "beat 7♠ with [9♠ 7♥]  |  take"


def test_the_daupun_board_teaches_the_value_and_shows_stones():
    view = play(dealt("AS 2S 3S 4S KS", ante=7), "leave").view(0)
    lines = board(view, Translator("en", numbered_courts=True, game="daupun"))
    assert "7 stones ●○○" in lines[2]
    assert lines[-3:] == [
        "Your field: A♠ 2♠ 3♠ 4♠ 10♠",
        "It is worth 1 + 2 + 3 + 4 + 10 = 20: 5 short of the 25 to stay.",
        "If you leave, seat 1 gains 7 stones.",
    ]


@pytest.mark.parametrize(
    ("moves", "cost"),
    [
        ("bet 20, raise 21", "If you fold, East gains 25 stones."),
        ("bet 20, accept, discard 5S, bet 24, raise 25", "If you fold, North gains 49 stones."),
        (
            "leave, bet 40, accept, discard 5S, stay",
            "If you leave, East gains 45 stones. That would lose you the match.",
        ),
        ("bet 2, accept", None),
    ],
)
def test_the_daupun_board_says_what_giving_up_would_cost(moves, cost):
    sim = play(dealt(ante=5), moves)
    lines = board(sim.view(sim.due), Translator(names=["North", "East"]))
    assert next((line for line in lines if line.startswith("If you")), None) == cost
