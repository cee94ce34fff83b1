"""This module defines `Peer`, through which screens, the node and the API reach tables."""

import getpass
import secrets
import time
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import trio

from p2pcards.errors import P2PCardsError
from p2pcards.names import checked_name
from p2pcards.net.certificate import Certificate
from p2pcards.net.network import Network
from p2pcards.net.tasks import Signal, background
from p2pcards.peer.background import BackgroundMatches
from p2pcards.peer.bots import check_bot
from p2pcards.peer.driver import RunningTables, TableDriver
from p2pcards.peer.listener import Listener
from p2pcards.persistence.storage import saved_seats_in
from p2pcards.store.home import Home
from p2pcards.table import Found, LocalPeer, MatchSetup, SavedSeat, SeatOptions, Table, Terms
from p2pcards.text.safety import MAX_NAME, made_plain

_TELLING_SECONDS = 10.0


class Peer:
    """A `Peer` is one identity on the network, with its name, its home and its tables."""

    def __init__(
        self, home: Home, network: Network, name: str | None = None, out: Path | None = None
    ) -> None:
        self.home, self.network = home, network
        self.name = made_plain(str(home.setting("name") or ""), MAX_NAME) or _login_name()
        self.out = out
        """Transcripts are written to this folder."""
        self.is_lent = False
        """This peer runs on its host's device, for a phone."""
        self.changed = Signal()
        """What the home has unfinished may have changed."""
        self._running = RunningTables()
        self._running.one_closed.parent = self.changed
        self.listener = Listener(home, network, self._running, self.changed)
        if name is not None:
            self.rename(name)

    async def run(self) -> None:
        """Answer links, keep up discovery, and run background matches, until cancelled."""
        serving = trio.CancelScope(shield=True)  # Background matches need links for goodbyes.

        async def serve() -> None:
            with serving:
                await self.network.run(self.listener.serve)

        async with background() as nursery:
            nursery.start_soon(serve)
            try:
                await BackgroundMatches(self.home, self.resume, self._running).run()
            finally:
                serving.cancel()

    @cached_property
    def certificate(self) -> Certificate:
        """The app dials us by this one's fingerprint, so the home keeps it from run to run."""
        with suppress(ValueError, TypeError):
            return Certificate.decode(self.home.setting("certificate") or b"")
        made = Certificate.generate()
        self.home.set("certificate", made.encode())
        return made

    def rename(self, name: str) -> None:
        self.name = checked_name(name)
        self.home.set("name", self.name)

    # Ways to a table. Nothing happens there before `TableDriver.run`.

    def host(self, terms: Terms, options: SeatOptions) -> TableDriver:
        for bot in terms.bots:
            check_bot(bot)
        return self._driver(Table.host(self._as_local(), options, terms))

    def join(self, found: Found, options: SeatOptions) -> TableDriver:
        held = [saved_seat for saved_seat, _ in saved_seats_in(self.home)]
        return self._driver(Table.join(self._as_local(), options, found, held))

    def watch(self, found: Found, options: SeatOptions) -> TableDriver:
        return self._driver(Table.watch(self._as_local(), options, found))

    def resume(self, place: MatchSetup | SavedSeat, options: SeatOptions) -> TableDriver:
        return self._driver(Table.resume(self._as_local(), options, place))

    def relay(self, setup: MatchSetup, club: Table, options: SeatOptions) -> TableDriver:
        return self._driver(Table.relay(self._as_local(), options, setup, club))

    async def tell_of_giving_up(self, place: MatchSetup | SavedSeat) -> None:
        """Tell the others that we give up, as well as we can in a few seconds.

        Those who are away learn it when they next call.
        """
        with suppress(P2PCardsError), trio.move_on_after(_TELLING_SECONDS):
            driver = self.resume(place, SeatOptions.in_the_background())
            driver.table.give_up()
            await driver.run()

    def _as_local(self) -> LocalPeer:
        home, rng, at = self.home, secrets.SystemRandom(), self.network.addresses
        me = LocalPeer(home.identity, self.name, home.known_keys, rng, time.time, at, self.is_lent)
        if not self.is_lent:
            me.fingerprint = self.certificate.fingerprint
        return me

    def _driver(self, table: Table) -> TableDriver:
        if table.options.bot is not None:
            check_bot(table.options.bot)
        return TableDriver(table, self.home, self.network, self.out, self._running)


def _login_name() -> str:
    try:
        return made_plain(getpass.getuser(), MAX_NAME) or "Player"
    except (OSError, KeyError, ImportError):
        return "Player"
