"""This module defines a pile, the form in which cards are passed or laid face down."""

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
