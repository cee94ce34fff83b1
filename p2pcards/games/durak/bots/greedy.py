"""This module is Durak's normal bot, which gives no thought to the next bout."""

import random

from p2pcards.games.moves import Move
from p2pcards.games.view import View


def choose(view: View, rng: random.Random) -> Move:
    """Play the cheapest card, non-trumps first. Take only when forced, and throw in no trump.

    Swapping and showing cost no card, so the bot does them whenever it may.
    """
    for verb in ("swap", "show"):
        for move in view.legal:
            if move.verb == verb:
                return move
    trump = view.table["trump"]
    throwing = view.table["bout"] and view.seat != view.table["defender"]
    plays = {move: (move.others or move.cards)[0] for move in view.legal if len(move.cards) == 1}
    if throwing:
        plays = {move: card for move, card in plays.items() if card.suit != trump}
    if not plays:
        return Move("pass" if throwing else "take")
    return min(plays, key=lambda move: (plays[move].suit == trump, plays[move].rank))
