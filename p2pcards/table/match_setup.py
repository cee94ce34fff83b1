"""This module defines what a peer needs, beyond messages and keys, to run or resume a match."""

from random import Random

import msgspec

from p2pcards import wire
from p2pcards.bots.ladder import level_name
from p2pcards.crypto.elgamal import SecretKey
from p2pcards.crypto.group import random_scalar
from p2pcards.match.charter import Charter, TableId
from p2pcards.net.addresses import Addresses
from p2pcards.table.frames import Secret
from p2pcards.table.invite import Found
from p2pcards.wire import Count, Record, Word


class OwnSeat(Record, frozen=True):
    """An `OwnSeat` is a seat that this peer signs for: the user's, or one of our bots'."""

    seat: Count
    sibling: Count
    """This is 0 for the home's own identity, and n for the nth derived from it."""
    bot: str | None


class MatchSetup(Record, frozen=True):
    """A `MatchSetup` holds a match's charter, our seats in it, and where its peers are.

    It is stored in the home, so a new field goes last and has a default.
    """

    charter: Charter
    table: TableId
    secret: Secret
    own_seats: tuple[OwnSeat, ...]
    """The user's seat comes first, and then those of our bots. A spectator has none."""
    contacts: tuple[Addresses, ...]
    """These are the addresses of each of the `peers`."""
    unused_games: Count = 1
    unused_losses: tuple[Count, ...] = ()
    number: Count = 1
    unused_resigning: bool = False
    agreed: tuple[tuple[Count, tuple[Count, ...]], ...] = ()
    """This has the step and the seats for each time that we agreed to go on without some."""
    unused_evening: bool = False
    is_relay: bool = False
    """We keep the match's log though our user has no seat."""
    host: Count | None = None
    """The host has this place among the `peers`."""
    clock: tuple[Count, Count] | None = None
    """This has a step at which one of our seats was due, and the seconds that it used there."""
    is_headless: bool = False
    """No person has been at the user's seat, though its player may have no name as a `bot`."""
    timed_out: tuple[Count, ...] = ()
    """The clock made these moves for the user. Each is given by its place in the game's history."""
    levels: tuple[Word | None, ...] = ()
    """The host gave these levels for the seats that built-in bots play."""
    is_at_a_club: bool = False
    """A club's lobby links carry no match, so the mesh needs links of its own from the start."""

    @property
    def id(self) -> bytes:
        """The id is the match's."""
        return self.charter.id

    @property
    def bot(self) -> str | None:
        """This bot played the user's seat when the match began."""
        return next((own.bot for own in self.own_seats if not own.sibling), None)

    @property
    def seat(self) -> int | None:
        """This is the user's seat, or None for a spectator or a relay."""
        return next((own.seat for own in self.own_seats if not own.sibling), None)

    @property
    def is_persistent(self) -> bool:
        """A spectator stores nothing, and passes nothing on."""
        return bool(self.own_seats) or self.is_relay

    @property
    def peers(self) -> list[bytes]:
        """These are the seats' keys, and then the relays'."""
        return [*self.charter.keys, *self.charter.relay_keys]

    @property
    def host_place(self) -> int:
        """This is the `host`. A stored setup that names none means the relay, or else seat 0."""
        if self.host is not None:
            return self.host
        return len(self.charter.members) if self.charter.relay_keys else 0

    def level_at(self, seat: int) -> str | None:
        """Name a seat's level, if a built-in bot plays it. For our own we need nobody's word."""
        own = {each.seat: each.bot for each in self.own_seats}
        return level_name((dict(enumerate(self.levels)) | own).get(seat))

    def place_of(self, key: bytes) -> int | None:
        """Return a key's place among the `peers`, if it has one."""
        return self.peers.index(key) if key in self.peers else None

    def is_at(self, found: Found) -> bool:
        return self.table == found.info.id and found.invite.host in self.peers

    def fresh_deck_keys(self, rng: Random) -> dict[int, SecretKey]:
        return {own.seat: SecretKey(random_scalar(rng)) for own in self.own_seats}

    def encode(self) -> bytes:
        """Encode all but the charter, which the home keeps beside the setup."""
        return wire.encode(msgspec.structs.astuple(self)[1:])

    @classmethod
    def decode(cls, charter: Charter, data: bytes) -> "MatchSetup":
        """Decode a stored setup, or raise `wire.Malformed`."""
        # msgspec would take no subclass, such as a charter with a relay.
        plain = Charter(
            charter.protocol, charter.game, charter.rules, charter.options, charter.members
        )
        setup: MatchSetup = msgspec.structs.replace(
            wire.decode_stored(data, cls, plain), charter=charter
        )
        seats, own = len(charter.members), {each.seat for each in setup.own_seats}
        fits = len(setup.contacts) == len(setup.peers) > setup.host_place
        is_ours = (
            own <= set(range(seats)) and len(own) == len(setup.own_seats) and setup.is_persistent
        )
        if not (fits and is_ours):
            raise wire.Malformed("it doesn't fit the charter")
        return setup
