"""This module defines what a game asks of a dealer, plain or encrypted, and face-down piles."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from p2pcards.cards import Card


class Pile(NamedTuple):
    """A `Pile` is the cards that one move set aside face down, and what has become of them."""

    number: int
    """Piles are numbered from 0 in each deal."""
    owner: int
    size: int
    state: Literal["down", "up", "given"] = "down"
    receiver: int | None = None
    cards: tuple[Card, ...] | None = None
    """They are sorted, or None for whoever doesn't know them, as the rules don't until it is up."""


@dataclass(frozen=True, slots=True)
class NewDeal:
    """`NewDeal` asks for a coin flip and a shuffle. The answer is the seat that the coin picked."""

    cards: tuple[Card, ...]
    dealer: int | None


@dataclass(frozen=True, slots=True)
class Draw:
    """`Draw` asks for the stock's top cards to go face down to these seats, in order.

    It has no answer.
    """

    seats: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class TurnUp:
    """`TurnUp` asks for the top card of the stock to be shown to all. The answer is the card."""


@dataclass(frozen=True, slots=True)
class Seek:
    """`Seek` asks whoever holds this card to show it. The answer is that seat, or None."""

    card: Card
    otherwise: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class TurnUpPile:
    """`TurnUpPile` asks a pile's owner to show it to all. The answer is its cards."""

    pile: Pile


@dataclass(frozen=True, slots=True)
class GivePile:
    """`GivePile` asks a pile's owner to put it into a seat's hand, face down. It has no answer."""

    pile: Pile
    receiver: int


@dataclass(frozen=True, slots=True)
class Restock:
    """`Restock` asks for these public cards to be shuffled into the stock. It has no answer."""

    cards: tuple[Card, ...]


Request = NewDeal | Draw | TurnUp | Seek | TurnUpPile | GivePile | Restock
