"""The back end on a computer: libsecp256k1 and OpenSSL.

A point is ``04 ‖ x ‖ y``. No argument is ever zero or the identity, and a sum that comes to the
identity is empty.
"""

from btclib_secp256k1 import ecdh, keys
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey


def decompress(data: bytes) -> bytes:
    """Raises ValueError unless it is a point."""
    return keys.reserialize(data, compressed=False)


def point_sum(points: list[bytes]) -> bytes:
    return keys.pubkey_sum(points, compressed=False) or b""


def base_product(scalar: int) -> bytes:
    """In constant time."""
    return keys.pubkey_from_prvkey(scalar, compressed=False)


def secret_product(point: bytes, scalar: int) -> bytes:
    """In constant time."""
    return ecdh.shared_point(point, scalar, compressed=False)


def public_products(points: list[bytes], scalars: list[int]) -> bytes:
    """Their sum, in variable time."""
    return keys.pubkey_tweak_mul_sum(points, scalars, compressed=False) or b""


class Signer:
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
