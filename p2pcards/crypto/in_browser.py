"""This module is the back end on a phone, with the names and meanings of ``native.py``.

``frontend/phone/engine/crypto.js`` does the work. Values cross to it in hexadecimal, since a string
is copied and anything else would need a proxy.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar

import browser_crypto as js

T = TypeVar("T")
R = TypeVar("R")


def in_parts(work: Callable[[Sequence[T]], R], items: Sequence[T]) -> list[R]:
    """Do all the work at once, since a Web Worker has no threads."""
    return [work(items)]


def decompress(data: bytes) -> bytes:
    if point := js.decompress(data.hex()):
        return bytes.fromhex(point)
    raise ValueError("not a point")


def point_sum(points: list[bytes]) -> bytes:
    return bytes.fromhex(js.pointSum(b"".join(points).hex()))


def secret_products(points: list[bytes], scalars: list[int]) -> bytes:
    """Sum the products with blinding, though not in constant time."""
    return bytes.fromhex(js.blindedProducts(b"".join(points).hex(), _joined(scalars)))


def public_products(points: list[bytes], scalars: list[int]) -> bytes:
    return bytes.fromhex(js.publicProducts(b"".join(points).hex(), _joined(scalars)))


def _joined(scalars: list[int]) -> str:
    return "".join(f"{scalar:064x}" for scalar in scalars)


class Signer:
    """A `Signer` makes Ed25519 signatures from one seed, through JavaScript."""

    def __init__(self, seed: bytes) -> None:
        self._seed = seed.hex()
        self.key = bytes.fromhex(js.publicKey(self._seed))

    def sign(self, payload: bytes) -> bytes:
        return bytes.fromhex(js.sign(self._seed, payload.hex()))


def verifies(key: bytes, payload: bytes, signature: bytes) -> bool:
    return bool(js.verifies(key.hex(), payload.hex(), signature.hex()))
