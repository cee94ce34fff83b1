"""This module puts a transcript inside a report, and finds it there again.

Anyone can edit a page's words, but not the signed messages.

It is found by its marks alone, so it survives a browser's "Save as" and an editor's new line ends.
"""

import base64
import binascii
import codecs
import re

START_BYTES = 512
"""So much of a file says what kind it is."""

_START, _END = "[p2pcards transcript]", "[end of transcript]"
_BETWEEN = re.compile((re.escape(_START) + r"([A-Za-z0-9+/=\s]{64,})" + re.escape(_END)).encode())
_MARKUP = re.compile(r"\s*<(!doctype|html|head|meta|!--|\?xml)", re.IGNORECASE)
_UTF_16 = codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE


def embed(transcript: bytes) -> str:
    """Wrap a transcript in its marks.

    The result is longer than any name, so none can pass for it.
    """
    return f"{_START}\n{base64.encodebytes(transcript).decode()}{_END}"


def is_a_page(data: bytes) -> bool:
    return bool(_MARKUP.match(_as_text(data[:START_BYTES])))


def embedded_in(page: bytes) -> set[bytes]:
    """Return each different transcript that the page holds."""
    found = set()
    # It is searched as bytes. As text, one emoji would make it four times as large.
    for spelled in _BETWEEN.findall(_as_text(page).encode() if page.startswith(_UTF_16) else page):
        try:
            found.add(base64.b64decode(spelled))
        except (binascii.Error, ValueError):
            found.add(b"")
    return found


def _as_text(data: bytes) -> str:
    return data.decode("utf-16" if data.startswith(_UTF_16) else "utf-8-sig", "replace")
