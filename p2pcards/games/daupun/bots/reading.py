"""This module guesses a seat's field from how it was built, as anyone at the table could."""

import random
from collections.abc import Iterable

from p2pcards.cards import Card
from p2pcards.games.daupun.bots.belief import guessed_fields, played_out, this_round
from p2pcards.games.daupun.bots.greedy import Change, Side, Values, next_change, values
from p2pcards.games.view import View

ODD_PLAY = 0.02
"""A guess is kept this often although no sensible player would have come to that field."""


def likely_fields(
    view: View, seat: int, unseen: Iterable[Card], guesses: int, rng: random.Random
) -> dict[Values, float]:
    """Return the fields that the seat may bring to the tricks, each with its chance.

    Bets are not read.
    """
    high, stayed = view.options["tricks"] == "high", view.table["stayed"][seat]
    changes = [
        Change(values(move.cards), values(move.others))
        for by, move in this_round(view)
        if by == seat and move.verb in ("discard", "exchange")
    ]

    def is_sensible(side: Side) -> bool:
        if high and not _gave_up_the_lowest(side.field, changes, rng):
            return False
        return not stayed or next_change(side, high) is None

    def outcome(side: Side, stock: list[int]) -> Values | None:
        if is_sensible(side) or rng.random() < ODD_PLAY:
            return side.field if stayed else played_out(side, high, iter(stock))
        return None

    return guessed_fields(view, seat, unseen, guesses, rng, outcome)


def _gave_up_the_lowest(field: Values, changes: list[Change], rng: random.Random) -> bool:
    """Undo each change, drawing lots for which cards came from the stock."""
    kept = list(field)
    for gives, takes in reversed(changes):
        for value in takes or rng.sample(kept, len(gives)):
            if value not in kept:
                return False
            kept.remove(value)
        if kept and min(kept) < max(gives):
            return False
        kept += gives
    return True
