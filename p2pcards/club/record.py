"""This module defines a night's record: a chain of events, each signed by the club.

It is "The record" in ``protocol/club.md``. ``night.py`` says what the events mean.
"""

import hashlib
from collections.abc import Iterator
from typing import Annotated, Literal

import msgspec

from p2pcards import wire
from p2pcards.crypto.signing import Identity, is_signed
from p2pcards.errors import P2PCardsError
from p2pcards.match.charter import MAX_SEATS, TableId
from p2pcards.table.club_notice import MOST_MEMBERS, MOST_ROUNDS
from p2pcards.text.safety import MAX_NAME, is_plain
from p2pcards.wire import Bytes32, Count, Record, Word

SUFFIX = ".night"
MOST_ENTRIES = 50_000
MOST_BYTES = 32 * 2**20
BYE = 0
"""This stands in place of a table's number."""

_MAGIC = b"p2pcards night 1\r\n\x1a\n"
_SIGNATURE_BYTES = 64

Keys = Annotated[tuple[Bytes32, ...], msgspec.Meta(min_length=1, max_length=MAX_SEATS)]
TableNumber = Annotated[int, msgspec.Meta(ge=BYE, le=MOST_MEMBERS)]
WhyOut = Literal["left", "absent", "dropped"]


class BadRecord(P2PCardsError):
    """`BadRecord` means that a night's record is damaged, forged or against the rules."""

    def __init__(self) -> None:
        super().__init__("That is not a sound record of a club night. Get a fresh copy.")


def _require_name(name: str) -> None:
    if not is_plain(name, MAX_NAME):
        raise ValueError("not plain text")


class Opened(Record, frozen=True, tag="opened"):
    """`Opened` is a record's first event, and has the night's settings."""

    club: Bytes32
    name: Word
    table: TableId
    """Every charter of the night names this as its table."""
    started: Annotated[int, msgspec.Meta(ge=0, lt=2**34)]
    """This is in seconds since 1970."""
    game: Word
    rules: Count
    options: dict[Word, Count | Word]
    seats: Annotated[int, msgspec.Meta(ge=2, le=MAX_SEATS)]
    """No table is paired with more."""
    rounds: Annotated[int, msgspec.Meta(ge=1, le=MOST_ROUNDS)]
    has_final: bool

    def __post_init__(self) -> None:
        _require_name(self.name)
        if not all(is_plain(str(each), 64) for each in (self.game, *self.options.values())):
            raise ValueError("not plain text")


class CheckedIn(Record, frozen=True, tag="checked in"):
    """`CheckedIn` enters a player, or brings one back who was out."""

    key: Bytes32
    name: Word
    bot: Word | None = None
    """A bot of the club's has its level here. It only fills tables, and is not ranked."""

    def __post_init__(self) -> None:
        _require_name(self.name)


class CheckedOut(Record, frozen=True, tag="checked out"):
    """`CheckedOut` takes a player out of the pairings. They keep their points."""

    key: Bytes32
    why: WhyOut


class Teamed(Record, frozen=True, tag="teamed"):
    """`Teamed` makes partners, and breaks up any team that one of them was in."""

    keys: Keys


class Relinked(Record, frozen=True, tag="relinked"):
    """`Relinked` says that a player goes on under a new key or, with None, takes that back."""

    old: Bytes32
    new: Bytes32 | None


class Paired(Record, frozen=True, tag="paired"):
    """`Paired` opens the next round. Its tables follow."""

    is_final: bool


class Seated(Record, frozen=True, tag="seated"):
    """`Seated` is one table of a round's pairing, or a bye."""

    table: TableNumber
    keys: Keys


class Moved(Record, frozen=True, tag="moved"):
    """`Moved` changes the pairing: it puts a player at a table that is not dealt, or on a bye."""

    key: Bytes32
    table: TableNumber
    by_hand: bool
    """The organiser did it. Otherwise too few were left at the player's table."""


class Started(Record, frozen=True, tag="started"):
    """`Started` lets the round's tables be dealt."""


class Dealt(Record, frozen=True, tag="dealt"):
    """`Dealt` names a table's match, before anybody has been sent its charter."""

    table: TableNumber
    match: Bytes32
    keys: Keys
    """These are in the order of the seats."""


class Replayed(Record, frozen=True, tag="replayed"):
    """`Replayed` lets a table be dealt again. That counts only if its match had no result."""

    table: TableNumber
    by_hand: bool


class Ended(Record, frozen=True, tag="ended"):
    """`Ended` is a record's last event."""


_OfPlayers = CheckedIn | CheckedOut | Teamed | Relinked
Event = Opened | _OfPlayers | Paired | Seated | Moved | Started | Dealt | Replayed | Ended


class _Entry(Record, frozen=True, tag="p2pcards/night"):
    """An `_Entry` is what the club signs: an event, and the hash of the entry before it."""

    previous: Bytes32
    event: Event


def signed_entry(event: Event, previous: bytes | None, club: Identity) -> bytes:
    payload = wire.encode(_Entry(_hash_of(previous), event))
    return club.sign(payload) + payload


def event_in(entry: bytes, previous: bytes | None, club: bytes | None) -> Event:
    """Check an entry. The first has no `previous`, and names the `club` itself."""
    signature, payload = entry[:_SIGNATURE_BYTES], entry[_SIGNATURE_BYTES:]
    try:
        decoded: _Entry = wire.decode(payload, _Entry)
    except wire.Malformed:
        raise BadRecord from None
    event = decoded.event
    signer = club or (event.club if isinstance(event, Opened) else b"")
    if decoded.previous != _hash_of(previous) or not is_signed(signer, payload, signature):
        raise BadRecord
    return event


def as_file(entries: list[bytes]) -> bytes:
    return _MAGIC + b"".join(len(entry).to_bytes(2) + entry for entry in entries)


def entries_in(file: bytes) -> Iterator[bytes]:
    if not file.startswith(_MAGIC) or len(file) > MOST_BYTES:
        raise BadRecord
    at = len(_MAGIC)
    while at < len(file):
        start = at + 2
        at = start + int.from_bytes(file[at:start])
        if at > len(file):
            raise BadRecord
        yield file[start:at]


def _hash_of(entry: bytes | None) -> bytes:
    return hashlib.sha256(entry).digest() if entry else bytes(32)
