"""This module defines what a bot may ask for beyond its turns. By default it gets nothing more."""

from p2pcards.errors import BadInput
from p2pcards.games import engine
from p2pcards.games.view import View

WANTS = "p2pcards_wants"
"""This names a Python bot's attribute, or a key of an answer.

No older bot has such a name by chance.
"""
ENDING = "ending"
KEEP = "keep"


def read_wants(given: object) -> frozenset[str]:
    if isinstance(given, list | tuple | set) and all(want in (ENDING, KEEP) for want in given):
        return frozenset(given)
    raise BadInput('Make p2pcards_wants a list of "ending", "keep" or both.')


def final_view(view: View, losers: tuple[int, ...] | None) -> View:
    """At a table a match can end where its rules don't: by a concession, a forfeit or a cheat."""
    game = engine.snapshot(view._state)
    game.losers = list(losers or ())
    final = View(game, view.seat, view._hidden, view._pile_cards)
    if losers is None:
        final.losers = None
    return final
