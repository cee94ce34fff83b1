"""This module says what each legal move is worth: the seat's chance of not losing after it."""

import copy
import math
import random
from collections.abc import Sequence
from contextlib import suppress
from statistics import fmean

from p2pcards.bots.built_in import Expert, stand_in
from p2pcards.errors import P2PCardsError
from p2pcards.games.extras import extras_of, function_of, report_broken
from p2pcards.games.moves import Move
from p2pcards.games.simulator import Simulator
from p2pcards.games.view import View

# The work for one view's playouts. These are counts, never time, so that a seed repeats them.
TURN_WORK = 5
"""A turn of a playout costs this, and 1 more for each legal move."""
WORK_A_MOVE = 1000
"""No new world is guessed once each move has had this much."""
MOST_WORK = 8000
MOST_WORLDS = 30

STANDARD_ERRORS = 2
"""A mean that is no further than this from nothing may be noise."""


def values(view: View, seed: int = 0) -> dict[Move, float]:
    """Give each legal move the seat's chance, from 0 to 1, of not losing the match after it.

    The best move comes first. The same view and `seed` always give the same answer, and a seat
    that is not due gets an empty one.
    """
    if not view.legal:
        return {}
    chances = None
    try:
        chances = own_values(view, random.Random(seed))
    except Exception as error:
        report_broken(view.rules, "values", error)
    chances = chances or _played_out(view, random.Random(seed))
    return dict(sorted(chances.items(), key=lambda item: -item[1]))


def value(view: View, move: Move, seed: int) -> float:
    """Give one legal move its chance. With one `seed`, all moves meet the same hidden cards."""
    narrowed = copy.copy(view)
    narrowed.legal = [move]
    return values(narrowed, seed)[move]


def is_clearly_positive(samples: Sequence[float]) -> bool:
    """Say whether the mean of these samples is too far above 0 to be noise."""
    if not samples:
        return False
    mean = fmean(samples)
    # One more sample, of 0, keeps a few that happen to agree from seeming sure.
    standard_error = math.hypot(*(sample - mean for sample in [*samples, 0])) / len(samples)
    return mean > STANDARD_ERRORS * standard_error


def own_values(view: View, rng: random.Random) -> dict[Move, float] | None:
    """Return the values that the game gives, if it names any. A mistake in them is raised."""
    reference = extras_of(view.rules).values
    if not reference:
        return None
    given, legal = function_of(view.rules, reference)(view, rng), set(view.legal)
    chances = {move: float(chance) for move, chance in given.items() if move in legal}
    if len(chances) < len(legal) or not all(0 <= chance <= 1 for chance in chances.values()):
        raise ValueError("values must give each legal move a chance from 0 to 1")
    return chances


def _played_out(view: View, rng: random.Random) -> dict[Move, float]:
    """Value moves by playouts. The game's best bot picks the first, unless one is clearly better.

    No move is put above the first, since one that seems better was probably just lucky.
    """
    best, results = view.legal[0], _results(view, rng)
    if len(view.legal) > 1:
        with suppress(P2PCardsError):
            best = Expert(rng).choose(view)
    for move, avoided in results.items():
        if is_clearly_positive([a - b for a, b in zip(avoided, results[best], strict=False)]):
            best = move
    # Half a result each way keeps a few playouts from seeming sure.
    chances = {move: (sum(each) + 0.5) / (len(each) + 1) for move, each in results.items()}
    return {move: min(chances[move], chances[best]) for move in [best, *results]}


def _results(view: View, rng: random.Random) -> dict[Move, list[bool]]:
    """Say whether each move avoids the loss in each guessed world, as `greedy` plays all seats."""
    results: dict[Move, list[bool]] = {move: [] for move in view.legal}
    work = 0
    while work < WORK_A_MOVE * len(results) and len(results[view.legal[0]]) < MOST_WORLDS:
        seed = rng.getrandbits(64)
        world = Simulator.from_view(view, seed)
        for move, avoided in results.items():
            match, players = world.clone(), random.Random(seed)
            match.play(move)
            while match.due is not None:
                turn = match.view(match.due)
                work += TURN_WORK + len(turn.legal)
                if work > MOST_WORK:
                    return results
                match.play(stand_in(turn, players))
            avoided.append(view.seat not in (match.losers or ()))
    return results
