"""This module holds what a game's terminal board and replay scene are written with.

See ``docs/writing-a-game.md``.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from p2pcards.cards import Card
from p2pcards.games import requests
from p2pcards.games.contract import Event, Teams
from p2pcards.games.view import View
from p2pcards.text import Text

__all__ = [
    "Frame",
    "Picture",
    "Scene",
    "Words",
    "hand_lines",
    "pile_lines",
    "seat_lines",
    "spelled",
]


class Words(Protocol):
    """`Words` puts texts, cards and hands into the reader's language."""

    def __call__(self, text: Text | str, /, **values: object) -> str:
        """Fill in a template. ``{seat}`` becomes a name, and a card its face."""

    def card(self, card: Card) -> str: ...

    def hand(self, view: View) -> list[Card]:
        """Return the reader's cards, sorted as they like them."""


def spelled(cards: Iterable[Card], tr: Words) -> str:
    """Return the cards' faces, or a dash for none."""
    return " ".join(map(tr.card, cards)) or "-"


def seat_lines(view: View, tr: Words, notes: Sequence[str]) -> list[str]:
    """Give each seat a line: whether it is due, its name and team, its card count and its note."""
    names = [tr("{seat}", seat=seat) for seat in range(view.seats)]
    if view.teams:
        names = [f"{name} ({_team_of(seat, view, tr)})" for seat, name in enumerate(names)]
    width = max(map(len, names))
    lines = []
    for seat, name in enumerate(names):
        count = tr("{n} {n|card|cards}", n=len(view.hands[seat]))
        marker = "→" if seat == view.due else " "
        lines.append(f"{marker} {name:<{width}}  {count:<9} {notes[seat]}".rstrip())
    return lines


def _team_of(seat: int, view: View, tr: Words) -> str:
    [team] = [team for team in view.teams if seat in team]
    if view.seat is None:
        return tr("team {n}", n=view.teams.index(team) + 1)
    if seat == view.seat:
        return tr("you")
    return tr("partner") if view.seat in team else tr("opponent")


def hand_lines(view: View, tr: Words) -> list[str]:
    """Show the reader's own hand. A spectator has none."""
    if view.seat is None:
        return []
    return [tr("Your hand: {cards}", cards=spelled(tr.hand(view), tr))]


def pile_lines(view: View, tr: Words) -> list[str]:
    """Show what lies face down, and what the reader has lately passed or been passed."""
    sizes = Counter[int]()
    for pile in view.piles:
        if pile.state == "down" and pile.owner != view.seat:
            sizes[pile.owner] += pile.size
    return [
        *(tr("Face down, from {seat}: {n} {n|card|cards}", seat=s, n=n) for s, n in sizes.items()),
        *(f"{tr(label)}: {spelled(cards, tr)}" for label, cards in own_piles(view)),
    ]


def own_piles(view: View) -> list[tuple[Text, tuple[Card, ...]]]:
    """List the reader's face-down cards, and what they gave or got since their last move."""
    found = {}
    lying: tuple[Card, ...] = ()
    for pile in view.piles:
        if pile.state == "down" and pile.owner == view.seat:
            lying += pile.cards or ()
            found["down"] = Text("You set aside"), lying
        elif pile.state == "given" and pile.cards and pile.owner != pile.receiver:
            since = view._state.history[view._state._piles_given_at[pile.number] :]
            if any(event.seat == view.seat for event in since):
                continue
            if pile.owner == view.seat:
                found["gave"] = Text("Passed to {seat}", seat=pile.receiver), pile.cards
            else:
                found["got"] = Text("Received from {seat}", seat=pile.owner), pile.cards
    return list(found.values())


class Held(NamedTuple):
    """`Held` is one seat's hand in a replay, as far as it is known."""

    cards: tuple[Card, ...]
    """The weakest comes first."""
    unknown: int
    """So many more cards are under a key that wasn't opened."""


class Frame(NamedTuple):
    """A `Frame` is one moment of a replay: after a deal, or after a move."""

    deal: int
    moves: int
    """So many moves have been made."""
    events: Sequence[Event]
    """These happened since the frame before."""
    hands: Sequence[Held]
    table: Mapping[str, Any]
    scores: Sequence[int] | None
    due: int | None
    teams: Teams = ()
    piles: Sequence[requests.Pile] = ()
    """These lie face down, and have their cards if the owner's key was opened."""
    tricks: Mapping[str, Sequence[tuple[int, Card]]] = {}
    """These values of `table` are tricks, given here with the seat that played each card."""


Pile = tuple[str, Sequence[Sequence[Card]]]
"""A scene's pile is a label, and stacks of cards. The cards of a stack lie on each other."""


class Scene(NamedTuple):
    """A `Scene` is what lies on the table in a frame, in a form that any screen can draw."""

    facts: Sequence[str]
    piles: Sequence[Pile]
    notes: Sequence[str]
    """There is one for each seat."""


class Picture(NamedTuple):
    """A `Picture` is cards that the page draws between the paragraphs of a rulebook."""

    caption: str
    piles: Sequence[tuple[str, str]]
    """Each is a label, and cards like ``"7S/9S 7D"``. A slash lays one card on another."""
