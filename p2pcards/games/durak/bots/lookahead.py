"""This module tries moves on guesses at the hidden cards, with every seat played on by `Instinct`.

Instinct sees only its own seat's cards. So, unlike a search of open hands, this credits nobody
with knowing what they can't, and it expects good replies without expecting any one style.

An opponent who has so far played just as the greedy bot would may be a beginner, or may have had
no call for anything else. Late in the game, every other guess takes them for a beginner.
"""

import functools
import math
import random
from statistics import fmean
from typing import NamedTuple

from p2pcards.games.durak.bots.duel import Duel, TooLarge
from p2pcards.games.durak.bots.endgame import Solver
from p2pcards.games.durak.bots.features import rival_of
from p2pcards.games.durak.bots.instinct import Instinct
from p2pcards.games.durak.bots.memory import Memory, Recall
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
NEVER_SURE = 0.05
"""However likely the seats are to hold a card, it has this chance of being somewhere else."""


class Outcome(NamedTuple):
    """An `Outcome` is how one line of play ends for us, or is judged to."""

    worth: float
    """This is -1 for a loss, 0 for a draw and 1 for a win."""
    safety: float
    """This is 0 for a loss, and 1 for a draw or a win."""


_ENDS = {-1: Outcome(-1, 0), 0: Outcome(0, 1), 1: Outcome(1, 1)}


class Lookahead:
    """A `Lookahead` weighs the due seat's moves, by playing them all out on the same guesses."""

    def __init__(self, recall: Recall, rng: random.Random) -> None:
        self._recall, self._memory, self._rng = recall, recall.memory, rng
        self.position = position = recall.sample(rng)
        """This is one guess, used for what is the same in all."""
        self.is_open = recall.certain and len(position.playing) == 2
        """This says whether two seats are left, and nothing is hidden."""
        self._seat = position.turn
        self._instinct = Instinct(position)
        self.duel = Duel(position.rules)
        self.chances = self._instinct.chances(position, self._memory)
        opponents = set(position.playing) - set(position.circle.sides[self._seat])
        self.beginners = frozenset(seat for seat in opponents if not recall.surprises[seat])
        self._guesses: list[Position] = []
        self._outcomes: dict[tuple[int, ...], Outcome] = {}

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
                    totals[move] += self.outcome(guess, move, beginners=beginners).worth
            tried += guesses
            moves.sort(key=lambda move: totals[move] / tried + self.trust(move), reverse=True)
            del moves[max(2, (len(moves) + 1) // 2) :]
        return moves[0]

    def safety(self, move: int, against: int, guesses: int) -> float:
        """Say how often a move avoids the loss against good players, in the first guesses."""
        while len(self._guesses) < guesses:
            self.guess()
        return fmean(self.outcome(guess, move, against).safety for guess in self._guesses[:guesses])

    def trust(self, move: int) -> float:
        return TRUST * math.log(self.chances.get(move, 0) + 1e-4)

    @functools.cached_property
    def _odds(self) -> dict[int, dict[int, float]]:
        """This has, by seat, the odds that it holds a card which no seat before it does."""
        position, rival = self.position, rival_of(self.position)
        odds = {rival: self._instinct.odds(position, self._memory, rival)}
        elsewhere = {card: 1 / (1 + each) for card, each in odds[rival].items()}
        for seat in position.playing:
            if seat not in (self._seat, rival) and position.hands[seat] & ~self._memory.seen:
                odds[seat] = self._instinct.odds(position, self._memory, seat)
                for card, each in odds[seat].items():
                    held = each / (1 + each)
                    elsewhere[card] = max(elsewhere[card] - held, NEVER_SURE)
                    odds[seat][card] = held / elsewhere[card]
        return odds

    def guess(self) -> Position:
        """Make a new guess. Pareto sampling gives a seat each card about as often as odds say."""
        guess, seen = self.position.copy(), self._memory.seen
        cards = list(self._odds[rival_of(guess)])
        for seat, odds in self._odds.items():
            luck = {card: self._rng.random() for card in cards}
            lateness = {card: luck[card] / (1 - luck[card]) / odds[card] for card in cards}
            cards.sort(key=lateness.__getitem__, reverse=True)
            hidden = (guess.hands[seat] & ~seen).bit_count()
            guess.hands[seat] = guess.hands[seat] & seen | sum(cards.pop() for _ in range(hidden))
        self._rng.shuffle(cards)
        guess.stock = [*guess.stock[:1], *cards]
        self._guesses.append(guess)
        return guess

    def outcome(
        self, guess: Position, move: int, against: int = 0, beginners: frozenset[int] = frozenset()
    ) -> Outcome:
        """Play a move out on one guess. `against` is as for `Position.play`."""
        against = against or guess.unbeaten & -guess.unbeaten
        # Near the end, guesses repeat.
        key = move, against, len(beginners), *guess.hands, *guess.stock
        if key not in self._outcomes:
            position, memory = guess.copy(), self._memory.copy()
            memory.play(position, move, against)
            self._outcomes[key] = self._play_on(position, memory, beginners)
        return self._outcomes[key]

    def _play_on(self, position: Position, memory: Memory, beginners: frozenset[int]) -> Outcome:
        """Play on to our first choice of a later bout, or to an ending that can be solved."""
        seat, instinct = self._seat, self._instinct
        bout_ended = tried_solving = False
        for _ in range(LONGEST_LINE):
            if position.losers == ():
                return _ENDS[0]
            if position.losers or position.has_won(seat):
                return _ENDS[1 if position.has_won(seat) else -1]
            if not position.table:
                bout_ended = True
                if not position.left and len(position.playing) == 2 and not tried_solving:
                    tried_solving = True
                    if (result := self._solved(position, beginners)) is not None:
                        return _ENDS[result]
            if position.turn in beginners:
                memory.play(position, position.greedy())
            elif bout_ended and position.turn == seat and instinct.has_a_choice(position):
                worth = instinct.worth(position, memory)
                return Outcome(worth, (worth + 1) / 2)
            else:
                memory.play(position, instinct.move(position, memory))
        return Outcome(0, 0.5)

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
