"""Finishes, out of sight, the matches that a home has left and that need no player.

Somebody's screen is waiting for each of them: for a seal, for a resignation that falls due at our
turn, or for the moves of our bots. So any peer that runs takes them up.
"""

import logging
import time
from collections.abc import Callable

import trio

from p2pcards.errors import P2PCardsError
from p2pcards.net.tasks import Signal
from p2pcards.peer.driver import TableDriver
from p2pcards.peer.unfinished import list_unfinished
from p2pcards.store.damage import DamagedMatch
from p2pcards.store.home import Home
from p2pcards.table import MatchSetup, SeatOptions

MOST_AT_ONCE = 16
KEPT_SECONDS = 7 * 24 * 3600
"""After that a match is closed. Its log is still handed to any seat that asks."""
_BOT_SECONDS = 0.6
"""People may be following the game on other screens."""
_SETTLE_SECONDS = 0.5
"""A command that has just started gets to choose its own match first."""

_log = logging.getLogger("p2pcards")


class Errands:
    def __init__(
        self,
        home: Home,
        resume: Callable[[MatchSetup, SeatOptions], TableDriver],
        is_in_play: Callable[[bytes], bool],
        changed: Signal,
    ) -> None:
        """`changed` tells of each table that closes, which may leave an errand behind."""
        self._changed = changed
        self._home, self._resume, self._is_in_play = home, resume, is_in_play
        self._tried: set[bytes] = set()
        self._running = 0

    async def run(self) -> None:
        async with trio.open_nursery() as nursery:
            while True:
                await trio.sleep(_SETTLE_SECONDS)
                change = self._changed.next()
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
            if self._is_in_play(setup.id) or setup.id in self._tried:
                continue
            if time.time() - each.since > KEPT_SECONDS:
                self._home.close_match(setup.id)
            elif self._running < MOST_AT_ONCE:
                self._tried.add(setup.id)
                self._running += 1
                nursery.start_soon(self._see_through, setup)

    async def _see_through(self, setup: MatchSetup) -> None:
        try:
            await self._resume(setup, SeatOptions(unattended=True, bot_delay=_BOT_SECONDS)).run()
        except DamagedMatch as damage:
            self._home.on_damage(damage)
        except Exception as error:  # Only its type: its words might name a hidden card.
            _log.debug("Match %s stopped with %s.", setup.id.hex()[:8], type(error).__name__)
        finally:
            self._running -= 1
