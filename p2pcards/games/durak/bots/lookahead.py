"""This module tries moves on guesses at the hidden cards, with every seat played on by `Instinct`.

Instinct sees only its own seat's cards. So, unlike a search of open hands, this credits nobody
with knowing what they can't, and it expects good replies without expecting any one style.

An opponent who has so far played just as the greedy bot would may be a beginner, or may have had
no call for anything else. Late in the game, every other guess takes them for a beginner.
"""

import functools
import math
import random

from p2pcards.games.durak.bots.duel import Duel, TooLarge
from p2pcards.games.durak.bots.endgame import Solver
from p2pcards.games.durak.bots.features import rival_of
from p2pcards.games.durak.bots.instinct import Instinct
from p2pcards.games.durak.bots.memory import Recall
from p2pcards.games.durak.bots.position import Position

# The work for one move. These are counts, never time, so that a seed repeats a game.
ROUNDS = (8, 16)
"""Each round has so many guesses. The better half of the moves go on to the next."""
MOST_MOVES = 4
LONGEST_LINE = 60
EXACT_WORK = 3000
"""So many attacks may be tried to solve the ending of one line."""
TRAP_POSITIONS = 400
"""So many positions may be tried to find a win there against a beginner."""

LATE_STOCK = 4
BEGINNER_STOCK = 8
UNLIKELY = 0.02
"""A move that instinct gives less chance is not tried."""
LATE_UNLIKELY = 0.002
TRUST = 0.02
"""A move gains this much if instinct thinks it e times as likely."""


class Lookahead:
    """A `Lookahead` makes one choice for the due seat, by playing its moves out on guesses."""

    def __init__(self, recall: Recall, rng: random.Random) -> None:
        self._recall, self._memory, self._rng = recall, recall.memory, rng
        self.position = position = recall.sample(rng)
        """This is one guess, used for what is the same in all."""
        self._seat = position.turn
        self._instinct = Instinct(position)
        self.duel = Duel(position.rules)
        self.chances = self._instinct.chances(position, self._memory)
        opponents = set(position.playing) - set(position.circle.sides[self._seat])
        self.beginners = frozenset(seat for seat in opponents if not recall.surprises[seat])
        self._outcomes: dict[tuple[int, ...], float] = {}

    def best(self) -> int:
        is_late = self.position.left <= LATE_STOCK
        least = LATE_UNLIKELY if is_late else UNLIKELY
        moves = [move for move, chance in self.chances.items() if chance >= least][:MOST_MOVES]
        totals, tried = dict.fromkeys(moves, 0.0), 0
        for guesses in ROUNDS:
            if len(moves) == 1:
                break
            for number in range(guesses):
                if number % 2 and self.beginners and self.position.left <= BEGINNER_STOCK:
                    guess, beginners = self._recall.sample(self._rng), self.beginners
                else:
                    guess, beginners = self.guess(), frozenset()
                for move in moves:
                    totals[move] += self.outcome(guess, move, beginners)
            tried += guesses
            moves.sort(key=lambda move: totals[move] / tried + self.trust(move), reverse=True)
            del moves[max(2, (len(moves) + 1) // 2) :]
        return moves[0]

    def trust(self, move: int) -> float:
        return TRUST * math.log(self.chances.get(move, 0) + 1e-4)

    @functools.cached_property
    def _odds(self) -> dict[int, float]:
        return self._instinct.odds(self.position, self._memory)

    def guess(self) -> Position:
        """The rival gets each card about as often as its odds say, by Pareto sampling."""

        def lateness(card: int) -> float:
            luck = self._rng.random()
            return luck / (1 - luck) / self._odds[card]

        guess, seen = self.position.copy(), self._memory.seen
        cards = sorted(self._odds, key=lateness, reverse=True)
        rival = rival_of(guess)
        others = [seat for seat in guess.playing if seat not in (self._seat, rival)]
        for seat in rival, *others:
            hidden = (guess.hands[seat] & ~seen).bit_count()
            guess.hands[seat] = guess.hands[seat] & seen | sum(cards.pop() for _ in range(hidden))
            self._rng.shuffle(cards)
        guess.stock = [*guess.stock[:1], *cards]
        return guess

    def outcome(self, guess: Position, move: int, beginners: frozenset[int]) -> float:
        """Rate a move on one guess, from -1 for a loss to 1 for a win."""
        key = move, len(beginners), *guess.hands, *guess.stock  # Near the end, guesses repeat.
        if key not in self._outcomes:
            self._outcomes[key] = self._play_on(guess.copy(), move, beginners)
        return self._outcomes[key]

    def _play_on(self, position: Position, move: int, beginners: frozenset[int]) -> float:
        """Play on to our first choice of a later bout, or to an ending that can be solved."""
        memory, seat, instinct = self._memory.copy(), self._seat, self._instinct
        bout_ended = tried_solving = False
        for _ in range(LONGEST_LINE):
            memory.play(position, move)
            if position.losers == ():
                return 0
            if position.losers or position.has_won(seat):
                return 1 if position.has_won(seat) else -1
            if not position.table:
                bout_ended = True
                if not position.left and len(position.playing) == 2 and not tried_solving:
                    tried_solving = True
                    if (result := self._solved(position, beginners)) is not None:
                        return result
            if position.turn in beginners:
                move = position.greedy()
            elif bout_ended and position.turn == seat and instinct.has_a_choice(position):
                return instinct.worth(position, memory)
            else:
                move = instinct.move(position, memory)
        return 0

    def _solved(self, position: Position, beginners: frozenset[int]) -> int | None:
        if beginners.intersection(position.playing) and self.traps(position):
            return 1
        self.duel.budget = EXACT_WORK
        try:
            return self.duel.result(position, self._seat)
        except TooLarge:
            return None

    def traps(self, position: Position) -> bool:
        """Say whether we can beat a beginner from here."""
        return Solver(self._seat, perfect=False).succeeds(position, TRAP_POSITIONS)
