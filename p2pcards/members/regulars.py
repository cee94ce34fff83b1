"""This module keeps track of who sat in a home's finished matches, and under which names."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from p2pcards.match.charter import Charter
from p2pcards.names import as_read, unmarked


class Regular(NamedTuple):
    """A `Regular` is somebody who has played in a home's matches, under one key or several."""

    name: str
    key: bytes
    matches: int
    last_played: float


class Regulars:
    """`Regulars` is an index of a home's finished matches, by key and by name."""

    def __init__(self) -> None:
        self.edition = 0
        """The edition rises at each change."""
        self._started: dict[bytes, float] = {}
        self._matches: dict[bytes, list[bytes]] = defaultdict(list)
        self._latest: dict[bytes, tuple[float, str]] = {}
        self._by_name: dict[str, set[bytes]] = defaultdict(set)

    def __contains__(self, match: bytes) -> bool:
        return match in self._started

    @property
    def keys(self) -> Collection[bytes]:
        """These keys have had a seat."""
        return self._latest.keys()

    def note(self, match: bytes, charter: Charter, started: float) -> None:
        if match in self:
            return
        self._started[match] = started
        self.edition += 1
        for key in (*charter.keys, *charter.relay_keys):
            self._matches[key].append(match)
        for member in charter.members:
            earlier, now = self._latest.get(member.key), (started, unmarked(member.name))
            self._latest[member.key] = max(now, earlier or now)
            if earlier is None or earlier[1] != now[1]:
                self._by_name[as_read(now[1])].add(member.key)

    def named(self, name: str) -> Collection[bytes]:
        """Return the keys that have played under this name, in their own seat or a lent one."""
        return self._by_name.get(as_read(unmarked(name)), ())

    def matches_of(self, keys: Iterable[bytes]) -> list[bytes]:
        """Return the matches that these keys sat in or relayed, newest first."""
        matches = {match for key in keys for match in self._matches.get(key, ())}
        return sorted(matches, key=lambda match: (-self._started[match], match))

    def described(self, key: bytes, keys: Collection[bytes]) -> Regular:
        """Describe the person who has these keys, one of which must have had a seat."""
        last_played, name = max(self._latest[each] for each in keys if each in self._latest)
        return Regular(name, key, len(self.matches_of(keys)), last_played)
