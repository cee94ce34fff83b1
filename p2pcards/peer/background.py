"""This module finishes, out of sight, the matches that a home has left and that need no player.

Somebody's screen is waiting for each of them: for a seal, or for the moves of our bots. So any peer
that runs takes them up.
"""

import logging
import math
import time
from collections.abc import Callable

import trio

from p2pcards.errors import DamagedMatch, P2PCardsError
from p2pcards.peer.driver import RunningTables, TableDriver
from p2pcards.persistence.unfinished import list_unfinished
from p2pcards.store.home import Home
from p2pcards.table import MatchSetup, SeatOptions

MOST_AT_ONCE = 16
OLD_SECONDS = 7 * 24 * 3600
LAST_TRY_SECONDS = 3600
"""A match older than `OLD_SECONDS` gets one more try of this length, and is then closed.

Its log is still handed to any seat that asks."""
_SETTLE_SECONDS = 0.5
"""A command that has just started gets to choose its own match first."""

_log = logging.getLogger("p2pcards")


class BackgroundMatches:
    """`BackgroundMatches` resumes each stored match that can finish unattended, once in a run."""

    def __init__(
        self,
        home: Home,
        resume: Callable[[MatchSetup, SeatOptions], TableDriver],
        running: RunningTables,
    ) -> None:
        self._home, self._resume, self._tables = home, resume, running
        self._tried: set[bytes] = set()
        self._running = 0

    async def run(self) -> None:
        async with trio.open_nursery() as nursery:
            while True:
                await trio.sleep(_SETTLE_SECONDS)
                change = self._tables.one_closed.next()  # It may leave a background match.
                try:
                    self._start_all(nursery)
                except P2PCardsError as error:  # Whatever the user does next will say so.
                    _log.debug("%s", error)
                await change.wait()

    def _start_all(self, nursery: trio.Nursery) -> None:
        for each in list_unfinished(self._home):
            setup = each.place
            if not (isinstance(setup, MatchSetup) and each.can_finish_unattended):
                continue
            if self._tables.is_in_play(setup.id) or setup.id in self._tried:
                continue
            if self._running < MOST_AT_ONCE:
                self._tried.add(setup.id)
                self._running += 1
                nursery.start_soon(self._see_through, setup, time.time() - each.since > OLD_SECONDS)

    async def _see_through(self, setup: MatchSetup, is_old: bool) -> None:
        try:
            with trio.move_on_after(LAST_TRY_SECONDS if is_old else math.inf) as last_try:
                await self._resume(setup, SeatOptions.in_the_background()).run()
            if last_try.cancelled_caught:
                self._home.close_match(setup.id)
        except DamagedMatch as damage:
            self._home.on_damage(damage)
        except Exception as error:  # Only its type: its words might name a hidden card.
            _log.debug("Match %s stopped with %s.", setup.id.hex()[:8], type(error).__name__)
        finally:
            self._running -= 1
