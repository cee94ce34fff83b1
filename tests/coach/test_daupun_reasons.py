"""Every reason for a move of Daupun is true, by the game's own scoring of every possible hand."""

import functools
from collections import Counter
from itertools import combinations

import pytest

from p2pcards.games.daupun.scoring import VALUES, Trick, score
from tests.bots.support import LONG_GAME
from tests.coach.pairs import assert_all_true, cases

TABLES = [(2, {}), (2, LONG_GAME), (2, {"tricks": "low"}), (2, {"cap": 3, "ante": 10})]
CARD_WORTH = {value: card for card, value in VALUES.items()}


def after(case, *moves):
    match = case.match.clone()
    for move in moves:
        match.play(move)
    return match


def laid(view, seat):
    count = 5 - len(view.hands[seat])
    cards = [move.cards[0] for by, move in view.moves if by == seat and move.verb == "play"]
    return [VALUES[card] for card in cards[len(cards) - count :]]


def worth(view):
    return sum(laid(view, view.seat)) + sum(VALUES[card] for card in view.hand)


@functools.lru_cache(maxsize=1)
def endings(view):
    """Score the tricks against each hand of unseen cards, as (we win, gain): count."""
    other, cap = 1 - view.seat, view.options["cap"]
    played, known = laid(view, other), [VALUES[card] for card in view.hands[other].known]
    mine = sorted(laid(view, view.seat) + [VALUES[card] for card in view.hand])
    unseen = sorted(VALUES[card] for card in view.unseen)
    stake, found = view.table["stake"] + view.table["offer"], Counter()
    for hidden, count in Counter(combinations(unseen, view.hands[other].hidden)).items():
        theirs = played + sorted([*known, *hidden])
        if sum(theirs) >= 25 and theirs == sorted(theirs):
            tricks = [
                Trick.between((CARD_WORTH[a], CARD_WORTH[b]), n, view.options["tricks"] == "high")
                for n, (a, b) in enumerate(zip(mine, theirs, strict=True), start=1)
            ]
            outcome = score(tricks, stake, None if cap == "none" else cap)
            found[outcome.winner, outcome.gain] += count
    return found


def share(case, winner, least=0):
    """`winner` is 0 for us and 1 for the opponent."""
    found = endings(case.view)
    count = sum(n for (who, gain), n in found.items() if who == winner and gain >= least)
    return 100 * count / found.total()


def needs(case, seat):
    return case.view.table["goal"] - case.view.scores[seat]


def gained(case, seat, *moves):
    return after(case, *moves).scores[seat] - case.view.scores[seat]


def loses(case, said):
    return int(share(case, 1)) == said.n and case.view.table["stayed"][said.seat]


def wins(case, said):
    return int(share(case, 0)) == said.n and case.view.table["stayed"][said.seat]


def do_better(case, said, cards):
    is_high = case.view.options["tricks"] == "high"
    better = [
        card
        for card in case.view.unseen
        if all(Trick.between((card, own), 1, is_high).winner == 0 for own in cards)
    ]
    return (len(better), len(case.view.unseen)) == (said.n, said.all)


def worth_after(case, move):
    return worth(after(case, move).view(case.view.seat))


def could_discard(match, seat):
    """Offer the rules a discard as if it were the seat's turn, with no bet to answer."""
    game = match.clone()._game
    game.turn, game.offer = seat, 0
    view = type(match.view(seat))(game, seat, match._hidden[seat])
    return any(move.verb == "discard" for move in view.legal)


CHECKS = {
    "with that the match": lambda c, s: (
        after(c, c.worse).losers == [c.view.seat] and gained(c, s.seat, c.worse) == s.n
    ),
    "Giving up costs": lambda c, s: gained(c, 1 - c.view.seat, c.better) == s.n,
    "Your field loses to {n}% of those that {seat} could hold.": loses,
    "could cost you the match": lambda c, s: (
        worth(c.view) == s.n and share(c, 1, needs(c, 1 - c.view.seat)) > 0
    ),
    "and you can draw no more": lambda c, s: (
        worth(c.view) == s.n and not could_discard(c.match, c.view.seat)
    ),
    "Don't give up": wins,
    "Draw in place": lambda c, s: do_better(c, s, s.cards) and set(s.cards) <= set(c.better.cards),
    "Keep {card}": lambda c, s: do_better(c, s, [s.card]) and s.card not in c.better.cards,
    "enough to stay": lambda c, s: worth_after(c, c.better) == s.n >= 25,
    "would lower": lambda c, s: worth_after(c, c.worse) == s.n < s.now == worth(c.view),
    "Taking back": lambda c, s: worth_after(c, c.better) == s.n > s.now == worth(c.view),
    "Draw first": lambda c, s: not could_discard(after(c, c.worse), c.view.seat),
    "Don't scare": lambda c, s: (
        gained(c, c.view.seat, c.worse, "fold") == s.n
        and int(share(c, 0, needs(c, c.view.seat))) == s.share
    ),
    "A stake of": lambda c, s: (
        after(c, c.worse, "accept").view(0).table["stake"] == s.n >= needs(c, s.seat)
    ),
    "Keep the stake low": loses,
    "A bet of": lambda c, s: loses(c, s) and gained(c, c.view.seat, c.better, "fold") == s.stones,
    "Raise the stake": wins,
}


@pytest.mark.parametrize(
    ("games", "most"),
    [pytest.param(12, 2, marks=pytest.mark.slow), pytest.param(60, 60, marks=pytest.mark.long)],
)
def test_every_reason_is_true(games, most):
    found = cases("daupun", TABLES, range(games), pairs=3, careless=0.15)
    assert_all_true("daupun", found, CHECKS, most)
