"""What the rules, the plain boards and the replay say of moves, trumps and tricks."""

import pytest

from p2pcards import Card, Move, Simulator
from p2pcards.audit.replay import replay
from p2pcards.cli.terminal.boards import board
from p2pcards.games.daupun import Daupun
from p2pcards.games.durak import Durak
from p2pcards.games.forms import by_verb
from p2pcards.games.parts import forms_at, rules_in_words
from p2pcards.games.tricks import tricks_on
from p2pcards.report.scene import scene
from p2pcards.translator import Translator
from tests import plugins
from tests.table import NAMES, Table

TWO, KING = Card("2C"), Card("KC")


@pytest.mark.parametrize(
    ("options", "verbs"),
    [
        ({}, "attack beat take pass"),
        ({"throwers": "none"}, "attack beat take"),
        ({"variant": "perevodnoy"}, "attack beat take transfer pass"),
        (
            {"variant": "perevodnoy", "showing": "yes", "swap": "yes"},
            " ".join(by_verb((*Durak.forms,))),
        ),
    ],
)
def test_durak_lists_the_moves_that_the_table_has(options, verbs):
    assert list(by_verb(tuple(forms_at(Durak, options)))) == verbs.split()
    game = Simulator("durak", 3, options, seed=1)
    while game.due is not None:
        legal = game.view(game.due).legal
        assert {move.verb for move in legal} <= set(verbs.split())
        game.play(legal[0])


@pytest.mark.parametrize(
    ("language", "deck", "tie_break"),
    [("en", "40 cards", "the same, the earlier"), ("ru", "40 карт", "более ранняя")],
)
def test_daupuns_rules_give_the_deck_and_the_trick_that_counts(language, deck, tie_break):
    rules = " ".join(rules_in_words(Daupun, {}, Translator(language, game="daupun")))
    assert deck in rules and tie_break in rules


def test_the_trump_card_goes_with_the_stock():
    tr = Translator(names=NAMES, game="durak")
    frames = replay(Table("durak", 2, {"deck": 24}).run().transcript()).frames
    assert frames[0].table["stock"] and not frames[-1].table["stock"]
    for frame in frames:
        facts, piles, _ = scene("durak", frame, tr)
        assert ("Trump card" in dict(piles)) == bool(frame.table["stock"])
        assert facts[0].startswith("Trumps: ") != bool(frame.table["stock"])
    view = Simulator("durak", 4, {"deck": 24}, seed=1).view(0)
    assert board(view, tr)[0].split()[1] in ("spades", "hearts", "diamonds", "clubs")


@pytest.mark.parametrize("trick", [[TWO, KING], [(1, TWO), (2, KING)], {1: TWO, 2: KING}])
def test_a_trick_is_told_by_the_latest_moves(trick):
    moves = [(0, Move("play", [KING])), (1, Move("play", [TWO])), (2, Move("play", [KING]))]
    table = {"Last trick": trick, "top card": [KING], "tricks": [3, 1], "trick": []}
    assert tricks_on(table, moves) == {"Last trick": [(1, TWO), (2, KING)]}
    assert tricks_on(table, moves[:1]) == {}


def test_a_plain_replay_says_who_played_each_card_of_a_trick(tmp_path):
    plugins.install_1_0(tmp_path)
    with plugins.found_in(tmp_path):
        frames = replay(Table("misere", 3).run().transcript()).frames
        [(label, stacks)] = scene("misere", frames[2], Translator(names=NAMES)).piles
    played = [frame.events[0] for frame in frames[1:3]]
    assert label == f"trick ({NAMES[played[0].seat]}, {NAMES[played[1].seat]})"
    assert stacks == [list(event.move.cards) for event in played]
