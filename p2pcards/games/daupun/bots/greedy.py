"""This module is Daupun's normal bot, which plays by rules of thumb.

They are about values alone, so that a search can borrow them.
"""

import random
from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from p2pcards.cards import Card
from p2pcards.games.daupun.rules import LEAST_BET, MOST_EXCHANGED, RESERVE
from p2pcards.games.daupun.scoring import STAY_AT, VALUES
from p2pcards.games.moves import Move
from p2pcards.games.view import View

Values = tuple[int, ...]
"""Values are always rising, which is also the order in which a field is played."""

WEAK_CARD = 5
FAIR_HIGH_FIELD = 36
FAIR_LOW_FIELD = 28
TRICK_AHEAD = 3
WORTH_A_BET = 3
BET = 4


class Change(NamedTuple):
    """A `Change` is a discard, or an exchange if it takes any cards back."""

    gives: Values
    takes: Values = ()


class Side(NamedTuple):
    """A `Side` is one player's cards in the discard phase."""

    field: Values
    reserve: Values
    exchanged: int

    @property
    def draws_left(self) -> int:
        return 0 if self.exchanged else RESERVE - len(self.reserve)

    def after(self, change: Change, drawn: Sequence[int] = ()) -> "Side":
        return Side(
            _replaced(self.field, change.gives, change.takes or drawn),
            _replaced(self.reserve, change.takes, change.gives),
            self.exchanged + len(change.takes),
        )


def _replaced(cards: Values, out: Values, new: Sequence[int]) -> Values:
    kept = [*cards, *new]
    for value in out:
        kept.remove(value)
    return tuple(sorted(kept))


def values(cards: Iterable[Card]) -> Values:
    return tuple(sorted(VALUES[card] for card in cards))


def side_of(view: View, seat: int, field: Values) -> Side:
    return Side(field, values(view.table["reserves"][seat]), view.table["exchanged"][seat])


def played_by(view: View, seat: int) -> Values:
    cards = [trick["cards"][seat] for trick in view.table["tricks"]]
    if view.table["led"] and len(view.hands[seat]) < len(view.hands[1 - seat]):
        cards.append(view.table["led"])
    return values(cards)


def tricks_ahead(view: View, seat: int) -> int:
    winners = [trick["winner"] for trick in view.table["tricks"]]
    return winners.count(seat) - winners.count(1 - seat)


def merit(total: int, high: bool) -> int:
    """Say how far a field of this worth is above a fair one. One that can't stay is far below."""
    if total < STAY_AT:
        return total - 2 * STAY_AT
    return total - FAIR_HIGH_FIELD if high else FAIR_LOW_FIELD - total


def next_change(side: Side, high: bool) -> Change | None:
    """Draw while the field is poor, then take back whichever card mends it most."""
    field, total = side.field, sum(side.field)
    if side.draws_left:
        if high and field[0] <= WEAK_CARD:
            return Change(tuple(v for v in field[: side.draws_left] if v <= WEAK_CARD))
        if total < STAY_AT:
            return Change(field[:1])
        if not high and total > FAIR_LOW_FIELD:
            return Change(field[-1:])
    best, swap = merit(total, high), None
    if side.exchanged < MOST_EXCHANGED:
        for mine, other in product(field, side.reserve):
            if (mended := merit(total - mine + other, high)) > best:
                best, swap = mended, Change((mine,), (other,))
    return swap


def confidence(field: Values, ahead: int, high: bool) -> int:
    return merit(sum(field), high) + TRICK_AHEAD * ahead


def accepts(sureness: int, stake: int, offer: int) -> bool:
    """The larger the offer beside what is at stake already, the surer it needs to be."""
    return sureness >= min(offer - stake, 24) / 3 - 2


def spell(change: Change, view: View) -> Move:
    return next(m for m in view.legal if (values(m.cards), values(m.others)) == change)


def plain_move(view: View) -> Move:
    """Lay the lowest card; before the tricks, stay if that is allowed, or else leave."""
    by_verb = {move.verb: move for move in view.legal}
    return by_verb.get("play") or by_verb.get("stay") or Move("leave")


def choose(view: View, rng: random.Random) -> Move:
    assert view.seat is not None
    table, high = view.table, view.options["tricks"] == "high"
    field = played_by(view, view.seat) + values(view.hand)
    side = side_of(view, view.seat, field)
    sureness = confidence(field, tricks_ahead(view, view.seat), high)
    settled = table["stayed"][view.seat]
    if table["offer"]:
        if not settled and side.draws_left > 1:
            sureness = max(sureness, 0)  # Too early to despair of this field.
        return Move("accept" if accepts(sureness, table["stake"], table["offer"]) else "fold")
    if not settled and (change := next_change(side, high)):
        return spell(change, view)
    if settled and sureness >= WORTH_A_BET:
        for amount in (BET, LEAST_BET):
            if Move("bet", amount=amount) in view.legal:
                return Move("bet", amount=amount)
    move = plain_move(view)
    return move if move in view.legal else _least_change(view)


def _least_change(view: View) -> Move:
    """Someone else bet for this seat, as happens when we stand in, so the field must change."""
    return min(view.legal, key=lambda move: sum(values(move.cards)))
