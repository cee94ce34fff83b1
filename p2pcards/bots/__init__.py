"""This package holds the bots: players that see only a `View`. See ``docs/bots.md``."""

import random
from typing import Protocol

from p2pcards.bots.built_in import bot_of
from p2pcards.bots.spec import BuiltIn, Python, parse
from p2pcards.bots.values import values  # From here on the name is the function's.
from p2pcards.games.moves import Move
from p2pcards.games.view import View

__all__ = ["Bot", "load", "values"]


class Bot(Protocol):
    """A `Bot` is any object that can choose a move from a seat's view."""

    def choose(self, view: View) -> Move | str:
        """Return one of ``view.legal``, or its notation."""


def load(name: str, seed: int | None = None) -> Bot:
    """Load the bot that ``--bot`` would seat: built in, a file, ``module:name`` or a command.

    The built-in ones are a ladder, from ``random`` through ``greedy`` and ``search`` to ``expert``,
    and `seed` makes their choices repeat. A Python bot runs in this process.
    """
    # The imports are late so that a simple bot starts quickly.
    match parse(name):
        case BuiltIn(level):
            return bot_of(level, random.Random(seed))
        case Python() as spec:
            from p2pcards.bots.imported import Imported

            return Imported(spec)
        case _:
            from p2pcards.bots.outside import Outside

            return Outside(name)
