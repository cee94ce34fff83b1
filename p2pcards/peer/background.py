"""This module runs a computer's background matches, as the `BackgroundPolicy` picks them."""

import logging
import time
from collections.abc import Callable

import trio

from p2pcards.errors import DamagedMatch, P2PCardsError
from p2pcards.peer.driver import RunningTables, TableDriver
from p2pcards.persistence.unfinished import list_unfinished
from p2pcards.store.home import Home
from p2pcards.table import Attempt, BackgroundPolicy, MatchSetup, SeatOptions

_SETTLE_SECONDS = 0.5
"""A command that has just started gets to choose its own match first."""

_log = logging.getLogger("p2pcards")


class BackgroundMatches:
    """`BackgroundMatches` looks for matches to finish at the start, and when a table closes."""

    def __init__(
        self,
        home: Home,
        resume: Callable[[MatchSetup, SeatOptions], TableDriver],
        running: RunningTables,
    ) -> None:
        self._home, self._resume, self._tables = home, resume, running
        self._policy = BackgroundPolicy()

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
        unfinished = list_unfinished(self._home)
        for attempt in self._policy.take_up(unfinished, self._tables.is_in_play, time.time()):
            nursery.start_soon(self._see_through, attempt)

    async def _see_through(self, attempt: Attempt) -> None:
        setup = attempt.setup
        try:
            with trio.move_on_after(attempt.seconds) as last_try:
                await self._resume(setup, SeatOptions.in_the_background()).run()
            if last_try.cancelled_caught:
                self._home.close_match(setup.id)
        except DamagedMatch as damage:
            self._home.on_damage(damage)
        except Exception as error:  # Only its type: its words might name a hidden card.
            _log.debug("Match %s stopped with %s.", setup.id.hex()[:8], type(error).__name__)
        finally:
            self._policy.note_ended()
