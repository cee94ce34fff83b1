"""A pretend network on trio's clock, under the real links, tables, store and seats."""

import math
import random
from contextlib import asynccontextmanager, suppress

import trio

from p2pcards.errors import P2PCardsError
from p2pcards.net import limits
from p2pcards.net.addresses import Address
from p2pcards.net.errors import LinkError
from p2pcards.net.lan import Unreachable
from p2pcards.net.link import Link
from p2pcards.net.network import attend
from p2pcards.net.tasks import Signal, background
from p2pcards.peer import Peer
from p2pcards.peer.finder import locate
from p2pcards.store.home import Home
from p2pcards.table import Role, SeatOptions, Terms
from tests.table import NAMES, first_sensible


class Sensible:
    def __init__(self, pause=0.1):
        self.pause = pause

    async def choose(self, view):
        await trio.sleep(self.pause)
        return first_sensible(view)


SENSIBLE = Sensible()


class Pipe(trio.abc.Stream):
    """One end of a connection. Like TCP, it keeps order, and stalls while the path is cut."""

    def __init__(self, own):
        self.own, self.other = own, None
        self.arrivals = []
        self.lag = 0
        """Seconds by which all that comes to this end is late."""
        self.closed = False
        self.changed = Signal()
        self.address = own.address

    async def send_all(self, data):
        await trio.lowlevel.checkpoint()
        if self.closed:
            raise trio.ClosedResourceError
        self.own.on_send(self, data)

    def deliver(self, data):
        delay = self.own.world.delay() + self.other.lag
        self.other.arrivals.append((trio.current_time() + delay, data))
        self.other.changed.notify()

    async def receive_some(self, max_bytes=None):
        await self.changed.until(lambda: self.arrivals or self.closed)
        if self.closed:
            raise trio.ClosedResourceError
        await trio.sleep_until(self.arrivals[0][0])
        await self.own.world.changed.until(self.is_passable)
        return self.arrivals.pop(0)[1]

    def is_passable(self):
        moved = any(end.address != end.own.address for end in (self, self.other))
        return not moved and self.own.world.connects(self.own, self.other.own)

    async def wait_send_all_might_not_block(self):
        await trio.lowlevel.checkpoint()

    def close(self):
        if not self.closed and not self.own.silent:
            self.deliver(b"")
        self.closed = True
        self.own.pipes.pop(self, None)
        self.changed.notify()

    async def aclose(self):
        self.close()
        await trio.lowlevel.checkpoint()


class Socket:
    """A `Network` for one run of one peer."""

    def __init__(self, world, name, key):
        self.world, self.name, self.key = world, name, key
        self.changed = world.changed
        self.address = world.fresh_address()
        self.pipes = {}
        self.silent = False
        self.nursery = self.handler = None

    @property
    def addresses(self):
        return (self.address,)

    @property
    def sightings(self):
        others = (s for s in self.world.sockets if s is not self and self.world.connects(self, s))
        return {other.key: other.addresses for other in others} if self.world.multicast else {}

    def on_send(self, pipe, data):
        pipe.deliver(data)

    async def run(self, handler):
        self.handler = handler
        try:
            async with trio.open_nursery() as self.nursery:
                self.world.sockets.append(self)
                self.changed.notify()
                try:
                    await trio.sleep_forever()
                finally:
                    self.world.sockets.remove(self)
        finally:
            self.changed.notify()

    async def dial(self, addresses, key):
        await trio.sleep(2 * self.world.delay())
        for other in self.world.sockets:
            if other.address in addresses and key in (None, other.key):
                if not self.world.connects(self, other):
                    await trio.sleep(limits.HANDSHAKE_SECONDS)
                    break
                near, far = Pipe(self), Pipe(other)
                near.other, far.other = far, near
                self.pipes[near] = other.pipes[far] = None
                incoming = Link(far, self.address, self.key)
                other.nursery.start_soon(other.serve, incoming)
                link = Link(near, other.address, other.key)
                link.frame_limit = limits.FRAME_BYTES
                return link
        raise Unreachable([])

    async def serve(self, link):
        with suppress(LinkError, trio.TooSlowError):
            async with link:
                await attend(link, self.handler, lambda: None)


class World:
    def __init__(self, seed=0, slowest=0.01):
        self.rng, self.slowest = random.Random(seed), slowest
        self.sockets, self.cuts = [], set()
        self.changed = Signal()
        self.multicast = True
        self._hosts = 0

    def delay(self):
        return self.rng.uniform(0.001, self.slowest)

    def fresh_address(self):
        self._hosts += 1
        return Address(f"198.18.{self._hosts // 250}.{self._hosts % 250 + 1}", 25236)

    def connects(self, a, b):
        return frozenset((a.name, b.name)) not in self.cuts

    def cut(self, a, b):
        self.cuts.add(frozenset((a, b)))
        self.changed.notify()

    def heal(self):
        self.cuts.clear()
        self.changed.notify()


class Seated:
    """A peer at a table. When it has gone, `ended` is set, perhaps with an `error`."""

    def __init__(self, peer, driver):
        self.peer, self.driver, self.table, self.changed = (
            peer,
            driver,
            driver.table,
            driver.changed,
        )
        self.ended, self.error, self.scope = trio.Event(), None, trio.CancelScope()
        self.played = []
        self.fetched = []
        driver.on_fetched = lambda charter, standing, transcript: self.fetched.append(charter)
        driver.on_played = lambda match, transcript: self.played.append(match)

    def __getattr__(self, name):
        return getattr(self.table, name)

    async def run(self):
        try:
            with self.scope:
                await self.driver.run()
        except Exception as error:
            self.error = error
        self.ended.set()


class Room:
    """A world with peers in it, for tests that script who does what."""

    def __init__(self, nursery):
        self.world, self.nursery = World(), nursery
        self.homes = []

    async def peer(self, name=None, home=None):
        name = name or NAMES[len(self.homes) % len(NAMES)]
        if home is None:
            self.homes.append(home := Home.temporary())
        peer = Peer(home, Socket(self.world, name, home.identity.key), name)
        peer.scope = trio.CancelScope()

        async def run():
            with peer.scope:
                await peer.run()

        self.nursery.start_soon(run)
        await trio.sleep(0.001)
        return peer

    def sit(self, peer, enter, where, player=SENSIBLE, **how):
        """`enter` is one of the peer's ways to a table, such as `peer.join`."""
        seat = Seated(peer, enter(where, SeatOptions(**how)))
        seat.driver.player = player
        self.nursery.start_soon(seat.run)
        return seat

    async def host(self, seats=2, options=None, how=None, game="durak", peer=None, **terms):
        terms = Terms(game, seats, {"deck": 24} if options is None else options, **terms)
        peer = peer or await self.peer()
        seat = self.sit(peer, peer.host, terms, **(how or {}))
        await trio.sleep(0.001)
        return seat

    async def join(self, wanted=None, peer=None, **how):
        peer = peer or await self.peer()
        found = await locate(peer.network, wanted)
        seat = self.sit(peer, peer.join, found, **how)
        await trio.sleep(0.1)
        return seat

    async def table(self, seats=2, how=None, **terms):
        host = await self.host(seats, how=how, **terms)
        return [host, *[await self.join(**(how or {})) for _ in range(seats - 1)]]


@asynccontextmanager
async def open_room(limit=3600):
    async with background() as nursery:
        room = Room(nursery)
        with trio.fail_after(limit):
            yield room
    for home in room.homes:
        home.close()


async def killed(seat):
    """With no goodbye."""
    seat.peer.network.silent = True
    seat.fail(P2PCardsError("killed"))
    seat.driver.links.cut_all()
    seat.peer.scope.cancel()
    seat.scope.cancel()
    await seat.ended.wait()


async def restarted(room, seat):
    return await room.peer(seat.peer.name, seat.peer.home)


async def ended(*seats):
    for seat in seats:
        await seat.ended.wait()
        if seat.error:
            raise seat.error


async def at_move(seat, moves=0):
    """Until this many moves are made and another is due."""

    def reached():
        match = seat.match
        return match and match.view.due is not None and len(match.view.moves) >= moves

    await seat.changed.until(reached)


BY_HAND = {"player": None, "patience": math.inf}
AT_A_PAGE = {"player": None, "role": Role.PAGE}
