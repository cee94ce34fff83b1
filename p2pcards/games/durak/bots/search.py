"""Durak by trying each move on many guesses at the hidden cards."""

import functools
import random

from p2pcards.games.durak.bots.belief import Belief
from p2pcards.games.durak.bots.endgame import Solver
from p2pcards.games.durak.bots.position import DECLINE, Position, each
from p2pcards.games.moves import Move
from p2pcards.games.view import View

# The work for one move. These are counts, never time, so that a seed repeats a game.
GUESSES = 32
BOUTS_AHEAD = 2
DECLINES_AHEAD = 2
"""How often in one line of play it tries taking or passing by choice."""
LATE_STOCK = 6
"""From this few cards in the stock, each guess is searched to the end of the game."""
LATE_GUESSES = 16
LATE_POSITIONS = 400
ENDGAME_POSITIONS = 3000

# What a position is worth, in steps of rank in the 36-card deck.
TRUMP = 14
EACH_RANK_HELD = -2.5
LEAD = 4
GOING_OUT = 60
WINNING_LINE = 1000


def choose(view: View, rng: random.Random) -> Move:
    if len(view.legal) == 1:
        return view.legal[0]
    belief = Belief(view)
    if belief.certain and len(belief.position.playing) == 2:
        move = _solved(belief.sample(rng))
    else:
        move = _best_on_average(belief, rng)
    return belief.position.spell(move)


def _solved(position: Position) -> int:
    """A forced win, else a forced draw, else a line that needs the opponent to play plainly."""
    for perfect in (True, False):
        for or_draw in (False, True):
            solver = Solver(position.turn, perfect=perfect, or_draw=or_draw)
            for move in position.moves():
                if solver.succeeds(position.after(move), ENDGAME_POSITIONS):
                    return move
    return position.greedy()


def _best_on_average(belief: Belief, rng: random.Random) -> int:
    seat, late = belief.position.turn, belief.position.left <= LATE_STOCK
    judge = _Judge(belief.position)
    totals = dict.fromkeys(belief.position.moves(), 0.0)
    for _ in range(LATE_GUESSES if late else GUESSES):
        guess, solver = belief.sample(rng), Solver(seat, perfect=False)
        for move in totals:
            position = guess.after(move)
            if late and solver.succeeds(position, LATE_POSITIONS):
                totals[move] += WINNING_LINE
            totals[move] += judge.outlook(position, BOUTS_AHEAD, DECLINES_AHEAD)
    return max(totals, key=totals.__getitem__)


class _Judge:
    """Weighs positions for the seat that is due in the first one."""

    def __init__(self, position: Position) -> None:
        self._seat, deck = position.turn, position.rules.deck
        ranks = len(deck.card) // 4
        middle, step = 14 - (ranks - 1) / 2, 8 / (ranks - 1)
        worth = {
            bit: (card.rank - middle) * step + TRUMP * bool(bit & deck.trumps)
            for bit, card in deck.card.items()
        }

        @functools.cache
        def strength(hand: int) -> float:
            """High cards, trumps, and few ranks: cards of one rank leave the hand together."""
            total, ranks_held = 0.0, 0
            for card in each(hand):
                total += worth[card]
                ranks_held |= deck.alike[card]
            return total + EACH_RANK_HELD * ranks_held.bit_count() / 4

        self._strength = strength

    def outlook(self, position: Position, bouts: int, declines: int) -> float:
        """Play on greedily, taking or passing wherever that turns out better. Uses it up."""
        best = -float("inf")
        while position.losers is None and self._seat in position.playing:
            if not position.table and not (bouts := bouts - 1):
                break
            move = position.greedy()
            if declines and position.turn == self._seat and position.table and move != DECLINE:
                best = max(best, self.outlook(position.after(DECLINE), bouts, declines - 1))
            position.play(move)
        return max(best, self._standing(position))

    def _standing(self, position: Position) -> float:
        if position.losers == ():
            return 0
        if self._seat not in position.playing:
            return GOING_OUT
        if position.losers:
            return -GOING_OUT
        hands, others = position.hands, position.others[self._seat]
        theirs = sum([self._strength(hands[seat]) for seat in others]) / len(others)
        return self._strength(hands[self._seat]) - theirs - LEAD * (position.defender == self._seat)
