"""The people at a table, as its keeper knows them, and their links."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from p2pcards.net.addresses import Address
from p2pcards.table.clock import Clock, Timer
from p2pcards.table.evening.frames import MAX_PEOPLE, Person
from p2pcards.table.outputs import LinkEnd

AWAY_SECONDS = 15.0
"""How long somebody who has lost their link keeps their chair, and so holds up the next deal."""


@dataclass(eq=False)
class Attendee:
    name: str
    key: bytes
    kind: Literal["person", "headless", "bot"] = "person"
    addresses: tuple[Address, ...] = ()
    is_ours: bool = False
    """The keeper's own user, or one of its bots."""
    link: LinkEnd | None = None
    nonce: bytes | None = None
    """For the next deal, once they are ready."""
    last_nonce: bytes = b""
    absence: Timer = field(default_factory=Timer)

    @property
    def is_here(self) -> bool:
        return self.is_ours or self.link is not None

    @property
    def is_ready(self) -> bool:
        return self.kind == "bot" or (self.is_here and self.nonce is not None)

    def described(self, chair: int | None) -> Person:
        status: Literal["ready", "here", "away"] = "here" if self.is_here else "away"
        status = "ready" if self.is_ready else status
        return Person(self.name, self.key, self.kind, self.addresses, chair, status)


class Company:
    """Whoever is away stays in the list, since they may be keeping the table elsewhere."""

    def __init__(self) -> None:
        self._by_key: dict[bytes, Attendee] = {}

    def __iter__(self) -> Iterator[Attendee]:
        return iter(list(self._by_key.values()))

    def __getitem__(self, key: bytes) -> Attendee:
        return self._by_key[key]

    def get(self, key: bytes) -> Attendee | None:
        return self._by_key.get(key)

    def on(self, link: LinkEnd) -> Attendee | None:
        attendee = self.get(link.key)
        return attendee if attendee and attendee.link is link else None

    def add(self, attendee: Attendee) -> None:
        self._by_key[attendee.key] = attendee

    def remove(self, key: bytes) -> None:
        self._by_key.pop(key, None)

    def make_room(self, seated: list[bytes]) -> bool:
        if len(self._by_key) >= MAX_PEOPLE:
            away = (each.key for each in self if not each.is_here and each.key not in seated)
            self.remove(next(away, b""))
        return len(self._by_key) < MAX_PEOPLE

    def present(self, clock: Clock) -> list[bytes]:
        """With those who have been away for only a moment."""
        for attendee in self:
            if attendee.is_here:
                attendee.absence.reset()
        return [a.key for a in self if a.is_here or not a.absence.has_run(AWAY_SECONDS, clock)]
