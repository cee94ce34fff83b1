"""This module spells and reads invites, each of which is one word that can be pasted."""

import base64
import hashlib
import re
from contextlib import suppress
from typing import NamedTuple

from p2pcards import wire
from p2pcards.errors import BadInput
from p2pcards.match.charter import TableId
from p2pcards.net.addresses import Addresses
from p2pcards.table.frames import Secret, TableInfo
from p2pcards.wire import Bytes32, Record

_PREFIX = "p2pcards:"
_MOST_LETTERS = 1200
"""So many letters hold an invite with the most addresses that it may have."""


class Invite(Record, frozen=True):
    """An `Invite` leads to one table: it has the host's key and addresses, and any secret."""

    host: Bytes32
    table: TableId
    secret: Secret
    addresses: Addresses

    def spelled(self) -> str:
        # Base 32 has no signs for a chat program to take as markup.
        data = wire.encode(self)
        return _PREFIX + base64.b32encode(data + _checksum(data)).decode().rstrip("=").lower()

    @classmethod
    def find_in(cls, pasted: str) -> "Invite | None":
        """Return the invite in pasted text, or None if there is none.

        It may be quoted, broken into lines, or inside a message.
        """
        text = "".join(pasted.lower().split())
        if _PREFIX not in text or text.removeprefix(_PREFIX).isdigit():  # That is HOST:PORT.
            return None
        for after_prefix in text.split(_PREFIX)[1:]:
            letters = re.sub(r"[\W_]", "", after_prefix)[:_MOST_LETTERS]
            # Nothing marks its end, and the next word has run into it. The checksum tells.
            for length in range(len(letters) + 1):
                with suppress(ValueError):
                    return _read(letters[:length])
        raise BadInput("That invite is cut short or mistyped. Copy all of it again.")


class Found(NamedTuple):
    """`Found` is a table that we could join: its listing, and an invite that leads there."""

    info: TableInfo
    invite: Invite
    or_alike: bool = False
    """If it fills before we sit, another of its host's on the same terms will do."""

    @classmethod
    def listed(cls, info: TableInfo, secret: bytes, by: bytes, at: Addresses) -> "Found":
        """Make one from a listing, sent `by` the host or by a guest who says where the host is."""
        if by != info.host.key:
            at = next((each.addresses for each in info.laptops if each.key == info.host.key), ())
        return cls(info, Invite(info.host.key, info.id, secret, at))


def _read(letters: str) -> Invite:
    """Decode the letters, or raise `ValueError` unless they are exactly one invite."""
    data = base64.b32decode(letters.upper() + "=" * (-len(letters) % 8))
    if data[-3:] != _checksum(data[:-3]):
        raise ValueError("mistyped")
    invite: Invite = wire.decode(data[:-3], Invite)
    return invite


def _checksum(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:3]
