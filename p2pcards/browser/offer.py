"""This module names a table to a phone: in a link's fragment, and in the command to sit down."""

import base64

from p2pcards import wire
from p2pcards.errors import BadInput
from p2pcards.table import Found, Invite, TableInfo


def spell_code(key: bytes, table: bytes, secret: bytes) -> str:
    """Spell a link's fragment, which a browser never sends. ``phone/state.js`` reads it."""
    return base64.urlsafe_b64encode(key + table + secret).decode().rstrip("=")


def spell_offer(found: Found) -> str:
    """The first screen hands this to the engine, which then holds the host to these terms."""
    return wire.encode((found.info, found.invite)).hex()


def read_offer(spelled: str) -> Found:
    try:
        return Found(*wire.decode(bytes.fromhex(spelled), tuple[TableInfo, Invite]))
    except ValueError:
        raise BadInput("The page sent something that makes no sense. Reload it.") from None
