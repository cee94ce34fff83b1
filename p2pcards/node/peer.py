"""One identity on the network, with its tables and matches. It answers every incoming link."""

import getpass
import hmac
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, closing

import trio

from p2pcards import wire
from p2pcards.errors import BadInput
from p2pcards.net import limits
from p2pcards.net.addresses import DEFAULT_PORT, Address, merged
from p2pcards.net.errors import LinkError
from p2pcards.net.interfaces import NoNetwork
from p2pcards.net.lan import Lan
from p2pcards.net.link import Link
from p2pcards.net.mesh import hand_over
from p2pcards.net.network import Network
from p2pcards.net.tasks import Signal, background, first_of
from p2pcards.node.frames import (
    Attach,
    Browse,
    CallBack,
    CalledBack,
    Request,
    Sit,
    Start,
    TableInfo,
    Tables,
    Watch,
)
from p2pcards.node.lobby import Lobby
from p2pcards.node.plan import Fixture
from p2pcards.node.session import Session
from p2pcards.store.home import Home
from p2pcards.text.safety import MAX_NAME, made_plain


class Peer:
    def __init__(self, home: Home, network: Network, name: str | None = None) -> None:
        self.home, self.network = home, network
        self.changed = Signal()
        """A table or a match came or went, or a lobby changed."""
        self.lobbies: dict[bytes, Lobby] = {}
        self.sessions: dict[bytes, Session] = {}
        self.name: str = home.setting("name") or _login_name()
        if name is not None:
            self.rename(name)

    def rename(self, name: str) -> None:
        plain = made_plain(name)
        if not 0 < len(plain) <= MAX_NAME:
            raise BadInput("A name takes 1 to 32 characters, and no control characters.")
        self.name = plain
        self.home.set("name", plain)

    async def serve(self, link: Link, holds_a_seat: Callable[[], None]) -> None:
        with trio.fail_after(limits.HANDSHAKE_SECONDS):
            request = await link.receive(Request)
        match request:
            case Browse(secret):
                await first_of(link.idle, lambda: self._list_tables(link, secret))
            case Sit() | Watch():
                await self._admit(link, request, holds_a_seat)
            case Attach():
                await self._attach(link, request, holds_a_seat)
            case CallBack(port):
                await link.last_word(CalledBack(await self._reaches(link, port)))

    def _hosted(self, secret: bytes) -> Iterator[tuple[TableInfo, Lobby | Session]]:
        """The tables that we opened and that this secret unlocks, the latest state of each."""
        latest: dict[bytes, Lobby | Session] = dict(self.lobbies)
        latest |= {s.plan.table: s for s in self.sessions.values() if s.seat == 0}
        for table in latest.values():
            if isinstance(table, Lobby) and hmac.compare_digest(table.secret, secret):
                yield table.info, table
            elif isinstance(table, Session) and hmac.compare_digest(table.plan.secret, secret):
                yield table.table_info(), table

    async def _list_tables(self, link: Link, secret: bytes) -> None:
        told = None
        while True:
            change = self.changed.next()
            infos = sorted((info for info, _ in self._hosted(secret)), key=lambda i: i.started)
            if (tables := Tables(tuple(infos[: wire.MAX_ITEMS]))) != told:
                await link.send(told := tables)
            await change.wait()

    async def _admit(
        self, link: Link, request: Sit | Watch, holds_a_seat: Callable[[], None]
    ) -> None:
        if isinstance(request, Sit) and (missed := self._missed_start(link.key, request)):
            return await link.last_word(missed)
        found = [each for each in self._hosted(request.secret) if each[0].id == request.table]
        if not found:
            return await link.refuse("gone")
        [(info, table)] = found
        if isinstance(request, Watch) and not info.allows_spectators:
            return await link.refuse("no spectators")
        if isinstance(table, Session):
            watching = isinstance(request, Watch)
            return await (link.last_word(table.start_frame()) if watching else link.refuse("full"))
        if isinstance(request, Watch):
            return await table.attend(link, None)
        chair = table.seat_guest(link.key, request, _whereabouts(link, request.addresses))
        if isinstance(chair, str):
            return await link.refuse(chair)
        holds_a_seat()
        return await table.attend(link, chair)

    def _missed_start(self, key: bytes, sit: Sit) -> Start | None:
        """A guest who was away as its match started asks again, perhaps before we resume it."""
        for stored in self.home.matches(only_open=True):
            if any((m.key, m.nonce) == (key, sit.nonce) for m in stored.charter.members):
                return Start(stored.charter, Fixture.recall(self.home, stored).plan.contacts, 1)
        return None

    async def _attach(self, link: Link, request: Attach, holds_a_seat: Callable[[], None]) -> None:
        match = request.match
        with trio.move_on_after(1):  # They may have heard of the match a moment before us.
            await self.changed.until(lambda: match in self.sessions)
        session = self.sessions.get(match)
        if session is None:
            return await self._hand_over(link, match)
        if session.seat is not None and link.key in session.charter.keys:
            holds_a_seat()
            seat = session.charter.keys.index(link.key)
            return await session.mesh.accept(link, seat, _whereabouts(link, request.addresses))
        if (
            session.seat is not None
            and session.table_info().allows_spectators
            and hmac.compare_digest(session.plan.secret, request.secret)
        ):
            return await session.mesh.accept(link, None, ())
        return await link.refuse("gone")

    async def _hand_over(self, link: Link, match: bytes) -> None:
        stored = self.home.match(match)
        if stored is None or stored.open or link.key not in stored.charter.keys:
            return await link.refuse("gone")
        messages = list(map(wire.encode, self.home.messages(match)))
        return await hand_over(link, messages, stored.charter.keys.index(self.home.identity.key))

    async def _reaches(self, link: Link, port: int) -> bool:
        """Only ever the caller's own address, so that we can't be aimed at anyone else."""
        try:
            async with await self.network.dial([Address(link.address.host, port)], link.key):
                return True
        except LinkError:
            return False


def _whereabouts(link: Link, claimed: tuple[Address, ...]) -> tuple[Address, ...]:
    """Where a dialler listens: the address that it came from is the best guess."""
    return merged((Address(link.address.host, each.port) for each in claimed[:1]), claimed)


def _login_name() -> str:
    try:
        return made_plain(getpass.getuser(), MAX_NAME) or "Player"
    except (OSError, KeyError, ImportError):
        return "Player"


@asynccontextmanager
async def open_peer(
    home: Home,
    name: str | None = None,
    interface: str | None = None,
    port: int | None = None,
    *,
    listen: bool = True,
    needs_network: bool = True,
    preferred_port: int = DEFAULT_PORT,
) -> AsyncIterator[Peer]:
    """A peer on the real network. Without `needs_network` it waits for one to appear."""
    with closing(Lan(home.identity, interface)) as lan:
        if needs_network and not lan.interfaces:
            raise NoNetwork
        peer = Peer(home, lan, name)
        if listen:
            lan.listen(port, preferred_port)
        async with background() as nursery:
            nursery.start_soon(lan.run, peer.serve)
            yield peer


def offline_peer(home: Home, name: str | None = None) -> Peer:
    """For a table of bots: it opens no socket."""
    return Peer(home, Lan(home.identity), name)
