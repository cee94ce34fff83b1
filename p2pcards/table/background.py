"""This module decides which stored matches a laptop or a phone finishes out of sight.

Somebody's screen is waiting for each of them: for a seal, or for the moves of our bots. So any peer
that runs takes them up.
"""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

from p2pcards.table.match_setup import MatchSetup
from p2pcards.table.unfinished import Unfinished

MOST_AT_ONCE = 16
OLD_SECONDS = 7 * 24 * 3600
LAST_TRY_SECONDS = 3600
"""A match older than `OLD_SECONDS` gets one more try of this length, and is then closed.

Its log is still handed to any seat that asks."""


class Attempt(NamedTuple):
    """An `Attempt` tells a driver to run a match, and to close it if it outlasts `seconds`."""

    setup: MatchSetup
    seconds: float


class BackgroundPolicy:
    """A `BackgroundPolicy` picks each match that can finish unattended, once in a run."""

    def __init__(self) -> None:
        self._tried: set[bytes] = set()
        self._running = 0

    def take_up(
        self, unfinished: Iterable[Unfinished], is_in_play: Callable[[bytes], bool], now: float
    ) -> list[Attempt]:
        """Return the attempts to start. `now` is by the calendar. Report each to `note_ended`."""
        attempts = []
        for each in unfinished:
            setup = each.place
            if not (isinstance(setup, MatchSetup) and each.can_finish_unattended):
                continue
            if is_in_play(setup.id) or setup.id in self._tried or self._running >= MOST_AT_ONCE:
                continue
            self._tried.add(setup.id)
            self._running += 1
            is_old = now - each.since > OLD_SECONDS
            attempts.append(Attempt(setup, LAST_TRY_SECONDS if is_old else math.inf))
        return attempts

    def note_ended(self) -> None:
        self._running -= 1
