"""This module joins keys into people. Every score, history and ranking asks it.

Keys that any path of links connects are one person's, whichever way the links point. So a key with
two successors and a cycle need no rule of their own, and the order of arrival never matters.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from p2pcards.members.links import KeyLink

MOST_LINKS = 20_000
"""A home takes so many links from others, and `standings` reads so many files of them."""


class _Step(NamedTuple):
    """A `_Step` leads from an old key to a new one. Steps sort by their time."""

    made: float
    old: bytes
    new: bytes


class _Person(NamedTuple):
    """A `_Person` is a set of keys, one of which stands for them all."""

    key: bytes
    keys: frozenset[bytes]


class Members:
    """`Members` says which keys are one person's. It believes every link that it is given."""

    def __init__(
        self, links: Iterable[KeyLink] = (), pairs: Iterable[tuple[bytes, bytes]] = ()
    ) -> None:
        """Each of `pairs` is an old key and a new one, joined on the user's own word."""
        self._links: dict[bytes, list[KeyLink]] = defaultdict(list)
        self._steps: dict[bytes, list[_Step]] = defaultdict(list)
        self._people: dict[bytes, _Person] = {}
        for link in links:
            self._links[link.statement.old].append(link)
            self._add(_Step(link.statement.made, *link.keys))
        for pair in pairs:
            self._add(_Step(math.inf, *pair))

    def key_of(self, key: bytes) -> bytes:
        """Return the key that stands for this key's person: the latest that has no successor."""
        return self._person(key).key if key in self._steps else key

    def keys_of(self, key: bytes) -> frozenset[bytes]:
        """Return all the keys of this key's person, itself included."""
        return self._person(key).keys

    def links_of(self, keys: Iterable[bytes]) -> list[KeyLink]:
        """Return the links of these keys' people, the latest first."""
        everybody = {each for key in set(map(self.key_of, keys)) for each in self.keys_of(key)}
        links = [link for key in sorted(everybody) for link in self._links.get(key, ())]
        return sorted(links, key=lambda link: -link.statement.made)

    def _add(self, step: _Step) -> None:
        self._steps[step.old].append(step)
        self._steps[step.new].append(step)

    def _person(self, key: bytes) -> _Person:
        if key not in self._steps:
            return _Person(key, frozenset([key]))
        if key not in self._people:
            keys, unvisited, steps = {key}, [key], set[_Step]()
            while unvisited:
                for step in self._steps[unvisited.pop()]:
                    steps.add(step)
                    unvisited += {step.old, step.new} - keys
                    keys |= {step.old, step.new}
            succeeded = {step.old for step in steps}
            latest = max(steps, key=lambda step: (step.new not in succeeded, step))
            self._people |= dict.fromkeys(keys, _Person(latest.new, frozenset(keys)))
        return self._people[key]


class KeyLinks:
    """`KeyLinks` is a set of genuine links that only grows. Once undone, a link stays so."""

    def __init__(self, links: Iterable[KeyLink] = ()) -> None:
        self.edition = 0
        """The edition rises at each change."""
        self._by_id: dict[bytes, KeyLink] = {}
        self._members: dict[tuple[frozenset[bytes], bool], Members] = {}
        for link in links:
            self.add(link)

    def __iter__(self) -> Iterator[KeyLink]:
        return iter(self._by_id.values())

    def __len__(self) -> int:
        return len(self._by_id)

    def get(self, link_id: bytes) -> KeyLink | None:
        return self._by_id.get(link_id)

    def is_news(self, link: KeyLink) -> bool:
        held = self.get(link.id)
        return held is None or (held.undoing is None and link.undoing is not None)

    def add(self, link: KeyLink) -> None:
        if self.is_news(link):
            self._by_id[link.id] = link
            self._members.clear()
            self.edition += 1

    def members(self, vouchers: Collection[bytes] = (), with_undone: bool = False) -> Members:
        """Join keys by every move, and by the links that these keys have vouched for."""
        trusted = frozenset(vouchers)
        if (trusted, with_undone) not in self._members:
            links = (link for link in self if link.voucher is None or link.voucher in trusted)
            standing = (link for link in links if with_undone or not link.undoing)
            self._members[trusted, with_undone] = Members(standing)
        return self._members[trusted, with_undone]

    def keys_moved_with(self, key: bytes) -> frozenset[bytes]:
        """Return this key and those that moves join to it. A home trusts its own as vouchers."""
        return self.members().keys_of(key)
