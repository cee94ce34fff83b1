"""Whole tables under every misfortune at once: python -m tests.peer.simulation 500

Delay, duplicates, lost links, partitions, new addresses, and crashes on either side of any store
or send. Only the sockets are pretend.
"""

import random
import sys
from collections import Counter
from contextlib import suppress
from unittest import mock

import trio
import trio.testing

from p2pcards import wire
from p2pcards.audit.verdict import judge
from p2pcards.errors import P2PCardsError
from p2pcards.match.messages import Entry, Logged, Opening, Signed
from p2pcards.net.tasks import background
from p2pcards.peer import Peer, interrupted, list_unfinished
from p2pcards.peer.finder import locate
from p2pcards.store.database import Database, StoreError
from p2pcards.store.home import Home
from p2pcards.table import SeatOptions, Terms
from p2pcards.table.frames import Messages
from tests.peer.world import Sensible, Socket, World
from tests.table import NAMES


class Crash(BaseException):
    pass


class MortalDatabase(Database):
    """One run's handle on a machine's disk. After the crash, nothing more gets through."""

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
    """One life of one peer's process."""

    def __init__(self, evening, name, disk):
        super().__init__(evening.world, name, Home(disk).identity.key)
        self.evening, self.disk, self.dead = evening, disk, False

    def maybe_crash(self, when):
        evening = self.evening
        if not self.dead and evening.stormy and evening.rng.random() < evening.odds[when[-4:]]:
            evening.count[f"crashes {when}"] += 1
            self.dead, self.silent = True, evening.rng.random() < 0.5  # Power loss, or kill -9.
            for pipe in list(self.pipes):
                pipe.close()
        if self.dead:
            raise Crash

    def on_send(self, pipe, data):
        self.maybe_crash("before a send")
        self.evening.overhear(data, self.disk)
        pipe.deliver(data)
        if self.evening.stormy and self.evening.rng.random() < 0.02:
            self.evening.count["duplicates"] += 1
            pipe.deliver(data)
        self.maybe_crash("after a send")


class Evening:
    def __init__(self, seed):
        self.world = World(seed, slowest=random.Random(seed).choice([0.005, 0.05, 0.5]))
        self.rng = rng = self.world.rng
        seats = rng.choice([2, 2, 2, 3, 3, 3, 4, 4, 6])
        options = {"deck": 24 if seats <= 4 else 36, "reveal": rng.choice(["after", "never"])}
        options["variant"] = rng.choice(["podkidnoy", "perevodnoy"])
        game = "daupun" if seats == 2 and rng.random() < 0.2 else "durak"
        options = {"ante": 10} if game == "daupun" else options
        self.terms = Terms(game, seats, options, games=rng.choice([1, 1, 1, 2]))
        self.disks = {name: Database(None, exclusive=False) for name in NAMES[:seats]}
        self.go_home_when_done = rng.random() < 0.5
        danger = rng.choice([1, 3, 10]) / seats
        self.odds = {"tore": 0.01 * danger, "send": 0.004 * danger / seats}
        self.count, self.signed, self.finished = Counter(), {}, set()
        self.calm_at = rng.uniform(20, 300)

    @property
    def stormy(self):
        crashes = sum(n for what, n in self.count.items() if what.startswith("crashes"))
        return trio.current_time() < self.calm_at and crashes < 12

    def overhear(self, frame, disk):
        with suppress(wire.Malformed):
            for message in wire.decode(frame[4:], Messages).messages:
                payload = wire.decode(message, Signed).payload
                stored = disk.run("SELECT 1 FROM messages WHERE payload = ?", payload)
                assert stored, "a message was sent that wasn't stored"
                said = wire.decode(payload, Logged)
                slot = said.step if isinstance(said, Entry) else isinstance(said, Opening)
                first = self.signed.setdefault((said.match, said.seat, type(said), slot), payload)
                assert first == payload, "an honest seat signed twice"

    async def weather(self):
        rng, world = self.rng, self.world
        while self.stormy:
            await trio.sleep(rng.expovariate(1 / 4))
            socket = rng.choice(world.sockets or [None])
            what = rng.choice(
                ["cuts", "partitions", "lost links", "new addresses", "heals", "heals"]
            )
            self.count[what] += 1
            if what == "cuts":
                world.cut(*rng.sample(list(self.disks), 2))
            elif what == "partitions":
                side = rng.sample(list(self.disks), rng.randrange(1, len(self.disks)))
                for a, b in ((a, b) for a in side for b in self.disks if b not in side):
                    world.cut(a, b)
            elif what == "lost links" and socket and socket.pipes:
                rng.choice(list(socket.pipes)).close()
            elif what == "new addresses" and socket:
                socket.address = world.fresh_address()
                world.changed.notify()
            else:
                world.heal()
        world.heal()

    def is_through(self, home):
        """Its last match is closed; or is over, with nobody left who could still need us."""
        stored = home.matches()
        if len(stored) < self.terms.games:
            return False
        if not stored[0].open:
            return True
        homes = [Home(disk).matches() for disk in self.disks.values()]
        over = all(len(each) == len(stored) and each[0].losers is not None for each in homes)
        return self.go_home_when_done and over

    async def live(self, name):
        """Do as a player would: after any trouble, start again and resume."""
        while True:
            run = Run(self, name, self.disks[name])
            with suppress(Crash):
                peer = Peer(Home(MortalDatabase(run.disk, run)), run, name)
                async with background() as nursery:
                    nursery.start_soon(peer.run)
                    while not self.is_through(peer.home):
                        await self.sit(peer)
                    self.finished.add(name)
                    self.world.changed.notify()
                    if self.go_home_when_done:
                        return
                    await trio.sleep_forever()
            await trio.sleep(self.rng.choice([0.1, 1, 5, 20, 90]))

    async def sit(self, peer):
        driver, home, options = None, peer.home, SeatOptions()
        try:
            unfinished = list_unfinished(home)
            if any(each.can_finish_unattended for each in unfinished):
                await trio.sleep(1)  # The peer sees to that by itself.
                return
            if unfinished:
                driver = peer.resume(interrupted(home, None), options)
            elif peer.name == NAMES[0]:
                driver = peer.host(self.terms, options)
            else:
                driver = peer.join(await locate(peer.network, None), options)
            driver.player = Sensible(0.3)
            await driver.run()
        except P2PCardsError as error:
            assert not isinstance(error, StoreError), error
            assert not (driver and driver.table.match), error  # Only a waiting room may be lost.
            await trio.sleep(1)

    async def play(self):
        with trio.fail_after(3600):
            async with background() as nursery:
                nursery.start_soon(self.weather)
                for name in self.disks:
                    nursery.start_soon(self.live, name)
                await self.world.changed.until(lambda: len(self.finished) == len(self.disks))
                self.calm_at = 0

    def check(self):
        homes = [Home(disk) for disk in self.disks.values()]
        histories = [[home.transcript(m.charter) for m in home.matches()] for home in homes]
        assert {len(history) for history in histories} == {self.terms.games}
        for copies in zip(*histories, strict=True):
            distinct = {frozenset(copy.messages): copy for copy in copies}
            found = [judge(copy) for copy in distinct.values()]
            assert len({(f.charter.id, f.head, f.losers) for f in found}) == 1
            assert found[0].losers is not None
            allowed = {"fair", "unfinished"} if self.go_home_when_done else {"fair"}
            assert {f.verdict for f in found} <= allowed
            self.count["matches"] += 1
            self.count["matches with a seal missing"] += any(f.verdict != "fair" for f in found)
        for home in homes:
            home.close()


def simulate(seed):
    return run_seeded(Evening, seed)


def run_seeded(kind, seed):
    """Raises if anything is amiss. Returns a count of what happened."""
    rng = random.Random(seed)
    with (
        mock.patch.multiple(
            "secrets", SystemRandom=lambda: rng, token_bytes=rng.randbytes, randbits=rng.getrandbits
        ),
        mock.patch.multiple(
            "trio._core._run", _r=random.Random(seed), _ALLOW_DETERMINISTIC_SCHEDULING=True
        ),
    ):
        evenings = []

        async def play():
            evenings.append(kind(seed))
            await evenings[0].play()

        trio.run(play, clock=trio.testing.MockClock(autojump_threshold=0))
    evenings[0].check()
    return evenings[0].count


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


if __name__ == "__main__":
    main(simulate)
