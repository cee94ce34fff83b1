"""This module lets a game say what its players may choose before their turn.

The rules still have one seat due at a time, and know nothing of this. A game that names an
``ahead`` function in its `Extras` only tells a seat's own peer what that seat may get ready.
"""

from collections.abc import Hashable, Mapping
from typing import NamedTuple

from p2pcards.cards import ordered
from p2pcards.errors import IllegalMove
from p2pcards.games import engine
from p2pcards.games.extras import extras_of, function_of
from p2pcards.games.moves import Move
from p2pcards.games.view import View
from p2pcards.text import Text

__all__ = ["Chance"]

PASS = Move("pass")


class Chance(NamedTuple):
    """A `Chance` is a seat's part in the present round, whether or not it is due."""

    round: Hashable
    """When this changes, all that the seat has chosen lapses."""
    question: Hashable
    """When this changes, there is something new to decide, and a pass no longer stands."""
    room: int = 0
    """So many cards may be chosen, to be played in as many moves as it takes."""
    has_passed: bool = False
    """A seat that has passed has nothing to choose, unless it is asked again."""
    blind: Mapping[Move, Text] | None = None
    """These are the labelled choices of a seat that will answer a card which is still to come.

    Such a move names only the seat's own cards. With None, the seat may choose whatever would be
    legal if it were due now.
    """


def chance_in(view: View) -> Chance | None:
    """Ask the game's ``ahead`` function. It is given a copy, so that it can't disturb the match."""
    reference = extras_of(view.rules).ahead
    if not reference or view.seat is None or view.due is None:
        return None
    game = engine.snapshot(view._state)
    chance = function_of(view.rules, reference)(game, view.seat, view.hand)
    if not isinstance(chance, Chance | None):
        raise TypeError("expected a Chance, or None")
    return chance


def as_if_due(view: View, chance: Chance) -> View:
    """Return a view whose `legal` moves are what its seat may choose ahead."""
    assert view.seat is not None
    game = engine.snapshot(view._state)
    game.turn = view.seat
    supposed = View(game, view.seat, view._hidden, view._pile_cards)
    if chance.blind is not None:
        supposed.legal = list(chance.blind)
    return supposed


def is_known_to_pass(view: View) -> bool:
    """Say whether anyone can see that the seat which is due can only pass, whatever it hides."""
    game = view._state
    hand = game.hands[game.turn]
    might_hold = hand.known | game.unseen if hand.hidden else hand.known
    for move in engine.candidates(game, ordered(might_hold)):
        try:
            engine.examine(game, engine.split(game, move)[0])
        except IllegalMove:
            continue
        if move != PASS:
            return False
    return True
