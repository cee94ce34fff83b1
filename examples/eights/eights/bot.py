"""Plays into its longest suit, and keeps its eights until it needs them."""

import random
from collections import Counter

from p2pcards import Move, View


def choose(view: View, rng: random.Random) -> Move:
    lengths = Counter(card.suit for card in view.hand if card.rank != 8)

    def appeal(move: Move) -> tuple[bool, int]:
        suit = move.suit or (move.cards[0].suit if move.cards else "")
        return move.verb == "play", lengths[suit]

    return max(view.legal, key=appeal)
