"""This module names a table to a phone: in a link, and in the command to sit down."""

import base64
import re
from typing import NamedTuple
from urllib.parse import unquote

from p2pcards import wire
from p2pcards.browser.laptops import is_local
from p2pcards.errors import BadInput
from p2pcards.net.addresses import Address
from p2pcards.table import Found, Invite, TableInfo

_LINK = re.compile(
    r"http://(\d{1,3}(?:\.\d{1,3}){3}):(\d{1,5})/(\?[0-9a-f]{0,16})?#([\w-]*)", re.ASCII
)
_WITHOUT_FINGERPRINT = (32, 36, 52)
"""So many bytes come before the fingerprint: a key, perhaps a table, and perhaps a secret."""


class ScannedLink(NamedTuple):
    """A `ScannedLink` is what a table's link tells the app. Anybody may have written it."""

    address: Address
    key: bytes
    table: bytes
    secret: bytes
    fingerprint: bytes
    page: str
    """This is the link alone, which opens the laptop's own page."""


def spell_code(key: bytes, table: bytes, secret: bytes, fingerprint: bytes) -> str:
    """Spell a link's fragment, which a browser never sends. ``phone/state.js`` reads it."""
    return base64.urlsafe_b64encode(key + table + secret + fingerprint).decode().rstrip("=")


def read_link(text: str) -> ScannedLink:
    """Find a table's link in a code, a pasted message or the app's own address."""
    found = _LINK.search(unquote(text))
    if found is None:
        raise BadInput(
            "That is not a table's code. Scan the one that the laptop shows under Invite phones, "
            "or paste its whole link."
        )
    try:
        address = Address(found[1], int(found[2]))
        code = base64.urlsafe_b64decode(found[4] + "==")
    except ValueError:
        raise _damaged() from None
    if len(code) in _WITHOUT_FINGERPRINT:
        raise BadInput(
            "That laptop runs an older p2pcards, which the app can't join. Its owner can upgrade, "
            "or you can scan the code with your camera."
        )
    if len(code) - 32 not in _WITHOUT_FINGERPRINT or not 1024 <= address.port < 2**16:
        raise _damaged()
    if not is_local(address):
        raise BadInput(
            "That code leads to {address}, which is not on a private network. The app calls no "
            "such address.",
            address=address.host,
        )
    rest, fingerprint = code[:-32], code[-32:]
    return ScannedLink(address, rest[:32], rest[32:36], rest[36:], fingerprint, found[0])


def _damaged() -> BadInput:
    return BadInput(
        "That link is cut short, or comes from a newer p2pcards. Scan the code again, or update "
        "the app."
    )


def spell_offer(found: Found) -> str:
    """The first screen hands this to the engine, which then holds the host to these terms."""
    return wire.encode((found.info, found.invite)).hex()


def read_offer(spelled: str) -> Found:
    try:
        return Found(*wire.decode(bytes.fromhex(spelled), tuple[TableInfo, Invite]))
    except ValueError:
        raise BadInput("The page sent something that makes no sense. Reload it.") from None
