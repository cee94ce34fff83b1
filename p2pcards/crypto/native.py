"""This module is the back end on a computer: libsecp256k1 and OpenSSL.

A point is ``04 ‖ x ‖ y``. No argument is ever zero or the identity, and a sum that comes to the
identity is empty.
"""

import os
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

from btclib_secp256k1 import ecdh, keys
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

if TYPE_CHECKING:
    from concurrent.futures import Executor

T = TypeVar("T")
R = TypeVar("R")

_WORTH_SHARING = 24
"""With fewer multiplications than this, waking another thread costs much of what it saves."""

helper: "Executor | None" = None
"""This thread uses a second core.

It saves waiting and not work, so only a peer at a table sets one.
"""


def _lose_the_helper() -> None:
    """A forked child has the executor without its thread, and would wait on it for ever."""
    global helper
    helper = None


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_lose_the_helper)


def in_parts(work: Callable[[Sequence[T]], R], items: Sequence[T]) -> list[R]:
    """Split the items into parts, and return the work's result for each.

    The library lets go of the GIL.
    """
    if helper is None or len(items) < _WORTH_SHARING:
        return [work(items)]
    middle = len(items) // 2
    second_half = helper.submit(work, items[middle:])
    return [work(items[:middle]), second_half.result()]


def decompress(data: bytes) -> bytes:
    """Raise ValueError unless the data is a point."""
    return keys.reserialize(data, compressed=False)


def point_sum(points: list[bytes]) -> bytes:
    return keys.pubkey_sum(points, compressed=False) or b""


def base_product(scalar: int) -> bytes:
    """Multiply G in constant time."""
    return keys.pubkey_from_prvkey(scalar, compressed=False)


def secret_product(point: bytes, scalar: int) -> bytes:
    """Multiply in constant time."""
    return ecdh.shared_point(point, scalar, compressed=False)


def public_products(points: list[bytes], scalars: list[int]) -> bytes:
    """Sum the products, in variable time."""
    return keys.pubkey_tweak_mul_sum(points, scalars, compressed=False) or b""


class Signer:
    """A `Signer` makes Ed25519 signatures from one seed, through OpenSSL."""

    def __init__(self, seed: bytes) -> None:
        self._private = Ed25519PrivateKey.from_private_bytes(seed)
        self.key = self._private.public_key().public_bytes_raw()

    def sign(self, payload: bytes) -> bytes:
        return self._private.sign(payload)


def verifies(key: bytes, payload: bytes, signature: bytes) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(key).verify(signature, payload)
    except InvalidSignature:
        return False
    return True
