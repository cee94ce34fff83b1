"""This module holds a table's reactions, which travel as chat messages but are never stored.

Everybody, the sender too, shows a reaction only once the host has passed it on. So the host's limit
holds on every screen.
"""

from collections import Counter, deque
from typing import Literal, NamedTuple

from p2pcards.match.charter import TableId
from p2pcards.table.frames import ChatMessage, require_name
from p2pcards.wire import Bytes32, Count, Record, Word

ReactionKind = Literal["nice", "laugh", "wow", "oops"]

LEAST_GAP_SECONDS = 1.5
"""The host drops a reaction that comes sooner than this after its sender's last."""
MOST_KEPT = 32
MAX_REACTIONS = 5000
"""A table takes at most so many from one key."""


class Reacted(Record, frozen=True, tag="p2pcards/reaction"):
    """`Reacted` is the payload of a `ChatMessage` that carries a reaction."""

    table: TableId
    key: Bytes32
    name: Word
    serial: Count
    kind: ReactionKind

    def __post_init__(self) -> None:
        require_name(self.name)


class Reaction(NamedTuple):
    """A `Reaction` is one that the host has passed on, with the time at which we took it in."""

    number: int
    at: float
    reacted: Reacted
    message: ChatMessage


class Reactions:
    """`Reactions` keeps the latest of a table's reactions, in order."""

    def __init__(self) -> None:
        self.count = 0
        self._latest: deque[Reaction] = deque(maxlen=MOST_KEPT)
        self._arrived: dict[bytes, tuple[Reacted, ChatMessage]] = {}
        self._taken: set[Reacted] = set()
        self._count_by_key = Counter[bytes]()
        self._last_at: dict[bytes, float] = {}

    def hear(self, reacted: Reacted, message: ChatMessage) -> None:
        """Hold a checked reaction until `take_in` is told the time."""
        if reacted not in self._taken and self._count_by_key[reacted.key] < MAX_REACTIONS:
            self._arrived.setdefault(reacted.key, (reacted, message))

    def take_in(self, now: float, as_host: bool) -> None:
        for key, (reacted, message) in self._arrived.items():
            if as_host and key in self._last_at and now < self._last_at[key] + LEAST_GAP_SECONDS:
                continue
            self._latest.append(Reaction(self.count, now, reacted, message))
            self.count += 1
            self._taken.add(reacted)
            self._count_by_key[key] += 1
            self._last_at[key] = now
        self._arrived.clear()

    def since(self, count: int) -> list[Reaction]:
        """Return those that came after the first so many."""
        return [reaction for reaction in self._latest if reaction.number >= count]
