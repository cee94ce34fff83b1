"""The people at a table: they do what their screens offer, and in a storm whatever they like."""

from contextlib import suppress

import trio

from p2pcards.errors import P2PCardsError
from p2pcards.net.lan import Unreachable
from p2pcards.net.tasks import background
from p2pcards.store.database import StoreError
from p2pcards.store.home import Home
from p2pcards.table import Role, SeatOptions
from tests.peer.simulation import lies
from tests.peer.simulation.faults import Run
from tests.table import first_sensible

WHIMS = ["resign", "leave", "go home", "give up", "doze", "say", "dispute", "change the rules"]
LIES = ["lie in a seal", "lie in the lobby", "lie in the lobby"] * 3


class PhoneRun(Run):
    """Nobody can dial a phone, and it can dial only a laptop that hosts."""

    addresses = ()

    async def dial(self, addresses, key):
        if not any(each.hosts and each.key == key for each in self.storm.people):
            await trio.sleep(0.1)
            raise Unreachable([])
        return await super().dial(addresses, key)


class Person:
    """A person's `kind` is "page", "phone", "headless" or "node"."""

    def __init__(self, storm, name, kind, is_a_liar):
        self.storm, self.name, self.kind, self.is_a_liar = storm, name, kind, is_a_liar
        self.rng, self.disk = storm.rng, storm.disks[name]
        self.home = Home(self.disk)
        self.key = self.home.identity.key
        self.table = self.run = None
        self.is_gone = self.is_dozing = self.has_signed_twice = False
        self.wants_to_leave, self.matches_left = False, set()

    @property
    def hosts(self):
        return bool(self.table and self.table.hosted)

    @property
    def is_by_hand(self):
        return self.kind in ("page", "phone")

    @property
    def options(self):
        if self.kind == "headless":
            return SeatOptions(bot="greedy", bot_delay=4, forfeit_after=self.storm.forfeit_after)
        return SeatOptions(Role.NODE if self.kind == "node" else Role.PAGE)

    async def live(self):
        """After any trouble, start again and go back to the table."""
        storm = self.storm
        if self in storm.latecomers:
            storm.count["latecomers"] += 1
            await trio.sleep(self.rng.uniform(0, storm.calm_at / 2))
        while not self.is_gone:
            self.run = (PhoneRun if self.kind == "phone" else Run)(storm, self.name)
            async with self.run.peer() as peer:
                while not self.is_gone:
                    await self.sit(peer)
                    await trio.sleep(self.rng.choice([1, 5, 40]) if storm.is_raging else 1)
            self.table = None
            self.is_gone = self.is_gone or (self.rng.random() < 0.2 and storm.may_go(self))
            await trio.sleep(self.rng.choice([0.1, 3, 15, 33, 45, 70, 150]))

    async def sit(self, peer):
        try:
            if driver := await self.storm.find_a_seat(self, peer):
                self.table, self.wants_to_leave = driver.table, False
                peer.home.set("sitting at", driver.table.id)
                async with background() as nursery:
                    nursery.start_soon(self.use, driver.table)
                    await driver.run()
        except P2PCardsError as error:
            assert not isinstance(error, StoreError), error
            self.storm.note_error(self, error)
        self.table, self.is_dozing = None, False

    async def use(self, table):
        storm = self.storm
        while True:
            await trio.sleep(self.rng.uniform(0.2, 8))
            with suppress(P2PCardsError):
                if storm.is_raging and self.rng.random() < storm.restlessness:
                    await self.act_on_a_whim(table)
                elif not storm.sends_away(self) and self.is_by_hand:
                    self.do_what_the_screen_offers(table)

    def leave(self, how):
        self.wants_to_leave = True
        if self.table.match:
            self.matches_left.add(self.table.match.id)
        how()

    def do_what_the_screen_offers(self, table):
        match, storm = table.match, self.storm
        has_waited = match and match.waited(trio.current_time()) > 200
        if match and match.my_turn:
            match.play(first_sensible(match.view))
        elif match and match.absences.offer and storm.forfeit_after:
            if not (match.absences.we_have_agreed or match.is_catching_up):
                match.go_on_without(match.absences.offer)
            elif match.absences.may_call_off and (has_waited or not match.is_catching_up):
                storm.count["matches called off"] += 1
                self.wants_to_leave = match.is_catching_up
                match.call_off()
        elif table.session and table.is_evening:
            if not table.session.is_ready and (not match or table.session.is_through):
                table.play_again(table.session.info.terms)
            elif table.hosted and table.hosted.may_start and not table.hosted.info.matches:
                table.hosted.start()

    async def act_on_a_whim(self, table):
        whim, match = self.rng.choice(WHIMS + LIES * self.is_a_liar), table.match
        if whim == "resign" and match:
            match.resign()
        elif whim == "leave":
            self.leave(table.leave)
        elif whim == "go home" and self.storm.may_go(self):
            self.is_gone = True
            self.leave(table.go_home)
        elif whim == "give up" and match and self.rng.random() < 0.3:
            self.leave(table.give_up)
        elif whim == "doze":
            self.is_dozing = True
            await trio.sleep(self.rng.choice([10, 40]))
            self.is_dozing = False
        elif whim == "say":
            table.say("hello")
        elif whim == "dispute" and match and match.may_dispute:
            match.dispute()
        elif whim == "change the rules" and table.hosted and self.kind == "page":
            table.hosted.change_terms(self.storm.offer(2), self.rng.choice([None, 2, 3]))
        elif whim == "lie in a seal" and match and match.seat is not None:
            self.has_signed_twice |= lies.name_seats_that_are_here(match, self.rng)
        elif whim == "lie in the lobby" and table.session:
            await self.lie_in_the_lobby(table)
        else:
            return
        self.storm.count[f"whims to {whim}"] += 1

    async def lie_in_the_lobby(self, table):
        if not table.hosted:
            return table.session.role.ask(self.rng.choice([*lies.OF_GUESTS.values()])(table))
        victim = self.rng.choice(self.storm.people)
        lies.tell(table, victim.key, self.rng.choice([*lies.OF_HOSTS.values()])(table))
        await trio.sleep(self.rng.choice([0.1, 2]))
        return table.hosted and lies.tell(table, victim.key, table.hosted.lobby)
