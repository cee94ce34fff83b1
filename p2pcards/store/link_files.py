"""This module reads and writes links as files, which lie beside transcripts."""

import os
from pathlib import Path

from p2pcards import wire
from p2pcards.errors import P2PCardsError
from p2pcards.files import write_whole
from p2pcards.members.links import KeyLink
from p2pcards.text.causes import cause_of

SUFFIX = ".p2plink"
_LARGEST_BYTES = 1024


def file_name(link: KeyLink) -> str:
    """Name a link's file. An undoing has one of its own, so no old copy can replace it."""
    return f"{link.id.hex()[:16]}{'-undone' if link.undoing else ''}{SUFFIX}"


def write_link(link: KeyLink, folder: Path) -> Path:
    """File a link in a folder, whole or not at all."""
    write_whole(wire.encode(link), path := folder / file_name(link))
    return path


def read_link(path: Path) -> KeyLink:
    """Read a link, and check its signatures."""
    if not os.path.isfile(path):
        raise P2PCardsError("There is no such file. Check the path.")
    try:
        with path.open("rb") as file:
            link: KeyLink = wire.decode(file.read(_LARGEST_BYTES), KeyLink)
    except OSError as error:
        raise P2PCardsError("The file can't be read: {cause}.", cause=cause_of(error)) from None
    except wire.Malformed:
        raise P2PCardsError("That is not a link between keys, so it was ignored.") from None
    if not link.is_genuine():
        raise P2PCardsError("That link lacks a true signature that it needs, so it was ignored.")
    return link
