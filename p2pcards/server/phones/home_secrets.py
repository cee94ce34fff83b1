"""This module derives the secrets that set a home's phones apart from other pages at its address.

A browser files storage and cached scripts under an address and a port. Ours are private ones, which
anybody may have on another network. "What a phone trusts" in ``docs/security.md`` has the limits.
"""

from cryptography.hazmat.primitives.hashes import SHA512
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from p2pcards.crypto.signing import Identity


def storage_secret(laptop: Identity, phone_key: bytes) -> bytes:
    """Return what a phone seals its storage under. No other key is given the same."""
    return _derived(laptop, b"storage" + phone_key, 32)


def salt_for_paths(laptop: Identity) -> bytes:
    """Return the salt of the files' folder, so that no stranger can cache scripts there."""
    return _derived(laptop, b"paths", 32)


def page_query(laptop: Identity) -> str:
    """Return the query of the link to scan. A stranger could have cached a page at a bare ``/``."""
    return _derived(laptop, b"page", 4).hex()


def organisers_secret(club: Identity, night: bytes) -> bytes:
    """Return the secret of the link by which a phone runs one night."""
    return _derived(club, b"organiser" + night, 16)


def _derived(laptop: Identity, purpose: bytes, size: int) -> bytes:
    info = b"p2pcards/phone server/" + purpose
    return HKDF(SHA512(), size, salt=None, info=info).derive(laptop.seed)
