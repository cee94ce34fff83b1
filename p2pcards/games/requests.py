"""What a game asks of a dealer, plain or encrypted."""

from dataclasses import dataclass

from p2pcards.cards import Card
from p2pcards.games.piles import Pile


@dataclass(frozen=True, slots=True)
class NewDeal:
    """Flip a coin and shuffle these cards. Answer: the seat that the coin picked."""

    cards: tuple[Card, ...]
    dealer: int | None


@dataclass(frozen=True, slots=True)
class Draw:
    """Give the top cards of the stock to these seats, in order and face down. No answer."""

    seats: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class TurnUp:
    """Show the top card of the stock to all. Answer: the card."""


@dataclass(frozen=True, slots=True)
class Seek:
    """Have whoever holds this card show it. Answer: that seat, or None."""

    card: Card
    otherwise: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class TurnUpPile:
    """Have its owner show this pile to all. Answer: its cards."""

    pile: Pile


@dataclass(frozen=True, slots=True)
class GivePile:
    """Have its owner put this pile into a seat's hand, face down. No answer."""

    pile: Pile
    receiver: int


@dataclass(frozen=True, slots=True)
class Restock:
    """Shuffle these public cards together with the stock. No answer."""

    cards: tuple[Card, ...]


Request = NewDeal | Draw | TurnUp | Seek | TurnUpPile | GivePile | Restock
