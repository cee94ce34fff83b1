"""This module asks a game's solver about an ending. See ``docs/learning.md``."""

from collections.abc import Mapping

from p2pcards.games.extras import extras_of, function_of, report_broken
from p2pcards.games.moves import Move
from p2pcards.games.view import View

WIN, DRAW, LOSS = 1, 0, -1


def outcomes(view: View, effort: int) -> dict[Move, int]:
    """Return what each move is proved to bring the seat that is due, against any defence.

    A move that the solver couldn't settle is left out, and so are all where a card is in doubt.
    """
    try:
        return read_outcomes(view, effort)
    except Exception as error:
        report_broken(view.rules, "solver", error)
        return {}


def read_outcomes(view: View, effort: int) -> dict[Move, int]:
    reference = extras_of(view.rules).solver
    found = function_of(view.rules, reference)(view, effort) if reference else {}
    is_sound = isinstance(found, Mapping) and set(found.values()) <= {WIN, DRAW, LOSS}
    if not (is_sound and found.keys() <= set(view.legal)):
        raise TypeError("expected 1, 0 or -1 for some of the legal moves")
    return dict(found)
