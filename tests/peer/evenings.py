"""Evenings at which all goes wrong: python -m tests.peer.evenings 1000

People at pages and on phones, and headless peers, come late, leave, resign, let their clocks run
out and crash, on the network of ``simulation.py``. They agree to forfeits that race a return, and
some lie in early seals. Once the faults stop, all who are left must play one more deal together.
"""

from collections import defaultdict
from contextlib import suppress
from unittest import mock

import trio

from p2pcards import wire
from p2pcards.audit.verdict import judge
from p2pcards.errors import P2PCardsError
from p2pcards.games import Game, Needs, deck, registry
from p2pcards.games.moves import Move
from p2pcards.keeping.returning import place_to_return_to
from p2pcards.match.asides import Aside
from p2pcards.match.messages import EarlySeal, Entry, Logged, Opening, Signed
from p2pcards.net.lan import Unreachable
from p2pcards.net.tasks import background
from p2pcards.peer import Peer
from p2pcards.peer.finder import _ask
from p2pcards.store.database import Database, StoreError
from p2pcards.store.home import Home
from p2pcards.store.transcript import Transcript
from p2pcards.table import HostUnreachable, SeatOptions, TableRefused, Terms
from p2pcards.table.frames import Messages
from tests.peer.simulation import Crash, Evening, MortalDatabase, Run, main, run_seeded
from tests.table import NAMES, first_sensible

CALM_SECONDS = 900
"""In which the last deal must have ended. The longest honest wait is well under this."""
LOST_SECONDS = 100
"""With no deal for so long, a person looks for the table afresh, as by scanning its code."""


class Shed(Game):
    """The least game in which seats go out one by one, so that a seed is quick."""

    name, title, seat_counts = "shed", "Shed", range(2, 5)
    summary, forms = ("Play a card.",), {"play CARD": "Play it."}

    def start(self):
        self.shuffle(deck("K A"))

    def deal(self):
        self.draw([*range(self.seats)] * 2)
        self.turn = self.dealer

    def candidates(self, hand):
        return [Move("play", [card]) for card in hand]

    def check(self, move):
        return Needs(move.cards)

    def apply(self, move):
        hand = self.hands[self.turn]
        if not (hand.known or hand.hidden):
            self.out.add(self.turn)
        self.turn = self.clockwise(self.turn + 1)[0]
        if len(self.out) == self.seats - 1:
            self.losers = [self.turn]

    def table(self):
        return {}


class PhoneRun(Run):
    """Nobody can dial it, and it can dial only a laptop that keeps the table."""

    addresses = ()

    async def dial(self, addresses, key):
        if not any(each.keeps and each.key == key for each in self.evening.people):
            await trio.sleep(0.1)
            raise Unreachable([])
        return await super().dial(addresses, key)


class Person:
    def __init__(self, evening, name, kind, lies):
        self.evening, self.name, self.kind, self.lies = evening, name, kind, lies
        self.rng, self.disk = evening.rng, evening.disks[name]
        self.key = Home(self.disk).identity.key
        self.table = None
        self.is_gone = self.has_signed_twice = False

    @property
    def keeps(self):
        return bool(self.table and self.table.hosted)

    @property
    def options(self):
        if self.kind == "headless":
            return SeatOptions("greedy", 0.5, forfeit_after=self.evening.forfeit_after)
        if self.kind == "keeper":
            return SeatOptions()
        return SeatOptions(role=Role.PAGE)

    async def live(self):
        evening = self.evening
        if self is not evening.people[0] and self.rng.random() < 0.3:
            evening.count["latecomers"] += 1
            await trio.sleep(self.rng.uniform(0, evening.calm_at))
        while not self.is_gone:
            run = (PhoneRun if self.kind == "phone" else Run)(evening, self.name, self.disk)
            with suppress(Crash):
                peer = Peer(Home(MortalDatabase(self.disk, run)), run, self.name)
                async with background() as nursery:
                    nursery.start_soon(peer.run)
                    while not self.is_gone:
                        await self.sit(peer)
                        await trio.sleep(self.rng.choice([1, 5, 40]) if evening.stormy else 1)
            self.table = None
            self.is_gone = self.is_gone or (self.rng.random() < 0.2 and self.may_go())
            await trio.sleep(self.rng.choice([0.1, 3, 15, 33, 45, 70]))

    def may_go(self):
        """For good. Two players must stay, and a laptop."""
        others = [each for each in self.evening.people if each is not self and not each.is_gone]
        players = [each for each in others if each.kind != "keeper"]
        return len(players) >= 2 and any(each.kind != "phone" for each in players)

    async def sit(self, peer):
        try:
            driver = await self.find_a_seat(peer)
            if driver:
                self.table = driver.table
                peer.home.set("sitting at", driver.table.id)
                async with background() as nursery:
                    nursery.start_soon(self.use_the_table, driver.table, peer.home)
                    await driver.run()
        except P2PCardsError as error:
            assert not isinstance(error, StoreError), error
            assert "other than the one shown" not in str(error), error
            if isinstance(error, TableRefused | HostUnreachable):
                peer.home.set("sitting at", b"")
        self.table = None

    async def find_a_seat(self, peer):
        keepers = [each for each in self.evening.people if each.keeps]
        if place := place_to_return_to(peer.home):
            return peer.resume(place, self.options)
        if keepers and self.kind != "keeper":
            keeper = max(keepers, key=lambda each: len(each.table.session.lobby.people))
            addresses = keeper.table.hosted.invite.addresses
            tables = await _ask(peer.network, addresses, keeper.key, b"")
            return peer.join(tables[0], self.options) if tables else None
        laptops = [p for p in self.evening.people if p.kind != "phone" and not p.is_gone]
        if not keepers and self is laptops[0]:
            terms = self.evening.offer(host_plays=self.kind != "keeper")
            return peer.host(terms, self.options)
        return None

    async def use_the_table(self, table, home):
        evening, latest, since = self.evening, None, trio.current_time()
        while True:
            await trio.sleep(self.rng.uniform(0.2, 2.5))
            evening.note_standing(self, table.match)
            if latest != (latest := table.session.lobby and table.session.lobby.deal):
                since = trio.current_time()
            with suppress(P2PCardsError):
                if evening.stormy and self.rng.random() < evening.restlessness:
                    await self.act_on_a_whim(table)
                elif self.looks_around(table, since) and self.is_astray(table):
                    evening.count["people who had to find the table afresh"] += 1
                    home.set("sitting at", b"")
                    table.give_up() if not table.match else table.leave()
                elif self.kind in ("page", "phone"):
                    self.do_what_the_screen_offers(table)

    def looks_around(self, table, last_dealt):
        """Somebody who found no keeper may have opened a second table, and both may be dealing."""
        now, evening = trio.current_time(), self.evening
        has_a_neighbour = any(each.keeps and each.table.id != table.id for each in evening.people)
        has_long_been_calm = now > evening.calm_at + 3 * LOST_SECONDS
        is_free = table.session.is_through and not table.session.is_ready
        return now - last_dealt > LOST_SECONDS or (
            has_a_neighbour and has_long_been_calm and is_free
        )

    def is_astray(self, table):
        """Another table has more people, and nobody at ours knows where it is."""
        keepers = [each.table for each in self.evening.people if each.keeps]
        size = lambda each: (len(each.session.lobby.people), each.own_key)  # noqa: E731
        if not keepers:
            return True
        return table.session.has_lost_the_keeper or max(keepers, key=size).own_key != table.gateway

    def do_what_the_screen_offers(self, table):
        match = table.match
        if match and match.absences.offer and not match.absences.we_have_agreed:
            match.go_on_without(match.absences.offer)
        elif match and match.my_turn:
            match.play(first_sensible(match.view))
        elif not table.session.is_ready and (
            not match or match.is_over or table.session.is_through
        ):
            table.play_again()
        elif table.hosted and table.hosted.may_start and not table.hosted.info.deals:
            table.hosted.start()

    async def act_on_a_whim(self, table):
        whims = ["resign", "leave", "go home", "doze", "say", "dispute", "change the rules"]
        whim, match = self.rng.choice([*whims, *["lie"] * 6 * self.lies]), table.match
        if whim == "resign" and match:
            match.resign()
        elif whim == "leave":
            table.leave()
        elif whim == "go home" and self.may_go():
            self.is_gone = True
            table.go_home()
        elif whim == "doze":
            await trio.sleep(self.rng.choice([10, 40]))
        elif whim == "say":
            table.say("hello")
        elif whim == "dispute" and match and match.may_dispute:
            match.dispute()
        elif whim == "change the rules" and table.hosted and self.kind == "page":
            table.hosted.change_terms(self.evening.offer(self.rng.randint(2, 4)))
        elif whim == "lie" and match and match.seat is not None:
            self.lie(match)
        else:
            return
        self.evening.count[f"whims to {whim}"] += 1

    def lie(self, match):
        """Name seats that are here. If it has sealed already, seal again behind its store."""
        others, referee = sorted(match.remote), match.referee
        named = tuple(sorted(self.rng.sample(others, self.rng.randint(0, len(others)))))
        if match.may_end_early and match.absences.voters:
            match.claim_forfeit(named)
        elif match.seat in referee.seals:
            self.has_signed_twice = True
            concedes = not named and self.rng.random() < 0.5
            seal = EarlySeal(match.id, match.seat, 0, match.id, None, concedes, named)
            match._outbox.post(wire.encode(match._user_seat().sign(seal)))
            match._out.wake_driver()


class LongEvening(Evening):
    def __init__(self, seed):
        super().__init__(seed)
        rng = self.rng
        self.world.slowest = min(self.world.slowest, 0.2)
        names = NAMES[: rng.choice([2, 3, 3, 3, 4, 4, 5])]
        self.disks = {name: Database(None, exclusive=False) for name in names}
        self.game = "durak" if rng.random() < 0.05 else "shed"
        self.odds = {what: odds / 4 for what, odds in self.odds.items()}
        self.restlessness = rng.choice([0.03, 0.1, 0.25])
        self.forfeit_after, self.calm_at = rng.choice([5, 30]), rng.uniform(10, 70)
        first = rng.choice(["page", "page", "headless", "keeper" if len(names) > 2 else "page"])
        kinds = [first, *rng.choices(["page", "phone", "headless"], k=len(names) - 1)]
        kinds[1] = "page"  # Somebody must set the pace.
        self.people = [
            Person(self, name, kind, lies=rng.random() < 0.2)
            for name, kind in zip(names, kinds, strict=True)
        ]
        self.sealed = {}

    def offer(self, seats=2, host_plays=True):
        options = {"deck": 24} if self.game == "durak" else {}
        options |= {"clock": self.rng.choice(["off", 5])}
        options |= {"spectators": self.rng.choice(["no", "yes"])}
        return Terms(self.game, seats, options, evening="play on", host_plays=host_plays)

    def overhear(self, frame, disk):
        sender = next(each for each in self.people if each.disk is disk)
        with suppress(wire.Malformed):
            for message in wire.decode(frame[4:], Messages).messages:
                payload = wire.decode(message, Signed).payload
                said = wire.decode(payload, Logged | Aside)
                if isinstance(said, Aside) or sender.has_signed_twice:
                    continue
                stored = disk.run("SELECT 1 FROM messages WHERE payload = ?", payload)
                assert stored, "a message was sent that wasn't stored"
                kind = Entry if isinstance(said, Entry) else isinstance(said, Opening)
                slot = said.match, said.seat, kind, said.step if kind is Entry else None
                self.signed.setdefault(slot, set()).add(payload)

    def note_standing(self, person, match):
        if match and match.standing.verdict == "fair":
            first = self.sealed.setdefault(match.id, match.standing.losers)
            assert first == match.standing.losers, "a sealed result changed"

    async def play(self):
        with trio.fail_after(self.calm_at + 100 + CALM_SECONDS):
            async with background() as nursery:
                for person in self.people:
                    nursery.start_soon(person.live)
                await self.weather()
                before = {
                    each.charter.id for disk in self.disks.values() for each in Home(disk).matches()
                }
                while not self.have_played_together(but_for=before):
                    await trio.sleep(1)

    def have_played_together(self, but_for):
        """At one table, with one score, after a fair deal that began once all was calm."""
        staying = [each for each in self.people if not each.is_gone and each.kind != "keeper"]
        evenings = [each.table and each.table.session.lobby for each in staying]
        if not all(evenings) or len({(e.info.keeper.key, e.score) for e in evenings}) > 1:
            return False
        homes = [Home(each.disk) for each in staying]
        return all(
            any(m.verdict == "fair" and m.charter.id not in but_for for m in home.matches()[:3])
            for home in homes
        )

    def check(self):
        cheats = {each.key for each in self.people if each.has_signed_twice}
        copies = defaultdict(list)
        for person in self.people:
            home = Home(person.disk)
            for stored in home.matches():
                copies[stored.charter.id].append((stored, home.transcript(stored.charter)))
            home.close()
        for match, found in copies.items():
            self.check_match(match, found, cheats)

    def check_match(self, match, copies, cheats):
        charter = copies[0][0].charter
        payloads = lambda transcript: frozenset(each.payload for each in transcript.messages)  # noqa: E731
        everything = Transcript.of(charter, (m for _, each in copies for m in each.messages))
        distinct = {payloads(each): each for each in (everything, *(each for _, each in copies))}
        audits = {messages: judge(transcript) for messages, transcript in distinct.items()}
        for found in audits.values():
            assert {charter.keys[seat] for seat in found.culprits} <= cheats, "a seat was framed"
        for (of, seat, *_), signed in self.signed.items():
            assert of != match or len(signed) == 1 or charter.keys[seat] in cheats, "signed twice"
        for stored, transcript in copies:
            found = audits[payloads(transcript)]
            assert stored.verdict == found.verdict, "a peer and the audit count differently"
            if not found.culprits:
                losers = None if stored.losers is None else tuple(stored.losers)
                assert (losers, stored.forfeit) == (found.losers, found.forfeit)

        whole = audits[payloads(everything)]
        for found in audits.values():
            if found.verdict == "fair" and len(whole.culprits) < len(whole.sealers):
                added = set(whole.losers or ()) ^ set(found.losers)
                assert added <= set(whole.culprits), "a sealed result changed"
        how = "by concession" if whole.conceded else "by play" if whole.losers is not None else ""
        if whole.forfeit:
            how = "by a majority's forfeit" if whole.forfeit.is_majority else "by one side's word"
        self.count[f"deals {whole.verdict} {how or 'with no result'}"] += 1


def simulate(seed):
    load, points = registry._load, {**registry._entry_points(), "shed": None}
    with mock.patch.multiple(
        registry,
        _entry_points=lambda: points,
        _load=lambda name: Shed if name == "shed" else load(name),
    ):
        return run_seeded(LongEvening, seed)


if __name__ == "__main__":
    main(simulate)
