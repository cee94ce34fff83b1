"""Card games on a local network, with no server and a deal that nobody can see or rig.

Public: the names below, and those in the ``__all__`` of ``p2pcards.api``, ``p2pcards.bots``,
``p2pcards.games``, ``p2pcards.games.ahead``, ``p2pcards.games.boards``, ``p2pcards.rl`` and
``p2pcards.testing``. Every other module is private.
"""

from p2pcards.cards import Card
from p2pcards.errors import IllegalMove, P2PCardsError
from p2pcards.games.moves import Move
from p2pcards.games.simulator import Simulator
from p2pcards.games.view import View

__all__ = ["Card", "IllegalMove", "Move", "P2PCardsError", "Simulator", "View"]
