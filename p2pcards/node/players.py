"""Whoever chooses a seat's moves."""

from typing import Protocol

from p2pcards.games.moves import Move
from p2pcards.games.view import View


class Player(Protocol):
    async def choose(self, view: View) -> Move:
        """A legal move for the seat that is due. Called one at a time, and may be cancelled."""
