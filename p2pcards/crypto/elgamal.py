"""This module does ElGamal under a sum of keys, so that holders strip their layers in any order.

Under ``K = X₁ + X₂ + ...``, the ciphertext ``(A, B) = (r·G, M + r·K)`` has
``B = M + x₁·A + x₂·A + ...``. Each ``x·A`` is one holder's layer, and published it is their
*share*. As long as one layer remains, only its holder can tell M.
"""

from collections.abc import Iterable
from typing import NamedTuple

from p2pcards.crypto.group import G, Point, secret_times, total


class Ciphertext(NamedTuple):
    """A `Ciphertext` is the pair of points ``(r·G, message + r·key)``."""

    a: Point
    b: Point

    @classmethod
    def face_up(cls, message: Point, key: Point) -> "Ciphertext":
        """Return the encryption with r = 1, which anyone can derive."""
        return cls(G, message + key)

    @classmethod
    def mask(cls, key: Point, r: int) -> "Ciphertext":
        """Return an encryption of nothing."""
        return cls(secret_times(r, G), secret_times(r, key))

    def plus(self, other: "Ciphertext") -> "Ciphertext":
        return Ciphertext(self.a + other.a, self.b + other.b)

    def masked(self, key: Point, r: int) -> "Ciphertext":
        """Return the same message, unrecognisable to whoever doesn't know r."""
        return self.plus(self.mask(key, r))

    def stripped(self, shares: Iterable[Point]) -> "Ciphertext":
        """Remove the layers of those who gave these shares. With none left, `b` is the message."""
        return Ciphertext(self.a, self.b - total(shares))


class SecretKey:
    """A `SecretKey` is a scalar x with its public point ``x·G``. It strips one layer."""

    __slots__ = ("public", "scalar")

    def __init__(self, scalar: int) -> None:
        self.scalar = scalar
        self.public = secret_times(scalar, G)

    def share(self, ciphertext: Ciphertext) -> Point:
        return secret_times(self.scalar, ciphertext.a)

    def decrypt(self, ciphertext: Ciphertext) -> Point:
        return ciphertext.b - self.share(ciphertext)


def points_of(ciphertexts: Iterable[Ciphertext]) -> list[Point]:
    return [point for ciphertext in ciphertexts for point in ciphertext]
