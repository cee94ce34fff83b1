"""This module picks the move that is made for a seat whose clock has run out."""

from p2pcards.games.extras import extras_of
from p2pcards.games.moves import Move
from p2pcards.games.view import View


def timeout_move(view: View) -> Move:
    """Prefer the game's `mild` verbs, then the least stake, the fewest cards and the weakest."""
    verbs = extras_of(view.rules).mild

    def boldness(move: Move) -> tuple[int, int, int, int]:
        own = [card for card in (*move.cards, *move.others) if card in view.hand]
        rank = verbs.index(move.verb) if move.verb in verbs else len(verbs)
        return rank, move.amount or 0, len(own), sum(map(view.worth, own))

    return min(view.legal, key=boldness)
