"""p2pcards plays card games on a local network, with no server and no way to see or rig a deal.

The public names are those below, and those in the ``__all__`` of ``p2pcards.api``,
``p2pcards.bots``, ``p2pcards.games``, ``p2pcards.games.ahead``, ``p2pcards.games.boards``,
``p2pcards.rl`` and ``p2pcards.testing``. Every other module is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from p2pcards.cards import Card
from p2pcards.errors import IllegalMove, P2PCardsError

__all__ = ["Card", "IllegalMove", "Move", "P2PCardsError", "Simulator", "View"]

if TYPE_CHECKING:
    from p2pcards.games.moves import Move
    from p2pcards.games.simulator import Simulator
    from p2pcards.games.view import View
else:
    # The games take a quarter of the command's start-up, so they are imported on first use.
    _IN_GAMES = {"Move": "moves", "Simulator": "simulator", "View": "view"}

    def __getattr__(name: str) -> object:
        if name == "games":
            return import_module("p2pcards.games")
        if name in _IN_GAMES:
            return getattr(import_module(f"p2pcards.games.{_IN_GAMES[name]}"), name)
        raise AttributeError(f"module 'p2pcards' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *_IN_GAMES, "games"})
