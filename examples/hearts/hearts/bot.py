"""Passes its most dangerous cards, and ducks every trick that it can."""

import random

from p2pcards import Card, Move, View


def danger(card: Card) -> int:
    return card.rank + 10 * (card in ("QS", "KS", "AS")) + 2 * (card.suit == "H")


def choose(view: View, rng: random.Random) -> Move:
    if view.legal[0].verb == "pass":
        return Move("pass", sorted(view.hand, key=danger)[-3:])
    cards, trick = [move.cards[0] for move in view.legal], view.table["trick"]
    top = max((card.rank for card in trick if card.suit == trick[0].suit), default=0)
    safe = [card for card in cards if trick and (card.suit != trick[0].suit or card.rank < top)]
    return Move("play", [max(safe, key=danger) if safe else min(cards, key=danger)])
