"""This module keeps other people's words from steering a terminal or reordering a line."""

import re

MAX_NAME = 32
MAX_CHAT = 400

# Fixed ranges, since Unicode categories change with the Python version and peers must agree:
# controls, zero-width spaces, direction marks, line separators and surrogates.
_UNSAFE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ud800-\udfff\ufeff]"
)


def is_plain(text: str, longest: int) -> bool:
    return 0 < len(text) <= longest and text == text.strip(" ") and not _UNSAFE.search(text)


def made_plain(text: str, longest: int = MAX_CHAT) -> str:
    """Return the nearest text that `is_plain`, or an empty one."""
    return " ".join(_UNSAFE.sub(" ", text).split())[:longest].rstrip()
