"""This module guesses where the hidden cards are, so that every clue of the deal comes out true.

A *place* is one card's worth of the shuffled deck: a draw by another seat, or a card of the stock.
Cards that were drawn and later shown get places too. Nobody saw which draw brought them, and that
decides which of the cards still hidden an earlier claim was about.

That holds while a drawn card stays in its hand. After a pile or a restock, `routes.py` takes over.
"""

import random
from collections.abc import Mapping
from typing import NamedTuple

from p2pcards.cards import Card
from p2pcards.errors import P2PCardsError
from p2pcards.games.claims import Lacks, Totals
from p2pcards.games.clues import Proved, Showed
from p2pcards.games.requests import Draw, Restock
from p2pcards.games.routes import Routes, World
from p2pcards.games.view import View

_SWAPS_A_DRAW = 20
_MOST_STARTS = 2000
_MOST_ROUTINGS = 50


class _Place(NamedTuple):
    """A `_Place` is one draw or one card of the stock, with the cards that could be there."""

    seat: int | None
    """It is None in the stock."""
    allowed: set[Card]


class _Sum(NamedTuple):
    """A `_Sum` is a `Totals` claim, as a demand on the places that its seat had drawn by then."""

    places: list[int]
    weights: Mapping[Card, int]
    least: int


def guess_world(view: View, rng: random.Random) -> World:
    game = view._state
    has_restock = any(isinstance(each, Restock) for each in (*game._deal_clues, *game._requests))
    world = _by_routes(view, rng) if view.piles or has_restock else _by_places(view, rng)
    if world is None:
        raise P2PCardsError("No world was found that fits this view. Try another seed.")
    return world


def _by_routes(view: View, rng: random.Random) -> World | None:
    routes = Routes(view)
    return next(filter(None, (routes.guess(rng) for _ in range(_MOST_ROUTINGS))), None)


def _by_places(view: View, rng: random.Random) -> World | None:
    cards, places, sums = _read_clues(view)
    draws = len(places)
    unseen = set(view.unseen)
    places += [_Place(None, unseen)] * (len(cards) - draws)
    for _ in range(_MOST_STARTS):
        layout = _any_layout(cards, places, rng)
        if layout is not None and _stir(layout, places, draws, sums, rng):
            break
    else:
        return None
    hidden = [set(view._hidden if seat == view.seat else ()) for seat in range(view.seats)]
    for place, card in zip(places, layout, strict=True):
        if place.seat is not None and card in unseen:
            hidden[place.seat].add(card)
    stock = layout[draws:]
    rng.shuffle(stock)
    return World(hidden, stock)


def _read_clues(view: View) -> tuple[list[Card], list[_Place], list[_Sum]]:
    """Return the cards to lay out, the other seats' draws, and the sums that those must reach."""
    cards, places, sums = list(view.unseen), list[_Place](), list[_Sum]()
    # Going back in time: what each seat may have been hiding, and so what a draw may have brought.
    may_hide = {seat: set(view.unseen) for seat in range(view.seats) if seat != view.seat}
    later_sums: dict[int, list[_Sum]] = {seat: [] for seat in may_hide}
    for clue in reversed(view._state._deal_clues):
        match clue:
            case Draw(seats):
                for seat in filter(may_hide.__contains__, seats):
                    for each in later_sums[seat]:
                        each.places.append(len(places))
                    places.append(_Place(seat, may_hide[seat].copy()))
            case Showed(seat, card) if seat != view.seat:
                cards.append(card)
                may_hide[seat].add(card)
            case Proved(seat, Lacks(lacked)) if seat != view.seat:
                may_hide[seat].difference_update(lacked)
            case Proved(seat, Totals(weights, least)) if seat != view.seat:
                # The weights are of cards unseen at the time, so those shown before count for 0.
                sums.append(_Sum([], weights, least))
                later_sums[seat].append(sums[-1])
    return cards, places, sums


def _any_layout(cards: list[Card], places: list[_Place], rng: random.Random) -> list[Card] | None:
    """Give each place a card that it allows, by bipartite matching. Sums may fall short."""
    shuffled = rng.sample(cards, len(cards))
    place_of: dict[Card, int] = {}

    def fill(place: int, tried: set[Card]) -> bool:
        allowed = [card for card in shuffled if card in places[place].allowed]
        for card in allowed:
            if card not in place_of:
                place_of[card] = place
                return True
        for card in allowed:
            if card not in tried:
                tried.add(card)
                if fill(place_of[card], tried):
                    place_of[card] = place
                    return True
        return False

    if not all(fill(place, set()) for place in rng.sample(range(len(places)), len(places))):
        return None
    return sorted(place_of, key=place_of.__getitem__)


def _stir(
    layout: list[Card], places: list[_Place], draws: int, sums: list[_Sum], rng: random.Random
) -> bool:
    """Swap cards at random, but never away from a sum. Say whether all the sums were reached.

    Every swap is as likely as its reverse, so this also evens out the chances of the layouts.
    """

    def shortfall() -> int:
        return sum(
            max(0, least - sum(weights.get(layout[place], 0) for place in among))
            for among, weights, least in sums
        )

    short, swaps = shortfall(), draws * _SWAPS_A_DRAW
    firsts, seconds = rng.choices(range(draws), k=swaps), rng.choices(range(len(places)), k=swaps)
    for a, b in zip(firsts, seconds, strict=True):
        if layout[a] in places[b].allowed and layout[b] in places[a].allowed:
            layout[a], layout[b] = layout[b], layout[a]
            if sums and (after := shortfall()) > short:
                layout[a], layout[b] = layout[b], layout[a]
            elif sums:
                short = after
    return not short
