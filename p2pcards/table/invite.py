"""One pasteable word that leads to a table: addresses, the host's key, and any secret."""

import base64
import hashlib
import re
from typing import NamedTuple

from p2pcards import wire
from p2pcards.errors import BadInput
from p2pcards.net.addresses import Addresses
from p2pcards.table.frames import Secret, TableId, TableInfo
from p2pcards.wire import Bytes32, Record

_PREFIX = "p2pcards:"


class Invite(Record, frozen=True):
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
        """None if this is no invite. Quotes, line breaks and capitals are forgiven."""
        found = re.search(f"{_PREFIX}([a-z2-7]*)", "".join(pasted.lower().split()))
        if found is None or pasted.strip()[len(_PREFIX) :].isdigit():
            return None
        try:
            data = base64.b32decode(found[1].upper() + "=" * (-len(found[1]) % 8))
            if data[-3:] != _checksum(data[:-3]):
                raise ValueError("mistyped")
            invite: Invite = wire.decode(data[:-3], Invite)
        except ValueError:
            raise BadInput("That invite is cut short or mistyped. Copy all of it again.") from None
        return invite


class Found(NamedTuple):
    """A table as its host showed it, and the way there."""

    info: TableInfo
    invite: Invite
    or_alike: bool = False
    """If it fills before we sit, another of its host's on the same terms will do."""


def _checksum(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:3]
