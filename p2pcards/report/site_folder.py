"""This module writes a site's files into a folder, and spares whatever else lies there.

A page of ours says so in its first lines, and only such a page is ever replaced or removed. A
signed file is replaced only by one that holds all that it did, and is never removed.
"""

import os
import re
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path

from p2pcards.errors import BadInput, P2PCardsError
from p2pcards.files import write_whole, writing
from p2pcards.text.safety import made_plain

_DOCTYPE = "<!doctype html>\n"
_MARK = re.compile(re.escape(_DOCTYPE).encode() + rb"<!-- p2pcards site ([0-9a-f]*) -->")
_MARK_BYTES = 128


def stamp_of(path: Path) -> str | None:
    """Return the stamp that a page of ours was written with, or None for any other file."""
    if os.path.isfile(path):
        with suppress(OSError), path.open("rb") as file:
            if found := _MARK.match(file.read(_MARK_BYTES)):
                return found[1].decode()
    return None


def require_ours(path: Path) -> None:
    if os.path.lexists(path) and stamp_of(path) is None:
        raise BadInput(
            "{path} exists, and is no page of an earlier export. Move it away, or choose another "
            "folder.",
            path=made_plain(str(path)),
        )


def write_page(path: Path, page: str, stamp: str = "") -> None:
    require_ours(path)
    mark = f"{_DOCTYPE}<!-- p2pcards site {stamp} -->\n"
    _write(path, (mark + page.removeprefix(_DOCTYPE)).encode())


def write_signed(path: Path, content: bytes, is_covered: Callable[[Path], bool]) -> None:
    """Write a signed file. `is_covered` says whether ours holds all that one in its place does."""
    try:
        may_replace = not os.path.lexists(path) or is_covered(path)
    except P2PCardsError:
        may_replace = False
    if not may_replace:
        raise BadInput(
            "{path} exists, and holds something else. Move it away, or choose another folder.",
            path=made_plain(str(path)),
        )
    _write(path, content)


def remove_pages(folder: Path, but: Collection[str]) -> None:
    """Remove our earlier pages that nothing links to any more."""
    with writing(folder):
        for path in folder.glob("*.html"):
            if path.name not in but and stamp_of(path) is not None:
                path.unlink()


def _write(path: Path, content: bytes) -> None:
    """Replace a file whole or not at all. One that is the same is left, and needs no upload."""
    with writing(path):
        if not (os.path.isfile(path) and path.read_bytes() == content):
            write_whole(content, path)
