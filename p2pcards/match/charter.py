"""This module defines the charter, which says who plays what. Its hash is the match's id."""

import functools
import hashlib
from collections.abc import Iterable, Sequence
from typing import Annotated

import msgspec

from p2pcards import wire
from p2pcards.crypto.signing import is_sound_key
from p2pcards.errors import BadInput, OtherRules
from p2pcards.games import engine
from p2pcards.games.contract import Game, Teams
from p2pcards.games.digest import is_a_plug_in
from p2pcards.games.registry import find_game
from p2pcards.games.versions import as_chartered, clock_of
from p2pcards.text.safety import MAX_NAME, is_plain
from p2pcards.wire import Bytes32, Count, Record, Word

PROTOCOL = 3
"""The version rises with any change to what is valid. Every earlier version stays valid too."""

MAX_SEATS = 8

TableId = Annotated[bytes, msgspec.Meta(min_length=4, max_length=4)]


class Member(Record, frozen=True):
    """A `Member` is one seat's entry in a charter: a name, a signing key and a fresh nonce."""

    name: Word
    key: Bytes32
    nonce: Bytes32

    def __post_init__(self) -> None:
        _check_member(self.name, self.key)


@functools.lru_cache(maxsize=256)  # The same few people are in every match of a history.
def _check_member(name: str, key: bytes) -> None:
    if not is_plain(name, MAX_NAME):
        raise BadInput("A name takes 1 to 32 characters, and no control characters.")
    if not is_sound_key(key):
        raise BadInput("A seat's key is one under which anyone could sign.")


class Charter(Record, frozen=True, tag="p2pcards/charter"):
    """A `Charter` says who plays what. These fields are in every version; subclasses add more."""

    protocol: Count
    game: Word
    rules: Count
    options: dict[Word, Count | Word]
    members: Annotated[tuple[Member, ...], msgspec.Meta(min_length=2, max_length=MAX_SEATS)]

    @property
    def id(self) -> bytes:
        return hashlib.sha256(wire.encode(self)).digest()

    @property
    def terms(self) -> tuple[str, int, dict[str, int | str]]:
        """The terms are the game, the version of its rules, and the options."""
        return self.game, self.rules, self.options

    @property
    def names(self) -> list[str]:
        return [member.name for member in self.members]

    @property
    def keys(self) -> list[bytes]:
        return [member.key for member in self.members]

    @property
    def relay_keys(self) -> tuple[bytes, ...]:
        """The relays hold no seat, and pass the seats' messages on."""
        return ()

    @property
    def host_key(self) -> bytes:
        """This is the node that founded the table, or else the host, who has no seat or seat 0."""
        return self.relay_keys[-1] if self.relay_keys else self.members[0].key

    def devices_of(self, seats: Iterable[int]) -> set[int]:
        """Return the devices that hold these seats, each named by its lowest seat."""
        return set(seats)

    @property
    def has_early_seals(self) -> bool:
        return self.protocol >= 2

    @property
    def has_witnesses(self) -> bool:
        """Version 3 also counts majorities in devices, and has void matches."""
        return self.protocol >= 3

    @property
    def first_dealt_step(self) -> int:
        """The keys, the coin and a shuffle by each seat come before any card is dealt."""
        return len(self.members) + 2

    @property
    def teams(self) -> Teams:
        """Return the teams, or none if we can't play by this charter, as when its game is gone."""
        try:
            return engine.teams(self.new_game())
        except BadInput:
            return ()

    def new_game(self) -> Game:
        """Return the game at its start. Raise `BadInput` if we can't play by this charter."""
        if not 1 <= self.protocol <= PROTOCOL:
            raise OtherRules(
                "That match uses version {theirs} of the protocol, and this program has version "
                "{ours}. Upgrade whichever is older.",
                theirs=self.protocol,
                ours=PROTOCOL,
            )
        if len(set(self.keys)) < len(self.members):
            raise BadInput("Two seats of that match have the same key.")
        game = self._chartered_game()
        if isinstance(self, TableCharter) != self.has_witnesses:
            raise BadInput("That match's charter is not of the version that it says.")
        if self.protocol == 1 and (clock_of(game) or self.relay_keys):
            raise BadInput("That match has a clock or a relay, which its protocol has not.")
        return game

    def _chartered_game(self) -> Game:
        rules = find_game(self.game, self.rules)
        try:
            game = self._started(rules)
            if (game.name, *as_chartered(rules, game.options)) != self.terms:
                raise BadInput("That match does not spell out its game and every option.")
        except BadInput as error:
            if is_a_plug_in(rules):  # Its seats and options may have changed since.
                raise OtherRules(error.text) from None
            raise
        return game

    def _started(self, rules: type[Game]) -> Game:
        try:
            return rules(len(self.members), self.options)
        except BadInput as error:
            if is_a_plug_in(rules):
                raise  # Its words say what has changed.
            # The game's own words are for whoever is typing the options.
            raise BadInput(
                "That match has seats or options that its game doesn't allow."
            ) from error

    def _check_relays(self) -> None:
        if not (relays := self.relay_keys):
            return
        are_new = len({*relays} - {*self.keys}) == len(relays)
        if not (are_new and all(map(is_sound_key, relays))):
            raise BadInput("That match's relay has an unsound key, or a seat's.")


class RelayedCharter(Charter, frozen=True):
    """A `RelayedCharter` is a charter of version 2 that names a relay."""

    relay: Bytes32

    def __post_init__(self) -> None:
        self._check_relays()

    @property
    def relay_keys(self) -> tuple[bytes, ...]:
        return (self.relay,)


class TableCharter(Charter, frozen=True):
    """A `TableCharter`, of version 3, also names its table and says which seats share a device."""

    table: TableId
    number: Annotated[int, msgspec.Meta(ge=1, lt=2**31)]
    devices: tuple[Count, ...]
    """This gives, for each seat, the lowest seat that its device holds."""
    relays: Annotated[tuple[Bytes32, ...], msgspec.Meta(max_length=2)]

    def __post_init__(self) -> None:
        self._check_relays()
        if len(self.devices) != len(self.members) or self.devices != _by_lowest_seat(self.devices):
            raise BadInput("That match does not give each seat its device.")

    @property
    def relay_keys(self) -> tuple[bytes, ...]:
        return self.relays

    def devices_of(self, seats: Iterable[int]) -> set[int]:
        return {self.devices[seat] for seat in seats}


def draw_up(
    game: Game,
    members: tuple[Member, ...],
    table: bytes = bytes(4),
    number: int = 1,
    holders: Sequence[object] = (),
    relays: tuple[bytes, ...] = (),
) -> TableCharter:
    """Make a new match's charter. Seats with equal `holders` share a device."""
    terms = game.name, *as_chartered(type(game), game.options)
    devices = _by_lowest_seat(holders or range(len(members)))
    return TableCharter(PROTOCOL, *terms, members, table, number, devices, relays)


def _by_lowest_seat(holders: Sequence[object]) -> tuple[int, ...]:
    return tuple(map(holders.index, holders))


@functools.lru_cache(maxsize=64)
def decode_charter(encoded: bytes) -> Charter:
    """Read a charter of any version from untrusted bytes, or raise `wire.Malformed`."""
    charter: Charter = wire.decode(encoded, _kind_of(encoded))
    return charter


def stored_charter(encoded: bytes, match: object) -> Charter | None:
    """Read a stored charter, or return None if it is damaged.

    Bytes that hash to the match's id are the ones that we encoded.
    """
    if hashlib.sha256(encoded).digest() != match:
        return None
    try:
        return msgspec.msgpack.decode(encoded, type=_kind_of(encoded))
    except (ValueError, msgspec.DecodeError):
        return None


def _kind_of(encoded: bytes) -> type[Charter]:
    """The first byte says how many fields the array has."""
    kinds: dict[bytes, type[Charter]] = {b"\x97": RelayedCharter, b"\x9a": TableCharter}
    return kinds.get(encoded[:1], Charter)
