"""This module says what a player may decide during a bout, without waiting to be due."""

from collections.abc import Sequence

from p2pcards.cards import Card
from p2pcards.games.ahead import Chance
from p2pcards.games.durak.rules import Durak, beats
from p2pcards.games.moves import Move
from p2pcards.text import Text


def chance(game: Durak, seat: int, hand: Sequence[Card]) -> Chance | None:
    if not game.bout:
        return None
    # Each bout adds to the discard or to the run of takes. After a transfer it counts as another,
    # since a card that was meant for one defender must not go to the next.
    bout = len(game.discarded), game.takes_in_a_row, game.attacker, game.defender
    if seat == game.defender:
        if game.taking:
            return None
        return Chance(bout, question=len(game.bout), blind=_answers(game, hand))
    room = game.limit - len(game.bout)
    has_passed = seat in game.passed
    game.passed.clear()  # In our copy. The defender's next move would do the same.
    if not room or seat not in game.throwers():
        return None
    return Chance(bout, (_ranks(game), game.taking), room, has_passed)


def _ranks(game: Durak) -> frozenset[int]:
    return frozenset(card.rank for card in game.cards_in_bout)


def _answers(game: Durak, hand: Sequence[Card]) -> dict[Move, Text]:
    """List the defender's answers to a card that is yet to be thrown in."""
    ranks = _ranks(game)
    elsewhere = game.unseen.union(*(each.known for each in game.hands)).difference(hand)
    may_come = [card for card in elsewhere if card.rank in ranks]
    if not may_come:
        return {}
    answers = {
        Move("beat", [cover]): Text("Beat the next with {card}", card=cover)
        for cover in hand
        if any(beats(cover, attack, game.trump) for attack in may_come)
    }
    return answers | {Move("take"): Text("Take if I can't beat the next")}
