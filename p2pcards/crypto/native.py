"""This module is the back end on a computer: libsecp256k1 and OpenSSL.

A point is ``04 ‖ x ‖ y``. No argument is ever zero or the identity, and a sum that comes to the
identity is empty.
"""

import os
from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from btclib_secp256k1 import ecdh, keys
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

T = TypeVar("T")
R = TypeVar("R")

_G = keys.pubkey_from_prvkey(1, compressed=False)


class Helper(Protocol):
    """A `Helper` does work in parts, on threads of its own."""

    def in_parts(self, work: Callable[[Sequence[T]], R], items: Sequence[T]) -> list[R]: ...


helper: Helper | None = None


def _lose_the_helper() -> None:
    """A forked child has the helper without its thread, and would wait on it for ever."""
    global helper
    helper = None


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_lose_the_helper)


def in_parts(work: Callable[[Sequence[T]], R], items: Sequence[T]) -> list[R]:
    """Split the items into parts, and return the work's result for each."""
    return helper.in_parts(work, items) if helper else [work(items)]


def decompress(data: bytes) -> bytes:
    """Raise ValueError unless the data is a point."""
    return keys.reserialize(data, compressed=False)


def point_sum(points: list[bytes]) -> bytes:
    return keys.pubkey_sum(points, compressed=False) or b""


def secret_products(points: list[bytes], scalars: list[int]) -> bytes:
    """Sum the products, each made in constant time."""
    return _sum(list(map(_secret_product, points, scalars)))


def public_products(points: list[bytes], scalars: list[int]) -> bytes:
    """Sum the products, in variable time."""
    ready, others, factors = [], [], []
    for point, scalar in zip(points, scalars, strict=True):
        if scalar == 1:
            ready.append(point)
        elif point == _G:
            ready.append(_secret_product(point, scalar))  # Its table makes this the faster call.
        else:
            others.append(point)
            factors.append(scalar)
    if others and (rest := keys.pubkey_tweak_mul_sum(others, factors, compressed=False)):
        ready.append(rest)
    return _sum(ready)


def _secret_product(point: bytes, scalar: int) -> bytes:
    if point == _G:
        return keys.pubkey_from_prvkey(scalar, compressed=False)
    return ecdh.shared_point(point, scalar, compressed=False)


def _sum(points: list[bytes]) -> bytes:
    return point_sum(points) if len(points) > 1 else b"".join(points)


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
