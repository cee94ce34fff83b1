"""Whose keys a home has met, and under which names. Anyone can type a name."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

KeyStanding = Literal["you", "known", "new", "namesake"]
"""A `namesake` is a key under a name that this home knows under another."""


class KnownKeys:
    def __init__(self, own: Iterable[bytes], met: Iterable[tuple[bytes, str]]) -> None:
        self._own = set(own)
        self._names = dict(met)
        self._keys_by_name = Counter(self._names.values())

    def name_of(self, key: bytes) -> str | None:
        """The name under which this key last sat at a table with us."""
        return self._names.get(key)

    def standing(self, name: str, key: bytes) -> KeyStanding:
        if key in self._own:
            return "you"
        if self.name_of(key) == name:
            return "known"
        if self._keys_by_name[name]:
            return "namesake"
        return "known" if key in self._names else "new"

    def remember(self, name: str, key: bytes) -> None:
        if key in self._names:
            self._keys_by_name[self._names[key]] -= 1
        self._names[key] = name
        self._keys_by_name[name] += 1
