"""This module is the group secp256k1. No other module touches the back end's curve.

Scalars are Python integers. The back end has neither a zero scalar nor an identity; here both are
ordinary values, and only `Point.decode` refuses the identity.

The order is prime, so every point on the curve is in the group. A scalar that is secret, or would
give a secret away, goes to `secret_times` or `secret_sum`. `public_sum` is faster, and its time
depends on its scalars.
"""

import functools
import hashlib
import itertools
from collections.abc import Callable, Iterable, Sequence
from random import Random

from p2pcards.crypto.backend import backend

ORDER = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141
_FIELD = 2**256 - 2**32 - 977
_GENERATOR = "0279BE667EF9DCBBAC55A06295CE870B07029BFCDB2DCE28D959F2815B16F81798"
_PREFIXES = b"\x02", b"\x03"  # Of a compressed point, for an even y and an odd one.

POINT_SIZE = 33
SCALAR_SIZE = 32


class Point:
    """A `Point` is an element of the group.

    It is held as ``04 ‖ x ‖ y``, since decompressing costs a square root. The identity is empty.
    """

    __slots__ = ("_xy",)

    def __init__(self, xy: bytes) -> None:
        self._xy = xy

    @classmethod
    def decode(cls, data: bytes) -> "Point":
        """Raise ValueError unless these are the 33 bytes of a point other than the identity."""
        if len(data) != POINT_SIZE:
            raise ValueError("a point takes 33 bytes")
        return cls(backend.decompress(data))

    def encode(self) -> bytes:
        """Compress as in SEC 1. The identity, which may be hashed but never sent, is 33 zeros."""
        if not self._xy:
            return bytes(POINT_SIZE)
        x, y_is_odd = self._xy[1:33], self._xy[64] & 1
        return _PREFIXES[y_is_odd] + x

    def __add__(self, other: "Point") -> "Point":
        return total((self, other))

    def __neg__(self) -> "Point":
        if not self._xy:
            return self
        prefix_and_x, y = self._xy[:33], int.from_bytes(self._xy[33:])
        return Point(prefix_and_x + (_FIELD - y).to_bytes(32))

    def __sub__(self, other: "Point") -> "Point":
        return total((self, -other))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Point) and self._xy == other._xy

    def __hash__(self) -> int:
        return hash(self._xy)

    def __repr__(self) -> str:
        return f"Point({self.encode().hex()})"


IDENTITY = Point(b"")
G = Point.decode(bytes.fromhex(_GENERATOR))

Term = tuple[int, Point]
"""A term is a scalar times a point."""


def total(points: Iterable[Point]) -> Point:
    finite = [point._xy for point in points if point._xy]
    if not finite:
        return IDENTITY
    if len(finite) == 1:
        return Point(finite[0])
    return Point(backend.point_sum(finite))


def secret_times(scalar: int, point: Point) -> Point:
    """Multiply in a time that says nothing of a non-zero scalar."""
    return _secret_sum([(scalar, point)])


def secret_sum(terms: Iterable[Term]) -> Point:
    return total(backend.in_parts(_secret_sum, list(terms)))


def public_sum(terms: Iterable[Term]) -> Point:
    """Sum products in variable time. Use it for public scalars only."""
    return total(backend.in_parts(_public_sum, list(terms)))


def _secret_sum(terms: Sequence[Term]) -> Point:
    return _summed_by(backend.secret_products, terms)


def _public_sum(terms: Sequence[Term]) -> Point:
    return _summed_by(backend.public_products, terms)


def _summed_by(products: Callable[[list[bytes], list[int]], bytes], terms: Sequence[Term]) -> Point:
    points, scalars = [], []
    for scalar, point in terms:
        scalar %= ORDER
        if scalar and point._xy:
            points.append(point._xy)
            scalars.append(scalar)
    return Point(products(points, scalars)) if points else IDENTITY


def random_scalar(rng: Random) -> int:
    return rng.randrange(1, ORDER)


def random_scalars(count: int, rng: Random) -> list[int]:
    return [random_scalar(rng) for _ in range(count)]


def powers(x: int, count: int) -> list[int]:
    """Return 1, x, x² and so on."""
    result = [1]
    while len(result) < count:
        result.append(result[-1] * x % ORDER)
    return result[:count]


@functools.lru_cache(maxsize=256)
def hash_to_point(label: bytes) -> Point:
    """Find a point whose logarithm nobody knows.

    Labels are public, so trial and error leaks nothing.
    """
    for attempt in itertools.count():
        x = hashlib.sha256(b"p2pcards/point" + attempt.to_bytes(4) + label).digest()
        try:
            return Point.decode(b"\x02" + x)
        except ValueError:
            continue
    raise AssertionError("unreachable")
