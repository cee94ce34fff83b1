"""This module defines moves, in the one notation that every game shares."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from p2pcards.cards import SUIT_NAMES, Card, ordered
from p2pcards.errors import IllegalMove

_CARDS = r"((?: (?:[2-9jqka]|10)[shdc])*)"
_NOTATION = re.compile(rf"([a-z]+){_CARDS}(?: ([a-z]+){_CARDS})??(?: ([0-9]{{1,6}}))?")


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Move:
    """A `Move` is a verb, then perhaps cards, a word, other cards, and a number.

    ``str(move)`` is its notation: ``take``, ``beat 7S with 9S``, ``bet 2``, ``wild 8S hearts``.
    """

    verb: str
    cards: tuple[Card, ...]
    link: str
    """This is the word: a fixed one like ``with``, or the player's choice."""
    others: tuple[Card, ...]
    amount: int | None

    def __init__(
        self,
        verb: str,
        cards: Iterable[Card] = (),
        link: str = "",
        others: Iterable[Card] = (),
        amount: int | None = None,
    ) -> None:
        object.__setattr__(self, "verb", verb)
        object.__setattr__(self, "cards", ordered(cards))
        object.__setattr__(self, "link", link)
        object.__setattr__(self, "others", ordered(others))
        object.__setattr__(self, "amount", amount)

    @property
    def suit(self) -> str | None:
        """Return the suit that its word names, as in `Card.suit`."""
        return next((suit for suit, name in SUIT_NAMES.items() if self.link in (suit, name)), None)

    @classmethod
    def parse(cls, notation: str) -> "Move":
        found = _NOTATION.fullmatch(" ".join(notation.lower().split()))
        if found is None:
            raise IllegalMove(
                "{word} is not a move. Write the move's name, then its cards, like 6S or 10H.",
                word=repr(notation[:40]),
            )
        verb, cards, link, others, amount = found.groups("")
        number = int(amount) if amount else None
        return cls(verb, map(Card, cards.split()), link, map(Card, others.split()), number)

    def __str__(self) -> str:
        amount = "" if self.amount is None else str(self.amount)
        return " ".join(filter(None, (self.verb, *self.cards, self.link, *self.others, amount)))

    def __repr__(self) -> str:
        return f"<Move {self}>"


RESIGN = Move("resign")
