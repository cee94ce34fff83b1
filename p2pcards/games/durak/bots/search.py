"""This module is Durak's hard bot, which tries each move on many guesses at the hidden cards."""

import functools
import random

from p2pcards.games.durak.bots.belief import Belief
from p2pcards.games.durak.bots.endgame import Solver
from p2pcards.games.durak.bots.position import DECLINE, Position, Rules, each
from p2pcards.games.moves import Move
from p2pcards.games.view import View

# The work for one move. These are counts, never time, so that a seed repeats a game.
GUESSES = 32
BOUTS_AHEAD = 2
DECLINES_AHEAD = 2
"""One line of play tries taking or passing by choice so many times."""
LATE_STOCK = 6
"""From this few cards in the stock, each guess is searched to the end of the game."""
LATE_GUESSES = 16
SHOWING_GUESSES = 8
"""This replaces `LATE_GUESSES` with showing, under which more searches use all their positions."""
LATE_POSITIONS = 400
TEAM_GUESSES = 48
TEAM_ROUNDS = (14, 22, 36)
"""With teams, each late round has so many guesses. Half of the moves go on to the next."""
TEAM_POSITIONS = 150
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
    for legal in view.legal:
        if legal.verb == "swap":
            return legal  # A higher trump for the lowest, and it is still our turn.
    belief = Belief(view)
    if belief.certain and len(belief.position.playing) == 2:
        move = _solved(belief.sample(rng))
    elif view.teams and belief.position.left <= LATE_STOCK:
        move = _best_for_team(belief, rng)
    else:
        move = _best_on_average(belief, rng)
    return belief.position.spell(move)


def _solved(position: Position) -> int:
    """Find a forced win, else a forced draw, else a line that needs a plain opponent."""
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
    for _ in range(_guesses(belief.position.rules, late)):
        guess, solver = belief.sample(rng), Solver(seat, perfect=False)
        for move in totals:
            position = guess.after(move)
            if late and solver.succeeds(position, LATE_POSITIONS):
                totals[move] += WINNING_LINE
            totals[move] += judge.outlook(position, BOUTS_AHEAD, DECLINES_AHEAD)
    return max(totals, key=totals.__getitem__)


def _best_for_team(belief: Belief, rng: random.Random) -> int:
    """With so many hands hidden, many guesses tell more than a deep search of each."""
    seat, judge = belief.position.turn, _Judge(belief.position)
    moves = belief.position.moves()
    totals = dict.fromkeys(moves, 0.0)
    for stage, guesses in enumerate(TEAM_ROUNDS):
        for _ in range(guesses):
            guess, solver = belief.sample(rng), Solver(seat, perfect=False)
            for move in moves:
                position = guess.after(move)
                if solver.succeeds(position, TEAM_POSITIONS):
                    totals[move] += WINNING_LINE
                if stage == 0:  # It only breaks ties.
                    totals[move] += judge.outlook(position, BOUTS_AHEAD, DECLINES_AHEAD)
        moves.sort(key=totals.__getitem__, reverse=True)
        del moves[max(2, len(moves) // 2) :]
    return moves[0]


def _guesses(rules: Rules, late: bool) -> int:
    if not late:
        return TEAM_GUESSES if rules.teams else GUESSES
    return SHOWING_GUESSES if rules.showable else LATE_GUESSES


class _Judge:
    """A `_Judge` weighs positions for the side of the seat that is due in the first one."""

    def __init__(self, position: Position) -> None:
        self._seat, deck = position.turn, position.rules.deck
        self._side = position.circle.sides[self._seat]
        ranks = len(deck.card) // 4
        middle, step = 14 - (ranks - 1) / 2, 8 / (ranks - 1)
        worth = {
            bit: (card.rank - middle) * step + TRUMP * bool(bit & deck.trumps)
            for bit, card in deck.card.items()
        }

        @functools.cache
        def strength(hand: int) -> float:
            """Favour high cards, trumps and few ranks: cards of one rank leave together."""
            total, ranks_held = 0.0, 0
            for card in each(hand):
                total += worth[card]
                ranks_held |= deck.alike[card]
            return total + EACH_RANK_HELD * ranks_held.bit_count() / 4

        self._strength = strength

    def outlook(self, position: Position, bouts: int, declines: int) -> float:
        """Play on greedily, taking or passing where that is better. This uses the position up."""
        best = -float("inf")
        while position.losers is None and not position.has_won(self._seat):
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
        if position.has_won(self._seat):
            return GOING_OUT
        if position.losers:
            return -GOING_OUT
        ours = theirs = 0.0
        for seat in position.playing:
            if seat in self._side:
                ours += self._strength(position.hands[seat])
            else:
                theirs += self._strength(position.hands[seat])
        if not position.rules.teams:
            theirs /= len(position.playing) - 1
        return ours - theirs - LEAD * (position.defender in self._side)
