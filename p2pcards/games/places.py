"""This module works out a match's finishing order. Every screen, audit and ranking asks it.

Places count from 1. Seats that tie share a place, and the next is skipped, as in 1, 1, 3. A team
is one entrant, so its seats share a place, and the next team's is the next number.
"""

import math
from collections.abc import Collection, Sequence
from statistics import fmean
from typing import Any

from p2pcards.games import engine
from p2pcards.games.contract import Game, Teams
from p2pcards.games.extras import extras_of, function_of, report_broken
from p2pcards.games.moves import RESIGN

Places = tuple[int, ...]


def order_of_play(game: Game) -> Places:
    """Rank the seats by the play alone, however far it got. `with_last` then adds the result."""
    keys: Sequence[Any] = _steps_out(game)
    if _was_played_out(game):
        keys = _own_order(game) or [*zip(keys, _shortfalls(game), strict=True)]
    return _ranked(keys, engine.teams(game))


def with_last(order: Sequence[int], last: Collection[int], teams: Teams) -> Places:
    """Put these seats behind all others. A resignation or a forfeit can overturn the play."""
    return _ranked([(seat in last, place) for seat, place in enumerate(order)], teams)


def places_so_far(game: Game, losers: Collection[int] | None = None) -> list[int | None]:
    """Give each seat its place once that is certain: when its side is out, or at the end.

    A match can end before its game does, and then `losers` are the match's.
    """
    order, last = order_of_play(game), game.losers if losers is None else losers
    if last is not None:
        return list(with_last(order, last, engine.teams(game)))
    are_out = [game.out.issuperset(engine.side(game, seat)) for seat in range(game.seats)]
    return [place if is_out else None for place, is_out in zip(order, are_out, strict=True)]


def read_own_order(game: Game) -> list[int]:
    """Return the game's own places, if it gives any. Raise whatever is wrong with them."""
    reference = extras_of(type(game)).places
    if not reference:
        return []
    places = list(function_of(type(game), reference)(engine.snapshot(game)))
    if len(places) != game.seats or not all(type(place) is int for place in places):
        raise ValueError("places must be one whole number for each seat")
    return places


def _own_order(game: Game) -> list[int]:
    try:
        return read_own_order(game)
    except Exception as error:
        report_broken(type(game), "places", error)
        return []


def _was_played_out(game: Game) -> bool:
    return game.losers is not None and RESIGN not in game._public_steps[-1:]


def _steps_out(game: Game) -> list[float]:
    return [game._went_out_at.get(seat, math.inf) for seat in range(game.seats)]


def _shortfalls(game: Game) -> list[int]:
    """Turn scores so that less is better. Only the losers' scores tell which way a game counts."""
    scores, losers = game.scores, game.losers or ()
    if scores is None or not 0 < len(losers) < game.seats:
        return [0] * game.seats
    excess = fmean(scores[seat] for seat in losers) - fmean(scores)
    direction = (excess > 0) - (excess < 0)
    return [direction * score for score in scores]


def _ranked(keys: Sequence[Any], teams: Teams) -> Places:
    """Rank the sides, each by its worst seat. A lower key is better."""
    sides = teams or [(seat,) for seat in range(len(keys))]
    worst = [max(keys[seat] for seat in side) for side in sides]
    by_seat = {seat: key for side, key in zip(sides, worst, strict=True) for seat in side}
    return tuple(1 + sum(key < by_seat[seat] for key in worst) for seat in range(len(keys)))
