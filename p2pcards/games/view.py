"""This module defines what one seat may know. People and bots get nothing else."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from p2pcards.cards import Card, ordered
from p2pcards.errors import IllegalMove
from p2pcards.games import engine
from p2pcards.games.claims import Hand
from p2pcards.games.contract import Game, Teams
from p2pcards.games.moves import Move
from p2pcards.games.options import Options
from p2pcards.games.requests import Pile


class View:
    """A `View` is a snapshot of the public game plus one seat's hidden cards.

    The game itself holds only public information, so a view can't leak another hand.
    """

    def __init__(
        self,
        game: Game,
        seat: int | None,
        hidden: Iterable[Card] = (),
        pile_cards: Mapping[int, Iterable[Card]] | None = None,
    ) -> None:
        """`pile_cards` has, by number, the piles that this seat set aside or was given."""
        self._state = engine.snapshot(game)
        self._hidden = frozenset(hidden)
        self._pile_cards = {number: ordered(cards) for number, cards in (pile_cards or {}).items()}
        self.game: str = game.name
        self.rules: type[Game] = type(game)
        """This is the game's class, for its `forms`, `title` and the like."""
        self.options: Options = self._state.options
        self.deck: tuple[Card, ...] = game.deck
        """This is every card of this deal, sorted."""
        self.seats: int = game.seats
        self.teams: Teams = engine.teams(game)
        """This lists the seats of each team. It is empty where each plays for itself."""
        self.seat: int | None = seat
        """This is the seat whose view it is, or None for a spectator."""
        self.due: int | None = engine.due(game)
        self.hand: tuple[Card, ...] = (
            () if seat is None else ordered(self._hidden | game.hands[seat].known)
        )
        self.hands: tuple[Hand, ...] = tuple(game.hands)
        """These are all hands as the table sees them: ``known`` cards and a ``hidden`` count."""
        self.scores: list[int] | None = self._state.scores
        self.losers: list[int] | None = self._state.losers

    @cached_property
    def legal(self) -> list[Move]:
        """This lists every legal move but resigning. It is empty when this seat is not due."""
        if self.seat is None or self.seat != self.due:
            return []
        moves = engine.candidates(self._state, self.hand)
        return [move for move in moves if not engine.refusal(self._state, move, self._hidden)]

    @cached_property
    def unseen(self) -> tuple[Card, ...]:
        """These cards of the deal may be in the stock, or in another seat's hand or pile."""
        own_piles = (pile.cards or () for pile in self.piles if pile.state == "down")
        return ordered(self._state.unseen.difference(self._hidden, *own_piles))

    @cached_property
    def piles(self) -> tuple[Pile, ...]:
        """These are the deal's piles, oldest first, with the cards that this seat has seen."""
        return tuple(
            pile._replace(cards=self._pile_cards.get(pile.number, pile.cards))
            for pile in self._state._deal_piles
        )

    @cached_property
    def table(self) -> dict[str, Any]:
        return self._state.table()

    @cached_property
    def moves(self) -> list[tuple[int, Move]]:
        """These are the match's moves so far, with their seats.

        Cards set aside are only counted.
        """
        return engine.moves(self._state)

    def to_json(self) -> dict[str, Any]:
        return {
            "game": self.game,
            "options": dict(self.options),
            "seats": self.seats,
            "teams": [list(team) for team in self.teams],
            "seat": self.seat,
            "due": self.due,
            "hand": list(self.hand),
            "hands": [{"known": list(ordered(h.known)), "hidden": h.hidden} for h in self.hands],
            "unseen": list(self.unseen),
            "piles": [
                pile._asdict() | {"cards": pile.cards and list(pile.cards)} for pile in self.piles
            ],
            "table": self.table,
            "moves": [{"seat": seat, "move": str(move)} for seat, move in self.moves],
            "legal": [str(move) for move in self.legal],
            "scores": self.scores,
            "losers": self.losers,
        }

    def checked(self, move: Move | str) -> Move:
        """Return the move in full, if this seat may make it now.

        Otherwise `IllegalMove` says why not.
        """
        if self.due is not None and self.seat != self.due:
            raise IllegalMove("It is not your turn.")
        move = self.complete(move)
        refusal = engine.refusal(self._state, move, self._hidden)
        if refusal:
            raise refusal
        return move

    def complete(self, move: Move | str) -> Move:
        """Return the move with whatever may be left unsaid filled in. It may be illegal."""
        return engine.read(self._state, move)

    def likely(self, cards: Sequence[Card]) -> Move:
        """Guess what the seat that is due means by these cards alone. The move may be illegal."""
        return self._state.likely(cards)

    def worth(self, card: Card) -> int:
        """Say how good a card of the deck is in this deal."""
        return self._state.worth(card)

    def by_worth(self, cards: Iterable[Card]) -> list[Card]:
        """Sort cards weakest first, as a hand is shown."""
        return sorted(cards, key=lambda card: (self.worth(card), card.number))
