"""A bot that ducks: it plays the highest card that can't take the trick."""

import random

from p2pcards import Card, Move, View


def choose(view: View, rng: random.Random) -> Move:
    trick = [card for _, card in view.table["trick"]]
    cards = view.by_worth(move.cards[0] for move in view.legal)
    safe = [card for card in cards if _loses(card, trick)]
    if safe:
        return Move("play", [safe[-1]])
    return Move("play", [cards[0]])


def _loses(card: Card, trick: list[Card]) -> bool:
    if not trick:
        return False
    if card.suit != trick[0].suit:
        return True
    return any(other.suit == card.suit and other.rank > card.rank for other in trick)
