"""This module puts a `Text` into one reader's language, with players' names and card faces."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from p2pcards.cards import Card
from p2pcards.games.extras import extras_of
from p2pcards.games.moves import Move
from p2pcards.games.registry import find_game
from p2pcards.games.translations import catalogue_for
from p2pcards.games.view import View
from p2pcards.names import visible
from p2pcards.text import ScreenKind, Text, names_a_seat

SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
_ALTERNATING_COLOURS = "SHCD"
_AS_NUMBERS = {"J": "8", "Q": "9", "K": "10"}


def told_apart(names: Sequence[str]) -> list[str]:
    """Return a table's names as a screen shows them."""
    return numbered([visible(name) for name in names])


def numbered(names: Sequence[str]) -> list[str]:
    """Add its seat's number to each name, if any two names are alike."""
    if len({name.casefold() for name in names}) == len(names):
        return list(names)
    return [f"{name} #{seat}" for seat, name in enumerate(names)]


@dataclass(frozen=True)
class Translator:
    """A `Translator` words texts, cards and moves for one reader, on one kind of screen."""

    language: str = "en"
    names: Sequence[str] = ()
    numbered_courts: bool = False
    """Show J, Q and K as 8, 9 and 10, if the game offers that."""
    game: str | None = None
    """This game is the one spoken of, so its own translations count."""
    screen: ScreenKind = "terminal"
    """Advice is given for this kind of screen."""
    by_suit: bool = False
    """Sort the reader's hand by suit first, and not by rank."""

    def for_game(self, game: str) -> "Translator":
        return replace(self, game=game)

    @cached_property
    def catalogue(self) -> dict[str, str]:
        return catalogue_for(self.language, self.game)

    def __call__(self, text: Text | str, /, **values: object) -> str:
        whole = Text(text, **values) if isinstance(text, str) else text
        return whole.render(self.catalogue, self._spell, self.screen)

    def rank(self, card: Card) -> str:
        if self._shows_numbers and card[:-1] in _AS_NUMBERS:
            return _AS_NUMBERS[card[:-1]]
        return self.word(card[:-1])

    def card(self, card: Card) -> str:
        return self.rank(card) + SUIT_SIGNS[card.suit]

    def move(self, move: Move) -> str:
        words = [self.word(move.verb), *map(self.card, move.cards), self.word(move.link)]
        words += [*map(self.card, move.others), "" if move.amount is None else str(move.amount)]
        return " ".join(filter(None, words))

    def hand(self, view: View) -> list[Card]:
        """Return the hand in the reader's order.

        Either way the strongest cards, such as trumps, come last.
        """
        cards = view.by_worth(view.hand)
        if not self.by_suit:
            return cards

        def strength(suit: str) -> int:
            return sum(view.worth(card) for card in view.deck if card.suit == suit)

        first = _ALTERNATING_COLOURS.index(max(reversed(_ALTERNATING_COLOURS), key=strength)) + 1
        suits = _ALTERNATING_COLOURS[first:] + _ALTERNATING_COLOURS[:first]
        return sorted(cards, key=lambda card: suits.index(card.suit))

    def word(self, english: str) -> str:
        """Translate a single term: a verb, a rank, or an option's name or value."""
        return self.catalogue.get(english, english)

    def value(self, value: object) -> str:
        """Spell one of the plain values of a game's `table`."""
        if isinstance(value, Card):
            return self.card(value)
        if isinstance(value, bool):
            return self("yes") if value else self("no")
        return "-" if value is None else self.word(str(value))

    @cached_property
    def _shows_numbers(self) -> bool:
        if not self.numbered_courts or self.game is None:
            return False
        return extras_of(find_game(self.game)).numbered_courts

    def _spell(self, placeholder: str, value: object) -> str:
        if isinstance(value, Card):
            return self.card(value)
        if isinstance(value, Move):
            return self.move(value)
        if isinstance(value, tuple | list):
            separator = ", " if names_a_seat(placeholder) else " "
            return separator.join(self._spell(placeholder, item) for item in value)
        if isinstance(value, int) and names_a_seat(placeholder):
            known = 0 <= value < len(self.names)
            return self.names[value] if known else self("seat {n}", n=value)
        if placeholder == "name":
            return visible(str(value))
        return str(value)
