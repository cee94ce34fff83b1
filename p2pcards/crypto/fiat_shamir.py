"""This module makes a proof a conversation with a hash, which asks at random as a verifier would.

That is sound only if the prover can change nothing after seeing a challenge that was meant to come
later. So each challenge hashes all that went before:

- The proof's name and its context come first, so a proof is good for one purpose, in one place.
- Each proof begins by absorbing its whole statement.
- Sending or reading a point hashes it, so no commitment can be left out.
- Everything is hashed after its length, so no two conversations read alike.

A proof is the prover's side: points and scalars, end to end. The verifier reads exactly what the
statement calls for, so a proof has no lengths to lie about. The operations are those of
"Challenges" in ``protocol/proofs.md``.
"""

import hashlib
from collections.abc import Iterable
from random import Random

from p2pcards.crypto.group import ORDER, POINT_SIZE, SCALAR_SIZE, Point, random_scalars


class BadProof(Exception):
    """`BadProof` means that a proof does not establish its statement."""


def require(condition: bool, otherwise: str) -> None:
    if not condition:
        raise BadProof(otherwise)


class _Conversation:
    """A `_Conversation` is the running hash from which both sides draw the same challenges."""

    def __init__(self, label: str, context: bytes) -> None:
        self._hash = hashlib.sha512()
        self.absorb_bytes(b"p2pcards/" + label.encode())
        self.absorb_bytes(context)

    def absorb_bytes(self, data: bytes) -> None:
        self._hash.update(len(data).to_bytes(4) + data)

    def absorb(self, *points: Point) -> None:
        """Hash points that both sides already have."""
        self.absorb_bytes(_encoded(points))

    def challenge(self) -> int:
        self.absorb_bytes(b"challenge")  # So that two in a row differ.
        return int.from_bytes(self._hash.digest()) % ORDER  # 512 bits leave no bias to speak of.


class Speaker(_Conversation):
    """A `Speaker` writes a proof whose randomness was all drawn beforehand."""

    def __init__(self, label: str, context: bytes) -> None:
        super().__init__(label, context)
        self._sent: list[bytes] = []

    def send(self, *points: Point) -> None:
        data = _encoded(points)
        self._sent.append(data)
        self.absorb_bytes(data)

    def answer(self, *scalars: int) -> None:
        """Send scalars. Unlike points, they are not hashed."""
        self._sent += [(scalar % ORDER).to_bytes(SCALAR_SIZE) for scalar in scalars]

    def finish(self) -> bytes:
        return b"".join(self._sent)


class Prover(Speaker):
    """A `Prover` writes a proof, and draws its random scalars as it goes."""

    def __init__(self, label: str, context: bytes, rng: Random) -> None:
        super().__init__(label, context)
        self._rng = rng

    def random(self, count: int) -> list[int]:
        return random_scalars(count, self._rng)


class Verifier(_Conversation):
    """A `Verifier` reads a proof field by field, and raises `BadProof` if it is malformed."""

    def __init__(self, label: str, context: bytes, proof: bytes) -> None:
        super().__init__(label, context)
        self._proof = proof
        self._read = 0

    def points(self, count: int) -> list[Point]:
        """Read what the prover gave to one `send`. None of them is the identity."""
        fields = self._fields(count, POINT_SIZE)
        self.absorb_bytes(b"".join(fields))
        try:
            return [Point.decode(field) for field in fields]
        except ValueError:
            raise BadProof("a point is not on the curve") from None

    def answers(self, count: int) -> list[int]:
        scalars = [int.from_bytes(field) for field in self._fields(count, SCALAR_SIZE)]
        require(all(scalar < ORDER for scalar in scalars), "a scalar is not below the order")
        return scalars

    def finish(self) -> None:
        require(self._read == len(self._proof), "the proof is too long")

    def _fields(self, count: int, size: int) -> list[bytes]:
        start = self._read
        end = start + count * size
        require(end <= len(self._proof), "the proof is too short")
        self._read = end
        return [self._proof[at : at + size] for at in range(start, end, size)]


def _encoded(points: Iterable[Point]) -> bytes:
    return b"".join([point.encode() for point in points])
