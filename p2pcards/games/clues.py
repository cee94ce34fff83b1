"""This module records what the whole table has learnt about hidden cards since the last shuffle.

A game keeps its clues in order, since a claim says nothing of the cards that were drawn after it.
"""

from typing import NamedTuple

from p2pcards.cards import Card
from p2pcards.games.claims import Claim
from p2pcards.games.requests import Draw, GivePile, Pile, Restock


class Showed(NamedTuple):
    """`Showed` says that one of the seat's hidden cards was this one, and is hidden no more."""

    seat: int
    card: Card


class Proved(NamedTuple):
    """`Proved` says that the claim held of the cards that the seat was hiding at that moment."""

    seat: int
    claim: Claim


class TurnedUp(NamedTuple):
    """`TurnedUp` says that these cards were in this pile or, with none, in the stock."""

    cards: tuple[Card, ...]
    pile: int | None = None


class SetAside(NamedTuple):
    """`SetAside` says that a seat hid its known cards again, then made a pile from its hand."""

    pile: Pile
    rehidden: tuple[Card, ...]


Clue = Draw | Showed | Proved | TurnedUp | SetAside | GivePile | Restock
