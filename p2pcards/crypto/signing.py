"""This module holds the Ed25519 identities with which seats sign.

All peers must agree on which signatures are valid, or one crafted signature splits a table, and
libraries differ at the edges. "Identities" in ``protocol/README.md`` settles each case, and
``protocol/vectors/signatures.json`` holds any back end to it.
"""

import hashlib

from p2pcards.crypto.backend import backend

_FIELD = 2**255 - 19
_Y_OF_ORDER_8 = 0x05FC536D880238B13933C6D305ACDFD5F098EFF289F4C345B027B2C28F95E826
_SMALL_ORDER_YS = {0, 1, _FIELD - 1, _Y_OF_ORDER_8, _FIELD - _Y_OF_ORDER_8}


class Identity:
    """An `Identity` is a player's lasting signing key, made from a seed of 32 bytes."""

    def __init__(self, seed: bytes) -> None:
        if not isinstance(seed, bytes) or len(seed) != 32:
            raise ValueError("a seed takes 32 bytes")
        self.seed = seed
        self._signer = backend.Signer(seed)
        self.key = self._signer.key

    def sign(self, payload: bytes) -> bytes:
        return self._signer.sign(payload)

    def derive(self, number: int) -> "Identity":
        """Make a further identity, for a bot that sits beside its owner."""
        material = b"p2pcards/derived" + number.to_bytes(4) + self.seed
        return Identity(hashlib.sha256(material).digest())


def is_sound_key(key: bytes) -> bool:
    """Refuse a second spelling of a key, and the few keys under which anyone can sign."""
    y = int.from_bytes(key, "little") % 2**255
    return len(key) == 32 and y < _FIELD and y not in _SMALL_ORDER_YS


def is_signed(key: bytes, payload: bytes, signature: bytes) -> bool:
    return is_sound_key(key) and backend.verifies(key, payload, signature)


def fingerprint(key: bytes) -> str:
    """Return 128 bits of a key's hash, for people to compare."""
    return hashlib.sha256(key).digest()[:16].hex("-", 4)
