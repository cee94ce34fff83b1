"""Cards that a move has set aside face down."""

from typing import Literal, NamedTuple

from p2pcards.cards import Card


class Pile(NamedTuple):
    number: int
    """From 0 in each deal."""
    owner: int
    size: int
    state: Literal["down", "up", "given"] = "down"
    receiver: int | None = None
    cards: tuple[Card, ...] | None = None
    """In card order. None for whoever doesn't know them, as the rules don't until it is up."""
