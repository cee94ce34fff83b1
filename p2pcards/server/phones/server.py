"""This module has the phone server, which listens for phones and routes each link by its use."""

import functools
import json
import logging
import socket
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import ExitStack, asynccontextmanager, suppress

import segno
import trio

from p2pcards.browser.offer import spell_code
from p2pcards.errors import P2PCardsError
from p2pcards.net import frames, limits, phone_link
from p2pcards.net.addresses import PHONE_PORTS, Address
from p2pcards.net.interfaces import Interface, for_phones
from p2pcards.net.lan import Lan
from p2pcards.net.link import Link
from p2pcards.net.network import attend
from p2pcards.net.phone_link import MessageSocket, Use
from p2pcards.net.tasks import Signal, background
from p2pcards.net.webrtc.channel import DataChannel
from p2pcards.page.invitation import Invitation, PhoneAddress
from p2pcards.peer import Peer
from p2pcards.server.phones import advice, home_secrets, runtime
from p2pcards.server.phones.app_port import AppPort
from p2pcards.server.phones.awake import stay_awake_for
from p2pcards.server.phones.faults import contained
from p2pcards.server.phones.files import File, changing_page, fixed_files
from p2pcards.server.phones.http import HttpConnection
from p2pcards.server.phones.lent import LentSeats
from p2pcards.server.phones.preview import attend_preview
from p2pcards.server.phones.usage import Usage
from p2pcards.store.app_address import app_address
from p2pcards.text.causes import cause_of

_FIRST_PORT, _LAST_PORT = "phones' port", "phones' last port"
_PAST_ADDRESSES = "phones' addresses"
_DESCRIPTORS = 1024

log = logging.getLogger("p2pcards")


class PhoneServer:
    """A `PhoneServer` listens for phones, serves their page, and makes the invitation to it."""

    def __init__(self, peer: Peer, nursery: trio.Nursery) -> None:
        assert isinstance(peer.network, Lan)
        self.changed = Signal()
        self.is_open = False
        self.port = 0
        self.page_was_fetched = self.phone_has_linked = self.app_has_linked = False
        self.has_standings = False
        """Set this before the server is opened."""
        self.welcomes_other_pages = False
        """This admits pages that another laptop served, for phones whose table has a new host."""
        self.attend_club_screen: Callable[[Link, Callable[[], None]], Awaitable[None]] | None = None
        self._peer, self._home, self._lan, self._nursery = peer, peer.home, peer.network, nursery
        self._lent = LentSeats(peer, nursery)
        self._app_port = AppPort(peer, self.changed, self._receive_channel)
        self._seated_phones = Usage()
        self._serving = trio.CancelScope()
        self._served: list[Interface] = []
        self._files: dict[str, File] = {}
        self._has_moved = False
        self._has_runtime = False
        """Without it we serve no page, but still link to phones that an earlier host served."""
        self._addresses = str(self._home.setting(_PAST_ADDRESSES) or "").split()
        """We have served pages at these, latest first. One that is still open may call us."""

    @property
    def shows_a_lent_seat(self) -> bool:
        """A phone whose matches we keep has them on its screen, or may ask for them."""
        return self._lent.shows_one_that_has_played

    def open(self, as_last_time: bool = False) -> None:
        """Start listening, until `close`.

        A phone's keys are kept under our address and port. So we keep to the port that this home
        first had, or for a match that is unfinished to the one that it had last.
        """
        if not self.is_open:
            wanted = self._home.setting(_LAST_PORT if as_last_time else _FIRST_PORT)
            self.port = wanted if isinstance(wanted, int) and 0 < wanted < 2**16 else 0
            _allow_more_descriptors()
            listeners = self._listen(has_phones=as_last_time)
            self.is_open, self._has_runtime = True, runtime.is_fetched()
            self._serving = trio.CancelScope()
            self._nursery.start_soon(self._serve, listeners, self._serving)
            self.changed.notify()

    def close(self) -> None:
        """Stop listening, and end every connection."""
        self._serving.cancel()
        self.is_open = self.welcomes_other_pages = self._has_moved = False
        self._served = []
        self.changed.notify()

    def expect_a_phone(self) -> None:
        """Forget those that have come, so that the advice is about the next one."""
        self.page_was_fetched = self.phone_has_linked = False
        self.changed.notify()

    def invitation(self, table: bytes = b"", secret: bytes = b"", page: str = "/") -> Invitation:
        """Make the invitation to `table` or, with none, to whichever tables are open here."""
        fingerprint = self._peer.certificate.fingerprint
        code = spell_code(self._home.identity.key, table, secret, fingerprint)
        query = home_secrets.page_query(self._home.identity)
        ways = []
        for each in self._served if self._has_runtime else ():
            address = f"{each.ip}:{self.port}"
            link = f"http://{address}{page}?{query}#{code}"
            ways.append(PhoneAddress(link, address, each.name, _qr_code(link)))
        what_to_try = []
        if ways and not self.phone_has_linked:
            what_to_try = advice.what_to_try(self.port, self.page_was_fetched)
        warnings = advice.warnings(self._lan.interfaces, self._lan.is_named, self._has_runtime)
        if ways and self._app_port.trouble:
            warnings.append(self._app_port.trouble)
        return Invitation(ways, warnings, what_to_try, self._has_moved)

    def show_standings(self, by_language: dict[str, str]) -> None:
        for language, page in by_language.items():
            self._files[f"/standings/{language}"] = changing_page(page)

    async def see_off(self) -> None:
        await self._lent.see_off()

    def _interfaces(self) -> list[Interface]:
        return for_phones(self._lan.interfaces, self._lan.is_named)

    def _listen(self, has_phones: bool) -> list[socket.socket]:
        interfaces, wanted = self._interfaces(), self.port
        ports = [wanted or PHONE_PORTS[0], *PHONE_PORTS, 0]
        for port in ports:
            try:
                listeners = _bind_all(interfaces, port)
            except OSError as error:
                cause = cause_of(error)
                continue
            self._served = interfaces
            self.port = listeners[0].getsockname()[1] if listeners else port
            self._home.set(_LAST_PORT, self.port)
            if not self._home.setting(_FIRST_PORT):
                self._home.set(_FIRST_PORT, self.port)
            if wanted and self.port != wanted:
                log.warning("%s", advice.port_has_changed(wanted))
            self._note_addresses(has_phones)
            return listeners
        raise P2PCardsError("Can't listen for phones: {cause}.", cause=cause)

    def _note_addresses(self, has_phones: bool) -> None:
        present, past = [f"{each.ip}:{self.port}" for each in self._served], self._addresses
        if has_phones and present and past and past[0] not in present:
            self._has_moved = True
            log.warning("%s", advice.address_has_changed(present))
        self._addresses = [*dict.fromkeys(present + past)][: limits.ADDRESSES]
        self._home.set(_PAST_ADDRESSES, " ".join(self._addresses))

    def _welcomes_page_from(self, address: str) -> bool:
        return self.welcomes_other_pages or address in self._addresses

    async def _serve(self, listeners: list[socket.socket], serving: trio.CancelScope) -> None:
        """Accept phones. A listener is tied to its address, so all are remade when ours change."""
        try:
            with serving:
                await self._make_files()
                async with background() as connections:
                    connections.start_soon(stay_awake_for, self._seated_phones)
                    while True:
                        await self._accept_until_moved(listeners, connections)
                        self._served = []
                        listeners = await self._listen_again()
                        self.changed.notify()
        finally:
            for each in listeners:
                each.close()

    async def _make_files(self) -> None:
        if self._has_runtime and "/" not in self._files:
            salt, app = home_secrets.salt_for_paths(self._home.identity), app_address(self._home)
            self._files |= await trio.to_thread.run_sync(
                fixed_files, salt, self.has_standings, app, abandon_on_cancel=True
            )

    async def _accept_until_moved(
        self, listeners: list[socket.socket], connections: trio.Nursery
    ) -> None:
        async with background() as accepting:
            for each in listeners:
                accepting.start_soon(self._accept, each, connections)
            accepting.start_soon(self._app_port.serve, self._served, self.port)
            await self._lan.changed.until(lambda: self._interfaces() != self._served)

    async def _listen_again(self) -> list[socket.socket]:
        while True:
            with suppress(P2PCardsError):
                return self._listen(has_phones=self.phone_has_linked)
            await trio.sleep(1)

    async def _accept(self, listening: socket.socket, connections: trio.Nursery) -> None:
        listener = trio.SocketListener(trio.socket.from_stdlib_socket(listening))
        await trio.serve_listeners(self._receive, [listener], handler_nursery=connections)

    async def _receive(self, stream: trio.SocketStream) -> None:
        with contained():
            address = Address.of(*stream.socket.getpeername())
            host = str(Address.of(*stream.socket.getsockname()))
            http = HttpConnection(stream, host, self._files, self._welcomes_page_from)
            await self._admit(address, lambda: http.serve(self._note_page))

    async def _receive_channel(self, channel: DataChannel) -> None:
        async def opened() -> DataChannel:
            with trio.fail_after(limits.HANDSHAKE_SECONDS):
                await channel.until_open()
                await channel.send(bytes([frames.VERSION]))  # The app may be of another release.
            return channel

        with contained():
            await self._admit(channel.address, opened)

    async def _admit(
        self, address: Address, open_socket: Callable[[], Awaitable[MessageSocket | None]]
    ) -> None:
        """Serve one connection of either kind, as a stranger's until it holds a seat."""
        with ExitStack() as until_it_ends, self._lan.limiter.admit(address.host) as connection:
            if (carrier := await open_socket()) is None:
                return
            with trio.fail_after(limits.HANDSHAKE_SECONDS):
                link, use = await phone_link.welcome(carrier, address, self._home.identity)
            self.phone_has_linked = True
            self.app_has_linked |= isinstance(carrier, DataChannel)
            self.changed.notify()

            @functools.cache
            def holds_a_seat() -> None:
                self._lan.limiter.exempt(connection)
                until_it_ends.enter_context(self._seated_phones.counted())

            await attend(link, functools.partial(self._use_link, use), holds_a_seat)

    async def _use_link(self, use: Use, link: Link, holds_a_seat: Callable[[], None]) -> None:
        if use is Use.PEER:
            await self._peer.listener.serve(link, holds_a_seat)
        elif use is Use.PREVIEW:
            await attend_preview(link, self._peer)
        elif use is Use.STORAGE:
            secret = home_secrets.storage_secret(self._home.identity, link.key)
            await link.send_body(json.dumps(secret.hex()).encode())
            await link.idle()
        elif use is Use.LENT:
            await self._lent.attend(link, holds_a_seat)
        elif self.attend_club_screen:
            await self.attend_club_screen(link, holds_a_seat)
        else:
            await link.refuse("gone")

    def _note_page(self) -> None:
        self.page_was_fetched = True
        self.changed.notify()


@asynccontextmanager
async def phone_server_of(peer: Peer) -> AsyncIterator[PhoneServer]:
    """Give a server that is not yet open. It outlasts Ctrl-C, so that tables can say goodbye."""
    serving = trio.CancelScope(shield=True)

    async def keep(task_status: trio.TaskStatus[PhoneServer]) -> None:
        with serving:
            async with background() as nursery:
                task_status.started(PhoneServer(peer, nursery))
                await trio.sleep_forever()

    async with background() as nursery:
        try:
            phone_server = await nursery.start(keep)
            yield phone_server
            await phone_server.see_off()
        finally:
            serving.cancel()


def _allow_more_descriptors() -> None:
    """Raise the limit on open files: strangers and lent seats could use up macOS's 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < _DESCRIPTORS:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (_DESCRIPTORS, hard))


def _bind_all(interfaces: list[Interface], port: int) -> list[socket.socket]:
    listeners = []
    with ExitStack() as unless_all_succeed:
        for each in interfaces:
            listener = unless_all_succeed.enter_context(socket.create_server((str(each.ip), port)))
            listeners.append(listener)
            port = listener.getsockname()[1]
        unless_all_succeed.pop_all()
    return listeners


@functools.lru_cache(maxsize=limits.ADDRESSES)
def _qr_code(link: str) -> tuple[str, ...]:
    rows = segno.make_qr(link, error="L").matrix
    return tuple("".join(str(module) for module in row) for row in rows)
