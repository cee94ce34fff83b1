"""This module turns views into arrays, and moves into actions and back.

The game's own `Encoding` says how.
"""

import functools
from collections.abc import Sequence
from numbers import Integral
from typing import Any, Protocol, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from p2pcards.errors import BadInput, IllegalMove
from p2pcards.games.contract import Game
from p2pcards.games.extras import extras_of, function_of
from p2pcards.games.moves import RESIGN, Move
from p2pcards.games.options import Value
from p2pcards.games.view import View

Observation = dict[str, NDArray[Any]]


class Encoding(Protocol):
    """An `Encoding` gives one game's actions and features as numbers.

    A game's ``Extras.training`` makes it from the number of seats and the options.
    """

    actions: Sequence[str]
    """This has a name for each action."""

    def action(self, view: View, move: Move) -> str:
        """Name a legal move. No two moves of one view may share it."""

    def features(self, view: View) -> Sequence[float]:
        """Return numbers from 0 to 1, and always as many."""


def observe(view: View) -> Observation:
    """Return what the environment shows an agent that has this view."""
    encoding, numbers = encoding_for(view)
    mask = np.zeros(len(numbers), np.int8)
    mask[list(_legal_actions(view))] = 1
    return {"observation": np.array(encoding.features(view), np.float32), "action_mask": mask}


def to_move(view: View, action: SupportsIndex) -> Move:
    """Return the move that an action stands for in this view. A masked one raises `IllegalMove`."""
    if isinstance(action, np.ndarray) and action.ndim == 0:
        action = action.item()
    legal = _legal_actions(view)
    if not isinstance(action, Integral) or int(action) not in legal:
        raise IllegalMove(
            "Action {word} is not legal now. Choose a number at which action_mask is 1.",
            word=str(action)[:40],
        )
    return legal[int(action)]


def to_action(view: View, move: Move | str) -> int:
    """Return the action for a legal move, such as another bot's."""
    encoding, numbers = encoding_for(view)
    move = view.checked(move)
    if move == RESIGN:
        raise IllegalMove("No action resigns. Choose one of view.legal.")
    return numbers[encoding.action(view, move)]


def encoding_for(view: View) -> tuple[Encoding, dict[str, int]]:
    """Return the view's encoding, and each action's number by its name."""
    if not isinstance(view, View) or view.seat is None:
        raise BadInput("That takes a seat's View. Give it the one that your bot was given.")
    return _encoding(view.rules, view.seats, tuple(view.options.items()))


@functools.lru_cache(maxsize=32)
def _encoding(
    game: type[Game], seats: int, options: tuple[tuple[str, Value], ...]
) -> tuple[Encoding, dict[str, int]]:
    reference = extras_of(game).training
    if not reference:
        raise BadInput(
            "The game {name} has no encoding for training. Its author can add one: see "
            "docs/training.md.",
            name=game.name,
        )
    encoding: Encoding = function_of(game, reference)(seats, dict(options))
    return encoding, {name: number for number, name in enumerate(encoding.actions)}


def _legal_actions(view: View) -> dict[int, Move]:
    encoding, numbers = encoding_for(view)
    return {numbers[encoding.action(view, move)]: move for move in view.legal}
