"""What this peer must remember about a match, beyond its messages and keys, to run or resume it."""

from random import Random

import msgspec

from p2pcards import wire
from p2pcards.crypto.elgamal import SecretKey
from p2pcards.crypto.group import random_scalar
from p2pcards.match.charter import Charter, TableId
from p2pcards.net.addresses import Addresses
from p2pcards.table.frames import Secret
from p2pcards.table.invite import Found
from p2pcards.wire import Count, Record


class OwnSeat(Record, frozen=True):
    """A seat that this peer signs for."""

    seat: Count
    sibling: Count
    """0 for the home's own identity, and n for the nth derived from it."""
    bot: str | None


class MatchSetup(Record, frozen=True):
    """Stored in the home, so a new field goes last and has a default."""

    charter: Charter
    table: TableId
    secret: Secret
    own_seats: tuple[OwnSeat, ...]
    """The user's first, then those of our bots. Empty for a spectator."""
    contacts: tuple[Addresses, ...]
    """Of each of the `peers`."""
    unused_games: Count = 1
    unused_losses: tuple[Count, ...] = ()
    number: Count = 1
    unused_resigning: bool = False
    agreed: tuple[tuple[Count, tuple[Count, ...]], ...] = ()
    """Each time that we agreed to go on without some seats: the step, and those seats."""
    unused_evening: bool = False
    is_relay: bool = False
    """We keep its log though our user has no seat."""
    host: Count | None = None
    """Which of the `peers` gathered the others."""
    clock: tuple[Count, Count] | None = None
    """A step at which one of our seats was due, and the seconds that it has used there."""

    @property
    def id(self) -> bytes:
        """The match's."""
        return self.charter.id

    @property
    def bot(self) -> str | None:
        """Who played the user's seat when the match began."""
        return next((own.bot for own in self.own_seats if not own.sibling), None)

    @property
    def seat(self) -> int | None:
        """The user's. None for a spectator or a relay."""
        return next((own.seat for own in self.own_seats if not own.sibling), None)

    @property
    def is_kept(self) -> bool:
        """A spectator stores nothing, and passes nothing on."""
        return bool(self.own_seats) or self.is_relay

    @property
    def peers(self) -> list[bytes]:
        """The seats' keys, and then the relays'."""
        return [*self.charter.keys, *self.charter.relay_keys]

    @property
    def hub(self) -> int:
        """The `host`, which earlier releases didn't store: it was the relay, or else seat 0."""
        if self.host is not None:
            return self.host
        return len(self.charter.members) if self.charter.relay_keys else 0

    def place_of(self, key: bytes) -> int | None:
        """Among the `peers`."""
        return self.peers.index(key) if key in self.peers else None

    def is_at(self, found: Found) -> bool:
        return self.table == found.info.id and found.invite.host in self.peers

    def fresh_deck_keys(self, rng: Random) -> dict[int, SecretKey]:
        return {own.seat: SecretKey(random_scalar(rng)) for own in self.own_seats}

    def encode(self) -> bytes:
        """All but the charter, which the home keeps beside it."""
        return wire.encode(msgspec.structs.astuple(self)[1:])

    @classmethod
    def decode(cls, charter: Charter, data: bytes) -> "MatchSetup":
        """Raises `wire.Malformed`."""
        # msgspec would take no subclass, such as a charter with a relay.
        plain = Charter(
            charter.protocol, charter.game, charter.rules, charter.options, charter.members
        )
        setup: MatchSetup = msgspec.structs.replace(
            wire.decode_stored(data, cls, plain), charter=charter
        )
        seats, own = len(charter.members), {each.seat for each in setup.own_seats}
        fits = len(setup.contacts) == len(setup.peers) > setup.hub
        is_ours = own <= set(range(seats)) and len(own) == len(setup.own_seats) and setup.is_kept
        if not (fits and is_ours):
            raise wire.Malformed("it doesn't fit the charter")
        return setup
