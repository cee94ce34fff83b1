"""Players that see only a `View`."""

import random
from typing import Protocol

from p2pcards.bots.greedy import Greedy
from p2pcards.errors import BadInput
from p2pcards.games.moves import Move
from p2pcards.games.view import View

__all__ = ["Bot", "load"]


class Bot(Protocol):
    def choose(self, view: View) -> Move | str:
        """One of ``view.legal``, or its notation."""


class _Random:
    def __init__(self, rng: random.Random) -> None:
        self._rng = rng

    def choose(self, view: View) -> Move:
        return self._rng.choice(view.legal)


def load(name: str, seed: int | None = None) -> Bot:
    """The bot called ``random`` or ``greedy``."""
    rng = random.Random(seed)
    match name.strip().lower():
        case "random":
            return _Random(rng)
        case "greedy":
            return Greedy(rng)
    raise BadInput("There is no bot {name}. Choose random or greedy.", name=ascii(name))
