"""What the player is doing. Every tab shows this one object, so a reload loses nothing."""

import random
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from dataclasses import replace

import trio

from p2pcards.errors import P2PCardsError
from p2pcards.games.moves import Move
from p2pcards.net.tasks import Signal, background, first_of
from p2pcards.node.finder import Finder, Found, locate
from p2pcards.node.lobby import Lobby
from p2pcards.node.peer import Peer
from p2pcards.node.session import Session
from p2pcards.node.sitting import Habits, Sitting
from p2pcards.text import Text
from p2pcards.ui.web.settings import Settings

_PASS = Move("pass")
_PASS_SECONDS = (0.8, 3.0)
"""An instant pass would tell the others that there was nothing to think about."""


class Desk:
    def __init__(self, peer: Peer, nursery: trio.Nursery) -> None:
        self.peer, self.home = peer, peer.home
        self.changed = Signal()
        self.finder = Finder(peer.network, self.changed)
        self.settings = Settings.recall(peer.home)
        self.sitting: Sitting | None = None
        self.seeking = False
        """An address or an invite is being tried."""
        self.trouble: Text | None = None
        """Why the last search or sitting came to nothing."""
        self._nursery = nursery
        self._stay = trio.CancelScope()

    @property
    def session(self) -> Session:
        if not (self.sitting and self.sitting.session):
            raise P2PCardsError("No match is being played here.")
        return self.sitting.session

    @property
    def lobby(self) -> Lobby:
        if not (self.sitting and self.sitting.lobby):
            raise P2PCardsError("Only the host can do that, before the match starts.")
        return self.sitting.lobby

    def configure(self, changes: Mapping[str, object]) -> None:
        self.settings = self.settings.changed(changes)
        self.settings.store(self.home)
        if self.sitting:
            self.sitting.habits = replace(self.sitting.habits, delay=self.settings.bot_delay)

    def sit(self, enter: Callable[[Sitting], Sitting]) -> None:
        self.require_free()
        habits = Habits(delay=self.settings.bot_delay, stay_for_rematch=True)
        self.sitting = enter(Sitting(self.peer, habits, self.changed))
        self.trouble, self._stay = None, trio.CancelScope()
        self._nursery.start_soon(self._keep_sitting, self.sitting)

    def approach(self, found: Found, watching: bool) -> None:
        self.sit(lambda sitting: sitting.watch(found) if watching else sitting.join(found))

    def seek(self, wanted: str, watching: bool) -> None:
        async def search() -> None:
            try:
                self.approach(await locate(self.peer.network, wanted, watching), watching)
            except P2PCardsError as error:
                self.trouble = error.text
            self.seeking = False
            self.changed.notify()

        self.require_free()
        if not self.seeking:
            self.seeking, self.trouble = True, None
            self._nursery.start_soon(search)

    def leave(self) -> None:
        self._stay.cancel()

    def require_free(self) -> None:
        if self.sitting:
            raise P2PCardsError("You are already at a table. Leave it first.")

    async def _keep_sitting(self, sitting: Sitting) -> None:
        try:
            with self._stay:
                await first_of(sitting.run, lambda: self._pass_when_forced(sitting))
                await trio.sleep_forever()  # The last position stays up until the player leaves.
            self._tidy_after(sitting)
        except P2PCardsError as error:
            self.trouble = error.text
        except Exception as error:  # Only its type: its words might name a hidden card.
            self.trouble = Text(
                "The match stopped on a fault in the program ({cause}). It is saved: try resuming.",
                cause=type(error).__name__,
            )
        self.sitting = None
        self.changed.notify()

    def _tidy_after(self, sitting: Sitting) -> None:
        """Don't offer back a match that is over, or a seat that was given up before the start."""
        if sitting.session and sitting.session.is_over:
            self.home.close_match(sitting.session.referee.match)
        elif sitting.table and not sitting.session:
            self.home.drop_ticket(sitting.table.id)

    async def _pass_when_forced(self, sitting: Sitting) -> None:
        def forced_at() -> bytes | None:
            session = sitting.session
            if self.settings.auto_pass and session and session.my_turn:
                return session.referee.head if session.view.legal == [_PASS] else None
            return None

        while True:
            await self.changed.until(forced_at)
            head = forced_at()
            with trio.move_on_after(random.SystemRandom().uniform(*_PASS_SECONDS)):
                await self.changed.until(lambda: forced_at() != head)  # noqa: B023
            if forced_at() == head:
                self.session.play(_PASS)


@asynccontextmanager
async def open_desk(peer: Peer) -> AsyncIterator[Desk]:
    async with background() as nursery:
        desk = Desk(peer, nursery)
        nursery.start_soon(desk.finder.run)
        yield desk
