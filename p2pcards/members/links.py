"""This module defines the signed links between two keys of one person."""

import hashlib
from typing import Annotated

import msgspec

from p2pcards import wire
from p2pcards.crypto.signing import is_signed, is_sound_key
from p2pcards.text.safety import MAX_NAME, is_plain
from p2pcards.wire import Bytes32, Bytes64, Record, Word

NONCE_BYTES = 8


class _Statement(Record, frozen=True):
    """A `_Statement` says that two keys are one person's."""

    old: Bytes32
    new: Bytes32
    name: Word
    """The person went by this name. It is only shown."""
    made: Annotated[int, msgspec.Meta(ge=0, lt=2**34)]
    nonce: Annotated[bytes, msgspec.Meta(min_length=NONCE_BYTES, max_length=NONCE_BYTES)]
    """With a fresh nonce, two keys can be linked again after an undoing."""

    def __post_init__(self) -> None:
        are_two_keys = self.old != self.new and is_sound_key(self.old) and is_sound_key(self.new)
        if not (are_two_keys and is_plain(self.name, MAX_NAME)):
            raise ValueError("not two keys and a name")


class Moved(_Statement, frozen=True, tag="p2pcards/moved"):
    """`Moved` is what both keys sign when a person goes on with another device."""


class Vouched(_Statement, frozen=True, tag="p2pcards/vouched"):
    """`Vouched` is what a host signs when it recognises a person under a new key."""

    by: Bytes32


class Undoing(Record, frozen=True):
    """An `Undoing` takes a link back for good. Either key may sign it, or whoever vouched."""

    key: Bytes32
    signature: Bytes64


class KeyLink(Record, frozen=True, tag="p2pcards/link"):
    """A `KeyLink` is a statement with its signatures, and with its undoing if it has one."""

    statement: Moved | Vouched
    signatures: tuple[Bytes64, ...]
    undoing: Undoing | None = None

    @property
    def id(self) -> bytes:
        """A link keeps its id when it is undone."""
        return hashlib.sha256(wire.encode(self.statement)).digest()

    @property
    def keys(self) -> tuple[bytes, bytes]:
        """These are the old key and the new."""
        return self.statement.old, self.statement.new

    @property
    def voucher(self) -> bytes | None:
        """A link that the two keys signed themselves has no voucher."""
        return self.statement.by if isinstance(self.statement, Vouched) else None

    @property
    def undoing_words(self) -> bytes:
        return wire.encode(("p2pcards/undone", self.id))

    def may_be_undone_by(self, key: bytes) -> bool:
        return key in (*self.keys, self.voucher)

    def is_genuine(self) -> bool:
        """Check every signature. Whether a voucher's word counts is another question."""
        signers, words = (self.voucher,) if self.voucher else self.keys, wire.encode(self.statement)
        if len(signers) != len(self.signatures):
            return False
        if not all(map(is_signed, signers, [words] * len(signers), self.signatures)):
            return False
        undoing = self.undoing
        return undoing is None or (
            self.may_be_undone_by(undoing.key)
            and is_signed(undoing.key, self.undoing_words, undoing.signature)
        )


class MoveOffer(Record, frozen=True, tag="move"):
    """A `MoveOffer` is a move that only the old key has signed. It joins nothing yet."""

    statement: Moved
    signature: Bytes64

    def is_genuine(self) -> bool:
        return is_signed(self.statement.old, wire.encode(self.statement), self.signature)
