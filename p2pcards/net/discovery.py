"""This module says where our key listens, and learns where others do, by multicast DNS-SD.

The records never change, since zeroconf can lose a value that goes A, B, A. What a peer offers is
asked over a link. zeroconf needs asyncio, so it gets a thread and a loop of its own.
"""

import asyncio
import logging
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress

import trio
from zeroconf import (  # type: ignore[attr-defined]  # Two are exported, but not in __all__.
    DNSOutgoing,
    DNSQuestion,
    DNSQuestionType,
    Error,
    IPVersion,
    ServiceStateChange,
)
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from p2pcards.crypto.signing import fingerprint
from p2pcards.net import limits
from p2pcards.net.addresses import Address, merged
from p2pcards.net.interfaces import Interface

SERVICE = "_p2pcards._tcp.local."

# A killed peer would stay listed for minutes, and a browser that missed an announcement would
# stay ignorant. Short lives, steady re-resolving and fresh browsers cure both.
_TTL_SECONDS = 10
_RESOLVE_SECONDS = 1
_ANSWER_SECONDS = 2.5
_RESOLVES_PER_BROWSER = 10
_TYPE_SRV, _CLASS_IN = 33, 1

Sightings = dict[bytes, tuple[Address, ...]]

log = logging.getLogger("p2pcards")
# zeroconf warns, with a traceback, of each send that a change of network spoils. That is routine.
logging.getLogger("zeroconf").setLevel(logging.CRITICAL)


async def discover(
    key: bytes,
    listening: Sequence[Address],
    interfaces: Sequence[Interface],
    report: Callable[[Sightings], None],
) -> None:
    """Advertise `listening`, if any, and report all in sight, even ourselves, until cancelled."""
    token = trio.lowlevel.current_trio_token()
    # Windows' default loop, made on the main thread, would take trio's wake-up for signals.
    loop = asyncio.SelectorEventLoop()
    stop, stopped = asyncio.Event(), trio.Event()

    def publish() -> None:
        sightings: Sightings = {}
        for scout in scouts:
            for other, addresses in scout.found.values():
                sightings[other] = merged(sightings.get(other, ()), addresses)
        token.run_sync_soon(report, sightings)

    # One zeroconf for each family: a dual-stack multicast socket fails on macOS.
    v4 = [str(each.ip) for each in interfaces if each.ip.version == 4]
    v6 = sorted({each.number for each in interfaces if each.ip.version == 6})
    families = ((IPVersion.V4Only, v4), (IPVersion.V6Only, v6))
    scouts = [_Scout(version, where, publish) for version, where in families if where]

    async def scout_until_stopped() -> None:
        tasks = [asyncio.create_task(scout.run(key, listening)) for scout in scouts]
        await stop.wait()
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def run_loop() -> None:
        loop.set_exception_handler(lambda _, what: log.debug("Discovery: %s", what["message"]))
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(scout_until_stopped())
        with suppress(trio.RunFinishedError):
            token.run_sync_soon(stopped.set)

    threading.Thread(target=run_loop, name="discovery", daemon=True).start()
    try:
        await trio.sleep_forever()
    finally:
        loop.call_soon_threadsafe(stop.set)
        with trio.move_on_after(2, shield=True):
            await stopped.wait()


class _Scout:
    """A `_Scout` advertises our peer and browses for others in one address family."""

    def __init__(
        self, version: IPVersion, where: Sequence[str | int], publish: Callable[[], None]
    ) -> None:
        self.found: dict[str, tuple[bytes, tuple[Address, ...]]] = {}
        self._version, self._where, self._publish = version, where, publish
        self._resolving: dict[str, asyncio.Task[None]] = {}

    async def run(self, key: bytes, listening: Sequence[Address]) -> None:
        while True:
            try:
                async with AsyncZeroconf(self._where, ip_version=self._version) as self._zeroconf:
                    own = _advertisement(key, listening) if listening else None
                    if own:
                        await self._zeroconf.async_register_service(
                            own, cooperating_responders=True
                        )
                    while True:
                        if own:
                            self._call_for_twins(own.name)
                        await self._browse()
            except (OSError, RuntimeError, Error) as error:
                log.debug("Discovery failed, and will try again: %s", error)
                await asyncio.sleep(2)

    def _call_for_twins(self, own_name: str) -> None:
        """A copy of our home has our name, and keeps quiet when a query shows that we know it."""
        query = DNSOutgoing(flags=0)
        query.add_question(DNSQuestion(own_name, _TYPE_SRV, _CLASS_IN))
        self._zeroconf.zeroconf.async_send(query)

    async def _browse(self) -> None:
        async with AsyncServiceBrowser(
            self._zeroconf.zeroconf, SERVICE, [self._heard], question_type=DNSQuestionType.QM
        ):
            for _ in range(_RESOLVES_PER_BROWSER):
                await asyncio.sleep(_RESOLVE_SECONDS)
                for name in self.found:
                    self._look_up(name)

    def _heard(self, name: str, state_change: ServiceStateChange, **_: object) -> None:
        if state_change is not ServiceStateChange.Removed:
            self._look_up(name)
        elif self.found.pop(name, None):
            self._publish()

    def _look_up(self, name: str) -> None:
        room = name in self.found or len(self.found) + len(self._resolving) < limits.SIGHTINGS
        if room and name not in self._resolving:
            self._resolving[name] = asyncio.create_task(self._resolve(name))

    async def _resolve(self, name: str) -> None:
        try:
            info = AsyncServiceInfo(SERVICE, name)
            zeroconf = self._zeroconf.zeroconf
            if not await info.async_request(zeroconf, _ANSWER_SECONDS * 1000, DNSQuestionType.QM):
                self._forget(name)
                raise TimeoutError
            key = bytes.fromhex((info.properties.get(b"key") or b"").decode())
            if len(key) != 32 or not info.port:
                raise ValueError("not a peer")
            port, hosts = info.port, sorted(info.parsed_addresses(), key=lambda h: (":" in h, h))
            self.found[name] = key, merged(Address.of(host, port) for host in hosts)
        except (TimeoutError, ValueError, Error):
            self.found.pop(name, None)
        finally:
            del self._resolving[name]
        self._publish()

    def _forget(self, name: str) -> None:
        """zeroconf keeps a pointer for 1,125 s, whatever life it was given.

        Each fresh browser would meanwhile ask after the dead peer again. And it would list the
        pointer as a known answer, which keeps a peer that is back in reach from replying.
        """
        cache = self._zeroconf.zeroconf.cache
        if pointer := cache.current_entry_with_name_and_alias(SERVICE, name):
            cache.async_remove_records([pointer])


def _advertisement(key: bytes, listening: Sequence[Address]) -> AsyncServiceInfo:
    # Named by key: unique without probing, short, and free of the dots that Avahi can't see.
    name = fingerprint(key).replace("-", "")
    return AsyncServiceInfo(
        SERVICE,
        f"{name}.{SERVICE}",
        port=listening[0].port,
        properties={"key": key.hex()},
        server=f"p2pcards-{name}.local.",
        parsed_addresses=[address.host for address in listening],
        host_ttl=_TTL_SECONDS,
        other_ttl=_TTL_SECONDS,
    )
