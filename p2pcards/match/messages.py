"""This module defines what seats sign, and how entries chain into heads."""

import hashlib
from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, NamedTuple

import msgspec

from p2pcards import wire
from p2pcards.crypto.signing import Identity, is_signed
from p2pcards.match.charter import Charter
from p2pcards.wire import Bytes32, Bytes64, Count, Record, Word

MAX_STEPS = 20_000
MAX_PAYLOAD = 256 * 1024

StepNumber = Annotated[int, msgspec.Meta(ge=0, le=MAX_STEPS)]


class Junk(Exception):
    """`Junk` is raised for a message that no seat signed for this match. It blames nobody."""


class Signed(Record, frozen=True):
    """`Signed` is an encoded statement and its signature, as they travel and are stored."""

    payload: Annotated[bytes, msgspec.Meta(max_length=MAX_PAYLOAD)]
    signature: Bytes64


class Statement(Record, frozen=True):
    """A `Statement` is something that a seat signs.

    The tag of each kind keeps its signatures to itself.
    """

    since: ClassVar[int] = 1
    """This version of the protocol brought this kind."""

    match: Bytes32
    seat: Count


class Entry(Statement, frozen=True, tag="p2pcards/entry"):
    """An `Entry` is one seat's part in one step, such as a shuffle or a move."""

    step: StepNumber
    head: Bytes32
    kind: Word
    """This is the step's kind, so that a reader who knows no game can still find the shuffles."""
    body: bytes


class Seal(Statement, frozen=True, tag="p2pcards/seal"):
    """A `Seal` is a seat's last word on a match: the head that it reached, and who lost."""

    step: StepNumber
    head: Bytes32
    losers: tuple[Count, ...] | None
    """It is None from a seat that is out and leaves before the end."""


class EarlySeal(Statement, frozen=True, tag="p2pcards/early seal"):
    """An `EarlySeal` is a seat's one seal, given while the game goes on.

    See ``protocol/endings.md``.
    """

    since: ClassVar[int] = 2

    step: StepNumber
    head: Bytes32
    last: StepNumber | None
    """This is the step of its signer's last entry, if there is one."""
    concedes: bool
    absent: tuple[Count, ...]

    def rules_out(self, entry: Entry) -> bool:
        return entry.seat == self.seat and (self.last is None or entry.step > self.last)


class Opening(Statement, frozen=True, tag="p2pcards/opening"):
    """An `Opening` publishes a seat's deck key after the seals, so that its hands can be read."""

    key: Bytes32


class Without(Statement, frozen=True, tag="p2pcards/without"):
    """`Without` says that this seat would go on without the `absent` ones.

    It is relayed but never stored, and binds nobody.
    """

    since: ClassVar[int] = 2

    step: StepNumber
    absent: tuple[Count, ...]


AnySeal = Seal | EarlySeal
Placed = Entry | AnySeal
"""These are the statements that name a step and a head."""
Logged = Placed | Opening


class Message(NamedTuple):
    """A `Message` is a statement together with the bytes that prove who made it."""

    content: Logged
    signed: Signed


def sign(identity: Identity, statement: Statement) -> Signed:
    payload = wire.encode(statement)
    return Signed(payload, identity.sign(payload))


def authenticate(signed: Signed, charter: Charter, match: bytes, kind: Any = Logged) -> Any:
    """Return the statement inside, if the seat that it names signed it for this match."""
    try:
        statement = wire.decode(signed.payload, kind)
    except wire.Malformed:
        raise Junk("a message is malformed") from None
    if statement.match != match or statement.seat >= len(charter.members):
        raise Junk("a message belongs to another match")
    if statement.since > charter.protocol:
        raise Junk("a message is of a later version")
    if not is_signed(charter.members[statement.seat].key, signed.payload, signed.signature):
        raise Junk("a signature is wrong")
    return statement


def next_head(head: bytes, entries: Iterable[Signed]) -> bytes:
    """Return the head after a step whose entries, in seat order, are these."""
    return head_after(head, map(digest, entries))


def digest(entry: Signed) -> bytes:
    return hashlib.sha256(entry.payload).digest()


def head_after(head: bytes, digests: Iterable[bytes]) -> bytes:
    return hashlib.sha256(b"p2pcards/head" + head + b"".join(digests)).digest()


def proof_context(match: bytes, step: int, head: bytes, seat: int) -> bytes:
    """Return what every challenge hashes, so that a proof is good in one place only."""
    return match + step.to_bytes(4) + head + seat.to_bytes(4)
