"""This module is Daupun's expert bot, which expects an opponent who knows the odds.

It weighs moves as `search` does, on more and better guesses. For each field that the opponent may
hold, it works out how often that field would beat those that *we* may hold, as the table sees us.
That *strength* then says what their bets have told, and which of ours they will accept.
"""

import math
import random

from p2pcards.games.daupun.bots.belief import this_round
from p2pcards.games.daupun.bots.greedy import Values
from p2pcards.games.daupun.bots.reading import likely_fields
from p2pcards.games.daupun.bots.search import USUAL_WINNINGS, Round
from p2pcards.games.daupun.bots.showdown import showdown
from p2pcards.games.daupun.scoring import STAY_AT
from p2pcards.games.moves import Move
from p2pcards.games.view import View

# The work for one move. These are counts, never time, so that a seed repeats a game.
GUESSES = 150
BETTING_GUESSES = 300
GUESSES_AT_OURS = 40
DRAWS = 80

BLUFFS = 0.1
"""This is how often a hopeless field is taken to bet or accept, beside one that can't lose."""
BETS_FROM = 0.6
ACCEPTS_FROM = 0.35
"""The opponent is taken to bet, and to accept, from these strengths up."""
SUSPICION = 0.15
"""Our bet takes this much strength off their field, in their own eyes."""
BLUR = 0.1
"""Nobody draws these lines sharply."""
CHECKS = 0.4
"""A strong field lays a card with no bet this often."""


def choose(view: View, rng: random.Random) -> Move:
    return _ReadRound.choose(view, rng)


class _ReadRound(Round):
    """A `_ReadRound` is a `Round` that also reads the opponent's discards and bets."""

    draws = DRAWS

    def _guess_their_fields(self) -> dict[Values, float]:
        view, seat = self._view, self._seat
        guesses = BETTING_GUESSES if self._stayed else GUESSES
        theirs = likely_fields(view, 1 - seat, view.unseen, guesses, self._rng)
        our_hidden = [card for card in view.hand if card not in view.hands[seat].known]
        ours = likely_fields(view, seat, [*view.unseen, *our_hidden], GUESSES_AT_OURS, self._rng)
        self._strengths = {field: self._strength(field, ours) for field in theirs}
        for verb in self._what_they_said():
            for field, strength in self._strengths.items():
                theirs[field] *= _likelihood(verb, strength)
        total = sum(theirs.values())
        return {field: weight / total for field, weight in theirs.items()}

    def _strength(self, field: Values, ours: dict[Values, float]) -> float:
        if sum(field) < STAY_AT:
            return 0
        strength = 0.0
        for other, chance in ours.items():
            won = showdown(field, other, self._high) if sum(other) >= STAY_AT else 1
            strength += chance * (1 if won > 0 else 0 if won else 0.5)
        return strength

    def _what_they_said(self) -> list[str]:
        """Each kind counts once, since a second bet mostly repeats the first."""
        verbs = {move.verb for by, move in this_round(self._view) if by != self._seat}
        if "bet" in verbs:
            verbs.discard("play")
        return sorted(verbs)

    def _offering(self, amount: int, folded: float) -> float:
        stake = self._stake + amount
        gain = stake + min(self._cap, USUAL_WINNINGS)
        if_we_win, if_we_lose = self._chance(gain), self._chance(-gain)
        # The strength at which accepting is as good for them as folding.
        needed = (if_we_win - folded) / max(if_we_win - if_we_lose, 1e-9) + SUSPICION
        chance = 0.0
        for theirs, p in self._theirs.items():
            accepts = _above(self._strengths[theirs], needed)
            called = self._against(self._side.field, theirs, stake)
            chance += p * (accepts * called + (1 - accepts) * folded)
        return chance


def _likelihood(verb: str, strength: float) -> float:
    match verb:
        case "bet" | "raise":
            return BLUFFS + _above(strength, BETS_FROM)
        case "accept":
            return BLUFFS + _above(strength, ACCEPTS_FROM)
        case "play":
            return CHECKS + (1 - CHECKS) * (1 - _above(strength, BETS_FROM))
    return 1


def _above(strength: float, line: float) -> float:
    return 1 / (1 + math.exp((line - strength) / BLUR))
