"""This module holds the host's record of the people at its table, and of their links."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from p2pcards.net.addresses import Address
from p2pcards.table.clock import Clock, Timer
from p2pcards.table.frames import MAX_PEOPLE, Kind, Person, PersonStatus
from p2pcards.table.outputs import LinkEnd

AWAY_SECONDS = 15.0
"""Somebody who has lost their link keeps their chair so long, and holds up the next match."""


@dataclass(eq=False)
class Attendee:
    """An attendee is a guest, the host's own user, or one of its bots."""

    name: str
    key: bytes
    kind: Kind = "person"
    addresses: tuple[Address, ...] = ()
    is_ours: bool = False
    link: LinkEnd | None = None
    token: bytes = b""
    nonce: bytes | None = None
    """An attendee has a nonce for the next match once they are ready."""
    has_left: bool = False
    """A fixed line-up keeps the chair of somebody who has left for good."""
    absence: Timer = field(default_factory=Timer)
    level: str | None = None
    fingerprint: bytes = b""
    uses_app: bool = False

    @property
    def is_here(self) -> bool:
        return self.is_ours or self.link is not None

    @property
    def is_ready(self) -> bool:
        return self.kind == "bot" or (self.is_here and self.nonce is not None)

    @property
    def status(self) -> PersonStatus:
        if self.is_here:
            return "ready" if self.is_ready else "here"
        return "left" if self.has_left else "away"

    def described(self, chair: int | None) -> Person:
        who = self.name, self.key, self.kind, self.addresses
        return Person(*who, chair, self.status, self.level, self.fingerprint, self.uses_app)


class Roster:
    """A `Roster` holds a host's attendees, by key.

    Whoever is away stays on it, since they may be hosting the table elsewhere.
    """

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
            away = (
                each.key for each in self.players if not each.is_here and each.key not in seated
            )
            self.remove(next(away, b""))
        return len(self._by_key) < MAX_PEOPLE

    @property
    def players(self) -> list[Attendee]:
        return [attendee for attendee in self if attendee.kind != "node"]

    def present(self, clock: Clock) -> list[bytes]:
        """Return the players who are here, or have been away for only a moment."""
        for attendee in self:
            if attendee.is_here:
                attendee.absence.reset()
        return [
            each.key
            for each in self.players
            if each.is_here or not each.absence.has_run(AWAY_SECONDS, clock)
        ]
