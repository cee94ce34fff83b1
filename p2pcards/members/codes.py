"""This module reads keys as people type them, and spells the two texts that move a person.

Those are the new device's code and the old one's answer. Neither holds a secret. They have only
letters and digits, which no messenger reformats.
"""

import base64
import hashlib
import re
from collections.abc import Iterable

from p2pcards import wire
from p2pcards.crypto.signing import fingerprint, is_sound_key
from p2pcards.errors import BadInput
from p2pcards.members.links import MoveOffer

_CODE, _ANSWER = "device-", "moved-"
_CHECK_BYTES = 3


def read_pair(typed: str) -> tuple[str, str]:
    """Split ``OLD=NEW`` into the starts of two fingerprints."""
    found = re.fullmatch(r"([0-9a-f]+)=([0-9a-f]+)", re.sub(r"[-\s]", "", typed.lower()))
    if found is None:
        raise BadInput(
            "That is not a pair of keys.",
            in_terminal="Write it as OLD=NEW, with two keys as the standings show them, or their "
            "first digits: 3f9a1c2e=b07d55aa.",
        )
    return found[1], found[2]


def key_starting(digits: str, keys: Iterable[bytes]) -> bytes:
    """Find the one key whose fingerprint starts with these digits."""
    found = [key for key in keys if fingerprint(key).replace("-", "").startswith(digits)]
    if not found:
        raise BadInput("No key in these matches starts with {prefix}.", prefix=digits)
    if len(found) > 1:
        raise BadInput(
            "Several keys start with {prefix}.", in_terminal="Type more of it.", prefix=digits
        )
    return found[0]


def device_code(key: bytes) -> str:
    return _CODE + _spelled(key + _check(key))


def read_device_code(typed: str) -> bytes:
    data = _unspelled(typed, _CODE)
    key, check = data[:-_CHECK_BYTES], data[-_CHECK_BYTES:]
    if check != _check(key) or not is_sound_key(key):
        raise BadInput(
            "That is not a new device's code, which starts with {prefix}. Copy it again, in full.",
            prefix=_CODE,
        )
    return key


def spelled_answer(offer: MoveOffer) -> str:
    return _ANSWER + _spelled(wire.encode(offer))


def read_answer(typed: str) -> MoveOffer:
    try:
        offer: MoveOffer = wire.decode(_unspelled(typed, _ANSWER), MoveOffer)
    except wire.Malformed:
        raise BadInput(
            "That is not an old device's answer, which starts with {prefix}. Copy it again, in "
            "full.",
            prefix=_ANSWER,
        ) from None
    return offer


def _check(key: bytes) -> bytes:
    return hashlib.sha256(key).digest()[:_CHECK_BYTES]


def _spelled(data: bytes) -> str:
    return base64.b32encode(data).decode().rstrip("=").lower()


def _unspelled(typed: str, prefix: str) -> bytes:
    """Return no bytes for anything but a text of this kind. Line breaks in it do no harm."""
    found = re.fullmatch(prefix + "([a-z2-7]+)", "".join(typed.lower().split()))
    letters = found[1].upper() if found else ""
    try:
        return base64.b32decode(letters + "=" * (-len(letters) % 8))
    except ValueError:
        return b""
