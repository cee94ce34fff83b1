"""This module says what each legal move is worth: the seat's chance of not losing after it."""

import copy
import random
from collections.abc import Iterable
from contextlib import suppress
from statistics import fmean

from p2pcards.bots.built_in import Expert, stand_in
from p2pcards.errors import P2PCardsError
from p2pcards.games.extras import extras_of, function_of, report_broken
from p2pcards.games.moves import Move
from p2pcards.games.simulator import Simulator
from p2pcards.games.view import View

# The work for one view's playouts. These are counts, never time, so that a seed repeats them.
PLAYOUT_WORK = 8_000
"""Each turn of a playout costs `TURN_WORK`, and 1 more for each legal move."""
TURN_WORK = 5
MOST_WORLDS = 60

STANDARD_ERRORS = 2
"""Playouts take a move to be like the others, unless it differs by more than this."""


def values(
    view: View, seed: int = 0, *, among: Iterable[Move | str] | None = None
) -> dict[Move, float]:
    """Give each legal move the seat's chance, from 0 to 1, of not losing the match after it.

    The best move comes first. `among` spends all the work on just those moves. The same view and
    `seed` always give the same answer, and a seat that is not due gets an empty one.
    """
    if among is not None:
        moves = list(dict.fromkeys(map(view.checked, among)))
        view = copy.copy(view)
        view.legal = moves
    if not view.legal:
        return {}
    chances = None
    try:
        chances = own_values(view, random.Random(seed))
    except Exception as error:
        report_broken(view.rules, "values", error)
    chances = chances or _played_out(view, random.Random(seed))
    return dict(sorted(chances.items(), key=lambda item: -item[1]))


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
    """Try every move in the same guessed worlds, with `greedy` playing on for every seat."""
    moves = view.legal
    with suppress(P2PCardsError):  # Of moves that look alike, the game's best bot has the say.
        favourite = Expert(rng).choose(view)
        moves = sorted(moves, key=lambda move: move != favourite)
    playouts = _Playouts(view)
    worlds = [playouts.results(moves, rng.getrandbits(64)) for _ in range(MOST_WORLDS)]
    level = fmean([result for world in worlds for result in world] or [0.5])
    whole = [(world, fmean(world)) for world in worlds if len(world) == len(moves)]
    gains = (_beyond_noise([world[n] - mean for world, mean in whole]) for n in range(len(moves)))
    return {move: min(1, max(0, level + gain)) for move, gain in zip(moves, gains, strict=True)}


class _Playouts:
    """`_Playouts` play matches on from one view, until `PLAYOUT_WORK` is spent."""

    def __init__(self, view: View) -> None:
        self._view, self._work = view, PLAYOUT_WORK

    def results(self, moves: list[Move], seed: int) -> list[bool]:
        """Say whether each move avoids the loss in one world, for as many as the work allows."""
        results: list[bool] = []
        if self._work <= 0:
            return results
        world = Simulator.from_view(self._view, seed)
        for move in moves:
            match, rng = world.clone(), random.Random(seed)
            match.play(move)
            self._work -= TURN_WORK
            while match.due is not None and self._work > 0:
                view = match.view(match.due)
                self._work -= TURN_WORK + len(view.legal)
                match.play(stand_in(view, rng))
            if match.losers is None:
                break
            results.append(self._view.seat not in match.losers)
        return results


def _beyond_noise(samples: list[float]) -> float:
    """Return the mean, shrunk to nothing where it is within `STANDARD_ERRORS` of nothing."""
    if not (mean := fmean(samples or [0])):
        return 0
    # One more sample, of nothing, keeps a few that happen to agree from looking certain.
    squared_error = sum((sample - mean) ** 2 for sample in [*samples, 0]) / len(samples) ** 2
    return mean * max(0, 1 - STANDARD_ERRORS**2 * squared_error / mean**2)
