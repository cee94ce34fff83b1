"""Keeps one log in step between seats, over any connected graph of links.

Each end says how far it has got, is sent what it lacks, and then everything new, in the order in
which the sender accepted it. Coming back after a crash or a cut is the same exchange.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Protocol

import trio

from p2pcards import wire
from p2pcards.net import limits
from p2pcards.net.addresses import Address, merged
from p2pcards.net.errors import LinkError
from p2pcards.net.link import Link
from p2pcards.net.network import Network
from p2pcards.net.tasks import Signal, first_of
from p2pcards.wire import Bytes32, Count, Record

_FIRST_RETRY_SECONDS = 0.1
_LAST_RETRY_SECONDS = 3.0
_COURTESY_SECONDS = 0.5
_FLUSH_SECONDS = 0.01
_FIRST_DEAL_SECONDS = 1.0
"""Guests link to each other only after this, so that the handshakes don't hold up the deal."""


class Have(Record, frozen=True, tag="have"):
    step: Count
    head: Bytes32


class Messages(Record, frozen=True, tag="messages"):
    messages: tuple[bytes, ...]


class Status(Record, frozen=True, tag="status"):
    """Hearsay, good for the screen and for knowing when to hang up. The first ends a backlog."""

    hops: tuple[Count, ...]
    """To each seat. The number of seats stands for out of reach."""
    done: tuple[Count, ...]
    """Seats that need nothing more."""


class Bye(Record, frozen=True, tag="bye"):
    pass


class Log(Protocol):
    @property
    def outbox(self) -> Sequence[bytes]:
        """Every message that may be sent. It only grows."""

    @property
    def is_complete(self) -> bool: ...

    def position(self) -> Have: ...

    def backlog(self, theirs: Have) -> list[bytes]:
        """The part of `outbox` that a peer so far along may lack."""

    def take(self, message: bytes) -> None:
        """Raises `Violation` for what no honest peer would pass on."""


class _Neighbour:
    def __init__(self, link: Link, seat: int | None, incoming: bool) -> None:
        self.link, self.seat, self.incoming = link, seat, incoming
        self.position: Have | None = None
        self.status: Status | None = None
        self.came_from_here: set[bytes] = set()
        self.sent = 0
        """How much of the outbox it has been sent."""
        self.scope = trio.CancelScope()


class Mesh:
    def __init__(
        self,
        log: Log,
        keys: Sequence[bytes],
        local: Collection[int],
        contacts: Sequence[Sequence[Address]],
        changed: Signal,
    ) -> None:
        self._log, self._keys, self._local, self._changed = log, keys, set(local), changed
        self.contacts = [tuple(addresses) for addresses in contacts]
        self.caught_up = False
        """Some seat has sent us all that it had."""
        self.departed: set[int] = set()
        """Seats that said goodbye, as opposed to falling silent."""
        self.done: set[int] = set()
        """Seats said to need nothing more. Before the end, that means they gave the match up."""
        self._neighbours: list[_Neighbour] = []
        self._closing = False
        self._sent = Signal()

    @property
    def reachable(self) -> set[int]:
        return {seat for seat, hops in enumerate(self._hops()) if hops < len(self._keys)}

    @property
    def spectators(self) -> int:
        return sum(neighbour.seat is None for neighbour in self._neighbours)

    def has_delivered_to(self, seats: Collection[int]) -> bool:
        """A neighbour must say so itself. For the others, a neighbour's word will do."""
        owed = [n for n in self._neighbours if n.seat is not None and n.seat in seats]
        confirmed = all(n.status and n.seat in n.status.done for n in owed)
        return confirmed and set(seats) <= self.done | self._local

    async def run(self, network: Network, request: Callable[[], Record]) -> None:
        """Keep dialling every other seat that we have no link to, opening with `request`."""
        try:
            async with trio.open_nursery() as nursery:
                for seat in set(range(len(self._keys))) - self._local:
                    nursery.start_soon(self._keep_linked, network, seat, request)
                await trio.sleep_forever()
        finally:
            self._closing = True
            for neighbour in self._neighbours:
                neighbour.scope.cancel()

    async def accept(self, link: Link, seat: int | None, addresses: Sequence[Address]) -> None:
        """Serve an incoming link from a seat or, with no `seat`, from a spectator."""
        if seat is not None:
            self.contacts[seat] = merged(addresses, self.contacts[seat])
            for earlier in self._neighbours:
                if earlier.seat == seat and earlier.incoming:
                    earlier.scope.cancel()
            link.frame_limit = limits.FRAME_BYTES
        elif self.spectators >= limits.SPECTATORS:
            return await link.refuse("full")
        return await self._exchange(_Neighbour(link, seat, incoming=True))

    async def flush(self) -> None:
        """Give the outbox a moment to leave, so that the others work on it while we work too."""
        with trio.move_on_after(_FLUSH_SECONDS):
            await self._sent.until(
                lambda: all(each.sent == len(self._log.outbox) for each in self._neighbours)
            )

    async def say_goodbye(self) -> None:
        """Send what is unsent, and hang up."""
        self._closing = True
        self._changed.notify()
        with trio.move_on_after(1.5):
            await self._changed.until(lambda: not self._neighbours)

    async def _keep_linked(
        self, network: Network, seat: int, request: Callable[[], Record]
    ) -> None:
        def unlinked() -> bool:
            return not self._closing and all(each.seat != seat for each in self._neighbours)

        # The later seat dials first, so that two don't dial each other at once.
        courtesy = _COURTESY_SECONDS if self._local and min(self._local) < seat else 0
        pause = _FIRST_RETRY_SECONDS
        if 0 not in {seat, *self._local} and not self._log.position().step:
            await trio.sleep(_FIRST_DEAL_SECONDS)
        while True:
            await self._changed.until(unlinked)
            await trio.sleep(courtesy)
            if not unlinked():
                continue
            started, news = trio.current_time(), network.changed.next()
            key = self._keys[seat]
            addresses = merged(network.sightings.get(key, ()), self.contacts[seat])
            with suppress(LinkError):
                async with await network.dial(addresses, key) as link:
                    self.contacts[seat] = merged([link.address], self.contacts[seat])
                    await link.send(request())
                    await self._exchange(_Neighbour(link, seat, incoming=False))
            lasted = trio.current_time() - started > 2 * limits.HANDSHAKE_SECONDS
            pause = _FIRST_RETRY_SECONDS if lasted else min(2 * pause, _LAST_RETRY_SECONDS)
            with trio.move_on_after(pause):
                await news.wait()

    async def _exchange(self, neighbour: _Neighbour) -> None:
        if self._closing:
            return
        self._neighbours.append(neighbour)
        try:
            with neighbour.scope:
                await first_of(partial(self._talk, neighbour), partial(self._listen, neighbour))
        finally:
            self._neighbours.remove(neighbour)
            self._changed.notify()

    async def _talk(self, neighbour: _Neighbour) -> None:
        link, outbox = neighbour.link, self._log.outbox
        await link.send(self._log.position())
        await self._changed.until(lambda: neighbour.position)
        assert neighbour.position is not None
        unsent, sent, told = self._log.backlog(neighbour.position), len(outbox), None
        while True:
            change, closing, status = self._changed.next(), self._closing, self._status()
            unsent += [
                message for message in outbox[sent:] if message not in neighbour.came_from_here
            ]
            neighbour.came_from_here.difference_update(outbox[sent:])
            sent = len(outbox)
            for batch in in_batches(unsent) if self._local else ():  # A spectator only listens.
                await link.send(batch)
            unsent, neighbour.sent = [], sent
            self._sent.notify()
            if status != told:
                await link.send(told := status)
            if closing:
                await link.send(Bye())
                await trio.sleep_forever()  # They hang up, which ends `_listen`.
            await change.wait()

    async def _listen(self, neighbour: _Neighbour) -> None:
        while True:
            match await neighbour.link.receive(Have | Messages | Status | Bye):
                case Have() as position:
                    neighbour.position = position
                case Messages(messages) if neighbour.seat is not None:
                    if len(neighbour.came_from_here) > 8:  # Only to save echoes, so it may forget.
                        neighbour.came_from_here.clear()
                    neighbour.came_from_here.update(messages[-8:])
                    for message in messages:
                        self._log.take(message)
                        await trio.lowlevel.checkpoint()
                    continue
                case Status() as status if neighbour.seat is not None:
                    neighbour.status, self.caught_up = status, True
                    self.done.update(seat for seat in status.done if seat < len(self._keys))
                    self.departed.discard(neighbour.seat)
                case Bye():
                    self.departed |= {neighbour.seat} if neighbour.seat is not None else set()
                    return
            self._changed.notify()

    def _status(self) -> Status:
        done = self.done | self._local if self._log.is_complete else self.done - self._local
        return Status(self._hops(), tuple(sorted(done)))

    def _hops(self) -> tuple[int, ...]:
        far = len(self._keys)
        heard = [n.status.hops for n in self._neighbours if n.status and len(n.status.hops) == far]
        # A spectator is not one of the seats, so it adds no hop between them.
        step = 1 if self._local else 0
        return tuple(
            0 if seat in self._local else min([far, *(hops[seat] + step for hops in heard)])
            for seat in range(far)
        )


def in_batches(messages: Sequence[bytes]) -> Iterator[Messages]:
    batch: list[bytes] = []
    size = 0
    for message in messages:
        if batch and (
            len(batch) == wire.MAX_ITEMS or size + len(message) > limits.FRAME_BYTES // 2
        ):
            yield Messages(tuple(batch))
            batch, size = [], 0
        batch.append(message)
        size += len(message)
    if batch:
        yield Messages(tuple(batch))


async def hand_over(link: Link, messages: Sequence[bytes], seat: int) -> None:
    """Give a late seat the whole log of a match that is over for us, who sat in `seat`."""
    for batch in in_batches(messages):
        await link.send(batch)
    await link.send(Status((), (seat,)))
    await link.last_word(Bye())
