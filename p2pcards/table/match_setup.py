"""What this peer must remember about a match, beyond its messages and keys, to run or resume it."""

from random import Random

import msgspec

from p2pcards import wire
from p2pcards.crypto.elgamal import SecretKey
from p2pcards.crypto.group import random_scalar
from p2pcards.match.charter import Charter
from p2pcards.net.addresses import Addresses
from p2pcards.table.frames import Secret, Sit, Start, TableId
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
    games: Count
    """How many matches are planned at this table."""
    losses: tuple[Count, ...]
    """By seat, in this table's earlier matches."""
    number: Count = 1
    resigning: bool = False
    """The user has resigned, which takes effect at their next turn."""

    @property
    def id(self) -> bytes:
        """The match's."""
        return self.charter.id

    @property
    def bot(self) -> str | None:
        """Who played the user's seat when the match began."""
        return self.own_seats[0].bot

    @property
    def seat(self) -> int | None:
        """The user's. None for a spectator."""
        if not self.own_seats:
            return None
        return self.own_seats[0].seat

    @property
    def is_last_planned(self) -> bool:
        return self.number >= self.games

    def is_at(self, found: Found) -> bool:
        return (self.charter.keys[0], self.table) == (found.invite.host, found.info.id)

    def fresh_deck_keys(self, rng: Random) -> dict[int, SecretKey]:
        return {own.seat: SecretKey(random_scalar(rng)) for own in self.own_seats}

    def start_missed_by(self, key: bytes, sit: Sit) -> Start | None:
        """A guest who was away as its match started sits again, and is sent `start` again."""
        for member in self.charter.members:
            if (member.key, member.nonce) == (key, sit.nonce):
                return Start(self.charter, self.contacts, 1)
        return None

    def encode(self) -> bytes:
        """All but the charter, which the home keeps beside it."""
        return wire.encode(msgspec.structs.astuple(self)[1:])

    @classmethod
    def decode(cls, charter: Charter, data: bytes) -> "MatchSetup":
        """Raises `wire.Malformed`."""
        setup: MatchSetup = wire.decode_stored(data, cls, charter)
        seats, own = len(charter.members), {each.seat for each in setup.own_seats}
        fits = len(setup.contacts) == len(setup.losses) == seats and own <= set(range(seats))
        if not (fits and setup.games and 0 < len(own) == len(setup.own_seats)):
            raise wire.Malformed("it doesn't fit the charter")
        return setup
