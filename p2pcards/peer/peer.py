"""One identity on the network: its name, its home, and the tables at which it sits."""

import getpass
import secrets

from p2pcards.errors import BadInput
from p2pcards.net.network import Network
from p2pcards.peer.bots import check_bot
from p2pcards.peer.driver import TableDriver
from p2pcards.peer.listener import Listener
from p2pcards.peer.storage import tickets_in
from p2pcards.store.home import Home
from p2pcards.table import Found, LocalPeer, MatchSetup, SeatOptions, Table, Terms, Ticket
from p2pcards.text.safety import MAX_NAME, made_plain


class Peer:
    def __init__(self, home: Home, network: Network, name: str | None = None) -> None:
        self.home, self.network = home, network
        self.name: str = home.setting("name") or _login_name()
        self._listener = Listener(home, network)
        if name is not None:
            self.rename(name)

    async def run(self) -> None:
        """Answer incoming links and keep up discovery, until cancelled."""
        await self.network.run(self._listener.serve)

    def rename(self, name: str) -> None:
        plain = made_plain(name)
        if not 0 < len(plain) <= MAX_NAME:
            raise BadInput("A name takes 1 to 32 characters, and no control characters.")
        self.name = plain
        self.home.set("name", plain)

    # Ways to a table. Nothing happens there before `TableDriver.run`.

    def host(self, terms: Terms, options: SeatOptions) -> TableDriver:
        for bot in terms.bots:
            check_bot(bot)
        return self._driver(Table.host(self._as_local(), options, terms))

    def join(self, found: Found, options: SeatOptions) -> TableDriver:
        held = [ticket for ticket, _ in tickets_in(self.home)]
        return self._driver(Table.join(self._as_local(), options, found, held))

    def watch(self, found: Found, options: SeatOptions) -> TableDriver:
        return self._driver(Table.watch(self._as_local(), options, found))

    def resume(self, place: MatchSetup | Ticket, options: SeatOptions) -> TableDriver:
        return self._driver(Table.resume(self._as_local(), options, place))

    def _as_local(self) -> LocalPeer:
        home, rng = self.home, secrets.SystemRandom()
        return LocalPeer(home.identity, self.name, home.known_keys, rng, self.network.addresses)

    def _driver(self, table: Table) -> TableDriver:
        if table.options.bot is not None:
            check_bot(table.options.bot)
        return TableDriver(table, self.home, self.network, self._listener.note)


def _login_name() -> str:
    try:
        return made_plain(getpass.getuser(), MAX_NAME) or "Player"
    except (OSError, KeyError, ImportError):
        return "Player"
