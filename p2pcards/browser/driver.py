"""This module runs one `Table` in a browser. Nothing waits: the worker calls back with results."""

import itertools
from collections.abc import Callable, Sequence
from typing import Protocol

from p2pcards import wire
from p2pcards.browser.addresses import Places, address_of
from p2pcards.browser.journal import claims_of
from p2pcards.errors import P2PCardsError
from p2pcards.net.addresses import Address
from p2pcards.net.errors import LinkError, Refused
from p2pcards.net.frames import read_frame
from p2pcards.persistence.storage import load, store
from p2pcards.store.home import Home
from p2pcards.table import Table
from p2pcards.table.frames import AnyFrame
from p2pcards.table.outputs import (
    Action,
    Dial,
    HangUp,
    LinkEnd,
    Load,
    LoadResults,
    Report,
    Send,
    Store,
)
from p2pcards.table.writes import AddMatch

link_numbers = itertools.count(1)


class Sockets(Protocol):
    """`Sockets` makes and uses a browser's links to laptops, each known by a number."""

    def dial(self, link: int, key: bytes, place: str) -> None:
        """Dial a place that `Places` gave."""

    def send(self, link: int, frame: bytes) -> None: ...

    def hang_up(self, link: int, has_last_word: bool) -> None: ...


class LinkUser(Protocol):
    """A `LinkUser` is told what happens on the links that it has dialled."""

    def link_made(self, number: int, page_host: str) -> None: ...

    def frame_came(self, number: int, body: bytes) -> None: ...

    def link_lost(self, number: int) -> None: ...


Save = Callable[[list[str], Callable[[], None]], None]
"""A `Save` puts the home's changes and these claims in IndexedDB, and calls back if that works."""


class Driver:
    """A `Driver` carries out one table's actions, and feeds it what happens on its links."""

    def __init__(
        self,
        table: Table,
        home: Home,
        sockets: Sockets,
        save: Save,
        places: Places,
        claim: "Callable[[bytes, Driver], None]",
    ) -> None:
        """`claim` is called before a match is read, so that no other table runs it."""
        self.table = table
        self.links: dict[int, LinkEnd] = {}
        self._home, self._sockets, self._save = home, sockets, save
        self._places, self._claim = places, claim
        self._tried: dict[LinkEnd, str] = {}

    def step(self, now: float) -> bool:
        """Advance the table, and return whether there may be more to do at once."""
        try:
            actions = self.table.advance(now)
            for action in actions:
                self._carry_out(action)
        except Exception as fault:
            self._fail(fault)
            return True
        return bool(actions) or self.table.wake_at <= now

    def link_made(self, number: int, page_host: str) -> None:
        link = self.links[number]
        address = self._places.note_answer(link.key, self._tried.pop(link))
        self.table.link_made(link, address or address_of(page_host))

    def frame_came(self, number: int, body: bytes) -> None:
        try:
            frame = read_frame(body, AnyFrame)
            self._places.note_frame(frame)
            self.table.frame_came(self.links[number], frame)
        except LinkError as error:
            self._sockets.hang_up(number, False)
            self.link_lost(number, error.reason if isinstance(error, Refused) else None)
        except Exception as fault:
            self._fail(fault)

    def link_lost(self, number: int, refusal: str | None = None) -> None:
        link = self.links.pop(number)
        self._tried.pop(link, None)
        self._places.note_loss(link.key)
        self.table.link_lost(link, refusal)

    def dial_again(self, key: bytes) -> None:
        """Give up the attempts to reach a laptop, since it has moved."""
        for number, link in list(self.links.items()):
            if link.key == key and link in self._tried:
                self._sockets.hang_up(number, False)
                self.link_lost(number)
        self.table.network_changed(())

    def cut_links(self) -> None:
        while self.links:
            self._sockets.hang_up(self.links.popitem()[0], False)

    def _carry_out(self, action: Action) -> None:
        match action:
            case Store(writes):
                fresh = [write for write in writes if not self._is_known_match(write)]
                store(self._home, *fresh)
                self._save(claims_of(fresh), self.table.stored)
            case Load() | LoadResults():
                if isinstance(action, Load) and action.in_order_to_run:
                    self._claim(action.match, self)
                load(self._home, action)
            case Report():
                self.table.reported(action)
            case Dial(link, addresses):
                self._dial(link, addresses)
            case Send(link, frame):
                for number in self._numbers_of(link):
                    self._sockets.send(number, wire.encode(frame))
            case HangUp(link, last_word):
                for number in self._numbers_of(link):
                    if last_word:
                        self._sockets.send(number, wire.encode(last_word))
                    self._sockets.hang_up(number, last_word is not None)
                    del self.links[number]

    def _is_known_match(self, write: object) -> bool:
        """Say whether a write adds a stored match again. Its deck keys can't be claimed twice."""
        return isinstance(write, AddMatch) and self._home.match(write.setup.id) is not None

    def _dial(self, link: LinkEnd, addresses: Sequence[Address]) -> None:
        """Dial only a host: a phone reaches every other seat through its table's host."""
        place = None
        if link.seeks_a_host or link.key == self.table.gateway:
            place = self._places.to_try(link.key, addresses if self.table.is_evening else ())
        if place is None:
            self.table.link_lost(link)
        else:
            number = next(link_numbers)
            self.links[number], self._tried[link] = link, place
            self._sockets.dial(number, link.key, place)

    def _numbers_of(self, link: LinkEnd) -> list[int]:
        """Return a link's one number, or none if it has been lost."""
        return [number for number, each in self.links.items() if each is link]

    def give_way(self) -> None:
        """Stop, so that another table can run our match. What is not yet stored was never sent."""
        self._fail(P2PCardsError("That match is already being played here."))

    def _fail(self, fault: Exception) -> None:
        self.table.fail(fault)
        self.cut_links()
