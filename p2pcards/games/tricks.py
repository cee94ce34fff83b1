"""This module finds the tricks on a game's table, so that plain boards can say who played what."""

from collections.abc import Mapping, Sequence

from p2pcards.cards import Card
from p2pcards.games.moves import Move

Tricks = dict[str, list[tuple[int, Card]]]
"""This has each trick under its name in the table, with the seat that played each of its cards."""


def tricks_on(table: Mapping[str, object], moves: Sequence[tuple[int, Move]]) -> Tricks:
    """Find the values that have "trick" in their names, and hold only cards that were played."""
    tricks = {}
    for name, value in table.items():
        cards = _cards_in(value) if "trick" in str(name).lower() else []
        played = [(seat, card) for card in cards if (seat := _player_of(card, moves)) is not None]
        if cards and len(played) == len(cards):
            tricks[name] = played
    return tricks


def _cards_in(value: object) -> list[Card]:
    """Read cards that are listed alone, or each with its seat. Anything else is no trick."""
    items = list(value.items()) if isinstance(value, dict) else value
    if not isinstance(items, list | tuple):
        return []
    cards = []
    for item in items:
        match item:
            case (Card() as card) | (int(), Card() as card):
                cards.append(card)
            case _:
                return []
    return cards


def _player_of(card: Card, moves: Sequence[tuple[int, Move]]) -> int | None:
    """The latest move with a card counts, since earlier deals had the same cards."""
    seats = (seat for seat, move in reversed(moves) if card in (*move.cards, *move.others))
    return next(seats, None)
