"""A bot that looks no further than the move in hand."""

import random

from p2pcards.games.daupun_scoring import STAY_AT, VALUES
from p2pcards.games.moves import Move
from p2pcards.games.view import View


class Greedy:
    def __init__(self, rng: random.Random) -> None:
        self._rng = rng

    def choose(self, view: View) -> Move:
        if view.game == "durak":
            return _durak(view)
        if view.game == "daupun":
            return _daupun(view)
        return min(view.legal, key=lambda move: sum(map(view._state.worth, move.cards)))


def _durak(view: View) -> Move:
    """The cheapest card, non-trumps first. It takes only when it must, and throws in no trump."""
    trump = view.table["trump"]
    throwing = view.table["bout"] and view.seat != view.table["defender"]
    plays = {move: (move.others or move.cards)[0] for move in view.legal if len(move.cards) == 1}
    if throwing:
        plays = {move: card for move, card in plays.items() if card.suit != trump}
    if not plays:
        return Move("pass" if throwing else "take")
    return min(plays, key=lambda move: (plays[move].suit == trump, plays[move].rank))


def _daupun(view: View) -> Move:
    verbs = {move.verb: move for move in view.legal}
    for verb in ("accept", "play", "stay"):
        if verb in verbs:
            return verbs[verb]
    lowest = Move("discard", [min(view.hand, key=VALUES.__getitem__)])
    worth = sum(VALUES[card] for card in view.hand)
    return lowest if lowest in view.legal and worth < STAY_AT else Move("leave")
