"""This module remembers where the app may dial each laptop, and spaces its attempts out.

What it is told comes from codes and lobbies, and is untrusted. So it keeps only addresses that
can't be on the internet, and a wrong entry can do no more than fail: each link insists on its key.
"""

import ipaddress
import json
import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from p2pcards import wire
from p2pcards.net.addresses import PHONE_PORTS, Address
from p2pcards.net.frames import VERSION
from p2pcards.store.home import Home
from p2pcards.table import Lobby, TableInfo, Tables
from p2pcards.wire import Bytes32, Record, Word

_SETTING = "laptops"
_MOST_HOSTS = 2
_LOCAL_NETWORKS = [
    ipaddress.ip_network(each)
    for each in (
        *("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16"),
        *("100.64.0.0/10", "169.254.0.0/16", "127.0.0.0/8"),
    )
]

_NARROW_DIALS = 2
"""After so many, the rarer ports are tried as well."""
_FIRST_PAUSE_SECONDS, _GROWTH, _LONGEST_PAUSE_SECONDS = 0.25, 1.3, 60.0
_LASTING_SECONDS = 15.0
"""A link that has lasted so long was a good one, and the pauses start afresh."""


def is_local(address: Address) -> bool:
    return any(address.ip in network for network in _LOCAL_NETWORKS)


class _Laptop(Record, frozen=True):
    """A `_Laptop` is the latest that we have heard of where one key answers."""

    key: Bytes32
    fingerprint: Bytes32
    scanned: Address | None
    listed_hosts: tuple[Word, ...]
    """A lobby gives these, but not the port for phones."""


@dataclass
class _Dials:
    """`_Dials` counts the attempts at one laptop since its last good link."""

    count: int = 0
    next_at: float = -math.inf
    answered_at: float = math.inf


class Laptops:
    """`Laptops` are the app's `Places`. They are stored, so a reload needs no new scan.

    Chromium allows a page about 500 connections, so the pauses between dials grow to a minute.
    """

    def __init__(self, home: Home, clock: Callable[[], float]) -> None:
        self._home, self._clock = home, clock
        self._known: dict[bytes, _Laptop] = {}
        self._dials: dict[bytes, _Dials] = {}
        with suppress(wire.Malformed, TypeError):
            stored = wire.decode(home.setting(_SETTING), tuple[_Laptop, ...])
            self._known = {each.key: each for each in stored}

    def note_scan(self, key: bytes, fingerprint: bytes, address: Address) -> None:
        self._keep(_Laptop(key, fingerprint, address, ()))
        self._dials.pop(key, None)

    def start_afresh(self) -> None:
        """Dial at once next time, as when the player has come back to the screen."""
        self._dials.clear()

    def to_try(self, key: bytes, addresses: Sequence[Address]) -> str | None:
        """Return what ``frontend/join/channel.js`` needs. The lobbies have told us `addresses`."""
        laptop, now = self._known.get(key), self._clock()
        if laptop is None or now < (dials := self._dials.setdefault(key, _Dials())).next_at:
            return None
        candidates = _candidates(laptop, is_wide=dials.count >= _NARROW_DIALS)
        pause = _FIRST_PAUSE_SECONDS * _GROWTH ** min(dials.count, 100)
        self._dials[key] = _Dials(dials.count + 1, now + min(pause, _LONGEST_PAUSE_SECONDS))
        return json.dumps(
            {
                "version": VERSION,
                "key": key.hex(),
                "fingerprint": laptop.fingerprint.hex(),
                "candidates": [(each.host, each.port) for each in candidates],
            }
        )

    def note_answer(self, key: bytes, place: str) -> Address:
        self._dials.setdefault(key, _Dials()).answered_at = self._clock()
        return Address(*json.loads(place)["candidates"][0])

    def note_loss(self, key: bytes) -> None:
        if dials := self._dials.get(key):
            if self._clock() - dials.answered_at >= _LASTING_SECONDS:
                del self._dials[key]
            dials.answered_at = math.inf

    def note_frame(self, frame: Record) -> None:
        match frame:
            case Tables(listings):
                for listing in listings:
                    self.note_frame(listing)
            case TableInfo(laptops=laptops):
                for each in laptops:
                    self._note_listed(each.key, each.fingerprint, each.addresses)
            case Lobby(people=people):
                for person in people:
                    self._note_listed(person.key, person.fingerprint, person.addresses)

    def _note_listed(self, key: bytes, fingerprint: bytes, addresses: Sequence[Address]) -> None:
        hosts = tuple(dict.fromkeys(each.host for each in addresses if is_local(each)))
        if hosts and len(fingerprint) == 32:
            scanned = self._known[key].scanned if key in self._known else None
            self._keep(_Laptop(key, fingerprint, scanned, hosts[:_MOST_HOSTS]))

    def _keep(self, laptop: _Laptop) -> None:
        if self._known.get(laptop.key) != laptop:
            others = [each for each in self._known.values() if each.key != laptop.key]
            self._known = {each.key: each for each in [*others, laptop][-wire.MAX_ITEMS :]}
            self._home.set(_SETTING, wire.encode(tuple(self._known.values())))


def _candidates(laptop: _Laptop, is_wide: bool) -> list[Address]:
    """List where a laptop may be. A browser tries all at once, and only that laptop answers."""
    scanned = [laptop.scanned] if laptop.scanned else []
    hosts = [*(each.host for each in scanned), *laptop.listed_hosts]
    ports = [*(each.port for each in scanned), *PHONE_PORTS[: None if is_wide else 2]]
    return [*dict.fromkeys(Address(host, port) for port in ports for host in hosts)]
