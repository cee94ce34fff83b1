"""A second driver, with no trio, in which a write takes as long as the test likes."""

import random
import time

from p2pcards.net.addresses import Address
from p2pcards.net.frames import Refusal
from p2pcards.persistence.storage import load, store
from p2pcards.store.home import Home
from p2pcards.table import Found, LocalPeer, SeatOptions, Table, Terms
from p2pcards.table.outputs import Dial, HangUp, Load, LoadResults, Report, Send, Store
from tests.table import NAMES, first_sensible


class Driven:
    def __init__(self, number, rng):
        self.home = home = Home.temporary()
        self.address = Address(f"198.18.0.{number + 1}", 25236)
        self.me = LocalPeer(
            home.identity, NAMES[number], home.known_keys, rng, time.time, (self.address,)
        )
        self.table = None
        self.unstored, self.reported = None, []
        self.done, self.states = [], []
        """Every action that it was given, and every state that it was in."""

    def finish_storing(self):
        store(self.home, *self.unstored.writes)
        self.unstored = None
        self.table.stored()


class Bench:
    """A host and its guests. Frames arrive at once, and time passes only in `turn`."""

    def __init__(self, seats=2, seed=0, options=None, **terms):
        self.rng, self.now = random.Random(seed), 0.0
        self.peers = host, *guests = [Driven(number, self.rng) for number in range(seats)]
        options = options or SeatOptions()
        host.table = Table.host(host.me, options, Terms("durak", seats, {"deck": 24}, **terms))
        found = Found(host.table.info, host.table.hosted.invite)
        for guest in guests:
            guest.table = Table.join(guest.me, options, found, [])
        self._far_ends = {}

    def turn(self, peer):
        """Let a peer do one piece of work, and move if it must."""
        self.now += 0.01
        table = peer.table
        if table.live_matches and table.match.my_turn:
            table.match.play(first_sensible(table.match.view))
        actions = table.advance(self.now)
        for action in actions:
            peer.done.append(action)
            self._carry_out(peer, action)
        if peer.states[-1:] != [table.state]:
            peer.states.append(table.state)
        return actions

    def run(self, until=lambda: False):
        for _ in range(20_000):
            for peer in self.peers:
                if until() or all(each.table.is_done for each in self.peers):
                    return
                if peer.unstored:
                    peer.finish_storing()
                self.turn(peer)
        raise AssertionError("the table never came to an end")

    def _carry_out(self, peer, action):
        match action:
            case Store():
                peer.unstored = action
            case Load() | LoadResults():
                load(peer.home, action)
            case Dial(link):
                [other] = [each for each in self.peers if each.me.identity.key == link.key]
                self._far_ends[link] = other, None
                peer.table.link_made(link, other.address)
            case Send(link, frame):
                self._deliver(peer, link, frame)
            case HangUp(link, last_word):
                refusal = last_word.reason if isinstance(last_word, Refusal) else None
                if last_word and not refusal:
                    self._deliver(peer, link, last_word)
                other, far_end = self._far_ends[link]
                if far_end:
                    other.table.link_lost(far_end, refusal)
            case Report():
                peer.reported.append(peer.table.reported(action))

    def _deliver(self, peer, link, frame):
        other, far_end = self._far_ends[link]
        if far_end:
            other.table.frame_came(far_end, frame)
        elif link.is_open and other.table.answers(frame):
            far_end = other.table.accept(peer.me.identity.key, peer.address, frame)
            self._far_ends |= {link: (other, far_end), far_end: (peer, link)}
        else:
            peer.table.link_lost(link, "gone")
