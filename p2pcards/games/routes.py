"""This module guesses where the hidden cards are, in a deal that has had a pile or a restock.

`determinize.py` may suppose that a drawn card stays in its hand. Here a card can go on to a pile
and to another hand, or be shown, go back into hiding, and be drawn again. So each *spell* of a
card's being unseen gets a *route*: where it was at each moment of the deal.

Everybody saw each *transfer*, such as three cards going from a hand to a pile, but not which cards
went. A new moment begins at each. The clues say where a spell may have been at a moment. Once its
card is shown, a spell stays where it was, so that the transfers alone fix how many are in a place.

The search starts from routes that make every transfer, and mends those that go against a clue. Two
spells that meet in one place may exchange their routes until they meet again, and every transfer
is then still made.
"""

import random
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from p2pcards.cards import Card
from p2pcards.games.claims import Lacks, Totals
from p2pcards.games.clues import Clue, Proved, SetAside, Showed, TurnedUp
from p2pcards.games.requests import Draw, GivePile, Restock
from p2pcards.games.view import View

# A place is one bit, so that a set of places is a number. Hands and piles follow these two.
_IN_SIGHT, _STOCK = 1, 2
"""A spell is in sight until it begins."""
_ANYWHERE = -1

_REPAIRS_A_SPELL = 30
_SWAPS_A_SPELL = 10
_RANDOM_REPAIRS = 0.1
"""This share of repairs aren't the best to be had. They get the search out of dead ends."""


class World(NamedTuple):
    """A `World` is one guess at every hidden card: in the hands, the stock and the piles."""

    hidden: list[set[Card]]
    stock: list[Card]
    piles: tuple[tuple[Card, ...], ...] = ()
    """This has every pile of the deal, as it was set aside."""


class _Transfer(NamedTuple):
    """A `_Transfer` is a number of cards that everybody saw go from one place to another."""

    source: int
    target: int
    size: int


class _Sum(NamedTuple):
    """A `_Sum` is a `Totals` claim, with its weights by spell."""

    moment: int
    hand: int
    weights: Mapping[int, int]
    least: int


class Routes:
    """`Routes` holds what a view's clues allow, and guesses worlds that fit.

    Spells and moments are numbered from 0.
    """

    def __init__(self, view: View) -> None:
        self._seats = view.seats
        self.cards: list[Card] = []
        self.allowed: list[list[int]] = []
        """This has the allowed places by spell, and then by moment."""
        self.transfers: list[_Transfer] = []
        self.sums: list[_Sum] = []
        self._unseen: dict[Card, int] = {}  # The spells that have not ended.
        self._ended_in: dict[int, int] = {}
        self._piles_made: list[int] = []  # At which moments.

        self._hide(view.deck, _STOCK)
        for clue in view._state._deal_clues:
            self._read(clue, view)
        if view.seat is not None:
            self._holds_exactly(self._hand(view.seat), view._hidden)
        for allowed in self.allowed:
            self._drop_what_is_out_of_reach(allowed)

    def guess(self, rng: random.Random) -> World | None:
        """Guess a world, or return None if this try came to a dead end."""
        search = _Search(self, rng)
        if not search.repair():
            return None
        search.stir()

        def cards_in(place: int, moment: int, spells: Iterable[int]) -> list[Card]:
            return [self.cards[spell] for spell in spells if search.routes[spell][moment] == place]

        unseen, every = self._unseen.values(), range(len(self.cards))
        hidden = [set(cards_in(self._hand(seat), -1, unseen)) for seat in range(self._seats)]
        stock = cards_in(_STOCK, -1, unseen)
        rng.shuffle(stock)
        piles = (cards_in(self._pile(n), made, every) for n, made in enumerate(self._piles_made))
        return World(hidden, stock, tuple(tuple(sorted(pile)) for pile in piles))

    def _hand(self, seat: int) -> int:
        return 4 << seat

    def _pile(self, number: int) -> int:
        return 4 << (self._seats + number)

    def _read(self, clue: Clue, view: View) -> None:
        match clue:
            case Draw(seats):
                for seat, count in Counter(seats).items():
                    self._transfer(_STOCK, self._hand(seat), count)
            case Restock(cards):
                self._hide(cards, _STOCK)
            case SetAside(pile, rehidden):
                hand, place = self._hand(pile.owner), self._pile(pile.number)
                self._hide(rehidden, hand)
                self._transfer(hand, place, pile.size)
                self._piles_made.append(len(self.transfers))
                if (seen := view.piles[pile.number].cards) is not None:
                    self._holds_exactly(place, frozenset(seen))
            case GivePile(pile, receiver):
                self._transfer(self._pile(pile.number), self._hand(receiver), pile.size)
            case Showed(seat, card):
                self._end(card, self._hand(seat))
            case TurnedUp(cards, number):
                for card in cards:
                    self._end(card, _STOCK if number is None else self._pile(number))
            case Proved(seat, Lacks(lacked)):
                for card in filter(self._unseen.__contains__, lacked):
                    self.allowed[self._unseen[card]][-1] &= ~self._hand(seat)
            case Proved(seat, Totals(weights, least)):
                by_spell = {spell: weights.get(card, 0) for card, spell in self._unseen.items()}
                self.sums.append(_Sum(len(self.transfers), self._hand(seat), by_spell, least))

    def _hide(self, cards: tuple[Card, ...], place: int) -> None:
        if not cards:
            return
        for card in cards:
            self._unseen[card] = len(self.cards)
            self.cards.append(card)
            self.allowed.append([_IN_SIGHT] * (len(self.transfers) + 1))
        self._transfer(_IN_SIGHT, place, len(cards))

    def _transfer(self, source: int, target: int, size: int) -> None:
        self.transfers.append(_Transfer(source, target, size))
        for spell, allowed in enumerate(self.allowed):
            allowed.append(self._ended_in.get(spell, _ANYWHERE & ~_IN_SIGHT))

    def _end(self, card: Card, place: int) -> None:
        spell = self._unseen.pop(card)
        self._ended_in[spell] = place
        self.allowed[spell][-1] &= place

    def _holds_exactly(self, place: int, cards: frozenset[Card]) -> None:
        for card, spell in self._unseen.items():
            self.allowed[spell][-1] &= place if card in cards else ~place

    def _drop_what_is_out_of_reach(self, allowed: list[int]) -> None:
        """Rule out places that no route leads to or from, so the search has little to mend."""
        for before, (source, target, _) in enumerate(self.transfers):
            allowed[before + 1] &= allowed[before] | (target if allowed[before] & source else 0)
        for before, (source, target, _) in reversed(list(enumerate(self.transfers))):
            after = allowed[before + 1]
            allowed[before] &= after | (source if after & target else 0)


class _Swap(NamedTuple):
    """A `_Swap` exchanges two spells' routes over a run of moments."""

    one: int
    other: int
    moments: slice


class _Search:
    """A `_Search` is one try at routes that fit the clues: it starts at random, and mends them."""

    def __init__(self, clues: Routes, rng: random.Random) -> None:
        self._allowed, self._sums, self._rng = clues.allowed, clues.sums, rng
        self._spells = range(len(clues.cards))
        self.routes = [[_IN_SIGHT] for _ in self._spells]
        for transfer in clues.transfers:
            self._make(transfer)

    def repair(self) -> bool:
        """Mend the routes, and say whether every clue has come out true."""
        astray = {spell for spell in self._spells if self._wrong_moments(spell)}
        for _ in range(_REPAIRS_A_SPELL * len(self._spells)):
            if astray:
                swaps = self._ways_back(self._rng.choice(sorted(astray)))
            elif short := [each for each in self._sums if self._shortfall(each)]:
                swaps = self._ways_up(self._rng.choice(short))
            else:
                return True
            if swaps:
                self._rng.shuffle(swaps)
                is_random = self._rng.random() < _RANDOM_REPAIRS
                swap = swaps[0] if is_random else min(swaps, key=self._harm)
                self._exchange(swap)
                astray -= {swap.one, swap.other}
                astray |= {spell for spell in swap[:2] if self._wrong_moments(spell)}
        return False

    def stir(self) -> None:
        """Repairs favour some routes. Swaps at random, where they do no harm, even that out."""
        for _ in range(_SWAPS_A_SPELL * len(self._spells)):
            one, other = self._rng.choices(self._spells, k=2)
            moment = self._rng.randrange(len(self.routes[one]))
            if self.routes[other][moment] & self._allowed[one][moment] & ~self.routes[one][moment]:
                swap = self._swap_around(one, other, moment)
                if not self._harm(swap):
                    self._exchange(swap)

    def _make(self, transfer: _Transfer) -> None:
        """Those that can't stay go first, and those that can't go last."""
        source, target, size = transfer
        moment = len(self.routes[0])

        def reluctance(spell: int) -> tuple[int, float]:
            allowed = self._allowed[spell][moment]
            return bool(allowed & source) - bool(allowed & target), self._rng.random()

        there = [spell for spell in self._spells if self.routes[spell][-1] == source]
        going = set(sorted(there, key=reluctance)[:size])
        for spell, route in enumerate(self.routes):
            route.append(target if spell in going else route[-1])

    def _wrong_moments(self, spell: int) -> list[int]:
        both = zip(self.routes[spell], self._allowed[spell], strict=True)
        return [moment for moment, (place, allowed) in enumerate(both) if not place & allowed]

    def _shortfall(self, claim: _Sum) -> int:
        moment, hand, weights, least = claim
        held = (weight for spell, weight in weights.items() if self.routes[spell][moment] == hand)
        return max(0, least - sum(held))

    def _ways_back(self, spell: int) -> list[_Swap]:
        """List the swaps that put a spell right at one of its wrong moments."""
        moment = self._rng.choice(self._wrong_moments(spell))
        allowed = self._allowed[spell][moment]
        others = (other for other in self._spells if self.routes[other][moment] & allowed)
        return [self._swap_around(spell, other, moment) for other in others]

    def _ways_up(self, claim: _Sum) -> list[_Swap]:
        """List the swaps that put a heavier card in the place of one of the hand's."""
        moment, hand, weights, _ = claim
        held = [spell for spell in self._spells if self.routes[spell][moment] == hand]
        light = self._rng.choice(held)
        return [
            self._swap_around(light, heavy, moment)
            for heavy in self._spells
            if heavy not in held and weights.get(heavy, 0) > weights.get(light, 0)
        ]

    def _swap_around(self, one: int, other: int, moment: int) -> _Swap:
        """Swap from when two spells last parted before this moment, until they next meet."""
        first, second = self.routes[one], self.routes[other]
        start = end = moment
        while first[start - 1] != second[start - 1]:
            start -= 1
        while end < len(first) and first[end] != second[end]:
            end += 1
        return _Swap(one, other, slice(start, end))

    def _harm(self, swap: _Swap) -> int:
        """Say how much further from the clues a swap would leave us."""
        before = self._distance(swap)
        self._exchange(swap)
        after = self._distance(swap)
        self._exchange(swap)
        return after - before

    def _distance(self, swap: _Swap) -> int:
        one, other, moments = swap
        astray = sum(
            not all(map(int.__and__, self.routes[spell][moments], self._allowed[spell][moments]))
            for spell in (one, other)
        )
        return astray + sum(map(self._shortfall, self._sums))

    def _exchange(self, swap: _Swap) -> None:
        first, second, moments = self.routes[swap.one], self.routes[swap.other], swap.moments
        first[moments], second[moments] = second[moments], first[moments]
