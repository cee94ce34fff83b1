"""This module defines cards, decks and their notation."""

from collections.abc import Iterable
from operator import attrgetter

from p2pcards.errors import BadInput

SUITS = "SHDC"
SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")


class Card(str):
    """A `Card` is a string equal to its notation: ``Card("10h") == "10H"``.

    Cards sort by suit (S, H, D, C), then by rank.
    """

    rank: int
    """The rank runs from 2 to 14, the ace highest."""
    suit: str
    """The suit is ``S``, ``H``, ``D`` or ``C``."""
    number: int
    """This is the card's place, 0 to 51, in the sorted pack."""

    def __new__(cls, notation: str) -> "Card":
        try:
            return _BY_NOTATION[notation.upper()]
        except (KeyError, AttributeError):
            raise BadInput(
                "{word} is not a card. Write cards like 6S, 10H or QC.", word=repr(notation)
            ) from None

    def __reduce__(self) -> tuple[type["Card"], tuple[str]]:
        return Card, (str(self),)

    def __lt__(self, other: str) -> bool:
        return self.number < Card(other).number

    def __le__(self, other: str) -> bool:
        return self.number <= Card(other).number

    def __gt__(self, other: str) -> bool:
        return self.number > Card(other).number

    def __ge__(self, other: str) -> bool:
        return self.number >= Card(other).number


def _mint(number: int) -> Card:
    suit, rank = divmod(number, len(RANKS))
    card = str.__new__(Card, RANKS[rank] + SUITS[suit])
    card.rank, card.suit, card.number = rank + 2, SUITS[suit], number
    return card


PACK = tuple(_mint(number) for number in range(len(SUITS) * len(RANKS)))
_BY_NOTATION = {str(card): card for card in PACK}


def deck(ranks: str) -> tuple[Card, ...]:
    """Return these ranks in all four suits: ``deck("9 10 J Q K A")``."""
    return ordered(Card(rank + suit) for rank in ranks.split() for suit in SUITS)


def ordered(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=attrgetter("number")))
