"""What a game's terminal board and replay scene are written with.

See ``docs/writing-a-game.md``.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from p2pcards.cards import Card
from p2pcards.games.contract import Event
from p2pcards.games.view import View
from p2pcards.text import Text

__all__ = ["Frame", "Scene", "Words", "hand_lines", "seat_lines", "spelled"]


class Words(Protocol):
    """Puts things into the reader's language."""

    def __call__(self, text: Text | str, /, **values: object) -> str:
        """A template, filled in. ``{seat}`` becomes a name, and a card its face."""

    def card(self, card: Card) -> str: ...


def spelled(cards: Iterable[Card], tr: Words) -> str:
    """The cards' faces, or a dash for none."""
    return " ".join(map(tr.card, cards)) or "-"


def seat_lines(view: View, tr: Words, notes: Sequence[str]) -> list[str]:
    """For each seat: whether it is due, its name, how many cards it holds, and its note."""
    names = [tr("{seat}", seat=seat) for seat in range(view.seats)]
    width = max(map(len, names))
    lines = []
    for seat, name in enumerate(names):
        count = tr("{n} {n|card|cards}", n=len(view.hands[seat]))
        marker = "→" if seat == view.due else " "
        lines.append(f"{marker} {name:<{width}}  {count:<9} {notes[seat]}".rstrip())
    return lines


def hand_lines(view: View, tr: Words) -> list[str]:
    """The reader's own hand. A spectator has none."""
    if view.seat is None:
        return []
    return [tr("Your hand: {cards}", cards=spelled(view.by_worth(view.hand), tr))]


class Held(NamedTuple):
    cards: tuple[Card, ...]
    """Weakest first."""
    unknown: int
    """How many more, under a key that wasn't opened."""


class Frame(NamedTuple):
    """One moment of a replay: after a deal, or after a move."""

    deal: int
    moves: int
    """How many have been made."""
    events: Sequence[Event]
    """Since the frame before."""
    hands: Sequence[Held]
    table: Mapping[str, Any]
    scores: Sequence[int] | None
    due: int | None


Pile = tuple[str, Sequence[Sequence[Card]]]
"""A label, and stacks of cards. The cards of a stack lie on each other."""


class Scene(NamedTuple):
    """What lies on the table in a frame, in a form that any screen can draw."""

    facts: Sequence[str]
    piles: Sequence[Pile]
    notes: Sequence[str]
    """By seat."""
