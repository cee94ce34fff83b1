"""This module runs a club night beside a player's own page, from its lobby."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import trio

from p2pcards.defaults import BOT_SECONDS
from p2pcards.errors import P2PCardsError
from p2pcards.net.tasks import Signal
from p2pcards.page.own_club import OwnClub
from p2pcards.peer import PeerOptions
from p2pcards.persistence.returning import EVENING_SECONDS
from p2pcards.store.home import Home
from p2pcards.table import Terms


def home_beside(players_home: Path) -> Path:
    """A club has a key and a name of its own, so that its organiser can play too."""
    return players_home / "club"


class LobbysClub:
    """A `LobbysClub` starts a club in a home of its own, and says where its screens are."""

    def __init__(
        self,
        folder: Path,
        interface: str | None,
        nursery: trio.Nursery,
        changed: Signal,
        on_trouble: Callable[[Exception], None],
    ) -> None:
        self.view = OwnClub("")
        self._folder, self._interface = folder, interface
        self._nursery, self._changed, self._on_trouble = nursery, changed, on_trouble
        if folder.exists():
            with suppress(P2PCardsError):  # To open the club will say what is wrong.
                self._take_up_tonight()

    def open(self, name: str, terms: Terms, rounds: int, has_final: bool) -> None:
        if not (self.view.is_starting or self.view.desk):
            self.view = OwnClub(name, is_starting=True)
            self._nursery.start_soon(self._run, name, terms, rounds, has_final)

    def _take_up_tonight(self) -> None:
        """Members' screens are waiting for a club that has restarted, so it needs no click."""
        from p2pcards.club.stored import latest_night

        with Home.peek(self._folder) as home:
            night = latest_night(home)
        if night:
            opened = night.opened
            self.view = OwnClub(opened.name)
            if not night.is_over and time.time() - opened.started < EVENING_SECONDS:
                terms = Terms(opened.game, opened.seats, opened.options)
                self.open(opened.name, terms, opened.rounds, opened.has_final)

    async def _run(self, name: str, terms: Terms, rounds: int, has_final: bool) -> None:
        # These are slow to import, and most runs have no club.
        from p2pcards.club.service import ClubSettings
        from p2pcards.server.club.running import running_club

        night = terms.game, terms.seats, terms.options, rounds, has_final
        settings = ClubSettings(*night, earlier_night="end if old", bot_delay=BOT_SECONDS)
        who = PeerOptions(name=name, interface=self._interface)
        try:
            with Home.open(self._folder) as home:
                async with running_club(home, who, settings) as (venue, desk):
                    self.view = OwnClub(name, desk=desk.link, room=venue.room_link)
                    self._changed.notify()
                    await venue.must_stop.wait()
        except P2PCardsError as error:
            self._on_trouble(error)
        self.view = OwnClub(name)
        self._changed.notify()
