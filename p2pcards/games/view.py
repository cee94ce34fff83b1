"""What one seat may know. People and bots get nothing else."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from p2pcards.cards import Card, ordered
from p2pcards.games.claims import Hand
from p2pcards.games.contract import Game
from p2pcards.games.moves import Move
from p2pcards.games.options import Options


class View:
    """A snapshot of the public game plus one seat's hidden cards.

    The game itself holds only public information, so a view can't leak another hand.
    """

    def __init__(self, game: Game, seat: int | None, hidden: Iterable[Card] = ()) -> None:
        self._state = game._copy()
        self._hidden = frozenset(hidden)
        self.game: str = game.name
        self.options: Options = self._state.options
        self.seats: int = game.seats
        self.seat: int | None = seat
        """Whose view this is. None for a spectator."""
        self.due: int | None = game._due
        self.hand: tuple[Card, ...] = (
            () if seat is None else ordered(self._hidden | game.hands[seat].known)
        )
        self.hands: tuple[Hand, ...] = tuple(game.hands)
        """Every seat's hand as the table sees it: ``known`` cards and a ``hidden`` count."""
        self.scores: list[int] | None = self._state.scores
        self.losers: list[int] | None = self._state.losers

    @cached_property
    def legal(self) -> list[Move]:
        """Every legal move but resigning. Empty when this seat is not due."""
        if self.seat is None or self.seat != self.due:
            return []
        moves = self._state.candidates(self.hand)
        return [move for move in moves if self._state._refusal(move, self._hidden) is None]

    @cached_property
    def unseen(self) -> tuple[Card, ...]:
        """The cards of this deal that may be in the stock or hidden in another hand."""
        return ordered(self._state.unseen - self._hidden)

    @cached_property
    def table(self) -> dict[str, Any]:
        return self._state.table()

    @cached_property
    def moves(self) -> list[tuple[int, Move]]:
        """Every move of the match so far, with its seat."""
        return [(e.seat, e.move) for e in self._state.history if e.move and e.seat is not None]

    def to_json(self) -> dict[str, Any]:
        return {
            "game": self.game,
            "options": dict(self.options),
            "seats": self.seats,
            "seat": self.seat,
            "due": self.due,
            "hand": list(self.hand),
            "hands": [{"known": list(ordered(h.known)), "hidden": h.hidden} for h in self.hands],
            "unseen": list(self.unseen),
            "table": self.table,
            "moves": [{"seat": seat, "move": str(move)} for seat, move in self.moves],
            "legal": [str(move) for move in self.legal],
            "scores": self.scores,
            "losers": self.losers,
        }

    def _checked(self, move: Move | str) -> Move:
        """The move in full, if this seat may make it now. Otherwise `IllegalMove`."""
        move = self._state._read(move)
        if refusal := self._state._refusal(move, self._hidden):
            raise refusal
        return move
