"""This module remembers whose keys a home has met, and under which names.

Anyone can type a name.
"""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import Literal

KeyStanding = Literal["you", "known", "new", "namesake"]
"""A `namesake` is a key under a name that this home knows under another."""


class KnownKeys:
    """`KnownKeys` tells our own keys, known ones and new ones apart, and spots a borrowed name."""

    def __init__(self, own: Iterable[bytes], met: Iterable[tuple[bytes, str]]) -> None:
        self._own = set(own)
        self._names = dict(met)
        self._keys_by_name = Counter(map(_as_read, self._names.values()))

    def name_of(self, key: bytes) -> str | None:
        """Return the name under which this key last signed at a table with us."""
        return self._names.get(key)

    def standing(self, name: str, key: bytes) -> KeyStanding:
        if key in self._own:
            return "you"
        if key in self._names and _as_read(self._names[key]) == _as_read(name):
            return "known"
        if self._keys_by_name[_as_read(name)]:
            return "namesake"
        return "known" if key in self._names else "new"

    def remember(self, name: str, key: bytes) -> None:
        if key in self._names:
            self._keys_by_name[_as_read(self._names[key])] -= 1
        self._names[key] = name
        self._keys_by_name[_as_read(name)] += 1


def _as_read(name: str) -> str:
    """Return the name without the differences that nobody would take for another person."""
    letters = (char for char in name if unicodedata.category(char) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", "".join(letters)).casefold().split())
