"""This module gives a hint: the best move from one seat's view, with a reason if there is one."""

import random
from typing import NamedTuple

from p2pcards.bots import values
from p2pcards.bots.built_in import stand_in
from p2pcards.coach.reasons import reason_for
from p2pcards.games.moves import Move
from p2pcards.games.view import View
from p2pcards.text import Text

_RUNNERS_UP = 3
"""To set a move against one that nobody would make explains nothing."""
_LEAST_LEAD = 0.005
"""A move that is worth about as much as the best needs no argument against it."""


class Hint(NamedTuple):
    """A `Hint` is the best move, and the chance of not losing after it."""

    move: Move
    chance: float
    reason: Text | None

    @property
    def figures(self) -> Text:
        return Text("Your chance of not losing is then {n}%.", n=round(100 * self.chance))


def hint(view: View) -> Hint:
    """Advise the seat that is due. Asking twice gives one answer.

    The reason sets the move against the one that a plain player would make, or else the next best.
    """
    chances = values(view)
    best, *others = chances
    if not others:
        return Hint(best, chances[best], Text("It is your only move."))
    worse = [move for move in others if chances[best] - chances[move] >= _LEAST_LEAD]
    rivals = [stand_in(view, random.Random(0)), *worse[:_RUNNERS_UP]]
    reasons = (reason_for(view, best, rival) for rival in rivals if rival in worse)
    return Hint(best, chances[best], next(filter(None, reasons), None))
