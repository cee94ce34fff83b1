"""Deals chosen cards through the real shuffles."""

import random

from p2pcards import Card, Simulator


class StackedDeck(random.Random):
    """The first shuffle puts the deck in this order, and the rest leave their decks alone."""

    order = None

    def sample(self, population, k):
        order, self.order = self.order, None
        return order or list(population)


def stack(game, hands, stock, first, options, seed):
    """The `rng` for every seat, and the table's options.

    The seat `first` gets the first card, and leads. Unnamed cards follow in order.
    """
    seats = len(hands)
    if game == "durak":
        options = options | {"dealer": (first - 1) % seats, "lead": "after-dealer"}
    deck = Simulator(game, seats, options).view(0).deck
    rounds = zip(*(hand.split() for hand in hands[first:] + hands[:first]), strict=True)
    top = [card for cards in rounds for card in cards] + stock.split()
    top += [card for card in deck if card not in top]
    rng = StackedDeck(seed)
    rng.order = [deck.index(Card(card)) for card in top]
    return rng, options
