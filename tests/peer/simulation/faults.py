"""What goes wrong with the network and the machines, until the storm has passed."""

import random
import sys
from collections import Counter
from contextlib import asynccontextmanager, suppress
from unittest import mock

import trio
import trio.testing

from p2pcards.net.tasks import background
from p2pcards.peer import Peer
from p2pcards.store.database import Database
from p2pcards.store.home import Home
from tests.peer.world import Socket, World
from tests.table import NAMES


class Crash(BaseException):
    pass


class MortalDatabase(Database):
    """This is one run's handle on a machine's disk. After the crash, nothing more gets through."""

    def __init__(self, disk, run):
        self.__dict__.update(disk.__dict__)
        self._run = run

    def run(self, statement, *values):
        alone = not self._db.in_transaction and not statement.startswith(("SELECT", "BEGIN"))
        if not (alone or statement == "COMMIT"):
            return super().run(statement, *values)
        self._run.maybe_crash("before a store")
        rows = super().run(statement, *values)
        self._run.maybe_crash("after a store")
        return rows


class Run(Socket):
    """A run is one life of one peer's process."""

    def __init__(self, storm, name):
        self.storm, self.disk = storm, storm.disks[name]
        super().__init__(storm.world, name, Home(self.disk).identity.key)
        self.has_started, self.dead, self.scope = False, False, trio.CancelScope()

    @asynccontextmanager
    async def peer(self):
        peer = Peer(Home(MortalDatabase(self.disk, self)), self, self.name)
        self.has_started = True
        with suppress(Crash), self.scope:
            async with background() as nursery:
                nursery.start_soon(peer.run)
                yield peer

    def crash(self):
        self.dead, self.silent = True, self.storm.rng.random() < 0.5  # Power loss, or kill -9.
        for pipe in list(self.pipes):
            pipe.close()
        self.scope.cancel()

    def maybe_crash(self, when):
        storm = self.storm
        is_at_risk = self.has_started and not self.dead and storm.is_raging
        if is_at_risk and storm.rng.random() < storm.odds[when.split()[-1]]:
            storm.count[f"crashes {when}"] += 1
            self.crash()
        if self.dead:
            raise Crash

    def on_send(self, pipe, data):
        self.maybe_crash("before a send")
        self.storm.overhear(data, self.name)
        pipe.deliver(data)
        if self.storm.is_raging and self.storm.rng.random() < 0.02:
            self.storm.count["duplicates"] += 1
            pipe.deliver(data)
        self.maybe_crash("after a send")


class Storm:
    """A storm is one seed's world. A subclass has `play`, and then `check`."""

    def __init__(self, seed):
        self.world = World(seed, slowest=random.Random(seed).choice([0.005, 0.05, 0.3]))
        self.rng, self.count = self.world.rng, Counter()
        self.calm_at = self.rng.uniform(20, 200)
        self.disks, self.odds = {}, {}

    def set_up(self, machines, danger):
        self.disks = {name: Database(None, exclusive=False) for name in NAMES[:machines]}
        self.odds = {"store": 0.006 * danger / machines, "send": 0.001 * danger / machines**2}

    @property
    def is_raging(self):
        crashes = sum(n for what, n in self.count.items() if what.startswith("crashes"))
        return trio.current_time() < self.calm_at and crashes < 12

    def overhear(self, frame, sender):
        """A subclass may check every frame that is sent."""

    def upset(self, name):
        """A subclass may note that this machine's links have suffered."""

    async def weather(self):
        rng, world = self.rng, self.world
        kinds = ["cuts", "partitions", "lost links", "new addresses", "heals", "heals"] * 3
        while self.is_raging:
            socket = rng.choice(world.sockets or [None])
            what = rng.choice([*kinds, "power cuts"])
            self.count[what] += 1
            if what == "cuts":
                world.cut(*rng.sample(list(self.disks), 2))
            elif what == "partitions":
                side = rng.sample(list(self.disks), rng.randrange(1, len(self.disks)))
                for a, b in ((a, b) for a in side for b in self.disks if b not in side):
                    world.cut(a, b)
            elif what == "lost links" and socket and socket.pipes:
                rng.choice(list(socket.pipes)).close()
                self.upset(socket.name)
            elif what == "new addresses" and socket:
                socket.address = world.fresh_address()
                world.changed.notify()
                self.upset(socket.name)
            elif what == "power cuts":
                for each in list(world.sockets):
                    each.crash()
            else:
                world.heal()
            await trio.sleep(rng.expovariate(1 / rng.choice([4, 4, 4, 40])))
        world.heal()


def run_seeded(kind, seed):
    rng = random.Random(seed)
    with (
        mock.patch.multiple(
            "secrets", SystemRandom=lambda: rng, token_bytes=rng.randbytes, randbits=rng.getrandbits
        ),
        mock.patch.multiple(
            "trio._core._run", _r=random.Random(seed), _ALLOW_DETERMINISTIC_SCHEDULING=True
        ),
    ):
        storm = kind(seed)
        trio.run(storm.play, clock=trio.testing.MockClock(autojump_threshold=0))
    storm.check()
    for disk in storm.disks.values():
        disk.close()
    return storm.count


def main(simulate):
    total, failures = Counter(), []
    for seed in range(*map(int, sys.argv[1:])):
        try:
            total += simulate(seed)
        except Exception as error:
            failures.append(seed)
            print(f"seed {seed} failed: {error!r}", flush=True)
    print(*(f"{count} {what}" for what, count in sorted(total.items())), sep="\n")
    print(f"{len(failures)} failed")
    sys.exit(bool(failures))
