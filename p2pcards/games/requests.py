"""The four things that a game asks of a dealer, plain or encrypted."""

from dataclasses import dataclass

from p2pcards.cards import Card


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


Request = NewDeal | Draw | TurnUp | Seek
