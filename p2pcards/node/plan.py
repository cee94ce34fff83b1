"""What this peer must remember about a match, beyond its charter, to run or resume it."""

import secrets
from typing import NamedTuple

import msgspec

from p2pcards import wire
from p2pcards.crypto.elgamal import SecretKey
from p2pcards.crypto.group import random_scalar
from p2pcards.match.charter import Charter
from p2pcards.net.addresses import Addresses
from p2pcards.node.frames import Secret, TableId
from p2pcards.store.home import Home, StoredMatch
from p2pcards.wire import Count, Record


class LocalSeat(Record, frozen=True):
    seat: Count
    sibling: Count
    """0 for the home's own identity, and n for the nth derived from it."""
    bot: str | None


class Plan(Record, frozen=True):
    """Stored in the home, so a new field goes last and has a default."""

    table: TableId
    secret: Secret
    local: tuple[LocalSeat, ...]
    """Our own seat first, then those of our bots. Empty for a spectator."""
    contacts: tuple[Addresses, ...]
    games: Count
    losses: tuple[Count, ...]
    """By seat, in this table's earlier matches."""
    number: Count = 1

    @property
    def seat(self) -> int | None:
        return self.local[0].seat if self.local else None


class Fixture(NamedTuple):
    """A match that is ready to run."""

    charter: Charter
    plan: Plan

    @classmethod
    def recall(cls, home: Home, stored: StoredMatch) -> "Fixture":
        try:
            return cls(stored.charter, msgspec.msgpack.decode(stored.plan, type=Plan))
        except (msgspec.DecodeError, TypeError):
            raise home.damaged() from None

    def store(self, home: Home) -> "Fixture":
        """Make fresh deck keys for our seats, and put them on disk before any is used."""
        rng = secrets.SystemRandom()
        keys = {local.seat: SecretKey(random_scalar(rng)) for local in self.plan.local}
        home.add_match(self.charter, wire.encode(self.plan), keys)
        return self
