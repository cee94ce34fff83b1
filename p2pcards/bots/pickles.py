"""This module sends views to a Python bot's process, a line each, and marks its crashes.

A whole view costs several moves' time to pickle, most of it for the match so far. So a bot that is
kept gets one whole view a match, and then only the steps since, which it puts to its own copy of
the public game.
"""

import base64
import pickle

from p2pcards.cards import Card
from p2pcards.games import engine
from p2pcards.games.moves import Move
from p2pcards.games.view import View

CRASHED = "crashed "
"""Our own child process starts the line that holds a Python bot's traceback with this."""
LONGEST_TRACEBACK = 8000


def whole(view: View, seed: int | None) -> bytes:
    return base64.b64encode(pickle.dumps((view, seed)))


def further(view: View, since: View) -> bytes:
    """Encode the steps since the view `since`, which must be of the same seat and match."""
    steps = view._state._public_steps[len(since._state._public_steps) :]
    plain = [str(step) if isinstance(step, Move) else step for step in steps]
    return base64.b64encode(pickle.dumps((plain, " ".join(view._hidden), view._pile_cards)))


class Receiver:
    """A `Receiver` rebuilds views in the bot's process, from the lines of `whole` and `further`."""

    seed: int | None = None
    """This is the seed of the match that the last line was about."""

    def read(self, line: bytes) -> View:
        match pickle.loads(base64.b64decode(line)):
            case View() as view, seed:
                self._game, self._seat, self.seed = engine.snapshot(view._state), view.seat, seed
                return view
            case steps, hidden, pile_cards:
                for step in steps:
                    if isinstance(step, str):
                        engine.play(self._game, Move.parse(step))
                    else:
                        engine.answer(self._game, *step)
        return View(self._game, self._seat, map(Card, hidden.split()), pile_cards)
