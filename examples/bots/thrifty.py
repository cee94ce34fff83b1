"""A Durak bot that saves its good cards while the stock lasts.

Try it:  p2pcards arena durak examples/bots/thrifty.py greedy
"""

from p2pcards import Card, Move, View


def choose(view: View) -> Move | str:
    table = view.table

    def price(card: Card) -> int:
        return card.rank + 10 * (card.suit == table["trump"])

    def cost(move: Move) -> float:
        spent = move.others or move.cards  # In "beat 7S with 9S", the 9S is ours.
        if not spent:
            dearest = 20 if move.verb == "take" else 11
            return dearest + 0.5 if table["stock"] > 4 else 100
        pairs = sum(card.rank == spent[0].rank for card in view.hand) - 1
        return max(map(price, spent)) - (0 if table["bout"] else pairs)

    return min(view.legal, key=cost)
