"""This module is the real network: TCP, TLS and zeroconf."""

import errno
import logging
import socket
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

import trio

from p2pcards.crypto.signing import Identity
from p2pcards.errors import P2PCardsError
from p2pcards.net import handshake, limits
from p2pcards.net.addresses import DEFAULT_PORT, Address, merged
from p2pcards.net.errors import LinkError, Refused
from p2pcards.net.interfaces import Interface, check_interface, interfaces_to_use
from p2pcards.net.limiter import ConnectionLimiter
from p2pcards.net.link import Link
from p2pcards.net.network import Handler, attend
from p2pcards.net.tasks import Signal, background
from p2pcards.text import Text
from p2pcards.text.causes import cause_of

_STAGGER_SECONDS = 0.1
_FALLBACK_PORTS = 10

log = logging.getLogger("p2pcards")


class Unreachable(LinkError):
    """`Unreachable` means that no address of a peer gave a link. `causes` says how they failed."""

    def __init__(self, causes: Sequence[Exception]) -> None:
        super().__init__("no address answered")
        self.causes = causes


class Lan:
    """A `Lan` is the `Network` that listens, dials and discovers on this machine's interfaces."""

    def __init__(
        self, identity: Identity, interface: str | None = None, *, offline: bool = False
    ) -> None:
        """An `offline` one is never run, and lists no interfaces, since even that takes sockets."""
        self.changed = Signal()
        self.sightings: dict[bytes, tuple[Address, ...]] = {}
        self.outdated: set[bytes] = set()
        """These keys ran an older version when we last dialled them."""
        self.port: int | None = None
        self._identity = identity
        self._only = None if interface is None else check_interface(interface)
        self.interfaces = [] if offline else interfaces_to_use(self._only)
        self._confined = any(each.kind == "loopback" for each in self.interfaces)
        self._ports: list[int] = []
        """We may listen on these ports, best first. There are none if we only dial."""
        self._listener: socket.socket | None = None
        self._bound_to: Interface | None = None
        self.limiter = ConnectionLimiter()

    @property
    def addresses(self) -> tuple[Address, ...]:
        port = self.port
        return merged(Address(str(each.ip), port) for each in self.interfaces) if port else ()

    @property
    def is_named(self) -> bool:
        """The user chose the interface."""
        return self._only is not None

    def listen(self, port: int | None = None, preferred: int = DEFAULT_PORT) -> None:
        """Listen on exactly `port` if one is given, or else on a well-known one, if any is free.

        If the interface that the user named has no address yet, `run` listens once it has.
        """
        usual = range(DEFAULT_PORT, DEFAULT_PORT + _FALLBACK_PORTS)
        self._ports = [preferred, *usual, 0] if port is None else [port]
        if self._only is None or self.interfaces:
            self._open_listener()

    def close(self) -> None:
        if self._listener:
            self._listener.close()

    async def run(self, handler: Handler) -> None:
        async with background() as nursery:
            if self._ports:
                nursery.start_soon(self._keep_listening, handler, nursery)
            await self._discover()

    async def dial(self, addresses: Sequence[Address], key: bytes | None) -> Link:
        links: list[Link] = []
        causes: list[Exception] = []

        async def attempt(address: Address, scope: int, failed: trio.Event) -> None:
            try:
                links.append(await self._connect(address, scope, key))
                nursery.cancel_scope.cancel()
            except (OSError, LinkError) as error:
                causes.append(error)
                failed.set()

        try:
            with trio.move_on_after(limits.HANDSHAKE_SECONDS):
                async with trio.open_nursery() as nursery:
                    for address, scope in self._routes(addresses):
                        nursery.start_soon(attempt, address, scope, failed := trio.Event())
                        with trio.move_on_after(_STAGGER_SECONDS):
                            await failed.wait()
            if key is not None:
                self._note_version(key, causes)
            if not links:
                raise Unreachable(causes)
            return links.pop(0)
        finally:
            for spare in links:
                await spare.close()

    def _note_version(self, key: bytes, causes: Sequence[Exception]) -> None:
        if any(isinstance(each, Refused) and each.reason == handshake.OLDER for each in causes):
            self.outdated.add(key)
        else:
            self.outdated.discard(key)

    def _open_listener(self) -> None:
        for candidate in self._ports:
            try:
                self._listener = self._bind(candidate)
            except OSError as error:
                failure = error
            else:
                self.port = self._listener.getsockname()[1]
                self._ports = list(dict.fromkeys([self.port, *self._ports]))
                self._bound_to = self._named_interface()
                return
        if failure.errno == errno.EADDRINUSE:
            raise P2PCardsError(
                "Port {port} is in use.",
                in_terminal="Choose another with --port, or leave that out.",
                port=candidate,
            )
        raise P2PCardsError(
            "Can't listen on port {port}: {cause}.",
            in_terminal="Choose another with --port.",
            port=candidate,
            cause=cause_of(failure),
        )

    def _named_interface(self) -> Interface | None:
        """Return the named interface, less what may change while its address stays."""
        if self._only is None or not self.interfaces:
            return None
        return self.interfaces[0]._replace(up=True)

    def _bind(self, port: int) -> socket.socket:
        named = self._named_interface()
        if named is None:
            if socket.has_dualstack_ipv6():
                return socket.create_server(("", port), family=socket.AF_INET6, dualstack_ipv6=True)
            return socket.create_server(("", port))
        if named.ip.version == 4:
            return socket.create_server((str(named.ip), port))
        scoped = (str(named.ip), port, 0, named.number)
        return socket.create_server(scoped, family=socket.AF_INET6)

    async def _keep_listening(self, handler: Handler, links: trio.Nursery) -> None:
        """A listener on one interface is tied to its address, so it is made anew with each."""
        while True:
            if self._listener:
                async with background() as nursery:
                    nursery.start_soon(self._accept, self._listener, handler, links)
                    await self.changed.until(lambda: self._named_interface() != self._bound_to)
                self._listener.close()
                self._listener = self.port = None
            await self._listen_again()

    async def _listen_again(self) -> None:
        told = None
        while True:
            trouble = Text(
                "{interface} is on no network, so nobody can reach this machine until it is back.",
                interface=self._only,
            )
            if self.interfaces:
                try:
                    self._open_listener()
                except P2PCardsError as error:  # A new IPv6 address is refused for a moment.
                    trouble = error.text
                else:
                    log.warning("%s", Text("Now listening at {at}.", at=str(self.addresses[0])))
                    return
            if trouble != told:
                log.warning("%s", trouble)
                told = trouble
            await trio.sleep(1)

    async def _accept(
        self, listening: socket.socket, handler: Handler, links: trio.Nursery | None = None
    ) -> None:
        """Links served in the nursery `links` outlive this listener."""
        context = handshake.listener_context(self._identity)

        async def serve(stream: trio.SocketStream) -> None:
            with suppress(OSError, LinkError, trio.TooSlowError):
                address = Address.of(*stream.socket.getpeername()[:2])
                with self.limiter.admit(address.host) as visit:
                    with trio.fail_after(limits.HANDSHAKE_SECONDS):
                        link = await handshake.welcome(stream, address, self._identity, context)
                    await attend(link, handler, partial(self.limiter.exempt, visit))

        listener = trio.SocketListener(trio.socket.from_stdlib_socket(listening))
        await trio.serve_listeners(serve, [listener], handler_nursery=links)

    def _routes(self, addresses: Sequence[Address]) -> Iterator[tuple[Address, int]]:
        """A link-local IPv6 address could be behind any of our interfaces."""
        for address in addresses:
            if self._confined and not address.ip.is_loopback:
                continue
            if address.ip.version == 6 and address.ip.is_link_local:
                scopes = {each.number for each in self.interfaces if each.ip.version == 6}
                yield from ((address, scope) for scope in sorted(scopes))
            else:
                yield address, 0

    async def _connect(self, address: Address, scope: int, key: bytes | None) -> Link:
        six = address.ip.version == 6
        sock = trio.socket.socket(socket.AF_INET6 if six else socket.AF_INET)
        try:
            await sock.connect((address.host, address.port, *((0, scope) if six else ())))
            return await handshake.greet(trio.SocketStream(sock), address, self._identity, key)
        except BaseException:
            sock.close()
            raise

    async def _discover(self) -> None:
        """zeroconf notices neither a new address nor a sleep, so it starts anew after each."""
        from p2pcards.net.discovery import discover  # zeroconf is slow to import.

        def sighted(sightings: dict[bytes, tuple[Address, ...]]) -> None:
            # Our own key at another's address is a twin: a copy of our home.
            own = self._identity.key
            sightings[own] = tuple(a for a in sightings.get(own, ()) if a not in self.addresses)
            # The multicast socket also hears whatever other programs here have subscribed to.
            sightings = {key: at for key, at in sightings.items() if any(self._routes(at))}
            if sightings != self.sightings:
                self.sightings = sightings
                self.changed.notify()

        while True:
            async with background() as nursery:
                key = self._identity.key
                nursery.start_soon(discover, key, self.addresses, self.interfaces, sighted)
                await self._until_moved_or_woken()
                self.changed.notify()

    async def _until_moved_or_woken(self) -> None:
        advertised = self.port
        while True:
            before = time.time()
            await trio.sleep(1)
            interfaces = interfaces_to_use(self._only)
            woken = time.time() - before > 10
            if interfaces != self.interfaces or self.port != advertised or woken:
                self.interfaces = interfaces
                return
